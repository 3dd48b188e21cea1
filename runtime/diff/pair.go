package diff

import (
	"bytes"
	"cmp"
	"slices"

	"hzsh/runtime/worldspec"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/world"
)

// A pair is one placed feature of one dimension, or something that no dimension
// reaches. A version that lacks it is nil.
type pair struct {
	name, dimension string
	notIn           string // as in a Change
	old, new        *listed
	err             error // of a biome or a dimension that cannot be ordered, which then stands for its features
	// sameSupport says that nothing outside its definition can make it differ:
	// no tag, template, climate or height of the dimension.
	sameSupport bool
}

// A listed is one version's side of a pair.
type listed struct {
	decorate.Slot
	name   string
	biomes []string
	what   codec.Definition // nil if err is not
	err    error
}

// failure returns why l, which may be nil, cannot be loaded.
func (l *listed) failure() error {
	if l == nil {
		return nil
	}
	return l.err
}

func (l *listed) inBiome(id string) bool { return l != nil && slices.Contains(l.biomes, id) }

func (p *pair) unloadable() bool { return p.old.failure() != nil && p.new.failure() != nil }

func (p *pair) moved() bool { return p.old != nil && p.new != nil && p.old.Slot != p.new.Slot }

func (p *pair) sharedBiomes() []string {
	if p.old == nil || p.new == nil {
		return nil
	}
	return without(p.new.biomes, without(p.new.biomes, p.old.biomes))
}

func without(all, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(unwanted, id) })
}

// versions are the two registries that are compared.
type versions struct{ old, new *datapack.Registry }

// ids returns what either version has, in the new order and then the old.
func (v versions) ids(of func(*datapack.Registry) []string) []string {
	return slices.Concat(of(v.new), without(of(v.old), of(v.new)))
}

// pairUp lists what either version defines, or only what is in the comparison's
// dimension and biome if it names them. It loads all of that here, on one
// goroutine, so that warnings come in one order.
func (c *comparison) pairUp() (pairs []*pair, repaired []Cycle, err error) {
	older, oldErr := c.old.Registry()
	newer, newErr := c.new.Registry()
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, nil, err
	}
	v := versions{older, newer}
	dimension, biome, err := c.scope()
	if err != nil {
		return nil, nil, err
	}
	sameFiles := sameTagsAndTemplates(older, newer)
	for _, id := range v.ids((*datapack.Registry).DimensionIDs) {
		if dimension != "" && id != dimension {
			continue
		}
		found, cycle, err := v.inDimension(id)
		if err != nil {
			return nil, nil, err
		}
		if cycle != nil {
			repaired = append(repaired, *cycle)
		}
		same := sameFiles && sameDimension(older, newer, id)
		for _, p := range found {
			p.dimension, p.sameSupport = id, same
		}
		pairs = append(pairs, found...)
	}
	if dimension == "" || biome != "" {
		pairs = append(pairs, v.outsideDimensions(pairs, sameFiles)...)
	}
	if dimension == "" && biome == "" {
		return append(pairs, v.outsideBiomes(pairs, sameFiles)...), repaired, nil
	}
	elsewhere := func(p *pair) bool {
		crashesAll := p.err != nil && p.dimension != ""
		return biome != "" && !crashesAll && !p.old.inBiome(biome) && !p.new.inBiome(biome)
	}
	return slices.DeleteFunc(pairs, elsewhere), repaired, nil
}

// scope returns the ids of the only dimension and biome to compare, or "" for all.
func (c *comparison) scope() (dimension, biome string, err error) {
	if c.spec.Dimension != "" || c.spec.HasOwnBiomes() {
		w, err := worldspec.Spec{Dimension: c.spec.Dimension, Path: c.spec.Path, HasSeed: true}.Build(c.new)
		if err != nil {
			return "", "", err
		}
		dimension = w.Blocks().Dimension().Name
	}
	if c.spec.Biome == "" {
		return dimension, "", nil
	}
	if b, err := c.old.Biome(c.spec.Biome); err == nil {
		return dimension, b.String(), nil
	}
	b, err := c.new.Biome(c.spec.Biome)
	return dimension, b.String(), err
}

