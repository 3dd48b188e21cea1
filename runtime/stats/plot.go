package stats

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// This file measures one plot of generated terrain. Its chunks and all their neighbours are
// decorated, and then the blocks that lie in its chunks are counted, as they would be in a save.

// A plotResult has the counts of each subject of each run, in order.
type plotResult struct {
	counts []*counts
	err    error
}

// shareCores returns how many plots of a side to measure at once, and with how many jobs each may make its
// terrain. A plot keeps all its chunks until it is counted, so on many cores memory sets the first number.
func (s *Sample) shareCores(side int) (atOnce, jobsEach int) {
	const mostChunks = 800 // of about 200 kB each, with their terrain and their writers
	cores := survey.Cores(s.Jobs)
	atOnce = min(cores, mostChunks/((side+4)*(side+4)))
	return atOnce, cores / atOnce
}

// measurePlot does each of the sample's runs on some chunks. It makes their terrain with so many jobs.
func (s *Sample) measurePlot(ctx context.Context, chunks []geom.ChunkPos, jobs int) (result plotResult) {
	decorated := withNeighbours(chunks)
	grounds := map[*workspace.World]*workspace.World{} // forks that keep the plot's terrain
	for _, run := range s.Runs {
		if grounds[run.World] == nil {
			ground, err := s.groundFor(ctx, run.World, decorated, jobs)
			if err != nil {
				return plotResult{err: err}
			}
			grounds[run.World] = ground
		}
		ground := grounds[run.World].Fork()
		if run.Packs != nil {
			if err := ground.MoveTo(run.Packs); err != nil {
				return plotResult{err: err}
			}
		}
		w := newPlotObserver(s, run, ground, chunks)
		if err := w.measure(ctx, decorated); err != nil {
			return plotResult{err: err}
		}
		result.counts = append(result.counts, w.counts...)
	}
	return result
}

// groundFor returns a fork of w that keeps the terrain on which some chunks are decorated.
func (s *Sample) groundFor(ctx context.Context, w *workspace.World, decorated []geom.ChunkPos, jobs int) (*workspace.World, error) {
	ground := w.ForkApart()
	borrowsRim := s.Area == nil && !s.plain
	if jobs != 1 {
		needed := decorated
		if !borrowsRim {
			needed = withNeighbours(decorated)
		}
		survey.Prepare(ctx, ground.Blocks(), survey.Listed(needed), jobs)
	}
	if borrowsRim {
		return ground, borrowRim(ctx, ground.Blocks(), decorated)
	}
	return ground, nil
}

// borrowRim gives each chunk around the decorated ones a copy of the terrain beside it.
//
// That rim is over half of a small plot's terrain, and two chunks from any block that is
// counted. It can shift the draws of the features beside it, but hardly how much they leave in
// the plot. So a scattered plot, of which only the rates are reported, does without the real one.
func borrowRim(ctx context.Context, w *world.World, decorated []geom.ChunkPos) error {
	for _, pos := range withNeighbours(decorated) {
		distance := func(c geom.ChunkPos) int32 { return jmath.Abs(c.X-pos.X) + jmath.Abs(c.Z-pos.Z) }
		nearest := slices.MinFunc(decorated, func(a, b geom.ChunkPos) int { return cmp.Compare(distance(a), distance(b)) })
		if nearest == pos {
			continue
		}
		terrain, err := w.Chunk(ctx, nearest)
		if err != nil {
			return err
		}
		w.SetChunk(pos, terrain)
	}
	return nil
}

// withNeighbours returns some chunks and those beside them, by x and then z.
func withNeighbours(chunks []geom.ChunkPos) (all []geom.ChunkPos) {
	for _, chunk := range chunks {
		all = slices.AppendSeq(all, survey.Square(chunk, 9).All())
	}
	slices.SortFunc(all, geom.ChunkPos.Compare)
	return slices.Compact(all)
}
