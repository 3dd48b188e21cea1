package atlas

import (
	"context"
	"slices"
	"sync"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// maxCopiedChunks bounds memory: each order that is running has its own copy of the area.
const maxCopiedChunks = 1400

// mapFeature decorates the map's chunks, and the ring whose features can reach them, in each order.
func (p *Plan) mapFeature(ctx context.Context, pace survey.Pace, report *Report) error {
	last := p.frame.at(p.frame.side-1, p.frame.side-1)
	area := survey.Rectangle(p.frame.corner.Offset(-16, 0, -16).Chunk(), last.Offset(16, 0, 16).Chunk())
	base := p.world.ForkApart()
	placements, err := p.placeInEachOrder(ctx, base, area, pace)
	if err != nil {
		return err
	}
	l := p.land()
	l.terrain = nil // the chunks are at hand
	sample := func(ctx context.Context, columns []geom.Pos) ([]patch, error) {
		return l.sample(ctx, base.Blocks(), columns)
	}
	patches, err := sampleRows(ctx, p.frame, p.frame.rowsPerChunk(), survey.Pace{Jobs: pace.Jobs}, sample)
	if err != nil {
		return err
	}
	report.patches = patches
	report.addBiomes(p.world.Terrain())
	report.Feature = placements
	return nil
}

// placeInEachOrder decorates a fork of base for each order. The usual order is the first.
func (p *Plan) placeInEachOrder(ctx context.Context, base *workspace.World, area survey.Area, pace survey.Pace) (*Placements, error) {
	orders := survey.Orders(area)
	for i := range orders {
		orders[i] = slices.DeleteFunc(orders[i], func(c geom.ChunkPos) bool { return !survey.Ready(ctx, base.Blocks(), c) })
	}
	if len(orders[0]) == 0 {
		return nil, survey.ErrNoneReady
	}
	progress := tally{pace: pace, total: area.Count + int64(len(orders)*len(orders[0]))}

	// Each order keeps to one core, so the terrain that they share is made first, on all.
	makeChunk := func(ctx context.Context, c geom.ChunkPos) error {
		_, err := base.Blocks().Chunk(ctx, c)
		return err
	}
	for range survey.InOrder(ctx, pace.Jobs, area.All(), makeChunk) { // a chunk that fails will fail its decoration
		progress.step()
	}

	type outcome struct {
		watch *watcher
		err   error
	}
	decorate := func(ctx context.Context, order []geom.ChunkPos) (o outcome) {
		o.watch, o.err = p.watchOrder(ctx, base.Fork(), order, &progress)
		return o
	}
	jobs := pace.Jobs
	if fit := max(int(maxCopiedChunks/area.Count), 1); fit < len(orders) && (jobs == 0 || jobs > fit) {
		jobs = fit
	}
	var usual *usualOrder
	for o := range survey.InOrder(ctx, jobs, slices.Values(orders), decorate) {
		if o.err != nil {
			return nil, o.err
		}
		if usual == nil {
			usual = newUsualOrder(o.watch)
		} else {
			usual.compare(o.watch)
		}
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return usual.placements(), nil
}

// A tally adds up the progress of several goroutines.
type tally struct {
	mu          sync.Mutex
	pace        survey.Pace
	done, total int64
}

func (t *tally) step() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.done++
	t.pace.Report(t.done, t.total)
}

// watchOrder runs all the features of some chunks in w, and returns a watcher with the mapped one's lasting blocks.
func (p *Plan) watchOrder(ctx context.Context, w *workspace.World, order []geom.ChunkPos, progress *tally) (*watcher, error) {
	watch := &watcher{what: p.what.def, frame: p.frame, marks: map[slot]mark{}}
	run, err := survey.Decorate(ctx, w, order, survey.DecorateOptions{
		RunOptions: workspace.RunOptions{Observers: []world.Observer{watch}, Settle: true},
		Pace:       survey.Pace{Progress: func(int64, int64) { progress.step() }},
		Ordered:    true,
	})
	if err != nil {
		return nil, err
	}
	if run.Err != nil {
		return nil, run.Err
	}
	return watch, watch.keepLasting(ctx, w.Blocks())
}
