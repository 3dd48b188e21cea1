package builtins

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/find"
	"hzsh/runtime/lookup"
	"hzsh/runtime/survey"
)

var findFunc = &bind.Func{
	Name: "find", Do: search,
	Doc: "Tries a feature in chunk after chunk, each in a fork of the world that is then settled, and returns the first match or None.\n\n" +
		"A match is a dict of its seed, chunk, run and world, and of what hzsh find says of it: " +
		"tried, changes, removed_by_settling, error, far_write, held and replay.\n\n" +
		`    find("trees_plains", where=lambda run: "minecraft:bee_nest" in run.counts)["chunk"]`,
	Params: []bind.Param{
		bind.Opt("what", "None", "a feature, a placed feature or an id; by default the features of the world's biomes").Completing(placeableHint),
		sampleWorldParam,
		bind.Opt("chunks", "None", "a list of chunks (x, z), or "+chunksDoc),
		bind.Keyword("where", "None", "a function of the run that says whether it matches"),
		bind.Keyword("error", "False", "whether to match a run that fails"),
		bind.Keyword("far_write", "False", "whether to match a write outside the 3×3 chunks. With none of the three, this or an error matches"),
		bind.Keyword("seeds", "None", `seeds to try, as range(1000) or "0..999"; the default for chunks is then 1, and else 65536, or 4096 on generated terrain. `+
			"A given world keeps its terrain"),
		bind.Keyword("trace", "False", "whether runs keep every event, and not only the writes"),
		centreParam, startParam, budgetParam, jobsParam, aloneParam, asSavedParam,
	},
}

var findPointers = lookup.Pointers{
	Block:    `to find a chunk that gets the block: find(where=lambda run: "%s" in run.counts)`,
	BlockTag: `to see at which heights and in which biomes they are: stats(block="%s")`,
	Biome:    `to find the biome: worlds.generate(0).locate("%s")`,
}

func search(c *bind.Call) (starlark.Value, error) {
	var r find.Request
	var where starlark.Callable
	var pace survey.Pace
	err := c.UnpackNamed(
		"what", placeableArg(c, &r.What),
		"world", worldArg(&r.Where.World),
		"chunks", anyChunksArg(&r.Chunks),
		"where", &where,
		"error", &r.Error,
		"far_write", &r.FarWrite,
		"seeds", optionalArg(&r.Seeds, seedsArg),
		"trace", &r.Traced,
		"chunk", &r.Where.Chunk,
		"at", &r.Where.At,
		"budget", positiveArg(&r.Where.Budget),
		"jobs", jobsArg(c, &pace.Jobs),
		"alone", &r.Where.Alone,
		"as_saved", &r.Where.AsSaved,
	)
	if err != nil {
		return nil, findPointers.AddTo(err)
	}
	s := sessionOf(c)
	if err := s.fillWorld(&r.Where); err != nil {
		return nil, err
	}
	if where != nil {
		r.Condition = &find.Condition{Holds: func(t *find.Trial) (bool, error) {
			return truthOf(starlark.Call(c.Thread, where, starlark.Tuple{s.runOf(t)}, nil))
		}}
	}
	plan, err := r.Plan(c.Context())
	if err != nil {
		return nil, inScriptTerms(err)
	}
	s.sayAssumed(plan.Scenario)
	clearBar := s.showProgress(&pace, "tries")
	defer clearBar()
	report, trial, err := plan.Run(c.Context(), pace)
	if trial == nil {
		return starlark.None, err
	}
	return s.matchOf(report, trial)
}

// seedsArg unpacks a range that counts up in ones, or text as --seeds takes it.
func seedsArg(seeds *survey.Seeds) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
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

func (s *Session) matchOf(report find.Report, t *find.Trial) (starlark.Value, error) {
	if err := t.World.MoveTo(s.workspace); err != nil { // the condition may have loaded other packs
		return nil, err
	}
	var match record
	for i, value := range s.trialValues(t) {
		match.put(trialNames[i], value)
	}
	m := report.Match
	match.put("tried", bind.Int(report.Tried))
	match.put("changes", bind.Int(m.Changes))
	match.put("removed_by_settling", reportValue(m.Removed))
	match.put("error", stringOrNone(m.Error))
	match.put("far_write", reportValue(m.FarWrite))
	match.put("held", reportValue(m.Held))
	match.put("replay", stringOrNone(m.Replay))
	return match.dict(), nil
}

var trialNames = []string{"seed", "chunk", "run", "world"}

func (s *Session) trialValues(t *find.Trial) []starlark.Value {
	return []starlark.Value{bind.Int(t.Seed), bind.Chunk(t.Chunk), s.runOf(t), s.hold(t.World)}
}

func (s *Session) runOf(t *find.Trial) runValue {
	if t.Decoration != nil {
		return s.decorated(t.Decoration)
	}
	return s.placed(t.Placement)
}

func truthOf(v starlark.Value, err error) (bool, error) { return err == nil && bool(v.Truth()), err }
