package workspace

import (
	"context"
	"errors"
	"math"
	"slices"

	"hzsh/worldgen/anvil"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A search looks for a setting by trial runs. Its limits count work and not
// time, so that its answer is the same on any machine.
type search struct {
	workspace *Workspace
	registry  *datapack.Registry
	request   Request
	what      codec.Definition
	dimension string // that the request gives or implies, or ""

	grounds []*ground
	work    int64 // events seen in all trials
}

// rounds gives how many chunks of each ground have been looked at when each round
// ends. Chunks that a rarity filter passes over cost little and do not count, so
// a rare feature stays on its likeliest ground.
var rounds = []int{4, 24, 96}

// headStart multiplies that for the likeliest ground.
const headStart = 4

const (
	maxChunks = 1 << 13 // of one ground, looked at or not
	maxWork   = 1 << 22
)

// A ground is one world to try, and how far the trials there have come.
type ground struct {
	spec        WorldSpec
	needsOrigin bool              // the feature does not find its own height
	guide       *placement.Placed // shows where a bare feature can go

	world         *World
	chunk         func(int) geom.ChunkPos
	tried, looked int
}

func (s *search) run(ctx context.Context) (*Setting, error) {
	limit := maxChunks
	if s.request.Chunk != nil {
		limit = 1
	}
	if err := s.prepare(s.grounds[0]); err != nil {
		return nil, err
	}
	for _, round := range rounds {
		looks := round * headStart
		for _, g := range s.grounds {
			// Only the first ground must exist: a save need not have every dimension.
			for ready := s.prepare(g) == nil; ready && g.tried < limit && g.looked < looks && s.work < maxWork; g.tried++ {
				if found, err := s.tryChunk(ctx, g, g.chunk(g.tried)); found != nil || err != nil {
					return found, err
				}
			}
			looks = round
		}
	}
	return s.fallback(), nil
}

// prepare makes a ground's world, once.
func (s *search) prepare(g *ground) (err error) {
	if g.world == nil {
		if g.world, err = s.workspace.NewWorld(g.spec); err == nil {
			g.chunk = candidates(g.world, s.request.Chunk)
		}
	}
	return err
}

// fallback is the likeliest setting, for a feature that shows itself in none.
func (s *search) fallback() *Setting {
	g := s.grounds[0]
	setting := s.setting(g, g.chunk(0), s.request.At)
	if g.needsOrigin || g.guide != nil {
		setting.At = &s.spots(g, setting.Chunk)[0]
	}
	setting.Barren = true
	return setting
}

func (s *search) setting(g *ground, chunk geom.ChunkPos, at *geom.Pos) *Setting {
	return &Setting{What: s.what, Spec: g.spec, World: g.world, Chunk: chunk, At: at, request: s.request}
}

// tryChunk returns a setting in the chunk in which the feature changes a block,
// or fails, since that too is worth showing.
func (s *search) tryChunk(ctx context.Context, g *ground, chunk geom.ChunkPos) (*Setting, error) {
	before := s.work
	defer func() { g.looked += int(min(s.work-before, 1)) }()
	for _, at := range s.origins(ctx, g, chunk) {
		seen, err := s.try(ctx, g, s.what, PlaceOptions{At: at, Chunk: &chunk})
		if cause := context.Cause(ctx); cause != nil {
			return nil, cause
		}
		if err == nil && seen.changed || err != nil && !errors.Is(err, anvil.ErrNotSaved) {
			return s.setting(g, chunk, at), nil
		}
	}
	return nil, nil
}

func (s *search) origins(ctx context.Context, g *ground, chunk geom.ChunkPos) (origins []*geom.Pos) {
	var spots []geom.Pos
	switch {
	case g.guide != nil:
		seen, _ := s.try(ctx, g, g.guide, PlaceOptions{Chunk: &chunk}) // what it found before failing still serves
		spots = slices.DeleteFunc(seen.origins, func(p geom.Pos) bool { return p.Chunk() != chunk })
	case g.needsOrigin:
		spots = s.spots(g, chunk)
		s.work++
	default:
		return []*geom.Pos{s.request.At}
	}
	for _, p := range spots[:min(len(spots), maxSpots)] {
		origins = append(origins, &p)
	}
	return origins
}

func (s *search) try(ctx context.Context, g *ground, what codec.Definition, options PlaceOptions) (*witness, error) {
	seen := &witness{subject: s.what, dimension: g.world.Blocks().Dimension()}
	options.RunOptions = RunOptions{Unrecorded: true, Observers: []world.Observer{seen}}
	run, err := g.world.Fork().Place(ctx, what, options)
	if s.work += seen.looks; err != nil {
		return seen, err
	}
	return seen, run.Err
}

// A witness observes a trial.
type witness struct {
	subject   codec.Definition
	dimension world.Dimension
	origins   []geom.Pos // at which the subject was placed
	changed   bool
	looks     int64
}

func (*witness) Kinds() world.EventKind {
	return world.OnEnd | world.OnWrite | world.OnRead | world.OnHeight | world.OnBiome
}

func (w *witness) Observe(e *world.Event) {
	if e.Kind != world.OnEnd {
		w.looks++
		w.changed = w.changed || e.Kind == world.OnWrite && e.OK && e.Before != e.State && !w.dimension.Outside(e.Pos.Y)
	} else if e.OK && e.Def == w.subject {
		w.origins = append(w.origins, e.Pos)
	}
}

// spiral returns chunk number i of those that wind outward from (0, 0).
func spiral(i int) geom.ChunkPos {
	if i == 0 {
		return geom.ChunkPos{}
	}
	ring := (jmath.Floor(math.Sqrt(float64(i))) + 1) / 2
	along := int32(i) - (2*ring-1)*(2*ring-1)
	c := geom.ChunkPos{X: ring, Z: along%(2*ring) + 1 - ring}
	for range along / (2 * ring) {
		c.X, c.Z = -c.Z, c.X
	}
	return c
}

const maxSpots = 6

// spots returns the places in a chunk's middle column where a feature might
// start, likeliest first: on floors, under ceilings, on water and deep in rock.
func (s *search) spots(g *ground, chunk geom.ChunkPos) []geom.Pos {
	d := g.world.blocks.Dimension()
	middle := chunk.Corner(d.MaxY()).Offset(8, 0, 8)
	buried := middle.AtY(d.MinY + min(max(d.SeaLevel-d.MinY, 32), d.Height)/3)
	c, err := g.world.blocks.Chunk(chunk)
	if err != nil {
		return []geom.Pos{buried} // the trial meets the same error
	}
	var floors, ceilings, waters []geom.Pos
	for p := middle; p.Y > d.MinY; p.Y-- {
		switch here, below := c.Block(p), c.Block(p.Down(1)); {
		case here.Solid() && !below.Solid():
			ceilings = append(ceilings, p.Down(1))
		// On hills, a pond is not what a feature came for.
		case !here.Solid() && below.Solid() && !(here.Liquid() && g.spec.Preset == "hills"):
			floors = append(floors, p)
		case here.IsAir() && below.Liquid() && g.spec.Preset != "hills":
			waters = append(waters, p)
		}
	}
	if len(floors) > 0 && (g.spec.Preset == "caves" || g.spec.Preset == "nether" || d.Name == datapack.Nether && len(ceilings) > 0) {
		floors = floors[1:] // the top of the roof
	}
	spots := slices.Concat(floors[:min(len(floors), 2)], ceilings[:min(len(ceilings), 2)], waters[:min(len(waters), 1)])
	if isBuried(s.what) {
		return slices.Insert(spots, 0, buried)
	}
	if len(spots) == 0 && g.spec.Preset != "stone" {
		return []geom.Pos{middle.AtY(min(max(d.SeaLevel, d.MinY+d.Height/4), d.MaxY()))}
	}
	return append(spots, buried)
}
