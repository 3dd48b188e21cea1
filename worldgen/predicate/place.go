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

func (i *insideWorld) traits() Traits { return Traits{Offset: i.Offset, Blind: true} }
func (*insideWorld) wants() string    { return "a place inside the world" }

type unobstructed struct {
	codec.Def
	Offset geom.Pos `default:"[0,0,0]" doc:"The game reads this, and then never uses it."`
}

func (*unobstructed) test(r *world.Region, p geom.Pos) bool { return r.Unobstructed(p) }

func (u *unobstructed) traits() Traits { return Traits{Offset: u.Offset, Blind: true} }

type heightRange struct {
	codec.Def
	value.AnchorRange
}

func (h *heightRange) test(r *world.Region, p geom.Pos) bool {
	low, high := h.Resolve(r.Extent())
	return low <= p.Y && p.Y <= high
}

// traits is not Blind, since authors use a height to tell land from sea.
func (h *heightRange) traits() Traits {
	// Anchors that are crossed in the most extreme worlds are crossed in any.
	const bottom, top, least = -2032, 2032, 16
	for _, e := range []world.Extent{
		{MinY: bottom, Height: top - bottom}, {MinY: bottom, Height: least}, {MinY: top - least, Height: least},
	} {
		for _, seaLevel := range []int32{bottom, top} {
			e.SeaLevel = seaLevel
			if low, high := h.Resolve(e); low <= high {
				return Traits{}
			}
		}
	}
	return Traits{Impossible: true}
}

func (h *heightRange) wants() string {
	return "a y from " + codec.Inline(jsontree.Embed(h.Min)) + " to " + codec.Inline(jsontree.Embed(h.Max))
}

type matchingBiomes struct {
	codec.Def
	Biomes biomeSet `doc:"The biomes that pass."`
}

func (m *matchingBiomes) test(r *world.Region, p geom.Pos) bool { return m.Biomes.members[r.Biome(p)] }

func (*matchingBiomes) traits() Traits  { return Traits{AsksBiome: true, Blind: true} }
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
