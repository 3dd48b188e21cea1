package builtins

import (
	"encoding/json"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/console"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// A stateValue is a block with all its properties.
type stateValue struct{ state block.State }

func stateOf(s block.State) stateValue { return stateValue{s} }

func (s stateValue) String() string                           { return s.state.String() }
func (s stateValue) Type() string                             { return "state" }
func (s stateValue) Freeze()                                  {}
func (s stateValue) Truth() starlark.Bool                     { return true }
func (s stateValue) Hash() (uint32, error)                    { return uint32(s.state), nil }
func (s stateValue) AttrNames() []string                      { return stateClass.AttrNames() }
func (s stateValue) Attr(name string) (starlark.Value, error) { return stateClass.Attr(s, name) }
func (s stateValue) Display(console.Screen) string            { return console.Safe(s.String()) }

// MarshalJSON has json.encode write a state as its text.
func (s stateValue) MarshalJSON() ([]byte, error) { return json.Marshal(s.String()) }

// CompareSameType orders states by their text, so that lists of changes sort.
func (s stateValue) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	if op == syntax.EQL || op == syntax.NEQ {
		return equality(op, s, s == other)
	}
	return starlark.CompareDepth(op, starlark.String(s.String()), starlark.String(other.String()), depth)
}

func stateFlag(name, doc string, flag func(block.State) bool) bind.Attr[stateValue] {
	return bind.Attr[stateValue]{Name: name, Doc: doc, Get: func(s stateValue) (starlark.Value, error) {
		return starlark.Bool(flag(s.state)), nil
	}}
}

var stateClass = &bind.Class[stateValue]{
	Name: "state",
	Doc:  "A block with all its properties. Wherever one is wanted, a string such as \"oak_log[axis=x]\" will do.",
	Attrs: []bind.Attr[stateValue]{
		{Name: "name", Doc: "The block's id.", Get: func(s stateValue) (starlark.Value, error) {
			return starlark.String(s.state.Block().Name()), nil
		}},
		{Name: "properties", Doc: "A dict of its properties, whose values are strings.", Get: func(s stateValue) (starlark.Value, error) {
			var properties record
			for _, p := range s.state.Pairs() {
				properties.put(p.Key, starlark.String(p.Value))
			}
			return properties.dict(), nil
		}},
		{Name: "fluid", Doc: "The fluid that it holds: a dict of name, amount, source, falling and height.", Get: stateValue.fluid},
		stateFlag("is_air", "Whether it is air, cave air or void air.", block.State.IsAir),
		stateFlag("is_solid", "Whether the solid predicate holds for it.", block.State.Solid),
		stateFlag("is_opaque_cube", "Whether it is a full cube that cannot be seen through.", block.State.SolidRender),
		stateFlag("is_liquid", "Whether it is water, lava or a bubble column.", block.State.Liquid),
		stateFlag("is_replaceable", "Whether it gives way to building.", block.State.Replaceable),
	},
	Methods: []bind.Method[stateValue]{{
		Name: "matches", Doc: "Reports whether it fits a pattern.", Params: []bind.Param{patternParam("pattern")},
		Do: func(s stateValue, c *bind.Call) (starlark.Value, error) {
			var p pattern
			if err := c.Unpack(patternArg(c, &p)); err != nil {
				return nil, err
			}
			return starlark.Bool(p.matches(s.state)), nil
		},
	}, {
		Name: "replace", Doc: "Returns the same block with some properties changed.", Returns: "state",
		Params: []bind.Param{bind.RestKeywords("properties", "the new values, as strings, ints or bools")},
		Do:     func(s stateValue, c *bind.Call) (starlark.Value, error) { return withProperties(s.state, c.Args[0]) },
	}, {
		Name: "is_sturdy", Doc: "Reports whether one of its faces can hold something.", Do: stateValue.sturdy,
		Params: []bind.Param{
			bind.Arg("face", "down, up, north, south, west or east").Completing(wordsHint(geom.Up.Names())),
			bind.Opt("support", `"full"`, "how: full, center or rigid").Completing(wordsHint(support(0).Names())),
		},
	}},
}

func (s stateValue) fluid() (starlark.Value, error) {
	f := s.state.Fluid()
	return new(record).
		put("name", starlark.String(resource.Qualify(f.Fluid().Names()[f.Fluid()]))).
		put("amount", bind.Int(f.Amount())).
		put("source", starlark.Bool(f.IsSource())).
		put("falling", starlark.Bool(f.Falling())).
		put("height", starlark.Float(f.Height())).dict(), nil
}

// support indexes the three kinds of sturdy face.
type support uint8

func (support) Names() []string { return []string{"full", "center", "rigid"} }

func (s stateValue) sturdy(c *bind.Call) (starlark.Value, error) {
	var face geom.Direction
	var kind support
	if err := c.Unpack(enumArg(&face), enumArg(&kind)); err != nil {
		return nil, err
	}
	tests := [...]func(geom.Direction) bool{s.state.Sturdy, s.state.SturdyCenter, s.state.SturdyRigid}
	return starlark.Bool(tests[kind](face)), nil
}

func withProperties(s block.State, keywords starlark.Value) (_ starlark.Value, err error) {
	for key, v := range keywords.(*starlark.Dict).Entries() {
		text, ok := starlark.AsString(v)
		if !ok {
			text = strings.ToLower(v.String())
		}
		if s, err = s.Set(string(key.(starlark.String)), text); err != nil {
			return nil, err
		}
	}
	return stateValue{s}, nil
}

// parseState reads the game's notation. A bad property is an error.
func parseState(text string) (block.State, error) {
	if b, ok := block.Lookup(text); ok {
		return b.Default(), nil // the usual case, without the parser
	}
	parsed, err := notation.ParseState(text)
	if err != nil {
		return block.Air, err
	}
	return parsed.Resolve()
}

// stateArg unpacks a state, or a string that spells one.
func stateArg(target *block.State) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		switch v := v.(type) {
		case stateValue:
			*target = v.state
		case starlark.String:
			*target, err = parseState(string(v))
		default:
			err = fmt.Errorf("got %s, want a block state", bind.Brief(v))
		}
		return err
	}
}
