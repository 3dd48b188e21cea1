package stats

import (
	"context"
	"slices"

	"hzsh/runtime/census"
	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

// A Sample says what to measure on generated terrain, and in which plots of it.
type Sample struct {
	Runs []Run // each is made in every plot

	// Area, unless nil, is the chunks to count. Otherwise plots are scattered over the Ground.
	Area   *survey.Area
	Ground sampling.Ground
	Likely []string // as in sampling.Options

	// Scattered plots go on until they have so many Chunks, or with none until they have
	// taken so much Work, which is counted in the chunks of terrain that they need.
	Chunks, Work int64
	// Precision, unless 0, stops them as soon as the margin of each subject is that share of its
	// mean. Work is then only the least to do.
	Precision float64

	// These are for tests.
	side  int32 // of a plot, if not the usual one
	plain bool  // borrow no rim

	Profile bool // also count reads, and time the features
	survey.Pace

	watcher *funnelWatcher // may be nil; takes one job
}

// UsualWork is some seconds' worth.
const UsualWork = 900

// A Run is one way to decorate the plots.
type Run struct {
	World    *workspace.World     // runs in the same one share its terrain
	Packs    *workspace.Workspace // unless nil, they take the place of the world's
	Task     survey.Task
	Subjects []Subject // no feature may be in two
}

// A Subject is something to count.
type Subject struct {
	Features []codec.Definition // whose blocks count; none for all
	Blocks   *block.Set         // the only blocks to count; nil for all
}

func (s Subject) has(def codec.Definition) bool {
	return len(s.Features) == 0 || slices.Contains(s.Features, def)
}

// countsTerrain reports whether blocks count that no feature placed.
func (s Subject) countsTerrain() bool { return len(s.Features) == 0 && s.Blocks != nil }

// Measure returns a report for each subject of each run, and leaves the worlds as they were.
// If a plot fails or ctx ends, the error comes with the reports of the plots so far, if there are any.
func (s Sample) Measure(ctx context.Context) ([]*Report, error) {
	for _, run := range s.Runs {
		if run.Task.Scripted(run.World) {
			s.Jobs = 1
		}
	}
	measure := s.scatter
	if s.Area != nil {
		measure = s.cover
	}
	reports, err := measure(ctx)
	for _, r := range reports {
		if err != nil {
			r.Stopped = err.Error()
		}
	}
	return reports, err
}

// newCounts returns empty counts for each subject of each run.
func (s *Sample) newCounts() (all []*counts) {
	for _, run := range s.Runs {
		for range run.Subjects {
			all = append(all, newCounts(run.World.Blocks().Dimension()))
		}
	}
	return all
}

// cover measures the whole area, in pieces that are small enough to keep.
func (s *Sample) cover(ctx context.Context) ([]*Report, error) {
	const side = 16
	atOnce, jobs := s.shareCores(side)
	if s.Area.Count <= side*side && s.Area.Max.Z-s.Area.Min.Z < side && !s.Area.HasGaps() { // there is just one piece
		jobs = s.Jobs
	}
	pieces := func(yield func([]geom.ChunkPos) bool) {
		for piece := range s.Area.Plots(side) {
			if !yield(slices.Clone(piece)) {
				return
			}
		}
	}
	measure := func(ctx context.Context, chunks []geom.ChunkPos) plotResult { return s.measurePlot(ctx, chunks, jobs) }
	sums := s.newCounts()
	var err error
	for result := range survey.InOrder(ctx, atOnce, pieces, measure) {
		if result.err != nil {
			err = result.err
			break
		}
		for i, c := range result.counts {
			sums[i].add(c, 1)
		}
		s.Report(census.Round(sums[0].Chunks), s.Area.Count)
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if sums[0].Chunks == 0 {
		return nil, err
	}
	reports := s.reports([][]*counts{sums}, 0)
	for i, r := range reports {
		r.setArea(*s.Area, sums[i])
	}
	return reports, err
}

// reports is given, for each stratum, the counts of every subject, scaled to that stratum's
// share. Sites is as for census.Estimate.
func (s *Sample) reports(strata [][]*counts, sites int) (reports []*Report) {
	for _, run := range s.Runs {
		for _, subject := range run.Subjects {
			var parts []*counts
			for _, stratum := range strata {
				parts = append(parts, stratum[len(reports)])
			}
			r := newReport(parts, sites, run.World, subject, s.Profile)
			r.Alone = len(run.Task.Features) > 0 && !run.Task.Amid
			r.setSources(parts)
			reports = append(reports, r)
		}
	}
	return reports
}

func (s Subject) wants(state block.State) bool { return s.Blocks == nil || s.Blocks.Has(state) }
