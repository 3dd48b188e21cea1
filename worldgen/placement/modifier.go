package placement

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// A Modifier turns one position into any number of them.
type Modifier interface {
	codec.Definition
	// Modify calls emit with each output, in order. Once the context has
	// failed, emit must take no notice.
	Modify(c *Context, p geom.Pos, emit func(geom.Pos))
}

// A mover is a modifier that gives at most one position, which a walk can
// hand straight to the next modifier.
type mover interface {
	move(c *Context, p geom.Pos) (moved geom.Pos, kept bool)
}

// moveOnce is a mover's Modify.
func moveOnce(m mover, c *Context, p geom.Pos, emit func(geom.Pos)) {
	if moved, kept := m.move(c, p); kept {
		emit(moved)
	}
}

// Modifiers is the family of placement modifiers.
var Modifiers = codec.NewFamily[Modifier](codec.Family{
	Name:    "placement modifier",
	Module:  "modifiers",
	Doc:     "Steps that repeat, move or drop positions. Join them, and then a feature, with |.",
	TypeKey: "type",
	Types: []*codec.Type{
		codec.Declare[biomeFilter]("biome", "Keeps a position if its biome lists the placed feature. It crashes the game in a placed feature that runs inside another."),
		codec.Declare[predicateFilter]("block_predicate_filter", "Keeps a position if a block predicate holds there."),
		codec.Declare[count]("count", "Repeats a position, so that the feature is tried that many times."),
		codec.Declare[everyLayer]("count_on_every_layer", "Picks positions on each floor of the chunk, from the surface down."),
		codec.Declare[cuboid]("cuboid", "Gives the positions of a box whose lowest corner is the position."),
		codec.Declare[environmentScan]("environment_scan", "Moves up or down until a predicate holds, or drops the position."),
		codec.Declare[fixed]("fixed_placement", "Gives those of a list of positions that lie in the chunk."),
		codec.Declare[heightRange]("height_range", "Moves a position to a random height."),
		codec.Declare[onHeightmap]("heightmap", "Moves a position to just above the ground, or drops it if there is none."),
		codec.Declare[inSquare]("in_square", "Moves a position to a random column of the chunk: 0 to 15 blocks east, and then 0 to 15 south."),
		codec.Declare[noiseCount]("noise_based_count", "Repeats a position in proportion to a fixed noise."),
		codec.Declare[thresholdCount]("noise_threshold_count", "Repeats a position one of two numbers of times, by a fixed noise."),
		codec.Declare[offset]("offset", "Moves a position by a random amount on each axis."),
		codec.Declare[chanceFilter]("random_chance", "Keeps a position by chance. It always draws."),
		codec.Declare[randomlySelected]("randomly_selected", "Runs one of several modifiers, picked evenly."),
		codec.Declare[rarityFilter]("rarity_filter", "Keeps one position in so many, on average. It always draws."),
		codec.Declare[surfaceFilter]("surface_relative_threshold_filter", "Keeps a position within a range of heights from the ground."),
		codec.Declare[waterDepthFilter]("surface_water_depth_filter", "Keeps a position if the water over the ground is not too deep."),
	},
})

type randomlySelected struct {
	codec.Def
	Placements []Modifier `nonempty:"true" doc:"The modifiers to pick from."`
}

func (m *randomlySelected) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	random.Pick(c.Rand, m.Placements).Modify(c, p, emit)
}

func (m *randomlySelected) Traits() ModifierTraits { return ModifierTraits{OneOf: m.Placements} }

// CustomModifier returns a modifier that calls a function, which label names.
func CustomModifier(label string, modify func(c *Context, p geom.Pos, emit func(geom.Pos))) Modifier {
	return &customModifier{codec.Custom(Modifiers, label), modify}
}

type customModifier struct {
	codec.Def
	call func(*Context, geom.Pos, func(geom.Pos))
}

func (m *customModifier) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if !c.Failed() {
		m.call(c, p, emit)
	}
}
