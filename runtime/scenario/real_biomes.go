package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/uses"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
)

// This file chooses the dimension and the biomes in which to look on generated terrain.

// realDimension returns the dimension that the request implies, or else the one that has what the goal wants.
func realDimension(ctx context.Context, r Request, goal Goal) (string, error) {
	if r.Spec.Dimension != "" {
		return datapack.DimensionID(r.Spec.Dimension), nil // what is wrong with it is said when it is generated
	}
	implied, err := impliedDimension(r)
	if implied != "" || err != nil {
		return implied, err
	}
	registry, _ := r.Workspace.Registry() // which has just loaded
	if goal.Listed != "" {
		home, _ := registry.Home(goal.Listed, "")
		return cmp.Or(home.Dimension, datapack.Overworld), nil
	}
	if len(goal.Features) == 0 && goal.Blocks != nil {
		return dimensionOf(registry, routesTo(registry, goal.Blocks)), nil
	}
	for _, what := range goal.Features {
		if home, _ := homeOf(registry, what, ""); home.Dimension != "" {
			return home.Dimension, nil
		}
	}
	if len(goal.Features) == 0 {
		return datapack.Overworld, nil
	}
	// Only a trial can tell that a new ore is meant for the Nether.
	r.Spec = worldspec.Spec{Seed: r.Spec.Seed}
	r.Chunk, r.At = nil, nil
	trial, err := forFeature(ctx, r, goal.Features[0], Testing)
	if err != nil {
		return "", err
	}
	return trial.Spec.Dimension, nil
}

// chooseBiomes narrows the scenario's ground to the biome that was given, or to those that list what is to run.
func (s *Scenario) chooseBiomes(goal Goal) error {
	outline := s.Ground.Terrain.Outline()
	registry := s.World.Registry()
	if given := s.request.Spec.Biome; given != "" {
		biome, err := s.request.Workspace.Biome(given)
		if err != nil {
			return err
		}
		if !slices.Contains(outline.Biomes, biome.String()) {
			return s.request.lacks(fmt.Sprintf("the terrain of %s has no %s", outline.Name, biome))
		}
		s.Ground.Biomes = []string{biome.String()}
		return nil
	}
	ids := []string{goal.Listed}
	if goal.Listed == "" {
		ids = nil
		for _, f := range s.Features {
			ids = append(ids, f.What.Meta().Origin())
		}
	}
	var listing []string
	for _, id := range ids {
		home, listed := registry.Home(id, outline.Name)
		if !listed {
			return nil // it runs as if all did
		}
		if home.Dimension == outline.Name {
			listing = append(listing, home.Biomes...)
		}
	}
	slices.Sort(listing)
	listing = slices.Compact(listing)
	if len(listing) < len(outline.Biomes) {
		s.Ground.Biomes = listing
		// Caves list the plants of the plains, which grow only where such a biome reaches the surface.
		s.Ground.OnTop = len(s.Features) > 0 && !slices.ContainsFunc(s.Features, func(f Feature) bool { return !StartsOnSurface(f.What) })
	}
	if len(ids) == 0 && goal.Blocks != nil {
		s.Likely = biomesOf(routesTo(registry, goal.Blocks))
	}
	return nil
}

// routesTo returns the routes to some blocks. One through a block tag does not count:
// that says what a feature grows on or replaces.
func routesTo(registry *datapack.Registry, blocks *block.Set) (routes []uses.Route) {
	graph := uses.New(registry)
	isTag := func(r uses.Resource) bool { return r.Registry == datapack.TagsOf(datapack.Blocks) }
	for b := range blocks.All() {
		for _, route := range graph.Routes(uses.Resource{Registry: datapack.Blocks, ID: b.Name()}) {
			if !slices.ContainsFunc(route.Via, isTag) {
				routes = append(routes, route)
			}
		}
	}
	return routes
}

// biomesOf returns the biomes that some routes go through.
func biomesOf(routes []uses.Route) (biomes []string) {
	for _, route := range routes {
		biomes = append(biomes, route.Biomes...)
	}
	return biomes
}

// dimensionOf returns the first dimension from which any of some routes starts, or else the overworld.
func dimensionOf(registry *datapack.Registry, routes []uses.Route) string {
	for _, id := range registry.DimensionIDs() {
		starts := func(route uses.Route) bool {
			return route.Start == uses.Resource{Registry: datapack.Dimensions, ID: id}
		}
		if slices.ContainsFunc(routes, starts) {
			return id
		}
	}
	return datapack.Overworld
}

// checkBiome refuses a chunk that lacks the biome which was given with it.
func (s *Scenario) checkBiome(ctx context.Context) error {
	if s.request.Spec.Biome == "" {
		return nil
	}
	has, err := s.Ground.Has(ctx, s.Chunk)
	if err != nil || has {
		return err
	}
	return fmt.Errorf("generated terrain has its own biomes, and the middle of chunk %v is not in %s", s.Chunk, s.Ground.Biomes[0])
}
