package diff

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/placement"
)

// What no dimension uses is still compared: a pack in the making has such
// parts, a mod may add them to the world, and saplings grow bare features.

// outsideDimensions pairs the features of the biomes that are in no dimension of either
// version. Each biome is ordered alone, but a feature that several of them list gets one
// pair. A feature that an earlier pair covers is left out, unless it came, went or moved here.
func (v versions) outsideDimensions(earlier []*pair, sameFiles bool) (pairs []*pair) {
	compared := map[string]bool{}
	for _, p := range earlier {
		compared[p.name] = true
	}
	byName := map[string]*pair{}
	for _, id := range v.ids(datapack.Biomes) {
		if len(v.old.DimensionsOf(id))+len(v.new.DimensionsOf(id)) > 0 {
			continue
		}
		for _, p := range v.inBiome(id) {
			if compared[p.name] && p.old != nil && p.new != nil && !p.moved() {
				continue
			}
			p.notIn = "dimension"
			p.sameSupport = sameFiles && sameClimates(v.old, v.new, []string{id})
			if first := byName[p.name]; first != nil {
				first.merge(p)
				continue
			}
			byName[p.name] = p
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// inBiome pairs the features of a biome that is in no dimension. If they cannot be
// ordered, it returns one broken pair. The game never orders them, so it would not crash.
func (v versions) inBiome(id string) []*pair {
	older, oldErr := biomeOrder(v.old, id)
	newer, newErr := biomeOrder(v.new, id)
	if err := firstFailure(oldErr, newErr); err != nil {
		return []*pair{{name: id, err: err}}
	}
	return match(listedIn(older), listedIn(newer))
}

// biomeOrder returns nil for a version that lacks the biome.
func biomeOrder(r *datapack.Registry, id string) (*decorate.Order, error) {
	if !r.Has(datapack.Biomes, id) {
		return nil, nil
	}
	return r.BiomeOrder(id)
}

// merge adds to p the same feature's pair in another biome. The result has the steps
// and indices of the first biome in which the feature moved, if it moved in any.
func (p *pair) merge(other *pair) {
	if other.moved() && !p.moved() {
		*p, *other = *other, *p
	}
	p.old = mergeListed(p.old, other.old)
	p.new = mergeListed(p.new, other.new)
	p.sameSupport = p.sameSupport && other.sameSupport
}

// mergeListed adds the biomes of b to a. Either may be nil.
func mergeListed(a, b *listed) *listed {
	if a == nil {
		return b
	}
	if b != nil {
		a.biomes = union(a.biomes, b.biomes)
	}
	return a
}

// outsideBiomes pairs the placed features and features that a pack defines, and
// that are no part of any earlier pair.
func (v versions) outsideBiomes(earlier []*pair, sameFiles bool) (pairs []*pair) {
	covered := coverage{ids: map[registryID]bool{}, walked: map[codec.Definition]bool{}}
	for _, p := range earlier {
		covered.add(p, datapack.PlacedFeatures)
	}
	pairFamily := func(family *codec.Family, notIn string) {
		for _, id := range v.ids(family.Registry) {
			if covered.ids[registryID{family.Registry, id}] {
				continue
			}
			if !isFromPack(v.old, family.Registry, id) && !isFromPack(v.new, family.Registry, id) {
				continue
			}
			p := &pair{name: id, notIn: notIn, sameSupport: sameFiles}
			p.old = unlisted(v.old, family, id)
			p.new = unlisted(v.new, family, id)
			covered.add(p, family.Registry)
			pairs = append(pairs, p)
		}
	}
	pairFamily(placement.PlacedFeatures, "biome")
	pairFamily(feature.Features, "placed feature")
	return pairs
}

// isFromPack reports whether a resource exists, and is not the game's own.
func isFromPack(r *datapack.Registry, registry, id string) bool {
	file := r.File(registry, id)
	return file != nil && file.Pack != r.Vanilla()
}

type registryID struct{ registry, id string }

// coverage is the set of resources that some pair compares, by itself or as a part.
type coverage struct {
	ids    map[registryID]bool
	walked map[codec.Definition]bool
}

// add adds a pair from a registry, and every named definition inside either version of it.
func (c coverage) add(p *pair, registry string) {
	c.ids[registryID{registry, p.name}] = true
	for _, l := range []*listed{p.old, p.new} {
		if l != nil && l.what != nil {
			codec.Walk(l.what, c.visit)
		}
	}
}

// visit adds one definition, and reports whether its parts are still to be walked.
func (c coverage) visit(def codec.Definition) bool {
	meta := def.Meta()
	if meta.ID() == "" {
		return true
	}
	if c.walked[def] {
		return false
	}
	c.walked[def] = true
	c.ids[registryID{meta.Type().Family.Registry, meta.ID()}] = true
	return true
}

// unlisted loads a definition, and returns nil if the version lacks it.
func unlisted(r *datapack.Registry, family *codec.Family, id string) *listed {
	if !r.Has(family.Registry, id) {
		return nil
	}
	what, err := r.Definition(family, id)
	return &listed{name: id, what: what, err: err}
}
