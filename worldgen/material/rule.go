// Package material turns bare rock into what a player sees: grass, sand, bedrock,
// deepslate, ore veins, and the pillars and icebergs that the game builds with them.
//
// A Rule is a definition. Bind compiles it for one world to a Program, a flat list
// of tests and answers. A Walker then asks that of every solid block of a chunk.
// Most tests come out the same across a whole layer of the chunk, so the walker first
// folds the program for each layer, and usually little is left of it. A Watch on the
// walker is told what becomes of one block, and by which rule.
package material

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
)

// A Rule gives a block for a cell, or nothing.
type Rule interface {
	codec.Definition
	// compile adds its instructions to the program.
	compile(c *compiler)
}

// Rules is the family of material rules.
var Rules = codec.NewFamily[Rule](codec.Family{
	Name:     "material rule",
	Module:   "materials",
	Doc:      "A material rule is asked about each solid block of new terrain, and gives a block or nothing. A block state alone stands for the rule that always gives it.",
	TypeKey:  "type",
	Registry: "worldgen/material_rule",
	Types: []*codec.Type{
		codec.Declare[blockRule]("block", "Always one block."),
		codec.Declare[sequence]("sequence", "The first block that any of its rules gives."),
		codec.Declare[conditional]("condition", "Another rule, where a condition holds."),
		codec.Declare[bandlands]("bandlands", "The bands of terracotta in badlands. The game spells it so."),
		codec.Declare[oreVein]("ore_vein", "A large vein of ore in a filler block, shaped by density functions."),
	},
})

type blockRule struct {
	codec.Def
	ResultState block.State `alone:"true" doc:"The block."`
}

func (r *blockRule) compile(c *compiler) { c.emit(instruction{state: r.ResultState}) }

type sequence struct {
	codec.Def
	Sequence []Rule `doc:"The rules, in the order that they are asked."`
}

func (r *sequence) compile(c *compiler) {
	for _, rule := range r.Sequence {
		c.add(rule)
	}
}

type conditional struct {
	codec.Def
	IfTrue  Condition `doc:"The condition."`
	ThenRun Rule      `doc:"The rule to ask where it holds."`
}

func (r *conditional) compile(c *compiler) {
	at := len(c.code)
	c.emit(instruction{test: r.IfTrue.bind(c)})
	c.add(r.ThenRun)
	c.code[at].body = len(c.code) - at - 1
}
