package builtins

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/lang/notation"
	"hzsh/runtime/console"
	"hzsh/runtime/stats"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

var findFunc = &bind.Func{
	Name: "find", Do: find,
	Doc: "Tries a feature in chunk after chunk, each in a fork of the world that is then settled, and returns the first match or None. " +
		"A match is a dict of its seed, chunk, run and world.\n\n" +
		`    find("trees_plains", where=lambda run: "minecraft:bee_nest" in run.counts)["chunk"]`,
	Params: []bind.Param{
		bind.Opt("what", "None", "a feature, a placed feature or an id; by default the features of the world's biomes").Completing(placeableHint),
		sampleWorldParam, bind.Opt("chunks", "None", areaDoc),
		bind.Keyword("where", "None", "a function of the run that says whether it matches; by default an error or a far write does"),
		bind.Keyword("seeds", "None", `seeds to try, as range(1000) or "0..999", on the same terrain; the default for chunks is then 1, and else 65536`),
		bind.Keyword("trace", "False", "whether runs keep every event, and not only the writes"),
		startParam, budgetParam, jobsParam,
	},
}

func find(c *bind.Call) (starlark.Value, error) {
	var s stats.Search
	var what codec.Definition
	var w worldValue
	var where starlark.Callable
	var seeds *notation.Seeds
	err := c.Unpack(placeableArg(c, &what), &w, areaArg(&s.Area), &where, seedsArg(&seeds), &s.Traced, &s.Task.At,
		positiveArg(&s.Task.Budget), jobsArg(c, &s.Jobs))
	if err != nil {
		return nil, err
	}
	if what != nil {
		s.Task.Features = []codec.Definition{what}
	}
	if err := w.orDefault(c); err != nil {
		return nil, err
	}
	switch {
	case s.Area.Count > 0:
	case seeds != nil:
		s.Area = workspace.Square(geom.ChunkPos{}, 1)
	default:
		s.Area = workspace.Square(geom.ChunkPos{}, 1<<16)
	}
	if seed := w.Blocks().Seed(); seeds == nil {
		seeds = &notation.Seeds{First: seed, Last: seed}
	}
	base := w.Fork() // where may change w while other cores fork it
	s.FirstSeed, s.LastSeed, s.Scripted = seeds.First, seeds.Last, base.Scripted()
	s.World = func(seed int64) (*workspace.World, error) { return base.ForkWithSeed(seed), nil }
	if where != nil {
		s.Where = func(t *stats.Trial) (bool, error) {
			return truthOf(starlark.Call(c.Thread, where, starlark.Tuple{runValue{Run: t.Run}}, nil))
		}
	}
	return runSearch(c, s)
}

// seedsArg unpacks a range that counts up in ones, or the text of one.
func seedsArg(target **notation.Seeds) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		seeds := new(notation.Seeds)
		*target = seeds
		if text, ok := v.(starlark.String); ok {
			*seeds, err = notation.ParseSeeds(string(text))
			return err
		}
		if n := starlark.Len(v); v.Type() == "range" && n > 0 {
			span := v.(starlark.Indexable)
			err = cmp.Or(bind.Convert(span.Index(0), &seeds.First), bind.Convert(span.Index(n-1), &seeds.Last))
			if seeds.Last-seeds.First == int64(n-1) {
				return err
			}
		}
		return fmt.Errorf(`got %s, want seeds in a row, such as range(1000) or "0..999"`, bind.Brief(v))
	}
}

func runSearch(c *bind.Call, s stats.Search) (starlark.Value, error) {
	bar := console.NewProgress(sessionOf(c).config.Stderr, "tries")
	defer bar.Clear()
	s.Progress = bar.Set
	trial, _, err := stats.Find(c.Context(), s)
	if trial == nil {
		return starlark.None, err
	}
	var match record
	for i, value := range trialValues(trial) {
		match.put(trialNames[i], value)
	}
	return match.dict(), nil
}

var trialNames = []string{"seed", "chunk", "run", "world"}

func trialValues(t *stats.Trial) []starlark.Value {
	return []starlark.Value{bind.Int(t.Seed), bind.Chunk(t.Chunk), runValue{Run: t.Run}, worldValue{World: t.World}}
}

func truthOf(v starlark.Value, err error) (bool, error) { return err == nil && bool(v.Truth()), err }

// Condition compiles an expression of seed, chunk, run and world into the test
// of a search. Errors call the expression by the given name.
func (s *Session) Condition(ctx context.Context, name, expression string) (func(*stats.Trial) (bool, error), error) {
	test, err := s.Function(ctx, interp.Script{Name: name, Source: strings.TrimSpace(expression)}, trialNames...)
	return func(t *stats.Trial) (bool, error) { return truthOf(s.Call(ctx, test, trialValues(t)...)) }, err
}
