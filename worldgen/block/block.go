// Package block is the table of the game's blocks and their states: names,
// properties, solidity, faces and fluids, which the game keeps in code and no
// pack can change.
//
// A Block and a State are small integers, and a question about one is an array
// look-up. The numbers are ours, not the game's: store names, never numbers.
//
// The blocks are listed in the catalog files, each with its kind. A kind
// (kinds.go) gives properties and traits, and a rule for the shape (shape.go).
// A new wood, dye or stone is one row in the catalog.
package block

import (
	"fmt"
	"image/color"
	"iter"
	"slices"

	"hzsh/worldgen/resource"
)

// Block is a type of block, such as minecraft:oak_log. The zero Block is air.
type Block uint16

// Lookup finds a built-in block by its id, with or without the namespace.
func Lookup(id string) (Block, bool) {
	b, ok := builtin.byName[resource.Short(id)]
	return b, ok
}

// Must is Lookup for ids written in the program. It panics on an unknown one.
func Must(id string) Block {
	b, ok := Lookup(id)
	if !ok {
		panic(fmt.Sprintf("block: no block %q", id))
	}
	return b
}

// Names returns the sorted ids of the built-in blocks.
func Names() []string {
	var names []string
	for _, b := range All() {
		names = append(names, b.Name())
	}
	slices.Sort(names)
	return names
}

// All returns the built-in blocks, in the order of their numbers.
func All() []Block {
	all := make([]Block, len(builtin.blocks))
	for i := range all {
		all[i] = Block(i)
	}
	return all
}

func (b Block) definition() *definition {
	if b.IsPlaceholder() {
		return placeholders.definition(b)
	}
	return &builtin.blocks[b]
}

// IsPlaceholder reports whether b stands for a block that is not built in.
func (b Block) IsPlaceholder() bool { return int(b) >= len(builtin.blocks) }

// Name returns b's id with its namespace.
func (b Block) Name() string { return b.definition().name }

func (b Block) String() string { return b.Name() }

// Default returns the state that b has when no property is given.
func (b Block) Default() State { return defaults[b] }

// States visits b's states: properties in name order, the last changing
// fastest. A placeholder has only its default.
func (b Block) States() iter.Seq[State] {
	return func(yield func(State) bool) {
		d := b.definition()
		for offset := range State(d.kind.stateCount()) {
			if !yield(d.first + offset) {
				return
			}
		}
	}
}

// Properties returns b's properties in name order. Callers must not change the slice.
func (b Block) Properties() []*Property { return b.definition().kind.properties }

// Property returns b's property of that name, or nil.
func (b Block) Property(name string) *Property {
	for _, p := range b.Properties() {
		if p.name == name {
			return p
		}
	}
	return nil
}

// Family returns the class of behaviour that b belongs to.
func (b Block) Family() Family { return b.Default().Family() }

// HasBlockEntity reports whether the game keeps extra data with b, as it does
// a chest's contents.
func (b Block) HasBlockEntity() bool { return b.Default().hasTrait(entity) }

// Color returns an opaque colour that stands for b in pictures.
func (b Block) Color() color.RGBA {
	c := b.definition().color
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}
