package tag

import (
	"slices"
	"strings"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
)

// Table is the members of the engine's tags under one stack of packs. It is immutable.
type Table struct {
	blocks [blockCount]block.Set
	fluids [fluidCount]block.FluidSet
}

// NewTable asks members for the flattened ids of each tag, by its registry
// ("block" or "fluid") and full id. A block that is not built in joins as its
// placeholder.
func NewTable(members func(registry, id string) []string) *Table {
	t := new(Table)
	for tag := range blockCount {
		t.blocks[tag] = blockSet(members("block", tag.Name()))
	}
	for tag := range fluidCount {
		t.fluids[tag] = fluidSet(members("fluid", tag.Name()))
	}
	return t
}

func blockSet(ids []string) block.Set {
	blocks := make([]block.Block, 0, len(ids))
	for _, id := range ids {
		if b, ok := block.Lookup(id); ok {
			blocks = append(blocks, b)
		} else if s, err := block.Placeholder(id, nil); err == nil {
			// A block that can get no placeholder can be in no world either.
			blocks = append(blocks, s.Block())
		}
	}
	return block.NewSet(blocks...)
}

// fluidSet passes over a mod's fluids, which no block here can hold.
func fluidSet(ids []string) block.FluidSet {
	var set block.FluidSet
	for _, id := range ids {
		if i := slices.Index(block.NoFluid.Names(), resource.Short(id)); i >= 0 {
			set = set.With(block.Fluid(i))
		}
	}
	return set
}

// Default returns the table of the built-in members.
func Default() *Table { return defaultTable() }

var defaultTable = sync.OnceValue(func() *Table {
	registries := map[string]map[string][]string{"block": Builtin("block"), "fluid": Builtin("fluid")}
	return NewTable(func(registry, id string) []string { return flatten(registries[registry], id) })
})

func flatten(tags map[string][]string, id string) []string {
	var ids []string
	for _, entry := range tags[id] {
		if nested, ok := strings.CutPrefix(entry, "#"); ok {
			ids = append(ids, flatten(tags, nested)...)
		} else {
			ids = append(ids, entry)
		}
	}
	return ids
}

// Has reports whether s's block is in the tag.
func (t *Table) Has(tag Block, s block.State) bool { return t.blocks[tag].Has(s) }

// HasFluid reports whether f's fluid is in the tag.
func (t *Table) HasFluid(tag Fluid, f block.FluidState) bool { return t.fluids[tag].Has(f.Fluid()) }

// Set returns the tag's members.
func (t *Table) Set(tag Block) block.Set { return t.blocks[tag] }
