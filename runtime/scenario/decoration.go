package scenario

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/world"
)

// forDecoration chooses the dimension's usual biome, on a preset that fits it. In
// a save, the chunk is one that is ready.
func forDecoration(ctx context.Context, r Request, purpose Purpose) (*Scenario, error) {
	registry, err := r.Workspace.Registry()
	if err != nil {
		return nil, err
	}
	spec := r.Spec
	if !spec.HasOwnBiomes() {
		implied, err := impliedDimension(r)
		if err != nil {
			return nil, err
		}
		d, err := registry.Dimension(cmp.Or(implied, datapack.Overworld))
		if err != nil {
			return nil, err
		}
		spec.Dimension = d.Name
		if spec.LeavesBiomeOpen() {
			spec.Biome = usualBiome(d, spec.Preset)
			if loaded := registry.IDs(datapack.Biomes); len(loaded) > 0 && spec.Biome != "" && !registry.Has(datapack.Biomes, spec.Biome) {
				spec.Biome = loaded[0] // without game data, there are only the biomes of the packs
			}
		}
		// Choosing a preset for a biome that is missing would warn of what is an error anyway.
		if _, err := r.Workspace.Biome(spec.Biome); err != nil {
			return nil, err
		}
		if !spec.HasTerrain() {
			spec.Preset = purpose.preset(fittingPreset(registry, spec.Biome, d))
		}
	}
	w, err := spec.Build(r.Workspace)
	if err != nil {
		return nil, err
	}
	return &Scenario{Spec: spec, World: w, Chunk: chunksToTry(ctx, w.Blocks(), r.Chunk)(0)}, nil
}

// forListed is forDecoration, but a biome that is left open is one that lists a
// placed feature, if any does.
func forListed(ctx context.Context, r Request, goal Goal) (*Scenario, error) {
	usual, err := forDecoration(ctx, r, goal.Purpose)
	if err != nil || !r.Spec.LeavesBiomeOpen() {
		return usual, err
	}
	home, listed := usual.World.Registry().Home(goal.Listed, usual.Spec.Dimension)
	if !listed || slices.Contains(home.Biomes, usual.Spec.Biome) {
		return usual, nil
	}
	r.Spec.Biome = home.Biomes[0]
	return forDecoration(ctx, r, goal.Purpose)
}

// forBlocks is forDecoration, but a biome that is left open is one in which a
// trial writes some of the wanted blocks. Blocks too rare for any trial get a
// biome whose features name them.
func forBlocks(ctx context.Context, r Request, goal Goal) (*Scenario, error) {
	wanted := goal.Blocks
	usual, err := forDecoration(ctx, r, goal.Purpose)
	if err != nil || !r.Spec.LeavesBiomeOpen() || usual.writesAny(ctx, wanted, r.Budget) {
		return usual, err
	}
	registry := usual.World.Registry()
	dimension, _ := impliedDimension(r) // forDecoration has met any error
	elsewhere := func(biome string) bool {
		return dimension != "" && !slices.Contains(registry.DimensionsOf(biome), dimension)
	}
	naming := slices.DeleteFunc(biomesOf(routesTo(registry, wanted)), elsewhere)
	if slices.Contains(naming, usual.Spec.Biome) {
		naming = slices.Insert(naming, 0, usual.Spec.Biome)
	}
	all := slices.DeleteFunc(registry.IDs(datapack.Biomes), elsewhere)

	var first *Scenario
	tried := map[string]bool{}
	for _, biome := range slices.Concat(naming, all) {
		if tried[biome] {
			continue
		}
		tried[biome] = true
		r.Spec.Biome = biome
		s, err := forDecoration(ctx, r, goal.Purpose)
		if err != nil {
			continue // a faulty biome that nobody asked for
		}
		if s.writesAny(ctx, wanted, r.Budget) {
			return s, nil
		}
		if first == nil {
			first = s
		}
	}
	if len(naming) > 0 && first != nil {
		return first, context.Cause(ctx)
	}
	return usual, context.Cause(ctx)
}

// writesAny reports whether decorating a few chunks writes any of the blocks.
func (s *Scenario) writesAny(ctx context.Context, blocks *block.Set, budget int64) (found bool) {
	watcher := world.ObserverFunc(world.OnWrite, func(e *world.Event) {
		if e.OK && e.Before != e.State && blocks.HasBlock(e.State.Block()) {
			found = true
		}
	})
	chunks := slices.Collect(survey.Square(s.Chunk, 4).All())
	options := survey.DecorateOptions{RunOptions: workspace.RunOptions{Budget: budget, Observers: []world.Observer{watcher}}}
	_, _ = survey.Decorate(ctx, s.World.Fork(), chunks, options) // the real run meets any failure again
	return found
}