// inOrder pairs the features of an order, which is nil in a version that lacks it.
func (v versions) inOrder(orderIn func(*datapack.Registry) (*decorate.Order, error)) ([]*pair, error) {
	was, oldErr := orderIn(v.old)
	is, newErr := orderIn(v.new)
	if err := cmp.Or(labelled("old", oldErr), labelled("new", newErr)); err != nil {
		return nil, err
	}
	return match(listedIn(was), listedIn(is)), nil
}

// match pairs by name. A feature that is in two steps pairs first with first.
func match(was, is []*listed) (pairs []*pair) {
	waiting := map[string][]*pair{}
	for _, l := range is {
		p := &pair{name: l.name, new: l}
		pairs, waiting[l.name] = append(pairs, p), append(waiting[l.name], p)
	}
	for _, l := range was {
		if queue := waiting[l.name]; len(queue) > 0 {
			queue[0].old, waiting[l.name] = l, queue[1:]
		} else {
			pairs = append(pairs, &pair{name: l.name, old: l})
		}
	}
	return pairs
}

// listedIn loads the features of an order, which may be nil.
func listedIn(order *decorate.Order) (all []*listed) {
	if order == nil {
		return nil
	}
	biomes := map[decorate.Slot][]string{}
	for _, listing := range order.Listings() {
		slots, _ := order.Slots(listing.Biome)
		for _, slot := range slots {
			biomes[slot] = append(biomes[slot], listing.Biome)
		}
	}
	for step, entries := range order.Steps() {
		for index, entry := range entries {
			l := load(entry, decorate.Slot{Step: step, Index: index})
			l.biomes, all = biomes[l.Slot], append(all, l)
		}
	}
	return all
}

func load(entry biome.Entry, slot decorate.Slot) *listed {
	placed, err := entry.Load()
	if err != nil {
		return &listed{Slot: slot, name: entry.Name, err: err}
	}
	return &listed{Slot: slot, name: entry.Name, what: placed}
}

func sameDimension(a, b *datapack.Registry, id string) bool {
	was, oldErr := a.Dimension(id)
	is, newErr := b.Dimension(id)
	return oldErr == nil && newErr == nil && was.Dimension == is.Dimension && sameClimates(a, b, is.Biomes)
}

// sameClimates passes over a biome that a version lacks: asking about it would only warn.
func sameClimates(a, b *datapack.Registry, biomes []string) bool {
	return !slices.ContainsFunc(biomes, func(id string) bool {
		named := world.BiomeNamed(id)
		return a.Has(datapack.Biomes, id) && b.Has(datapack.Biomes, id) && a.Rules().Climate(named) != b.Rules().Climate(named)
	})
}

// sameTagsAndTemplates compares the files that packs bring, byte for byte.
func sameTagsAndTemplates(a, b *datapack.Registry) bool {
	folders := []string{datapack.Structures}
	for _, tagged := range []string{datapack.Blocks, datapack.Fluids, datapack.Features, datapack.PlacedFeatures, datapack.StateProviders, datapack.Biomes} {
		folders = append(folders, datapack.TagsOf(tagged))
	}
	sameFile := func(x, y *datapack.File) bool {
		if x.Pack == a.Vanilla() || y.Pack == b.Vanilla() {
			return x.Pack == a.Vanilla() && y.Pack == b.Vanilla() && (x.HiddenBy == nil) == (y.HiddenBy == nil)
		}
		was, oldErr := x.Bytes()
		is, newErr := y.Bytes()
		return oldErr == nil && newErr == nil && bytes.Equal(was, is)
	}
	for _, folder := range folders {
		differs := func(id string) bool {
			return !slices.EqualFunc(a.Versions(folder, id), b.Versions(folder, id), sameFile)
		}
		if slices.ContainsFunc(slices.Concat(a.IDs(folder), b.IDs(folder)), differs) {
			return false
		}
	}
	return true
}
