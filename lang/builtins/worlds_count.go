package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/count"
	"hzsh/runtime/survey"
	"hzsh/worldgen/datapack"
)

var countFunc = &bind.Func{
	Name: "count", Returns: "counts", Do: worldsCount,
	Doc: "Counts the blocks that a save or a file holds, by block, height and biome. It keeps no chunk, so a save may be of any size.",
	Params: []bind.Param{
		bind.Arg("path", "a save, its region files or one of them, a .hzw, a .nbt or a .schem"),
		bind.Keyword("block", "None", "the only block or #tag to count, or a list of them; by default all but air").Completing(datapack.Blocks),
		bind.Keyword("biome", "None", "the only biome or #tag to count in, or a list of them").Completing(datapack.Biomes),
		bind.Keyword("dimension", "None", "the dimension; by default the overworld"),
		bind.Keyword("chunks", "None", `the only chunks to count, as an area such as "-4..3,-4..3"`),
		jobsParam,
	},
}

func worldsCount(c *bind.Call) (starlark.Value, error) {
	s := sessionOf(c)
	r := count.Request{Workspace: s.workspace}
	var pace survey.Pace
	var area string
	err := c.UnpackNamed(
		"path", &r.Path,
		"block", listArg(&r.Blocks, nameArg),
		"biome", listArg(&r.Biomes, nameArg),
		"dimension", &r.Dimension,
		"chunks", &area,
		"jobs", jobsArg(c, &pace.Jobs),
	)
	if err != nil {
		return nil, err
	}
	if area != "" {
		parsed, err := notation.ParseArea(area)
		if err != nil {
			return nil, fmt.Errorf("for parameter chunks: %w", err)
		}
		r.Area = new(survey.Rectangle(parsed.Min, parsed.Max))
	}
	plan, err := r.Plan()
	if err != nil {
		return nil, inScriptTerms(err)
	}
	clearBar := s.showProgress(&pace, "chunks")
	defer clearBar()
	report, err := plan.Run(c.Context(), pace)
	return blockCounts{newChartReport(report, r.Command())}, err
}

type blockCounts struct{ chartReport[*count.Report] }

func (b blockCounts) Type() string                             { return "counts" }
func (b blockCounts) AttrNames() []string                      { return countsClass.AttrNames() }
func (b blockCounts) Attr(name string) (starlark.Value, error) { return countsClass.Attr(b, name) }

var countsClass = &bind.Class[blockCounts]{
	Name: "counts",
	Doc:  "What worlds.count found. It prints as tables and a chart. json.encode gives it as the JSON of hzsh count, whose main keys are its attributes.",
	Attrs: []bind.Attr[blockCounts]{
		getter("chunks", "The number of chunks that were counted.",
			func(b blockCounts) starlark.Value { return bind.Int(b.report.Chunks) }),
		getter("all", "A dict about all the blocks counted: total, per_chunk, margin, exposed, best_y, by_y, by_biome and per_1000_by_y.",
			func(b blockCounts) starlark.Value { return reportValue(b.report.All) }),
		getter("blocks", "A dict like all for each block, by its id.",
			func(b blockCounts) starlark.Value { return reportValue(b.report.Blocks) }),
		getter("unfinished", "The number of chunks that were left out because the game has not finished them.",
			func(b blockCounts) starlark.Value { return bind.Int(b.report.Unfinished) }),
		getter("damaged", "The number that were left out because they cannot be read.",
			func(b blockCounts) starlark.Value { return bind.Int(b.report.Damaged) }),
		getter("replay", "The command that counts the same, or None if a script built one of the packs.",
			func(b blockCounts) starlark.Value { return stringOrNone(b.replay) }),
	},
	Methods: []bind.Method[blockCounts]{{
		Name: "save", Doc: "Writes the chart, or the counts by height.", Do: blockCounts.save,
		Params: []bind.Param{bind.Arg("path", "a name that ends in .png or .csv")},
	}},
}
