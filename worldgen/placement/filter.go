package placement

import (
	"errors"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

// The modifiers in this file keep a position as it is, or drop it.

var errNestedBiomeFilter = errors.New("the biome filter works only in the outermost placed feature; here the game crashes")

type biomeFilter struct{ codec.Def }

func (*biomeFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if c.top == nil {
		c.Fail(errNestedBiomeFilter)
	} else if b := c.Biome(p); b == world.AnyBiome || c.biomes == nil || c.lists(b) {
		emit(p)
	}
}

type predicateFilter struct {
	codec.Def
	Predicate predicate.Predicate `doc:"What must hold."`
}

func (m *predicateFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if c.Test(m.Predicate, p) {
		emit(p)
	}
}

type chanceFilter struct {
	codec.Def
	Chance float32 `range:"0..1" doc:"The chance that a position is kept."`
}

func (m *chanceFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if c.Rand.Float() < m.Chance {
		emit(p)
	}
}

type rarityFilter struct {
	codec.Def
	Chance int32 `range:"1.." label:"true" doc:"One position in this many is kept." hint:"rarity_filter keeps one position in so many; to turn a feature off, use count 0 or a no_op feature"`
}

func (m *rarityFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if c.Rand.Float() < 1/float32(m.Chance) {
		emit(p)
	}
}

type surfaceFilter struct {
	codec.Def
	Heightmap world.Heightmap `doc:"What counts as the ground."`
	Min       int32           `key:"min_inclusive" default:"-2147483648" doc:"The lowest height, from the first free block."`
	Max       int32           `key:"max_inclusive" default:"2147483647" doc:"The highest."`
}

// Modify works in 64 bits, or the defaults would wrap.
func (m *surfaceFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	above := int64(p.Y) - int64(c.Height(m.Heightmap, p.X, p.Z))
	if int64(m.Min) <= above && above <= int64(m.Max) {
		emit(p)
	}
}

type waterDepthFilter struct {
	codec.Def
	MaxWaterDepth int32 `doc:"The most blocks from OCEAN_FLOOR up to WORLD_SURFACE. Plants count, too."`
}

func (m *waterDepthFilter) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	floor := c.Height(world.OceanFloor, p.X, p.Z)
	if c.Height(world.WorldSurface, p.X, p.Z)-floor <= m.MaxWaterDepth {
		emit(p)
	}
}
