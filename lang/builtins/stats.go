package builtins

import (
	"errors"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/console"
	"hzsh/runtime/lookup"
	"hzsh/runtime/stats"
	"hzsh/runtime/survey"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

var (
	sampleWorldParam = bind.Opt("world", "None", "the world, which is left as it is; "+
		"by default that of --world, or else generated terrain, as the command chooses")
	centreParam = bind.Keyword("chunk", "None", "the chunk in the middle of a number of chunks, in place of (0, 0)")
	startParam  = bind.Keyword("at", "None", "the origin within each chunk; by default its corner. "+
		"A bare feature starts at a spot that suits it, or in a given world on the ground in the middle")
	aloneParam   = bind.Keyword("alone", "False", "on generated terrain, whether to run only what is named, and not the biomes' other features")
	asSavedParam = bind.Keyword("as_saved", "False", "whether to run on a save's own blocks, where the game's features are there already, and not on fresh terrain")
)

var statsFunc = &bind.Func{
	Name: "stats", Returns: "statistics", Do: measure,
	Doc: "Runs features in many chunks, and returns what is left of them once the chunks have settled.\n\n" +
		`    stats(block="#diamond_ores").all["best_y"]`,
	Params: []bind.Param{
		bind.Opt("what", "None", "a feature, a placed feature, an id, or a list of them; by default the features of the world's biomes").Completing(placeableHint),
		sampleWorldParam,
		bind.Opt("chunks", "None", "a list of chunks (x, z), or "+chunksDoc+"; on generated terrain a number of them is scattered. By default as many as take a few seconds, and at most 1024"),
		bind.Keyword("block", "None", "the only block or #tag to count, or a list of them").Completing(datapack.Blocks),
		bind.Keyword("profile", "False", "whether to time the features and count their reads. "+
			"With no feature, block or world, it ranks all the features of the loaded packs, each in its own biomes"),
		centreParam, startParam, budgetParam, jobsParam, aloneParam, asSavedParam,
		bind.Keyword("precision", "None", `a share such as "2%" or 0.02: the sample grows until its margin is within that of its mean`),
	},
}

var statsPointers = lookup.Pointers{
	Block:    `to count the block, whatever places it: stats(block="%s")`,
	BlockTag: `to count those blocks, whatever places them: stats(block="%s")`,
	Biome:    `to see the biome with its features: show("%s")`,
}

func measure(c *bind.Call) (starlark.Value, error) {
	var r stats.Request
	var pace survey.Pace
	feature := func(what *codec.Definition) func(starlark.Value) error { return placeableArg(c, what) }
	err := c.UnpackNamed(
		"what", listArg(&r.Features, feature),
		"world", worldArg(&r.Where.World),
		"chunks", anyChunksArg(&r.Chunks),
		"block", listArg(&r.Blocks, nameArg),
		"profile", &r.Profile,
		"chunk", &r.Where.Chunk,
		"at", &r.Where.At,
		"budget", positiveArg(&r.Where.Budget),
		"jobs", jobsArg(c, &pace.Jobs),
		"alone", &r.Where.Alone,
		"as_saved", &r.Where.AsSaved,
		"precision", shareArg(&r.Precision),
	)
	if err != nil {
		return nil, statsPointers.AddTo(err)
	}
	if r.Features != nil && len(r.Features) == 0 {
		return nil, errors.New("got an empty list, want features, or None for those of the biomes")
	}
	s := sessionOf(c)
	if err := s.fillWorld(&r.Where); err != nil {
		return nil, err
	}
	plan, err := r.Plan(c.Context())
	if err != nil {
		return nil, inScriptTerms(err)
	}
	console.Remark(s.config.Stderr, plan.Assumed())
	clearBar := s.showProgress(&pace, "chunks")
	defer clearBar()
	report, err := plan.Run(c.Context(), pace)
	return statistics{newChartReport(report, r.Command())}, err
}

// anyChunksArg unpacks whatever world.decorate takes for its chunks.
func anyChunksArg(chunks *survey.Chunks) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var list []geom.ChunkPos
		err := chunksOrListArg(chunks, &list)(v)
		if err == nil && chunks.IsZero() {
			*chunks, err = survey.ListOfChunks(list)
		}
		return err
	}
}

