package stats

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
)

// This file scatters plots over generated terrain. It works in rounds. What one round finds
// decides which strata the next goes to, and never does the order in which the cores finish.

// A scattering is a Sample under way.
type scattering struct {
	*Sample
	frame  *sampling.Frame
	strata []*stratum
	// These count the plots that have been laid, whether or not they have run.
	laid, laidWork int64
	done           int64 // chunks
}

// A stratum has the sums of its plots' means, so that each plot counts as one chunk.
type stratum struct {
	*sampling.Stratum
	counts     []*counts // by subject
	laid, done int       // plots
}

// A plot is some chunks that lie together, and the stratum that they stand for.
type plot struct {
	stratum *stratum
	chunks  []geom.ChunkPos
}

// plotSide returns the side of a plot. Each needs its neighbours too, so
// large ones give the most chunks for the work. But their chunks are alike, and small ones give
// the narrowest interval, as BenchmarkPlotSides shows. Where many chunks are asked for, there are plots enough anyway.
func (s *Sample) plotSide() int32 {
	switch {
	case s.side != 0:
		return s.side
	case s.Chunks > 0 && s.Chunks < 8:
		return 1
	case s.Chunks < 1<<8 || s.Precision != 0:
		return 2
	case s.Chunks < 1<<12:
		return 4
	}
	return 8
}

func (s *Sample) scatter(ctx context.Context) ([]*Report, error) {
	side := int64(s.plotSide())
	plots := s.Work / ((side + 2) * (side + 2))
	if s.Chunks != 0 {
		plots = s.Chunks / (side * side)
	}
	frame, err := sampling.NewFrame(ctx, s.Ground, sampling.Options{
		Seed: s.Runs[0].World.Blocks().Seed(), Strata: int(max(min(plots/3, 5), 1)), Likely: s.Likely, Jobs: s.Jobs,
	})
	if err != nil {
		return nil, err
	}
	sc := &scattering{Sample: s, frame: frame}
	for _, drawn := range frame.Strata {
		sc.strata = append(sc.strata, &stratum{Stratum: drawn, counts: s.newCounts()})
	}
	err = sc.rounds(ctx)
	return sc.sumUp(), err
}

func (s *scattering) rounds(ctx context.Context) error {
	byWork := s.Chunks == 0 || s.Precision != 0
	for _, share := range []float64{0.5, 1} {
		enough := func() bool { return float64(s.laid) >= share*float64(s.Chunks) }
		if byWork {
			enough = func() bool { return float64(s.laidWork) >= share*float64(s.Work) }
		}
		if err := s.round(ctx, enough, share); err != nil {
			return err
		}
	}
	for s.Precision != 0 && !s.isFull() {
		needed := s.needed()
		if needed <= s.done {
			break
		}
		// An early guess at what is needed may be far out.
		target := min(max(needed, s.done+s.done/4), 3*s.done)
		if err := s.frame.Widen(ctx, 16*int(min(target-s.done, 1<<16))); err != nil {
			return err
		}
		if err := s.round(ctx, func() bool { return s.laid >= target }, float64(target)/float64(max(needed, target))); err != nil {
			return err
		}
	}
	return nil
}

func (s *scattering) isFull() bool { return s.laid >= cmp.Or(s.Chunks, survey.MaxChunks) }

// needed returns about how many chunks the Precision takes.
func (s *scattering) needed() (chunks int64) {
	for _, r := range s.sumUp() {
		chunks = max(chunks, r.neededFor(s.Precision))
	}
	return chunks
}

