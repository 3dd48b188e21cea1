package scenario

import (
	"context"
	"slices"

	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// maxSharedWorlds bounds the worlds in which every feature of a goal is tried.
const maxSharedWorlds = 4

// forFeatures finds one world for some features. Of the worlds that suit each,
// it takes the first in which the most place something.
func forFeatures(ctx context.Context, r Request, features []codec.Definition, purpose Purpose) (*Scenario, error) {
	features = resource.Distinct(features)
	if len(features) == 1 {
		return forFeature(ctx, r, features[0], purpose)
	}
	var best *Scenario
	var tried []worldspec.Spec
	for i, what := range features {
		if len(tried) == maxSharedWorlds {
			break
		}
		if best != nil && !best.Features[i].PlacedNothing {
			continue
		}
		own, err := forFeature(ctx, r, what, purpose)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(tried, func(spec worldspec.Spec) bool { return sameChoice(spec, own.Spec) }) {
			continue
		}
		tried = append(tried, own.Spec)
		shared, err := allIn(ctx, r, own.Spec, features, purpose)
		if err != nil {
			return nil, err
		}
		if best == nil || len(shared.placedNothing()) < len(best.placedNothing()) {
			best = shared
		}
	}
	return best, nil
}

// allIn finds an origin for each feature in one world. The chunk is that of the first.
func allIn(ctx context.Context, r Request, spec worldspec.Spec, features []codec.Definition, purpose Purpose) (*Scenario, error) {
	r.Spec = spec
	if spec.LeavesBiomeOpen() {
		r.Spec.Biome = world.AnyBiome.String()
	}
	shared := &Scenario{Spec: spec}
	for i, what := range features {
		own, err := forFeature(ctx, r, what, purpose)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			shared.Chunk = own.Chunk
		}
		shared.Features = append(shared.Features, own.Features[0])
	}
	var err error
	shared.World, err = spec.Build(r.Workspace)
	return shared, err
}

// placedNothing names the features that changed no block in any trial.
func (s *Scenario) placedNothing() (names []string) {
	for _, f := range s.Features {
		if f.PlacedNothing {
			names = append(names, resource.Short(f.What.Meta().Title()))
		}
	}
	return names
}