// shareArg unpacks a number, or text as --precision takes it.
func shareArg(share *float64) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		text, isText := starlark.AsString(v)
		if !isText {
			text = bind.Brief(v)
		}
		*share, err = notation.ParseShare(text)
		return err
	}
}

type statistics struct{ chartReport[*stats.Report] }

func (s statistics) Type() string                             { return "statistics" }
func (s statistics) AttrNames() []string                      { return statisticsClass.AttrNames() }
func (s statistics) Attr(name string) (starlark.Value, error) { return statisticsClass.Attr(s, name) }

var statisticsClass = &bind.Class[statistics]{
	Name: "statistics",
	Doc:  "What stats measured. It prints as tables and charts. json.encode gives it as the JSON of hzsh stats, whose main keys are its attributes.",
	Attrs: []bind.Attr[statistics]{
		reportAttr("chunks", func(r *stats.Report) any { return r.Chunks },
			"The number of chunks."),
		reportAttr("all", func(r *stats.Report) any { return r.All },
			"A dict about all the blocks left: total, per_chunk, margin, exposed, best_y, by_y, per_1000_by_y and by_biome."),
		reportAttr("blocks", func(r *stats.Report) any { return r.Blocks },
			"A dict like all for each block, by its id."),
		reportAttr("removed_by_settling", func(r *stats.Report) any { return r.Removed },
			"How many of each block were placed and did not last, by its id. The other counts leave them out."),
		reportAttr("features", func(r *stats.Report) any { return r.Features },
			"A dict for each feature: id, attempts, origins, placements, success_rate, mean_size, origins_by_y and more."),
		reportAttr("sources", func(r *stats.Report) any { return r.Sources },
			`On generated terrain, a dict for each feature that left some of the blocks, and for "terrain": id, total and per_chunk.`),
		reportAttr("why_zero", func(r *stats.Report) any { return r.WhyZero },
			"None, unless a feature or a block that was asked for left nothing. Then a dict for each reason: feature, block, reason and warnings."),
		reportAttr("not_ranked", func(r *stats.Report) any { return r.NotRanked },
			"None, unless a profile of all the packs' features lacks some. Then a dict for each: id and reason."),
		reportAttr("plots", func(r *stats.Report) any { return r.Plots },
			"The number of plots, the patches of chunks from which the margins of error are worked out."),
		reportAttr("scattered", func(r *stats.Report) any { return r.Scattered },
			"None for an area. For scattered plots, a dict of the biomes that they lie in, if not all, and those biomes' share of the world."),
		reportAttr("by_column", func(r *stats.Report) any { return r.ByColumn },
			"The blocks in each column of a chunk, by z and then x."),
		reportAttr("by_area", func(r *stats.Report) any { return r.ByArea },
			"The blocks per chunk in up to 16 by 16 parts of the area, by z and then x."),
		getter("replay", "The command that measures the same, or None if it took a script's own world or definition.",
			func(s statistics) starlark.Value { return stringOrNone(s.replay) }),
	},
	Methods: []bind.Method[statistics]{{
		Name: "save", Doc: "Writes the charts, or the counts by height.", Do: statistics.save,
		Params: []bind.Param{bind.Arg("path", "a name that ends in .png or .csv")},
	}},
}

func reportAttr(name string, field func(*stats.Report) any, doc string) bind.Attr[statistics] {
	return bind.Attr[statistics]{Name: name, Doc: doc, Get: func(s statistics) (starlark.Value, error) {
		return reportValue(field(s.report)), nil
	}}
}
