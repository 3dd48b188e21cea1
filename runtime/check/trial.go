package check

import (
	"hzsh/runtime/funnel"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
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

// grounds returns where to try the subject: on the terrain that the user chose, or
// else in each of its dimensions.
func (s *subject) grounds() (specs []workspace.WorldSpec) {
	spec := s.options.World
	if s.placed.ID() == "" && spec.Path == "" {
		spec.Biome = s.biomes[0] // that holds it, which no id could tell
	}
	if spec.HasTerrain() || len(s.homes) == 0 {
		return append(specs, spec)
	}
	for _, d := range s.homes {
		spec.Dimension = d.Name
		specs = append(specs, spec)
	}
	return specs
}

// written is what one run wrote, from its origin. Writes that fall outside the
// write zone are among the positions, as air.
type written struct {
	order  []geom.Pos               // as first written
	states map[geom.Pos]block.State // the last at each position
}

// tryAlone runs a feature some times in a place that suits it. It returns nothing if there is no such place.
func (c *checker) tryAlone(f placement.Feature) (runs []written) {
	const seeds = 12
	setting := c.suit(f, workspace.WorldSpec{})
	if setting == nil || setting.Barren {
		return nil
	}
	for seed := range int64(seeds) {
		order, states := c.blocksOf(setting, seed)
		runs = append(runs, written{order, states})
	}
	return runs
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

// failedTrials returns the funnel of the subject's trial runs, if they placed
// nothing and lost enough positions, other than by chance, to tell why.
func (s *subject) failedTrials(spec workspace.WorldSpec) *funnel.Feature {
	const enough, batch, maxSeeds = 32, 8, 1 << 10
	setting := s.suit(s.placed, spec)
	if setting == nil || !setting.Barren {
		return nil
	}
	recorder := funnel.NewRecorder(setting.World.Blocks().Dimension())
	for seed := int64(1); seed <= maxSeeds; seed++ {
		if s.try(setting, seed, recorder); seed%batch != 0 {
			continue
		}
		if seen := recorder.Funnel(); len(seen.Rejections) >= enough {
			if f := seen.Features[0]; f.Blocks == 0 && !f.Unlucky() {
				return f
			}
			break
		}
	}
	return nil
}
