package builtins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

var (
	whatParam   = bind.Arg("what", "a feature, a placed feature, or the id of either").Completing(placeableHint)
	checkParam  = bind.Opt("check", "True", "whether a failure raises; if not, it is in run.error. Earlier writes stay either way")
	recordParam = bind.Opt("record", "True", "whether to keep what happened; if not, nothing up to here can be undone")
	budgetParam = bind.Keyword("budget", "None", "the steps of work allowed to one placed feature; by default 2**26")
	jobsParam   = bind.Keyword("jobs", "None", "the cores to use, which changes no result; by default all, or as --jobs says")
)

var worldRunMethods = []worldMethod{{
	Name: "place", Doc: "Places a feature or a placed feature once, and returns the run. It does not settle the world.", Returns: "run", Do: worldValue.place,
	Params: []bind.Param{
		whatParam,
		bind.Opt("at", "None", "the origin; by default the chunk's corner at the lowest y"),
		bind.Opt("chunk", "None", "the centre of the 3×3 chunks that may be written, and part of the seed; by default that of at"),
		bind.Opt("stream", "None", "is advanced; by default the stream that decoration would use"),
		bind.Opt("step", "None", "the decoration step, for that stream; by default the feature's real one, or 0").Completing(stepHint),
		bind.Opt("index", "None", "its index in that step; by default the real one, or 0"),
		checkParam, recordParam, budgetParam,
		bind.Keyword("biome_filter", `"auto"`, "auto lets a feature that no biome lists pass; strict is as the game; "+
			"off passes all; nested is an error, as inside another feature").Completing(wordsHint(workspace.FilterAuto.Names())),
		bind.Keyword("level_stream", "None", "in place of the region's second stream, which pale moss carpet draws from"),
		bind.Keyword("placer", "None", "one from placed_features.placer(), to use again"),
	},
}, {
	Name: "decorate", Returns: "run", Do: worldValue.decorate,
	Doc: "Places the features of each chunk's biomes, with x outer and z inner, and returns the run. Call settle for what a player would find.",
	Params: []bind.Param{
		bind.Arg("chunks", "a list of chunks (x, z), or "+areaDoc),
		bind.Opt("steps", "None", "the only steps to run, by number or name").Completing(stepHint),
		bind.Opt("only", "None", "the only placed features to run, which keep their seeds").Completing(datapack.PlacedFeatures),
		checkParam, recordParam, budgetParam,
		bind.Keyword("trace", "False", "whether to keep every event, as place does, and not only the writes"),
		jobsParam,
		bind.Keyword("own_biomes_only", "False", "whether to pass over a biome that the dimension's generator lacks, as the game does"),
	},
}, {
	Name: "settle", Do: worldValue.settle,
	Doc: "Does what the game does when a finished chunk first ticks, and returns (pos, before, after) for each block that changed.\n\n" +
		"Marked blocks react to their neighbours under real light, so mushrooms in the sun vanish, and leaves work out their distance. " +
		"Fluids do not flow. Decorate the chunks around first: their trees give shade.",
	Params: []bind.Param{bind.Arg("chunks", "a list of chunks (x, z), or "+areaDoc)},
}}

func (w worldValue) place(c *bind.Call) (starlark.Value, error) {
	var what codec.Definition
	var o workspace.PlaceOptions
	var given, level *stream
	var reused *placer
	var check, record bool
	step := func(v starlark.Value) error {
		o.Step = new(int32)
		return stepArg(o.Step)(v)
	}
	err := c.Unpack(placeableArg(c, &what), &o.At, &o.Chunk, &given, step, &o.Index,
		&check, &record, positiveArg(&o.Budget), enumArg(&o.Filter), &level, &reused)
	if err != nil {
		return nil, err
	}
	o.Unrecorded, o.Stream, o.LevelStream = !record, given.source(), level.source()
	if reused != nil {
		o.Placer = &reused.Placer
	}
	run, err := w.Place(c.Context(), what, o)
	return runResult(c, run, err, check)
}

func (s *stream) source() *random.Stream {
	if s == nil {
		return nil
	}
	return s.rand
}

func (w worldValue) decorate(c *bind.Call) (starlark.Value, error) {
	var chunks []geom.ChunkPos
	var o workspace.DecorateOptions
	var check, record bool
	err := c.Unpack(chunksArg(&chunks), stepsArg(&o.Steps), listArg(&o.Only, idArg), &check, &record, positiveArg(&o.Budget),
		&o.Traced, jobsArg(c, &o.Jobs), &o.OwnBiomesOnly)
	if err != nil {
		return nil, err
	}
	o.Unrecorded = !record
	run, err := w.Decorate(c.Context(), chunks, o)
	return runResult(c, run, err, check)
}

