package template

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// A processor changes or drops the blocks of a template, one at a time. All of
// them run before any block is written.
type processor interface {
	codec.Definition
	// process returns what becomes of c, and whether it is to be placed.
	process(p *piece, c cell) (cell, bool)
}

var processors = codec.NewFamily[processor](codec.Family{
	Name:    "processor",
	Module:  "processors",
	Doc:     "Changes to a structure's blocks, made before any is placed.",
	TypeKey: "processor_type",
	Types: []*codec.Type{
		codec.Declare[blackstoneReplace]("blackstone_replace", "Turns stone and cobblestone masonry into blackstone."),
		codec.Declare[blockAge]("block_age", "Cracks stone bricks and grows moss on masonry."),
		codec.Declare[blockIgnore]("block_ignore", "Leaves out some blocks."),
		codec.Declare[blockRot]("block_rot", "Leaves out blocks by chance, with one draw for each."),
		codec.Declare[capped]("capped", "Lets another processor change a limited number of blocks, after all the others have run."),
		codec.Declare[gravity]("gravity", "Moves each column onto the ground."),
		codec.Declare[jigsawReplacement]("jigsaw_replacement", "Turns each jigsaw block into its final state."),
		codec.Declare[lavaSubmerged]("lava_submerged_block", "Leaves lava in place of a block that would not fill its space."),
		codec.Declare[nop]("nop", "Changes nothing."),
		codec.Declare[protectedBlocks]("protected_blocks", "Leaves some of the world's blocks as they are."),
		codec.Declare[ruleList]("rule", "Replaces blocks by rules, which draw from a stream seeded by the position."),
	},
})

var processorLists = codec.NewFamily[*processorList](codec.Family{
	Name:     "processor list",
	Module:   "processor_lists",
	Doc:      "Processors, in the order in which they run. A plain list stands for one.",
	Registry: "worldgen/processor_list",
	Types:    []*codec.Type{codec.Declare[processorList]("processor_list", "Processors, in order.")},
	Expand: func(_ *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
		if n.Kind != jsontree.Array {
			return "", nil
		}
		return "processor_list", jsontree.NewObject().Set("processors", n)
	},
})

type processorList struct {
	codec.Def
	Processors []processor `doc:"Each block goes through all of them before the next block starts."`
}

// needsAll reports whether the list must see even the blocks outside the clip,
// which are otherwise dropped before any processor can draw for them.
func (l *processorList) needsAll() bool {
	return slices.ContainsFunc(l.Processors, func(p processor) bool {
		_, isCapped := p.(*capped)
		return isCapped
	})
}

// process filters cells in place.
func (l *processorList) process(p *piece, cells []cell) []cell {
	kept := cells[:0]
	for _, c := range cells {
		keep := p.Spend(int64(len(l.Processors)))
		for i := 0; keep && i < len(l.Processors); i++ {
			c, keep = l.Processors[i].process(p, c)
		}
		if keep {
			kept = append(kept, c)
		}
	}
	for _, each := range l.Processors {
		if limited, ok := each.(*capped); ok {
			limited.finish(p, kept)
		}
	}
	return kept
}
