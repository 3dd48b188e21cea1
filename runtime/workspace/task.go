package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A Task is what to do in each of many chunks.
type Task struct {
	// Features are placed as World.Place does, in the order of their steps and
	// indices. With none, the chunk is decorated with its biomes' features.
	Features []codec.Definition
	// At is where they all start, of which only the place within a chunk counts.
	// By default a placed feature starts at the corner, at the lowest y, and a
	// bare one on the ground in the middle.
	At     *geom.Pos
	Slot   *decorate.Slot // seeds them in place of their own
	Budget int64          // 0 for the workspace's

	spots map[int]spot // that a Setting chose, by the index of the feature
}

// A spot is where a feature starts in any chunk.
type spot struct {
	geom.Pos
	onGround bool // its y is that just above the terrain
}

// Task returns the task that does in any chunk what the setting does in its
// own. An origin that was chosen on the ground follows the ground.
func (s *Setting) Task() Task {
	if s.What == nil {
		return Task{}
	}
	task := Task{At: s.request.At, spots: map[int]spot{}}
	for i, each := range s.all() {
		task.Features = append(task.Features, each.What)
		if at := each.At; at != nil {
			ground, err := each.World.blocks.Height(world.OceanFloorWG, at.X, at.Z)
			task.spots[i] = spot{*at, err == nil && ground == at.Y}
		}
	}
	return task
}

// spot returns where feature number i starts, in a world whose lowest level is minY.
func (t Task) spot(i int, minY int32) spot {
	if t.At != nil {
		return spot{Pos: *t.At}
	}
	if chosen, ok := t.spots[i]; ok {
		return chosen
	}
	if _, isPlaced := t.Features[i].(*placement.Placed); isPlaced {
		return spot{Pos: geom.Pos{Y: minY}}
	}
	return spot{geom.Pos{X: 8, Z: 8}, true}
}

// in returns the spot's position in a chunk.
func (s spot) in(chunk geom.ChunkPos, height func(h world.Heightmap, x, z int32) int32) geom.Pos {
	p := chunk.Corner(s.Y).Offset(s.X&15, 0, s.Z&15)
	if s.onGround {
		p.Y = height(world.OceanFloorWG, p.X, p.Z)
	}
	return p
}

// Try does a task of at most one feature in one chunk, as Place or Decorate, and settles it.
func (w *World) Try(ctx context.Context, task Task, chunk geom.ChunkPos, traced bool) (*Run, error) {
	options := RunOptions{Budget: task.Budget, Settle: true}
	if len(task.Features) == 0 {
		return w.Decorate(ctx, []geom.ChunkPos{chunk}, DecorateOptions{RunOptions: options, Traced: traced})
	}
	at := task.spot(0, w.blocks.Dimension().MinY).in(chunk, func(h world.Heightmap, x, z int32) int32 {
		y, _ := w.blocks.Height(h, x, z) // a chunk that is missing fails the run
		return y
	})
	return w.Place(ctx, task.Features[0], PlaceOptions{RunOptions: options, At: &at, Untraced: !traced})
}

// Scripted reports whether any of the features holds a custom function.
func (t Task) Scripted() (found bool) {
	for _, feature := range t.Features {
		codec.Walk(feature, func(def codec.Definition) bool {
			found = found || def.Meta().Label() != ""
			return def.Meta().ID() == "" // what has an id came from a file
		})
	}
	return found
}

// A routine does a task in one region after another, on one goroutine.
type routine func(*world.Region) error

// passes divides a task into parts that each have the world to themselves. For
// each part it returns a function that makes a routine for one goroutine.
//
// Features that find their own places run together, as in the game. One that is
// merely put at a spot runs alone: another would stand on the same spot.
func (w *World) passes(task Task) ([]func() routine, error) {
	if len(task.Features) == 0 {
		pass, err := w.decorating()
		return []func() routine{pass}, err
	}
	roots, err := w.rootsOf(task)
	var passes []func() routine
	var together []root
	for _, r := range roots {
		if r.keepsToSpot {
			passes = append(passes, func() routine { return placing([]root{r}) })
		} else {
			together = append(together, r)
		}
	}
	if len(together) > 0 {
		passes = append(passes, func() routine { return placing(together) })
	}
	return passes, err
}

func (w *World) decorating() (func() routine, error) {
	newDecorator, err := w.decorators(DecorateOptions{})
	return func() routine {
		decorator := newDecorator()
		return func(r *world.Region) error {
			c := placement.NewContext(r, w.registry)
			decorator.Decorate(c)
			return c.Close()
		}
	}, err
}

// A root is one of a task's features.
type root struct {
	decorate.Slot
	what   codec.Definition
	spot   spot
	filter placement.Biomes

	keepsToSpot bool // it is given an origin, and does not spread over the chunk from there
}

func (w *World) rootsOf(task Task) (roots []root, err error) {
	for i, what := range task.Features {
		if err := checkPlaceable(what); err != nil {
			return nil, err
		}
		placed, _ := what.(*placement.Placed)
		slot := *cmp.Or(task.Slot, new(w.slotOf(placed)))
		r := root{Slot: slot, what: what, spot: task.spot(i, w.blocks.Dimension().MinY), filter: w.biomeFilter(placed, FilterAuto)}
		_, chosen := task.spots[i]
		r.keepsToSpot = placed == nil || (chosen || task.At != nil) && !coversChunk(placed)
		roots = append(roots, r)
	}
	slices.SortStableFunc(roots, func(a, b root) int { return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Index, b.Index)) })
	return roots, nil
}

func checkPlaceable(what codec.Definition) error {
	switch what.(type) {
	case placement.Feature, *placement.Placed:
		return nil
	}
	return fmt.Errorf("got the %s %s, want a feature or a placed feature", what.Meta().Type().Family.Name, what.Meta().Title())
}

// slotOf returns a placed feature's real step and index, or zeros.
func (w *World) slotOf(placed *placement.Placed) decorate.Slot {
	if placed == nil || placed.Origin() == "" {
		return decorate.Slot{}
	}
	home, _ := w.registry.Home(placed.Origin(), w.blocks.Dimension().Name)
	return home.Slot
}

// eachRoot answers the biome filter for whichever root is running.
type eachRoot struct{ *root }

func (e *eachRoot) Lists(b world.Biome, placed *placement.Placed) bool {
	return e.filter.Lists(b, placed)
}

func placing(roots []root) routine {
	var placer placement.Placer
	return func(r *world.Region) error {
		var current eachRoot
		c := placement.NewContext(r, &current)
		corner := c.Centre().Corner(c.Dimension().MinY)
		for i := 0; i < len(roots) && !c.Failed(); i++ {
			current.root = &roots[i]
			origin := current.spot.in(c.Centre(), r.Height)
			current.Seed(c.Rand, c.Seed(), c.Centre())
			c.Report(world.Event{Kind: world.OnRoot, Def: current.what, Pos: corner, Step: int32(current.Step), Index: int32(current.Index)})
			if placed, ok := current.what.(*placement.Placed); ok {
				placer.PlaceWithBiomeCheck(c, placed, origin)
			} else {
				c.RenewBudget()
				c.PlaceFeature(current.what.(placement.Feature), origin)
			}
		}
		return c.Close()
	}
}
