package stats

import (
	"context"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
)

// Options say what to measure in an area of any world.
type Options struct {
	Task    survey.Task
	Area    survey.Area
	Blocks  *block.Set // the only blocks to count; nil for all
	Profile bool       // also count reads, and time the features
	survey.Pace

	watcher *funnelWatcher // may be nil
}

// Measure does a task in each chunk of an area, counts what is left after
// settling, and leaves w as it was. If a chunk fails or ctx ends, the error
// comes with a report of the chunks so far.
func Measure(ctx context.Context, w *workspace.World, options Options) (*Report, error) {
	var microseconds map[rootKey]float64
	if options.Profile {
		microseconds = timeFeatures(ctx, w, options)
	}
	d := w.Blocks().Dimension()
	sum := newCounts(d)
	newMeter := func(plot survey.Plot) *meter {
		return &meter{counts: newCounts(d), options: &options, ctx: context.WithoutCancel(ctx), plot: plot}
	}
	collect := func(plot survey.Plot, meters []*meter) { sum.addMeters(ctx, plot, options.Area, meters) }
	err := survey.Run(ctx, w, options.Task, options.Area, options.Pace, newMeter, collect)
	if sum.Chunks == 0 && err == nil {
		return nil, survey.ErrNoneReady
	}
	if sum.Chunks == 0 {
		return nil, err
	}
	for key, f := range sum.features {
		f.microseconds = microseconds[key] * sum.Chunks
	}
	subject := Subject{Blocks: options.Blocks}
	for _, f := range options.Task.Features {
		subject.Features = append(subject.Features, f.What)
	}
	report := newReport([]*counts{sum}, 0, w, subject, options.Profile)
	report.setArea(options.Area, sum)
	report.Alone = len(subject.Features) > 0
	if err != nil {
		report.Stopped = err.Error()
	} else {
		report.Skipped = options.Area.Count - report.Chunks
	}
	return report, err
}

// addMeters adds what some meters saw of a plot. Each chunk is one sample, whichever
// meters saw its features run and its blocks settle.
func (c *counts) addMeters(ctx context.Context, plot survey.Plot, area survey.Area, meters []*meter) {
	// Each of these is indexed by chunk.
	ran := make([]bool, len(plot.Chunks))
	all := make([]float64, len(plot.Chunks))
	samples := map[block.Block][]float64{}
	for _, m := range meters {
		c.add(m.counts, 1)
		for _, i := range m.ran {
			ran[i] = true
		}
		for _, counted := range m.byBlock {
			if counted == nil {
				continue
			}
			if samples[counted.block] == nil {
				samples[counted.block] = make([]float64, len(plot.Chunks))
			}
			sums := samples[counted.block]
			for i, n := range counted.byChunk {
				sums[i] += float64(n)
				all[i] += float64(n)
			}
		}
	}
	for b, sums := range samples {
		for _, n := range sums {
			c.Of(b).Sample(n, 1)
		}
	}
	var counted []int
	for i, chunk := range plot.Chunks {
		if ran[i] {
			counted = append(counted, i)
			c.Chunks++
			c.Sample(all[i], 1)
			c.mapChunk(area, chunk, all[i])
		}
	}
	// What there is to mine is taken from the terrain of a few chunks, each of which has to be made again.
	const mostLooks = 32
	looks := min(len(counted), mostLooks)
	for look := range looks {
		chunk := plot.Chunks[counted[look*len(counted)/looks]]
		if terrain, err := plot.Before.Chunk(context.WithoutCancel(ctx), chunk); err == nil {
			c.AddLevels(terrain, float64(len(counted))/float64(looks))
		}
	}
}