func (w worldValue) settle(c *bind.Call) (starlark.Value, error) {
	var chunks []geom.ChunkPos
	if err := c.Unpack(chunksArg(&chunks)); err != nil {
		return nil, err
	}
	changes, err := w.Settle(c.Context(), chunks)
	return bind.List(changes, changeOf), err
}

// runResult raises a run's failure if check is set. An interruption always raises.
func runResult(c *bind.Call, run *workspace.Run, err error, check bool) (starlark.Value, error) {
	switch {
	case err != nil:
		return nil, err
	case c.Context().Err() != nil:
		return nil, context.Cause(c.Context())
	case check && run.Err != nil:
		return nil, run.Err
	}
	return runValue{Run: run}, nil
}

func placeableArg(c *bind.Call, target *codec.Definition) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		switch v := v.(type) {
		case definition:
			*target = v.def
		case starlark.String:
			*target, err = workspace.Placeable(sessionOf(c).resolver, string(v)) // which sees the packs that are being built
		case chain:
			err = errors.New("got modifiers without a feature; end the chain with one, as in chain | features.no_op()")
		default:
			err = fmt.Errorf("got %s, want a feature, a placed feature or an id", bind.Brief(v))
		}
		return err
	}
}

func positiveArg[N int | int64](n *N) func(starlark.Value) error {
	return func(v starlark.Value) error {
		err := bind.Convert(v, n)
		if err == nil && *n < 1 {
			err = fmt.Errorf("got %d, want at least 1", *n)
		}
		return err
	}
}

// jobsArg unpacks a number of cores, which is the session's if it is left out.
func jobsArg(c *bind.Call, jobs *int) func(starlark.Value) error {
	*jobs = sessionOf(c).config.Jobs
	return positiveArg(jobs)
}

// maxChunks bounds the chunks that one call may keep in a world.
const maxChunks = 1 << 14

const areaDoc = `that many chunks, near square about (0, 0), or an area such as "-4..3,-4..3"`

// areaArg unpacks a number of chunks, or the text of an area.
func areaArg(area *workspace.Area) func(starlark.Value) error {
	return func(v starlark.Value) error {
		if text, isArea := v.(starlark.String); isArea {
			corners, err := notation.ParseArea(string(text))
			*area = workspace.Rectangle(corners.Min, corners.Max)
			return cmp.Or(err, area.Check())
		}
		var count int32
		if bind.Convert(v, &count) != nil || count < 1 || count > workspace.MaxChunks {
			return fmt.Errorf(`got %s, want a number from 1 to %d or an area such as "-4..3,-4..3"`, bind.Brief(v), workspace.MaxChunks)
		}
		*area = workspace.Square(geom.ChunkPos{}, count)
		return nil
	}
}

// chunksArg unpacks a list of chunks, or what areaArg does.
func chunksArg(chunks *[]geom.ChunkPos) func(starlark.Value) error {
	return func(v starlark.Value) error {
		_, isList := v.(starlark.Iterable)
		area := workspace.Area{Count: int64(starlark.Len(v))}
		if !isList {
			if err := areaArg(&area)(v); err != nil {
				return err
			}
		}
		if area.Count > maxChunks {
			return fmt.Errorf("got %d chunks, past the limit of %d", area.Count, maxChunks)
		}
		if isList {
			return bind.Convert(v, chunks)
		}
		*chunks = slices.Collect(area.All())
		return nil
	}
}

func stepsArg(steps *[]int) func(starlark.Value) error {
	return listArg(steps, func(step *int) func(starlark.Value) error {
		return func(v starlark.Value) error {
			var n int32
			err := stepArg(&n)(v)
			*step = int(n)
			return err
		}
	})
}

// listArg unpacks a list, or one element that stands for a list.
func listArg[T any](list *[]T, element func(*T) func(starlark.Value) error) func(starlark.Value) error {
	return func(v starlark.Value) error {
		values := []starlark.Value{v}
		if _, many := v.(starlark.Iterable); many {
			if err := bind.Convert(v, &values); err != nil {
				return err
			}
		}
		*list = make([]T, len(values))
		for i, each := range values {
			if err := element(&(*list)[i])(each); err != nil {
				return err
			}
		}
		return nil
	}
}
