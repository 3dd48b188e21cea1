package atlas

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/console"
	"hzsh/runtime/locate"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// This file is where to look for a feature.

// isSame reports whether a definition that runs is the one to be mapped. A script's may
// have come from packs that have been loaded again since.
func isSame(a, b codec.Definition) bool {
	x, y := a.Meta(), b.Meta()
	return x == y || x.ID() != "" && x.ID() == y.ID() && x.Type().Family == y.Type().Family
}

// biomesPlacing returns the biomes of a dimension that list a feature, or one that holds it.
func biomesPlacing(registry *datapack.Registry, dimension string, what codec.Definition) (biomes []string) {
	listings, _ := registry.Listings(dimension) // decorating reports a faulty dimension
	holds := map[string]bool{}
	places := func(entry biome.Entry) bool {
		if _, known := holds[entry.Name]; !known {
			holds[entry.Name] = entryHolds(entry, what)
		}
		return holds[entry.Name]
	}
	for _, listing := range listings {
		if slices.ContainsFunc(slices.Concat(listing.Steps...), places) {
			biomes = append(biomes, listing.Biome)
		}
	}
	return biomes
}

func entryHolds(entry biome.Entry, what codec.Definition) (found bool) {
	placed, err := entry.Load()
	if err != nil {
		return false // decorating warns of it, and passes over it
	}
	entered := map[*codec.Def]bool{}
	codec.Walk(placed, func(inner codec.Definition) bool {
		found = found || isSame(inner, what)
		isNew := !entered[inner.Meta()]
		entered[inner.Meta()] = true
		return isNew && !found
	})
	return found
}

func dimensionsPlacing(registry *datapack.Registry, what codec.Definition) []string {
	return slices.DeleteFunc(registry.DimensionIDs(), func(id string) bool { return biomesPlacing(registry, id, what) == nil })
}

// featureCentre returns the middle of a feature's map of generated terrain. It refuses
// a feature that would never run there, and not only after decorating.
func (p *Plan) featureCentre(ctx context.Context, given *geom.Pos, jobs int) (geom.Pos, error) {
	registry, dimension := p.world.Registry(), p.world.Blocks().Dimension().Name
	name := resource.Short(p.what.def.Meta().Title())
	biomes := biomesPlacing(registry, dimension, p.what.def)
	if biomes == nil {
		advice := "add it to a biome first"
		if homes := dimensionsPlacing(registry, p.what.def); len(homes) > 0 {
			advice = "it belongs to " + resource.ShortenAll(console.Listed(homes, 4))
		}
		return geom.Pos{}, fmt.Errorf("no biome of %s places %s in this world; %s", resource.Short(dimension), name, advice)
	}
	if given != nil {
		return *given, nil
	}
	search, err := locate.Request{Where: scenario.Request{World: p.world}, Biomes: biomes}.Plan()
	if err != nil {
		return geom.Pos{}, err
	}
	found, err := search.Run(ctx, survey.Pace{Jobs: jobs})
	if err != nil {
		return geom.Pos{}, err
	}
	if found.Match == nil {
		return geom.Pos{}, fmt.Errorf("no biome that places %s lies within %d blocks of the origin; locate %s with a larger radius, and map near that",
			name, found.Radius, resource.Short(biomes[0]))
	}
	centre, err := wellInside(ctx, p.world.Terrain(), biomes, geom.Pos{X: found.Match.Pos[0], Z: found.Match.Pos[2]})
	if centre != (geom.Pos{}) {
		p.Assumed = cmp.Or(p.Assumed, "assumed") + fmt.Sprintf(" --near %d,%d; a biome that has it lies there", centre.X, centre.Z)
	}
	return centre, err
}

// wellInside moves from the edge of some biomes, which may be a mere sliver, to a place nearby
// where they cover much of a map. Of those that are about as good, it takes the nearest to the origin.
func wellInside(ctx context.Context, terrain *generator.Terrain, biomes []string, edge geom.Pos) (geom.Pos, error) {
	const (
		spacing = 32
		side    = 41
		window  = usualFeatureRadius / spacing // samples to each side of a centre
	)
	f := frameOf(edge, spacing, side)
	covered := map[geom.Pos]int{} // how many samples have one of the biomes, about each centre
	for i := range int32(side * side) {
		pos := f.at(i%side, i/side)
		along, err := terrain.BiomesAlong(ctx, pos.X, pos.Z)
		if err != nil {
			return edge, err
		}
		if slices.ContainsFunc(along, func(b world.Biome) bool { return slices.Contains(biomes, b.String()) }) {
			for step := range geom.Between(geom.Pos{X: -window, Z: -window}, geom.Pos{X: window, Z: window}).All() {
				covered[pos.Offset(step.X*spacing, 0, step.Z*spacing)]++
			}
		}
	}
	if len(covered) == 0 {
		return edge, nil
	}
	most := slices.Max(slices.Collect(maps.Values(covered)))
	maps.DeleteFunc(covered, func(_ geom.Pos, n int) bool { return 10*n < 9*most })
	return slices.MinFunc(slices.Collect(maps.Keys(covered)), nearestTo(geom.Pos{})), nil
}
