package builtins

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/faults"
	"hzsh/worldgen/world"
)

var worldScriptedMethods = []worldMethod{{
	Name: "scripted", Returns: "world", Do: worldValue.scripted,
	Doc: "Returns a fork that misbehaves toward features, to see what they do then.\n\n" +
		"Each answer is a value, or a function that returns one; None leaves the true answer. " +
		"A function that fails stops the run. Edits and looks from outside a run find the world as it is.\n\n" +
		"\tworld.scripted(fail={\"write\": 3})\n\tworld.scripted(heights=lambda kind, x, z: x + z)",
	Params: []bind.Param{
		bind.Keyword("fail", "None", "a dict of which event fails, counted from 1, for any of: "+strings.Join(faults.Names, ", ")),
		bind.Keyword("reject_writes", "None", "whether a write is rejected, or fn(pos, state)"),
		bind.Keyword("blocks", "None", "the state that a read finds, or fn(pos)"),
		bind.Keyword("heights", "None", "the height of a column, or fn(kind, x, z)"),
		bind.Keyword("biomes", "None", "the id of the biome, or fn(pos)"),
		bind.Keyword("queries", "None", "fn(name, pos), for the int or bool that answers any other query"),
	},
}}

// A script is the answers of a scripted world.
type script struct {
	session                                   *Session
	rejects, blocks, heights, biomes, queries starlark.Value
}

func (w worldValue) scripted(c *bind.Call) (starlark.Value, error) {
	s := script{session: sessionOf(c)}
	failAt := map[string]int64{}
	if err := c.Unpack(failAtArg(failAt), &s.rejects, &s.blocks, &s.heights, &s.biomes, &s.queries); err != nil {
		return nil, err
	}
	return s.session.hold(w.ForkWithScript(faults.New(failAt, s.answer))), nil
}

func failAtArg(failAt map[string]int64) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var counts *starlark.Dict
		if err := bind.Convert(v, &counts); err != nil {
			return err
		}
		for key, count := range counts.Entries() {
			name, _ := starlark.AsString(key)
			if !slices.Contains(faults.Names, name) {
				return notAmong(faults.Names, key)
			}
			var n int64
			if err := positiveArg(&n)(count); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			failAt[name] = n
		}
		return nil
	}
}

func (s script) answer(e *world.Event) error {
	pos := bind.Pos(e.Pos)
	switch e.Kind {
	case world.OnWrite:
		return s.ask(s.rejects, func(v starlark.Value) error {
			e.OK = !bool(v.Truth())
			return nil
		}, pos, stateValue{e.State})
	case world.OnRead:
		return s.ask(s.blocks, stateArg(&e.State), pos)
	case world.OnHeight:
		return s.ask(s.heights, numberArg(&e.Value), starlark.String(e.Heightmap.String()), pos[0], pos[2])
	case world.OnBiome:
		return s.ask(s.biomes, func(v starlark.Value) error {
			var id string
			err := idArg(&id)(v)
			e.Biome = world.BiomeNamed(id)
			return err
		}, pos)
	}
	return s.ask(s.queries, numberArg(&e.Value), starlark.String(e.Text), pos)
}

// ask hands an answer, or what it returns if it is a function, to take.
func (s script) ask(answer starlark.Value, take func(starlark.Value) error, args ...starlark.Value) (err error) {
	if fn, ok := answer.(starlark.Callable); ok {
		if answer, err = starlark.Call(s.session.Thread(), fn, args, nil); err != nil {
			return err
		}
	}
	if answer == nil || answer == starlark.None {
		return nil
	}
	if err := take(answer); err != nil {
		return fmt.Errorf("a scripted answer: %w", err)
	}
	return nil
}

// numberArg unpacks an int, or a bool as 0 or 1.
func numberArg(target *int32) func(starlark.Value) error {
	return func(v starlark.Value) error {
		switch v {
		case starlark.True:
			v = starlark.MakeInt(1)
		case starlark.False:
			v = starlark.MakeInt(0)
		}
		return bind.Convert(v, target)
	}
}
