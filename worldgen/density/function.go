// Package density is the game's density functions: graphs that give a float32 for
// each block position, from which terrain takes its shape and its biomes.
//
// A Function is a definition, and knows no seed. A Builder binds some functions to
// a seed as one Program, which goroutines may share. Each then samples it through
// a Context of its own.
//
// As in the game, every node can be asked in two ways: for one point, or for a
// volume, which is a whole grid. The last bits of the two can differ, and a cache
// may answer a point from the last volume that it saw. So what is asked, and in
// which order, is part of the result.
//
// The main shortcut is this. A volume request names the runs of its grid that are
// wanted, and a node that chooses between branches asks each only for the runs that
// choose it. The grid stays the same, and so do the bits. Only a cache that may
// later answer a point with other bits could tell. The Builder finds those, and
// they are asked exactly as the game asks them. Solidity wants fewer runs still, where
// only signs matter. A Plain context takes no shortcut.
package density

import (
	"hzsh/worldgen/codec"
)

// A Function is a density function.
type Function interface {
	codec.Definition
	// inputs returns the functions that it reads, in the order that it asks them.
	inputs() []Function
	// axes returns what its value depends on, given what its inputs' values do.
	axes(ofInputs axisSet) axisSet
	// bind returns a new node for it, given those of its inputs.
	bind(b *Builder, in []*node) *node
}

// maxDepth is deeper than the limit of features, since packs write a long sum as a chain of adds.
const maxDepth = 512

// Functions is the family of density functions.
var Functions = codec.NewFamily[Function](codec.Family{
	Name:     "density function",
	Module:   "densities",
	Doc:      "A density function gives a number for each block. Terrain is solid where final_density is above 0. A plain number stands for a constant, and +, -, * and / join them.",
	TypeKey:  "type",
	Registry: "worldgen/density_function",
	Shared:   true,
	MaxDepth: maxDepth,
	Expand:   codec.ExpandNumber,
	Shorten:  codec.ShortenConstant,
	Types: []*codec.Type{
		codec.Declare[constant]("constant", "The same number everywhere."),
		codec.Declare[gradient]("gradient", "Changes evenly along one axis."),
		codec.Declare[distanceToPoint]("distance_to_point", "The distance from a position."),

		codec.Declare[sampledNoise]("noise", "A noise, at the position scaled and then shifted."),
		codec.Declare[shift]("shift", "Four times a noise at (x, y, z) / 4, for use as a shift."),
		codec.Declare[shiftA]("shift_a", "Four times a noise at (x, 0, z) / 4, for use as shift_x."),
		codec.Declare[shiftB]("shift_b", "Four times a noise at (z, x, 0) / 4, for use as shift_z."),
		codec.Declare[blendedNoise]("old_blended_noise", "The three-dimensional noise that gives terrain its cliffs and overhangs."),
		codec.Declare[endOuterIslands]("end_outer_islands", "The heights of the End's outer islands, from -0.84375 to 0.5625."),

		codec.Declare[abs]("abs", "The input without its sign."),
		codec.Declare[negate]("negate", "The input with the other sign."),
		codec.Declare[sign]("sign", "-1, 0 or 1, by the sign of the input."),
		codec.Declare[square]("square", "The input times itself."),
		codec.Declare[cube]("cube", "The input to the third power."),
		codec.Declare[sqrt]("sqrt", "The square root of the input."),
		codec.Declare[log]("log", "The natural logarithm of the input."),
		codec.Declare[reciprocal]("reciprocal", "1 divided by the input."),
		codec.Declare[halfNegative]("half_negative", "The input, halved where it is negative."),
		codec.Declare[quarterNegative]("quarter_negative", "The input, quartered where it is negative."),
		codec.Declare[squeeze]("squeeze", "c/2 - c³/24, where c is the input held between -1 and 1."),
		codec.Declare[clamp]("clamp", "The input, moved into a range."),

		codec.Declare[add]("add", "The sum of two functions."),
		codec.Declare[sub]("sub", "The left function less the right."),
		codec.Declare[mul]("mul", "The product of two functions."),
		codec.Declare[div]("div", "The left function divided by the right."),
		codec.Declare[minimum]("min", "The lesser of two functions."),
		codec.Declare[maximum]("max", "The greater of two functions."),
		codec.Declare[pow]("pow", "One function to the power of another."),
		codec.Declare[floor]("floor", "The input, rounded down to a multiple."),
		codec.Declare[ceil]("ceil", "The input, rounded up to a multiple."),
		codec.Declare[round]("round", "The input, rounded to the nearest multiple. Halves go up."),
		codec.Declare[truncate]("truncate", "The input, rounded toward zero to a multiple."),

		codec.Declare[lerp]("lerp", "Goes from one function at alpha 0 to another at 1, and on past them."),
		codec.Declare[rangeChoice]("range_choice", "One function where the input is in a range, and another elsewhere."),
		codec.Declare[intervalSelect]("interval_select", "One of several functions, by where the input falls among thresholds."),
		codec.Declare[splineFunction]("spline", "A smooth curve through points, whose values may be curves themselves. A script may write a point as a tuple, as in `{\"coordinate\": f, \"points\": [(-1, 0.2, 0), (1, 0.9, 0)]}`."),

		codec.Declare[interpolated]("interpolated", "Works out the input at the corners of cells, and blends between them. It is what makes terrain affordable."),
		codec.Declare[slice]("slice", "The input with one coordinate fixed."),
		codec.Declare[findTopSurface]("find_top_surface", "The highest y, in steps, at which a density is above 0."),
		codec.Declare[cache]("cache", "The input, remembered for the next function that asks for it."),

		codec.Declare[beardifier]("beardifier", "What structures add to the ground. hzsh makes no structures, so it is 0."),
		codec.Declare[blendAlpha]("blend_alpha", "How far from chunks of an older version a place is. In a new world it is 1."),
		codec.Declare[blendOffset]("blend_offset", "The height of nearby chunks of an older version. In a new world it is 0."),
		codec.Declare[blendDensity]("blend_density", "The input, bent to meet chunks of an older version. In a new world it is the input."),
	},
})

// base is what most functions have in common: they depend on what their inputs do.
type base struct{ codec.Def }

func (*base) inputs() []Function            { return nil }
func (*base) axes(ofInputs axisSet) axisSet { return ofInputs }

// An axisSet has a bit for each geom.Axis.
type axisSet uint8

const (
	alongX axisSet = 1 << iota
	alongY
	alongZ
	across  = alongX | alongZ
	allAxes = across | alongY
)