// round lays plots until there are enough, and measures them. Then about a share of all the work is done.
func (s *scattering) round(ctx context.Context, enough func() bool, share float64) error {
	worth := s.worth()
	var plots []plot
	for !s.isFull() && (!enough() || s.neediest(worth).laid < 2 && len(s.strata) > 1) {
		p, err := s.lay(ctx, s.neediest(worth))
		if err != nil {
			return err
		}
		plots = append(plots, p)
	}
	atOnce, jobs := s.shareCores(int(s.plotSide()))
	measure := func(ctx context.Context, p plot) plotResult { return s.measurePlot(ctx, p.chunks, jobs) }
	total := int64(float64(s.laid) / share)
	if s.Chunks != 0 && s.Precision == 0 {
		total = s.Chunks
	}
	for result := range survey.InOrder(ctx, atOnce, slices.Values(plots), measure) {
		if result.err != nil {
			return result.err
		}
		p := plots[0]
		plots = plots[1:]
		for i, c := range result.counts {
			p.stratum.counts[i].add(c, 1/float64(len(p.chunks)))
			p.stratum.counts[i].EndSample()
		}
		p.stratum.done++
		s.done += int64(len(p.chunks))
		s.Report(s.done, total)
	}
	return context.Cause(ctx)
}

func (s *scattering) lay(ctx context.Context, in *stratum) (plot, error) {
	chunks, err := s.frame.Plot(ctx, in.Stratum, s.plotSide())
	if err != nil {
		return plot{}, err
	}
	if s.Chunks != 0 {
		chunks = chunks[:min(int64(len(chunks)), s.Chunks-s.laid)]
	}
	in.laid++
	s.laid += int64(len(chunks))
	s.laidWork += int64(len(withNeighbours(chunks)))
	return plot{in, chunks}, nil
}

// worth returns how much each stratum adds to the variance of the means, if it has one plot.
//
// A few plots can agree by chance, and a stratum that was then left alone would give too narrow an
// interval. So none is taken to vary by less than its own mean, or than the mean of the whole, or
// than a part of the mean of the strata beside it.
func (s *scattering) worth() map[*stratum]float64 {
	worth := map[*stratum]float64{}
	for subject := range s.strata[0].counts {
		var mean float64
		for _, in := range s.strata {
			mean += float64(s.shareOf(in) * in.mean(subject))
		}
		for i, in := range s.strata {
			part := 1 / float64(len(s.strata)) // where nothing has been found, look everywhere alike
			if s.done == 0 {
				part = s.shareOf(in)
			} else if mean > 0 {
				part = s.shareOf(in) * max(in.counts[subject].Deviation(), in.mean(subject), mean) / mean
				for _, beside := range s.strata[max(i-1, 0):min(i+2, len(s.strata))] {
					part = max(part, min(s.shareOf(in)*beside.mean(subject)/3/mean, 1))
				}
			}
			worth[in] += float64(part * part)
		}
	}
	return worth
}

func (s *scattering) shareOf(in *stratum) float64 {
	return float64(in.Sites) / float64(s.frame.Sites())
}

func (in *stratum) mean(subject int) float64 {
	return ratio(in.counts[subject].Total(), float64(in.done))
}

// neediest returns the stratum in which one more plot narrows the intervals most. Each needs two to have any.
func (s *scattering) neediest(worth map[*stratum]float64) *stratum {
	gain := func(in *stratum) float64 {
		if in.laid < 2 {
			return math.MaxFloat64 / float64(in.laid+1)
		}
		return worth[in] / float64(in.laid*(in.laid+1))
	}
	return slices.MaxFunc(s.strata, func(a, b *stratum) int { return cmp.Compare(gain(a), gain(b)) })
}

// sumUp weights the strata so that they stand for as many chunks as were counted. It returns nil if none was.
func (s *scattering) sumUp() []*Report {
	measured := slices.DeleteFunc(slices.Clone(s.strata), func(in *stratum) bool { return in.done == 0 })
	if len(measured) == 0 {
		return nil
	}
	sites := 0
	for _, in := range measured {
		sites += in.Sites
	}
	var scaled [][]*counts
	for _, in := range measured {
		sums := s.newCounts()
		for i, c := range in.counts {
			sums[i].add(c, float64(s.done)*float64(in.Sites)/float64(sites*in.done))
		}
		scaled = append(scaled, sums)
	}
	reports := s.reports(scaled, sites)
	for _, r := range reports {
		radius := s.frame.Radius
		r.From = [2]int32{-radius, -radius}
		r.To = [2]int32{radius - 1, radius - 1}
		r.Scattered = &Scattered{Biomes: s.frame.Met(), Share: s.frame.Share()}
		r.Precision = s.Precision
	}
	return reports
}
