package placement

import (
	"errors"
	"fmt"
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The modifiers in this file keep a position as it is, or drop it.

var errNestedBiomeFilter = errors.New("the biome filter works only in the outermost placed feature; here the game crashes")

type biomeFilter struct{ codec.Def }

func (m *biomeFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

func (*biomeFilter) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	if c.top == nil {
		c.Fail(errNestedBiomeFilter)
		return p, false
	}
	b := c.Biome(p)
	return p, b == world.AnyBiome || c.biomes == nil || c.lists(b)
}

func (*biomeFilter) Traits() ModifierTraits { return ModifierTraits{ChecksListing: true} }

func (*biomeFilter) DropReason() string { return "needs a biome that lists it" }

type predicateFilter struct {
	codec.Def
	Predicate predicate.Predicate `doc:"What must hold."`
}

func (m *predicateFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	moveOnce(m, c, p, emit)
}

func (m *predicateFilter) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	return p, c.Test(m.Predicate, p)
}

func (m *predicateFilter) Traits() ModifierTraits {
	return ModifierTraits{Filters: true, Requires: m.Predicate, ReadsBlocks: true}
}

const lostByChance = "lost by chance"

type chanceFilter struct {
	codec.Def
	Chance float32 `range:"0..1" label:"true" doc:"The chance that a position is kept."`
}

func (m *chanceFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

func (m *chanceFilter) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	return p, c.Rand.Float() < m.Chance
}

func (m *chanceFilter) Traits() ModifierTraits {
	return ModifierTraits{Keeps: new(value.AsWritten(m.Chance)), ByChance: true}
}

func (*chanceFilter) DropReason() string { return lostByChance }

type rarityFilter struct {
	codec.Def
	Chance int32 `range:"1.." label:"true" doc:"One position in this many is kept." hint:"rarity_filter keeps one position in so many; to turn a feature off, use count 0 or a no_op feature"`
}

func (m *rarityFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

func (m *rarityFilter) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	return p, c.Rand.Float() < 1/float32(m.Chance)
}

func (m *rarityFilter) Traits() ModifierTraits {
	return ModifierTraits{Keeps: new(1 / float64(m.Chance)), ByChance: true}
}

func (*rarityFilter) DropReason() string { return lostByChance }

type surfaceFilter struct {
	codec.Def
	Heightmap world.Heightmap `doc:"What counts as the ground."`
	Min       int32           `key:"min_inclusive" default:"-2147483648" doc:"The lowest height, from the first free block."`
	Max       int32           `key:"max_inclusive" default:"2147483647" doc:"The highest."`
}

func (m *surfaceFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

// move works in 64 bits, or the defaults would wrap.
func (m *surfaceFilter) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	above := int64(p.Y) - int64(c.Height(m.Heightmap, p.X, p.Z))
	return p, int64(m.Min) <= above && above <= int64(m.Max)
}

func (m *surfaceFilter) Traits() ModifierTraits {
	traits := ModifierTraits{Filters: true, ReadsBlocks: true, FollowsSurface: true, FindsGround: true}
	if m.Min > m.Max {
		traits.Flaw = &Flaw{Text: "its minimum is above its maximum", Fix: "swap the two"}
	}
	return traits
}

func (m *surfaceFilter) DropReason() string {
	lowest := fmt.Sprintf("%v%+d", m.Heightmap, m.Min)
	highest := fmt.Sprintf("%v%+d", m.Heightmap, m.Max)
	switch {
	case m.Min == math.MinInt32:
		return "needs a y of at most " + highest
	case m.Max == math.MaxInt32:
		return "needs a y of at least " + lowest
	}
	return "needs a y from " + lowest + " to " + highest
}

type waterDepthFilter struct {
	codec.Def
	MaxWaterDepth int32 `label:"true" doc:"The most blocks from OCEAN_FLOOR up to WORLD_SURFACE. Plants count, too."`
}

func (m *waterDepthFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	moveOnce(m, c, p, emit)
}

func (m *waterDepthFilter) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	floor := c.Height(world.OceanFloor, p.X, p.Z)
	return p, c.Height(world.WorldSurface, p.X, p.Z)-floor <= m.MaxWaterDepth
}

// Traits leaves out Filters, since on land every position passes.
func (*waterDepthFilter) Traits() ModifierTraits {
	return ModifierTraits{ReadsBlocks: true, AvoidsWater: true}
}

func (m *waterDepthFilter) DropReason() string {
	return fmt.Sprintf("water or plants stand more than %d deep on the ground", m.MaxWaterDepth)
}
