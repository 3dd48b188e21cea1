package predicate

import (
	"fmt"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

// Traits are what a predicate says of itself to the tools that reason about it. A
// type declares them in a method named traits. The zero value, which a type that
// declares none has, looks at the position itself and promises nothing.
type Traits struct {
	// Offset is where it looks, from the position.
	Offset geom.Pos
	// Volume holds the offsets at which it asks the predicates inside it.
	Volume geom.Box
	// AsksBiome says that it asks for the biome.
	AsksBiome bool

	// Logic says how its answer follows from those of Parts.
	Logic Logic
	Parts []Predicate
	// Always and Never say that it is written so as to give one answer everywhere.
	Always, Never bool
	// Negates is the predicate whose answer it turns around, or nil.
	Negates Predicate
	// Impossible says that a mistake in its fields keeps it from holding anywhere.
	Impossible bool

	// Blind says that it looks at no block.
	Blind bool
	// AsksRoom says that it asks only whether the block at Offset is free, as air is.
	AsksRoom bool

	// What must be so of the block at Offset for it to hold.

	// Blocks holds ids and #tags, one of which names the block.
	Blocks []string
	// Solid says that the block is solid, and Fluid that it holds a fluid.
	Solid, Fluid bool
	// Supports is a block that could survive there, or nil.
	Supports *block.State
}

// A Logic is a way to combine the answers of several predicates.
type Logic uint8

// The logics.
const (
	NoLogic Logic = iota // it has no Parts
	All                  // it holds if each part does
	Any                  // it holds if some part does
)

// TraitsOf returns the traits that p declares.
func TraitsOf(p Predicate) Traits {
	if declared, ok := p.(interface{ traits() Traits }); ok {
		return declared.traits()
	}
	return Traits{}
}

// Wants says what makes p hold, as a noun phrase such as "a solid block below".
func Wants(p Predicate) string { return wantsThing(p) + where(TraitsOf(p).Offset) }

// wantsThing is Wants without the offset. A type declares it in a method named
// wants. One that does not is called by its title.
func wantsThing(p Predicate) string {
	if declared, ok := p.(interface{ wants() string }); ok {
		return declared.wants()
	}
	return p.Meta().Title()
}

func where(offset geom.Pos) string {
	switch offset {
	case geom.Pos{}:
		return ""
	case geom.Down.Step():
		return " below"
	case geom.Up.Step():
		return " above"
	}
	return " at offset " + posText(offset)
}

func posText(p geom.Pos) string { return codec.Inline(jsontree.Embed(p)) }

// setText gives a set in words: "minecraft:stone", "#minecraft:logs", "a or b".
func setText(set codec.IDSet) string {
	const shown = 4
	names := namesOf(set)
	switch {
	case len(names) == 0:
		return "[]"
	case len(names) > shown:
		return fmt.Sprintf("%s or %d more", strings.Join(names[:shown], " or "), len(names)-shown)
	}
	return strings.Join(names, " or ")
}

// namesOf returns a set as it was written: one #tag, or some ids.
func namesOf(set codec.IDSet) []string {
	if set.Tag != "" {
		return []string{"#" + set.Tag}
	}
	return set.IDs
}

// BlocksNamedBy returns the ids and #tags of the blocks that rules ask for. A type
// declares its own in a method named blocks. One that does not, such as a
// negation, names none.
func BlocksNamedBy(rules []Rule) []string {
	var names []string
	for _, rule := range rules {
		if declared, ok := rule.(interface{ blocks() []string }); ok {
			names = append(names, declared.blocks()...)
		}
	}
	return names
}
