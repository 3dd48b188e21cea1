package stats

import (
	"context"
	"time"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
)

// Options say what to measure.
type Options struct {
	Task    survey.Task
	Area    survey.Area
	Blocks  *block.Set // the only blocks to count; nil for all
	Profile bool       // also count reads, and time the features
	survey.Pace
}

// Measure does a task in each chunk of an area, counts what is left after
// settling, and leaves w as it was. If a chunk fails or ctx ends, the error
// comes with a report of the chunks so far.
func Measure(ctx context.Context, w *workspace.World, options Options) (*Report, error) {
	var spent map[rootKey]time.Duration
	if options.Profile {
		spent = timeFeatures(ctx, w, options)
	}
	sum := newCounts()
	newMeter := func(plot survey.Plot) *meter {
		return &meter{
			counts: newCounts(), options: &options, ctx: context.WithoutCancel(ctx),
			plot: plot, minY: plot.Before.Dimension().MinY,
		}
	}
	collect := func(plot survey.Plot, meters []*meter) { sum.addPlot(plot, options.Area, meters) }
	err := survey.Run(ctx, w, options.Task, options.Area, options.Pace, newMeter, collect)
	if sum.chunks == 0 && err == nil {
		return nil, survey.ErrNoneReady
	}
	if sum.chunks == 0 {
		return nil, err
	}
	report := newReport(&sum, w, &options, spent)
	if err != nil {
		report.Stopped = err.Error()
	} else {
		report.Skipped = options.Area.Count - report.Chunks
	}
	return report, err
}
