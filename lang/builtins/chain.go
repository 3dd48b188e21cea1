package builtins

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// A chain is modifiers joined by | that still wait for their feature.
type chain struct{ modifiers []placement.Modifier }

var chainClass = &bind.Class[chain]{
	Name: "chain",
	Doc: "Modifiers joined by |, which can be indexed and looped over. Joining a feature to it makes a placed feature.\n\n" +
		"\ton_surface = modifiers.in_square() | modifiers.heightmap(\"MOTION_BLOCKING\")\n" +
		"\tpoppy = on_surface | features.simple_block(\"poppy\")",
}

func (c chain) String() string             { return source.Chain(c.modifiers, printWidth) }
func (c chain) Type() string               { return chainClass.Name }
func (c chain) Freeze()                    {}
func (c chain) Truth() starlark.Bool       { return true }
func (c chain) Hash() (uint32, error)      { return uint32(len(c.modifiers)), nil }
func (c chain) Len() int                   { return len(c.modifiers) }
func (c chain) Index(i int) starlark.Value { return definition{c.modifiers[i]} }

func (c chain) Iterate() starlark.Iterator {
	return bind.List(c.modifiers, func(m placement.Modifier) definition { return definition{m} }).Iterate()
}

func (c chain) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	same := func(a, b placement.Modifier) bool { return codec.Equal(a, b) }
	return equality(op, c, slices.EqualFunc(c.modifiers, other.(chain).modifiers, same))
}

// Binary appends a modifier or a chain, or ends the chain with a feature. A
// placed feature keeps its own modifiers, which then run last.
func (c chain) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if op != syntax.PIPE || side != starlark.Left {
		return nil, nil
	}
	if more, ok := other.(chain); ok {
		return c.then(more.modifiers...), nil
	}
	next, _ := other.(definition)
	switch def := next.def.(type) {
	case placement.Modifier:
		return c.then(def), nil
	case placement.Feature:
		return c.place(def)
	case *placement.Placed:
		return c.then(def.Placement...).place(def.Feature)
	}
	if id, ok := other.(starlark.String); ok {
		return nil, fmt.Errorf("got a string after |, want a modifier or a feature, such as features.get(%s)", bind.Brief(id))
	}
	return nil, fmt.Errorf("got %s after |, want a modifier or a feature", other.Type())
}

func (c chain) then(more ...placement.Modifier) chain { return chain{slices.Concat(c.modifiers, more)} }

// place needs no resolver: everything that it joins is decoded already.
func (c chain) place(feature placement.Feature) (starlark.Value, error) {
	modifiers := jsontree.NewArray()
	for _, m := range c.modifiers {
		modifiers.Items = append(modifiers.Items, jsontree.Embed(m))
	}
	fields := jsontree.NewObject().Set("feature", jsontree.Embed(feature)).Set("placement", modifiers)
	return definitionOrError(codec.Codec{Schema: datapack.Schema}.Construct(placement.PlacedFeatures.Types[0], fields))
}
