package builtins

import (
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
)

// A pattern matches what any of its alternatives does.
type pattern struct {
	blocks       block.Set // of all the alternatives, to refuse most states at once
	alternatives []alternative
}

// An alternative is some blocks, and the properties that they must have.
type alternative struct {
	blocks     []block.Block
	properties []block.Pair
}

func (p pattern) matches(s block.State) bool {
	return p.blocks.Has(s) && slices.ContainsFunc(p.alternatives, func(a alternative) bool {
		lacks := func(want block.Pair) bool { return !slices.Contains(s.Pairs(), want) }
		return slices.Contains(a.blocks, s.Block()) && !slices.ContainsFunc(a.properties, lacks)
	})
}

func patternParam(name string) bind.Param {
	return bind.Arg(name, "a #tag; a block, which matches on the properties that it names; or a list of these").Completing(datapack.Blocks)
}

func patternArg(c *bind.Call, target *pattern) func(starlark.Value) error {
	return func(v starlark.Value) error {
		err := listArg(&target.alternatives, func(a *alternative) func(starlark.Value) error {
			return func(v starlark.Value) error { return a.unpack(sessionOf(c), v) }
		})(v)
		var all []block.Block
		for _, a := range target.alternatives {
			all = append(all, a.blocks...)
		}
		target.blocks = block.NewSet(all...)
		return err
	}
}

func (a *alternative) unpack(session *Session, v starlark.Value) error {
	if s, ok := v.(stateValue); ok {
		*a = alternative{[]block.Block{s.state.Block()}, s.state.Pairs()}
		return nil
	}
	var text string
	if err := bind.Convert(v, &text); err != nil {
		return err
	}
	parsed, err := notation.ParsePattern(text)
	if err != nil {
		return err
	}
	for _, p := range parsed.Properties {
		a.properties = append(a.properties, block.Pair{Key: p.Name, Value: p.Value})
	}
	if !parsed.ID.Tag {
		state, err := parsed.Resolve()
		a.blocks = []block.Block{state.Block()}
		return err
	}
	ids, err := session.resolver.Tag(datapack.Blocks, parsed.ID.Full())
	for _, id := range ids {
		if state, err := parseState(id); err == nil {
			a.blocks = append(a.blocks, state.Block())
		}
	}
	return err
}
