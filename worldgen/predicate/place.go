package predicate

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The predicates in this file ask where a position is, not what block it holds.

type insideWorld struct {
	codec.Def
	shifted
}

func (i *insideWorld) test(r *world.Region, p geom.Pos) bool { return !r.Outside(p.Add(i.Offset)) }

func (*insideWorld) wants() string { return "a place inside the world" }

type unobstructed struct {
	codec.Def
	Offset geom.Pos `default:"[0,0,0]" doc:"The game reads this, and then never uses it."`
}

func (*unobstructed) test(r *world.Region, p geom.Pos) bool { return r.Unobstructed(p) }

func (u *unobstructed) traits() Traits { return Traits{Offset: u.Offset} }

type heightRange struct {
	codec.Def
	value.AnchorRange
}

func (h *heightRange) test(r *world.Region, p geom.Pos) bool {
	low, high := h.Resolve(r.Extent())
	return low <= p.Y && p.Y <= high
}

func (h *heightRange) wants() string {
	return "a y from " + codec.Inline(jsontree.Embed(h.Min)) + " to " + codec.Inline(jsontree.Embed(h.Max))
}

type matchingBiomes struct {
	codec.Def
	Biomes biomeSet `doc:"The biomes that pass."`
}

func (m *matchingBiomes) test(r *world.Region, p geom.Pos) bool { return m.Biomes.members[r.Biome(p)] }

func (*matchingBiomes) traits() Traits  { return Traits{AsksBiome: true} }
func (m *matchingBiomes) wants() string { return "the biome " + setText(m.Biomes.IDSet) }

// biomeSet is a holder set of biomes. It decodes none of them, since a biome's
// own features may ask for it.
type biomeSet struct {
	codec.BiomeSet
	members map[world.Biome]bool
}

func (s *biomeSet) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	s.BiomeSet.Decode(d, n, f)
	s.members = map[world.Biome]bool{}
	for _, id := range s.IDs {
		s.members[world.BiomeNamed(id)] = true
	}
}
