// Package predicate holds the two kinds of test: block predicates, which ask
// the world about a position, and rule tests, which judge a given block.
package predicate

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Predicate is a block predicate; Test runs it. None of the game's draws.
type Predicate interface {
	codec.Definition
	test(r *world.Region, p geom.Pos) bool
}

// Predicates is the family of block predicates.
var Predicates = codec.NewFamily[Predicate](codec.Family{
	Name:    "block predicate",
	Module:  "predicates",
	Doc:     "Tests of the block at a position, for filters and features.",
	TypeKey: "type",
	Types: []*codec.Type{
		codec.Declare[always]("true", "Always holds."),
		codec.Declare[not]("not", "Holds where another predicate does not."),
		codec.Declare[allOf]("all_of", "Holds if each predicate does. It stops at the first that fails."),
		codec.Declare[anyOf]("any_of", "Holds if some predicate does. It stops at the first that holds."),
		codec.Declare[matchingBlocks]("matching_blocks", "The block is one of a set."),
		codec.Declare[matchingTag]("matching_block_tag", "The block is in a tag."),
		codec.Declare[matchingFluids]("matching_fluids", "The block holds one of a set of fluids."),
		codec.Declare[solid]("solid", "The block is solid."),
		codec.Declare[replaceable]("replaceable", "The block gives way to building, as air, water and grass do."),
		codec.Declare[insideWorld]("inside_world_bounds", "The position is neither above nor below the world."),
		codec.Declare[sturdyFace]("has_sturdy_face", "The block has a full face on one side."),
		codec.Declare[wouldSurvive]("would_survive", "A given block could stay here."),
		codec.Declare[unobstructed]("unobstructed", "No entity is in the way, which is always so during generation."),
		codec.Declare[matchingBiomes]("matching_biomes", "The biome is one of a set."),
		codec.Declare[heightRange]("height_range", "The position lies between two anchors."),
		codec.Declare[volumeMatch]("volume_match", "A predicate holds throughout a box."),
	},
})

// Test reports whether the predicate holds at p.
func Test(pr Predicate, r *world.Region, p geom.Pos) bool {
	if !r.Watching(world.OnBeginTest | world.OnEndTest) {
		return pr.test(r, p)
	}
	r.Report(world.Event{Kind: world.OnBeginTest, Def: pr, Pos: p})
	ok := pr.test(r, p)
	r.Report(world.Event{Kind: world.OnEndTest, Def: pr, Pos: p, OK: ok})
	return ok
}

// Custom returns a predicate that calls a function, which label names.
func Custom(label string, test func(r *world.Region, p geom.Pos) bool) Predicate {
	return &custom{codec.Custom(Predicates, label), test}
}

type custom struct {
	codec.Def
	call func(*world.Region, geom.Pos) bool
}

func (c *custom) test(r *world.Region, p geom.Pos) bool { return !r.Failed() && c.call(r, p) }
