package diff

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/scenario"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
)

// A pair is the old and the new version of one placed feature in one dimension, or of
// a definition that no dimension uses.
type pair struct {
	name, dimension string
	notIn           string  // as in a Change
	old, new        *listed // nil in a version that lacks it
	// err is set if the pair is no feature, but a biome or a dimension whose features cannot be ordered.
	err error
	// sameSupport says that all else that the feature may depend on is the same in both
	// versions: tags, templates, climates, and the dimension's heights.
	sameSupport bool
	ground      *realGround // nil unless its figures are to come from generated terrain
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

// moved reports whether the feature has another step or index, and so another seed.
func (p *pair) moved() bool { return p.old != nil && p.new != nil && p.old.Slot != p.new.Slot }

func (p *pair) sharedBiomes() []string {
	if p.old == nil || p.new == nil {
		return nil
	}
	added := without(p.new.biomes, p.old.biomes)
	return without(p.new.biomes, added)
}

func without(all, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(unwanted, id) })
}

// versions are the two registries that are compared.
type versions struct{ old, new *datapack.Registry }

// dimensions returns the dimensions of the new version, and then those that only the old one has.
func (v versions) dimensions() []string { return union(v.new.DimensionIDs(), v.old.DimensionIDs()) }

// ids does the same for the ids in a registry.
func (v versions) ids(registry string) []string {
	return union(v.new.IDs(registry), v.old.IDs(registry))
}

func union(first, second []string) []string { return slices.Concat(first, without(second, first)) }

func (c *comparison) load() (versions, error) {
	older, oldErr := c.old.Registry()
	newer, newErr := c.new.Registry()
	return versions{older, newer}, cmp.Or(oldErr, newErr)
}

// pairUp lists what either version defines, or only what is in the comparison's
// dimension and biome if it names them. It loads all of that here, on one
// goroutine, so that warnings come in one order.
func (c *comparison) pairUp(ctx context.Context, v versions) (pairs []*pair, repaired []Cycle, err error) {
	sameFiles := v.sameFiles(supportFolders)
	for _, id := range v.dimensions() {
		if c.dimension != "" && id != c.dimension {
			continue
		}
		found, cycle, err := v.inDimension(id)
		if err != nil {
			return nil, nil, err
		}
		if cycle != nil {
			repaired = append(repaired, *cycle)
		}
		same := sameFiles && sameDimension(v.old, v.new, id)
		for _, p := range found {
			p.dimension = id
			p.sameSupport = same
			p.ground = c.groundOf(ctx, id)
		}
		pairs = append(pairs, found...)
	}
	if c.dimension == "" || c.biome != "" {
		pairs = append(pairs, v.outsideDimensions(pairs, sameFiles)...)
	}
	if c.dimension == "" && c.biome == "" {
		for _, p := range v.outsideBiomes(pairs, sameFiles) {
			p.ground = c.groundOfUnlisted(ctx, p)
			pairs = append(pairs, p)
		}
	}
	if c.biome != "" {
		pairs = slices.DeleteFunc(pairs, func(p *pair) bool { return !p.affects(c.biome) })
	}
	return pairs, repaired, nil
}

// affects reports whether either version of a biome lists the pair. A dimension that
// cannot be ordered crashes the game, and so affects every biome.
func (p *pair) affects(biome string) bool {
	brokenDimension := p.err != nil && p.dimension != ""
	return brokenDimension || p.old.inBiome(biome) || p.new.inBiome(biome)
}

// scope finds the only dimension and biome to compare, and whether the ground is real. What
// is wrong with the world is said here once, and not of each feature.
func (c *comparison) scope(ctx context.Context) error {
	ws := c.new
	if c.spec.Biome != "" {
		b, err := ws.Biome(c.spec.Biome)
		if old, oldErr := c.old.Biome(c.spec.Biome); err != nil && oldErr == nil {
			ws = c.old
			b = old
			err = nil
		}
		if err != nil {
			return err
		}
		c.biome = b.String()
	}
	s, err := scenario.ChooseReal(ctx, c.where(ws), scenario.Goal{Purpose: scenario.Measuring, NamesArea: c.chunks.NamesArea()})
	if err != nil {
		return err
	}
	c.isReal = s != nil
	if c.spec.Dimension == "" && !c.spec.HasOwnDimension() && (c.isReal || !c.spec.HasOwnBiomes()) {
		return nil
	}
	if c.isReal {
		c.dimension = s.World.Blocks().Dimension().Name
		return nil
	}
	w, err := worldspec.Spec{Dimension: c.spec.Dimension, Path: c.spec.Path, HasSeed: true}.Build(ws)
	if err != nil {
		return err
	}
	c.dimension = w.Blocks().Dimension().Name
	return nil
}

// firstFailure returns the old version's error, or else the new one's, saying which it is.
func firstFailure(oldErr, newErr error) error {
	if oldErr != nil {
		return labelled("old", oldErr)
	}
	return labelled("new", newErr)
}

// match pairs features by name. If one is in several steps, its first appearance in
// the old version goes with its first in the new, and so on.
func match(older, newer []*listed) (pairs []*pair) {
	unmatched := map[string][]*pair{}
	for _, l := range newer {
		p := &pair{name: l.name, new: l}
		pairs = append(pairs, p)
		unmatched[l.name] = append(unmatched[l.name], p)
	}
	for _, l := range older {
		queue := unmatched[l.name]
		if len(queue) == 0 {
			pairs = append(pairs, &pair{name: l.name, old: l})
			continue
		}
		queue[0].old = l
		unmatched[l.name] = queue[1:]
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
			l.biomes = biomes[l.Slot]
			all = append(all, l)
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
