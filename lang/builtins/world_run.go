package builtins

import (
	"context"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/decoration"
	"hzsh/runtime/place"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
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
		bind.Opt("chunk", "None", "the chunk, which seeds the stream; the feature may write there and in the eight around it. By default the one that holds at"),
		bind.Opt("stream", "None", "the random stream, which is used up as it runs; by default the one that the game would use"),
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
	Doc: "Places the features of each chunk's biomes, with x outer and z inner, and returns the run.",
	Params: []bind.Param{
		bind.Arg("chunks", "a list of chunks (x, z), or "+chunksDoc),
		bind.Opt("steps", "None", "the only steps to run, by number or name").Completing(stepHint),
		bind.Opt("only", "None", "the only placed features to run, which keep their seeds").Completing(datapack.PlacedFeatures),
		checkParam, recordParam, budgetParam,
		bind.Keyword("trace", "False", "whether to keep every event, as place does, and not only the writes"),
		jobsParam,
		bind.Keyword("own_biomes_only", "False", "whether to pass over a biome that the dimension's generator lacks, as the game does"),
		bind.Keyword("settle", "False", "whether to settle what was placed, as hzsh decorate does, and so get what a player would find"),
		bind.Keyword("ordered", "False", "whether to take a list of chunks in the order given. In the game that depends on how a player moves, and it shifts trees"),
	},
}, {
	Name: "settle", Do: worldValue.settle,
	Doc: "Does what the game does when a finished chunk first ticks, and returns (pos, before, after) for each block that changed.\n\n" +
		"Marked blocks react to their neighbours under real light, so mushrooms in the sun vanish, and leaves work out their distance. " +
		"Fluids do not flow. Decorate the chunks around first: their trees give shade.",
	Params: []bind.Param{bind.Arg("chunks", "a list of chunks (x, z), or "+chunksDoc)},
}}

func (w worldValue) place(c *bind.Call) (starlark.Value, error) {
	r := place.Request{Where: scenario.Request{World: w.World}}
	var reused *placer
	var check, record bool
	err := c.UnpackNamed(
		"what", placeableArg(c, &r.What),
		"at", &r.Where.At,
		"chunk", &r.Where.Chunk,
		"stream", streamArg(&r.Stream),
		"step", optionalArg(&r.Step, stepArg),
		"index", &r.Index,
		"check", &check,
		"record", &record,
		"budget", positiveArg(&r.Where.Budget),
		"biome_filter", enumArg(&r.Filter),
		"level_stream", streamArg(&r.LevelStream),
		"placer", &reused,
	)
	if err != nil {
		return nil, err
	}
	r.Unrecorded = !record
	if reused != nil {
		r.Placer = &reused.Placer
	}
	result, err := r.Run(c.Context())
	if err != nil {
		return nil, err
	}
	return sessionOf(c).placed(result), raised(c, result.Run, check)
}

func (w worldValue) decorate(c *bind.Call) (starlark.Value, error) {
	r := decoration.Request{Where: scenario.Request{World: w.World}}
	var how decoration.RunOptions
	var check, record, traced bool
	err := c.UnpackNamed(
		"chunks", chunksOrListArg(&r.Chunks, &r.List),
		"steps", listArg(&r.Steps, stepArg),
		"only", listArg(&r.Only, idArg),
		"check", &check,
		"record", &record,
		"budget", positiveArg(&r.Where.Budget),
		"trace", &traced,
		"jobs", jobsArg(c, &how.Jobs),
		"own_biomes_only", &r.OwnBiomesOnly,
		"settle", &r.Settle,
		"ordered", &r.Ordered,
	)
	if err != nil {
		return nil, err
	}
	switch {
	case record && traced:
		how.Record = workspace.RecordEvents
	case record:
		how.Record = workspace.RecordWrites
	}
	plan, err := r.Plan(c.Context())
	if err != nil {
		return nil, inScriptTerms(err)
	}
	result, err := plan.Run(c.Context(), how)
	if err != nil {
		return nil, err
	}
	return sessionOf(c).decorated(result), raised(c, result.Run, check)
}

func (w worldValue) settle(c *bind.Call) (starlark.Value, error) {
	var chunks []geom.ChunkPos
	if err := c.Unpack(chunkListArg(&chunks)); err != nil {
		return nil, err
	}
	changes, err := w.Settle(c.Context(), chunks)
	return bind.List(changes, changeOf), err
}

// raised returns a run's failure if check is set. An interruption always raises.
func raised(c *bind.Call, run *workspace.Run, check bool) error {
	if err := context.Cause(c.Context()); err != nil {
		return err
	}
	if check {
		return run.Err
	}
	return nil
}
