package check

import (
	"sync"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// A watcher is an observer that is a function.
type watcher struct {
	kinds   world.EventKind
	observe func(*world.Event)
}

func (w watcher) Kinds() world.EventKind { return w.kinds }
func (w watcher) Observe(e *world.Event) { w.observe(e) }

// try runs what a setting holds on a fork of its world, under another seed.
func (c *checker) try(setting *workspace.Setting, seed int64, w world.Observer) {
	options := setting.PlaceOptions()
	options.RunOptions = workspace.RunOptions{Unrecorded: true, Observers: []world.Observer{w}}
	options.Step, options.Index = new(int32), new(int32)
	if setting.Slot != nil {
		*options.Step, *options.Index = int32(setting.Slot.Step), int32(setting.Slot.Index)
	}
	_, _ = setting.World.ForkWithSeed(seed).Place(c.ctx, setting.What, options) // a run that cannot start shows w nothing
}

// suit finds terrain for a definition, or returns nil.
func (c *checker) suit(what codec.Definition, spec workspace.WorldSpec) *workspace.Setting {
	setting, _ := c.workspace.Suit(c.ctx, workspace.Request{What: what, World: spec})
	return setting
}

// A specimen is what some trial runs of a feature on its own have shown.
type specimen struct {
	extents  []extent   // one for each run that wrote a block
	leaves   int        // that are not persistent, in all runs
	decaying int        // of those
	logless  int        // the runs in which a tree had no block that holds leaves
	examples []geom.Pos // of one run's decaying leaves, from its origin
}

// specimenOf runs a feature some times in a place that suits it. It does so only once.
func (c *checker) specimenOf(f placement.Feature) specimen {
	grow, _ := c.specimens.LoadOrStore(f, sync.OnceValue(func() (s specimen) {
		const runs = 12
		setting := c.suit(f, workspace.WorldSpec{})
		for seed := range int64(runs) {
			if setting != nil && !setting.Barren {
				order, states := c.blocksOf(setting, seed)
				s.add(order, states, is(f, "tree") && !c.holdsLeaves(states))
			}
		}
		return s
	}))
	return grow.(func() specimen)()
}

// blocksOf returns the last state written at each position in one run, from its
// origin, with the positions in the order first written. Writes that fall outside
// the write zone are among the positions, with no state.
func (c *checker) blocksOf(setting *workspace.Setting, seed int64) (order []geom.Pos, states map[geom.Pos]block.State) {
	states = map[geom.Pos]block.State{}
	origin := *setting.At
	c.try(setting, seed, watcher{world.OnWrite | world.OnFarWrite, func(e *world.Event) {
		p := e.Pos.Sub(origin)
		if _, again := states[p]; !again {
			order = append(order, p)
		}
		if states[p] = block.Air; e.Kind == world.OnWrite {
			states[p] = e.State
		}
	}})
	return order, states
}

// holdsLeaves reports whether any of the blocks keeps leaves alive, or is a mod's and may.
// A tree counts its leaves' distances from its trunk, whatever that is made of, but
// their first tick counts again from real logs.
func (c *checker) holdsLeaves(states map[geom.Pos]block.State) bool {
	for _, state := range states {
		if c.registry.Rules().Tags.Has(tag.PreventsNearbyLeafDecay, state) || state.Block().IsPlaceholder() {
			return true
		}
	}
	return false
}

func (s *specimen) add(order []geom.Pos, states map[geom.Pos]block.State, logless bool) {
	if len(order) == 0 {
		return
	}
	box := geom.Between(order[0], order[0])
	var decaying []geom.Pos
	for _, p := range order {
		box = box.Including(p)
		if state := states[p]; state.Has(block.Persistent) && !state.Bool(block.Persistent) {
			if s.leaves++; logless || state.Int(block.Distance) == decayDistance {
				decaying = append(decaying, p)
			}
		}
	}
	if s.extents = append(s.extents, extent(box)); logless {
		s.logless++
	}
	if s.decaying += len(decaying); len(s.examples) == 0 {
		s.examples = decaying
	}
}
