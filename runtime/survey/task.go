package survey

import (
	"context"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A Task is what to do in each of many chunks.
type Task struct {
	// Features run in the order of their steps and indices. With none, the chunk
	// is decorated with its biomes' features.
	Features []Feature
	// Amid has the biomes' features run too, each in its turn. It is only for
	// placed features, and not for Run.
	Amid   bool
	Budget int64 // 0 for the workspace's
}

// A Feature is one feature or placed feature of a task.
type Feature struct {
	decorate.Slot // seeds it
	What          codec.Definition
	Spot          Spot
	// Alone gives it a world of its own. That is for a feature which is merely
	// put at its spot, where another would stand in its way.
	Alone bool
}

// A Spot is where a feature starts in any chunk.
type Spot struct {
	Pos      geom.Pos // of which only the place within a chunk counts
	OnGround bool     // its y is that just above the terrain, and not Pos.Y
}

// in returns the spot's position in a chunk.
func (s Spot) in(chunk geom.ChunkPos, height func(h world.Heightmap, x, z int32) int32) geom.Pos {
	p := chunk.Corner(s.Pos.Y).Offset(s.Pos.X&15, 0, s.Pos.Z&15)
	if s.OnGround {
		p.Y = height(world.OceanFloorWG, p.X, p.Z)
	}
	return p
}

// Scripted reports whether doing the task in w calls a user's functions.
func (t Task) Scripted(w *workspace.World) bool {
	return w.Scripted() || slices.ContainsFunc(t.Features, func(f Feature) bool { return workspace.HoldsFunction(f.What) })
}

// Try does a task of at most one feature in one chunk, after the LeadUp. The run is one call in w's history.
func (t Task) Try(
	ctx context.Context, w *workspace.World, chunk geom.ChunkPos, options workspace.RunOptions,
) (*workspace.Run, error) {
	options.Budget = t.Budget
	if len(t.Features) == 0 {
		return Decorate(ctx, w, []geom.ChunkPos{chunk}, DecorateOptions{RunOptions: options})
	}
	_ = t.LeadUp(ctx, w, chunk) // a failure there is another run's
	f := t.Features[0]
	at := f.Spot.in(chunk, func(h world.Heightmap, x, z int32) int32 {
		y, _ := w.Blocks().Height(ctx, h, x, z) // a chunk that is missing fails the run
		return y
	})
	return w.Place(ctx, f.What, workspace.PlaceOptions{
		RunOptions: options, At: &at, Step: new(int32(f.Step)), Index: new(int32(f.Index)),
	})
}

// A routine does a part of a task in one region after another, on one goroutine.
type routine func(*world.Region) error

// A pass is a part of a task that has a world to itself. It makes a routine for each goroutine.
type pass func() routine

// passes gives a pass to each feature that runs alone, and one to all the others,
// which run together as in the game.
func (t Task) passes(w *workspace.World) ([]pass, error) {
	if len(t.Features) == 0 {
		decorator, err := newDecorator(w, DecorateOptions{})
		return []pass{func() routine { return decorating(decorator.Another(), w.Registry()) }}, err
	}
	features := slices.SortedStableFunc(slices.Values(t.Features), func(a, b Feature) int { return a.Compare(b.Slot) })
	biomes := w.Biomes(workspace.FilterAuto)
	var passes []pass
	var together []Feature
	for _, f := range features {
		if f.Alone {
			passes = append(passes, func() routine { return placing([]Feature{f}, biomes) })
		} else {
			together = append(together, f)
		}
	}
	if len(together) > 0 {
		passes = append(passes, func() routine { return placing(together, biomes) })
	}
	return passes, nil
}

func decorating(decorator *decorate.Decorator, biomes placement.Biomes) routine {
	return func(r *world.Region) error {
		c := placement.NewContext(r, biomes)
		decorator.Decorate(c)
		return c.Close()
	}
}

func placing(features []Feature, biomes placement.Biomes) routine {
	var placer placement.Placer
	return func(r *world.Region) error {
		c := placement.NewContext(r, biomes)
		for _, f := range features {
			if c.Failed() {
				break
			}
			start := decorate.Start{Slot: f.Slot, What: f.What, Origin: f.Spot.in(c.Centre(), r.Height)}
			start.Seed(c.Rand, c.Seed(), c.Centre())
			start.Run(c, &placer)
		}
		return c.Close()
	}
}
