package diff

import (
	"cmp"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/placement"
)

// What no dimension reaches is still compared: a pack in the making has such
// parts, a mod may add them to the world, and saplings grow bare features.

// outsideDimensions pairs the features of the biomes that no dimension of either
// version has. Each biome is ordered alone, but a feature gets one pair for all,
// and none if it keeps its place there and an earlier pair has it.
func (v versions) outsideDimensions(earlier []*pair, sameFiles bool) (pairs []*pair) {
	byName, compared := map[string]*pair{}, map[string]bool{}
	for _, p := range earlier {
		compared[p.name] = true
	}
	for _, id := range v.ids(func(r *datapack.Registry) []string { return r.IDs(datapack.Biomes) }) {
		if len(v.old.DimensionsOf(id))+len(v.new.DimensionsOf(id)) > 0 {
			continue
		}
		found, err := v.inOrder(func(r *datapack.Registry) (*decorate.Order, error) {
			if !r.Has(datapack.Biomes, id) {
				return nil, nil
			}
			return r.BiomeOrder(id)
		})
		if err != nil {
			found = []*pair{{name: id, err: err}} // the game never orders it, so the rest still counts
		}
		for _, p := range found {
			if compared[p.name] && p.old != nil && p.new != nil && !p.moved() {
				continue
			}
			p.notIn, p.sameSupport = "dimension", sameFiles && sameClimates(v.old, v.new, []string{id})
			if first := byName[p.name]; first != nil {
				first.absorb(p)
			} else {
				byName[p.name], pairs = p, append(pairs, p)
			}
		}
	}
	return pairs
}

// absorb adds to p the same feature's pair in another biome. It keeps the first
// slots that differ, if any do.
func (p *pair) absorb(other *pair) {
	if other.moved() && !p.moved() {
		*p, *other = *other, *p
	}
	join := func(a, b *listed) *listed {
		if a != nil && b != nil {
			a.biomes = append(a.biomes, without(b.biomes, a.biomes)...)
		}
		return cmp.Or(a, b)
	}
	p.old, p.new, p.sameSupport = join(p.old, other.old), join(p.new, other.new), p.sameSupport && other.sameSupport
}

// outsideBiomes pairs the placed features and features that a pack brings and
// that no earlier pair holds.
func (v versions) outsideBiomes(earlier []*pair, sameFiles bool) (pairs []*pair) {
	type resource struct{ registry, id string }
	held, seen := map[resource]bool{}, map[codec.Definition]bool{}
	hold := func(p *pair, registry string) {
		held[resource{registry, p.name}] = true
		for _, l := range []*listed{p.old, p.new} {
			if l == nil || l.what == nil {
				continue
			}
			codec.Walk(l.what, func(def codec.Definition) (isNew bool) {
				meta := def.Meta()
				if meta.ID() == "" {
					return true
				}
				isNew, seen[def], held[resource{meta.Type().Family.Registry, meta.ID()}] = !seen[def], true, true
				return isNew
			})
		}
	}
	for _, p := range earlier {
		hold(p, datapack.PlacedFeatures)
	}
	for _, kind := range []struct {
		family *codec.Family
		notIn  string
	}{{placement.PlacedFeatures, "biome"}, {feature.Features, "placed feature"}} {
		registry := kind.family.Registry
		for _, id := range v.ids(func(r *datapack.Registry) []string { return r.IDs(registry) }) {
			fromPack := func(r *datapack.Registry) bool {
				file := r.File(registry, id)
				return file != nil && file.Pack != r.Vanilla()
			}
			if !held[resource{registry, id}] && slices.ContainsFunc([]*datapack.Registry{v.old, v.new}, fromPack) {
				p := &pair{name: id, notIn: kind.notIn, old: unlisted(v.old, kind.family, id), new: unlisted(v.new, kind.family, id), sameSupport: sameFiles}
				hold(p, registry)
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// unlisted loads a definition, and returns nil if the version lacks it.
func unlisted(r *datapack.Registry, family *codec.Family, id string) *listed {
	if !r.Has(family.Registry, id) {
		return nil
	}
	what, err := r.Definition(family, id)
	return &listed{name: id, what: what, err: err}
}
