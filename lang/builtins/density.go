package builtins

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/jsontree"
)

// This file is the arithmetic of density functions. Each operator makes one
// function of the game's, and nothing is folded: f / 2 and f * 0.5 may differ in the game too.

var densityOperators = map[syntax.Token]string{
	syntax.PLUS:  "add",
	syntax.MINUS: "sub",
	syntax.STAR:  "mul",
	syntax.SLASH: "div",
}

func (d definition) isDensity() bool { return d.family() == density.Functions }

// arithmetic joins a density function to another, or to a number.
func (d definition) arithmetic(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	name, ok := densityOperators[op]
	if !ok {
		return nil, nil
	}
	operand, err := densityOperand(op, other)
	if err != nil {
		return nil, err
	}
	left, right := jsontree.Embed(d.def), operand
	if side == starlark.Right {
		left, right = right, left
	}
	return newDensity(name, jsontree.NewObject().Set("left", left).Set("right", right))
}

func densityOperand(op syntax.Token, v starlark.Value) (*jsontree.Node, error) {
	switch v := v.(type) {
	case starlark.Int, starlark.Float:
		return treeOf(v)
	case starlark.String:
		return nil, fmt.Errorf("got a string beside %s, want a number or a density function, such as densities.get(%s)", op, bind.Brief(v))
	case definition:
		if v.isDensity() {
			return treeOf(v)
		}
		if v.family() == density.Noises {
			return nil, noiseAsOperand(op)
		}
	}
	return nil, fmt.Errorf("got %s beside %s, want a number or a density function", v.Type(), op)
}

func noiseAsOperand(op syntax.Token) error {
	return fmt.Errorf("got a noise beside %s, want a density function, such as densities.noise(noise, xz_scale=1, y_scale=0)", op)
}

// Unary negates a density function.
func (d definition) Unary(op syntax.Token) (starlark.Value, error) {
	switch {
	case d.isDensity() && op == syntax.MINUS:
		return newDensity("negate", jsontree.NewObject().Set("input", jsontree.Embed(d.def)))
	case d.isDensity() && op == syntax.PLUS:
		return d, nil
	}
	return nil, nil
}

// newDensity needs no resolver: its fields are numbers, or are decoded already.
func newDensity(name string, fields *jsontree.Node) (starlark.Value, error) {
	return definitionOrError(codec.Codec{Schema: datapack.Schema}.Construct(density.Functions.Lookup(name), fields))
}
