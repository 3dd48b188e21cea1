package atlas

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Placements is what a feature left within a map, when chunks are decorated by x and then z.
// A block has held if the feature left that same block there in every other order too.
type Placements struct {
	Orders int            `json:"orders"`
	Blocks summary.Counts `json:"blocks"`
	Total  int            `json:"total"`
	Held   int            `json:"held"`
	Sites  []Site         `json:"sites"` // nearest to the middle first

	columns map[geom.Pos]bool // those with any block, at y 0; true if one of them held
}

// A Site is the lasting blocks of one run of the feature: a tree, or a vein of ore.
type Site struct {
	Pos        [3]int32 `json:"pos"` // of the block nearest to where it started
	Block      string   `json:"block"`
	Held       bool     `json:"held"` // that block did
	Blocks     int      `json:"blocks"`
	BlocksHeld int      `json:"blocks_held"`
}

// mapFeature decorates the map's chunks, and the ring whose features can reach them, in each order.
func (p *Plan) mapFeature(ctx context.Context, pace survey.Pace, report *Report) error {
	last := p.frame.at(p.frame.side-1, p.frame.side-1)
	area := survey.Rectangle(p.frame.corner.Offset(-16, 0, -16).Chunk(), last.Offset(16, 0, 16).Chunk())
	base := p.world.ForkApart()
	orders := survey.Orders(area)
	for i := range orders {
		orders[i] = slices.DeleteFunc(orders[i], func(c geom.ChunkPos) bool { return !survey.Ready(ctx, base.Blocks(), c) })
	}
	if len(orders[0]) == 0 {
		return survey.ErrNoneReady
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
		marks map[geom.Pos]mark
		err   error
	}
	decorate := func(ctx context.Context, order []geom.ChunkPos) (o outcome) {
		o.marks, o.err = p.marksAfter(ctx, base.Fork(), order, &progress)
		return o
	}
	var marks []map[geom.Pos]mark
	for o := range survey.InOrder(ctx, pace.Jobs, slices.Values(orders), decorate) {
		if o.err != nil {
			return o.err
		}
		marks = append(marks, o.marks)
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}

	l := p.land()
	l.terrain = nil // the chunks are at hand
	patches, err := sampleRows(ctx, p.frame, survey.Pace{Jobs: pace.Jobs}, func() func(context.Context, geom.Pos) (patch, error) {
		return l.samplerOf(base.Blocks())
	})
	if err != nil {
		return err
	}
	report.patches = patches
	report.addBiomes(p.world.Terrain())
	report.Feature = p.placements(marks[0], marks[1:])
	return nil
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

// marksAfter runs all the features of some chunks in w, and returns the mapped one's lasting blocks.
func (p *Plan) marksAfter(ctx context.Context, w *workspace.World, order []geom.ChunkPos, progress *tally) (map[geom.Pos]mark, error) {
	watch := &watcher{what: p.what.def, frame: p.frame, marks: map[geom.Pos]mark{}}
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
	return watch.lasting(ctx, w.Blocks())
}

// placements holds the marks of the usual order against those of the others.
func (p *Plan) placements(usual map[geom.Pos]mark, others []map[geom.Pos]mark) *Placements {
	all := &Placements{Orders: 1 + len(others), Blocks: summary.Counts{}, Total: len(usual), Sites: []Site{}, columns: map[geom.Pos]bool{}}
	held := map[geom.Pos]bool{}
	byOrigin := map[geom.Pos][]geom.Pos{}
	for pos, m := range usual {
		held[pos] = !slices.ContainsFunc(others, func(other map[geom.Pos]mark) bool {
			there, ok := other[pos]
			return !ok || there.block != m.block
		})
		byOrigin[m.origin] = append(byOrigin[m.origin], pos)
		all.Blocks[m.block.Name()]++
		all.columns[pos.AtY(0)] = all.columns[pos.AtY(0)] || held[pos]
	}
	sites := map[geom.Pos]Site{}
	for origin, blocks := range byOrigin {
		pos := slices.MinFunc(blocks, func(a, b geom.Pos) int {
			return cmp.Or(cmp.Compare(a.DistanceSquared(origin), b.DistanceSquared(origin)), compareHighestFirst(a, b))
		})
		site := Site{Pos: [3]int32{pos.X, pos.Y, pos.Z}, Block: usual[pos].block.Name(), Held: held[pos], Blocks: len(blocks)}
		for _, each := range blocks {
			if held[each] {
				site.BlocksHeld++
			}
		}
		all.Held += site.BlocksHeld
		sites[pos] = site
	}
	for _, pos := range slices.SortedFunc(maps.Keys(sites), nearestTo(p.frame.centre)) {
		all.Sites = append(all.Sites, sites[pos])
	}
	return all
}

// nearestTo orders positions by how far they are from a place, as seen from above.
func nearestTo(place geom.Pos) func(a, b geom.Pos) int {
	return func(a, b geom.Pos) int {
		return cmp.Or(cmp.Compare(a.AtY(0).DistanceSquared(place), b.AtY(0).DistanceSquared(place)), compareHighestFirst(a, b))
	}
}

func compareHighestFirst(a, b geom.Pos) int {
	return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
}
