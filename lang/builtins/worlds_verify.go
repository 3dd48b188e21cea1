package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/replay"
	"hzsh/runtime/survey"
	"hzsh/runtime/worldfile"
)

var verifyFunc = &bind.Func{
	Name: "verify", Returns: "verification", Do: worldsVerify,
	Doc: "Generates chunks of a save again from its seed, in an order that is fitted to it, and counts the blocks that agree.",
	Params: []bind.Param{
		bind.Arg("path", "a save; its own packs are used for this call, beneath those in use"),
		bind.Opt("dimension", `"overworld"`, "the dimension"),
		bind.Keyword("chunks", "None", `the size of the sample, by default 100, or an area such as "-4..3,-4..3" to take all of`),
		bind.Keyword("touched", "False", "whether to compare also the chunks that structures, players or an older version have touched"),
		bind.Keyword("seed", "None", "the world's seed, for region files on their own"),
		jobsParam,
	},
}

func worldsVerify(c *bind.Call) (starlark.Value, error) {
	var r replay.Request
	var seed *int64
	var pace survey.Pace
	err := c.UnpackNamed(
		"path", &r.Spec.Path,
		"dimension", &r.Spec.Dimension,
		"chunks", chunksArg(&r.Chunks),
		"touched", &r.Touched,
		"seed", optionalArg(&seed, seedArg),
		"jobs", jobsArg(c, &pace.Jobs),
	)
	if err != nil {
		return nil, err
	}
	if seed != nil {
		r.Spec = r.Spec.WithSeed(*seed)
	}
	s := sessionOf(c)
	r.Workspace = worldfile.WithPacksOf(s.workspace, r.Spec.Path)
	plan, err := r.Plan(c.Context())
	if err != nil {
		return nil, inScriptTerms(err)
	}
	clearBar := s.showProgress(&pace, "chunks")
	defer clearBar()
	report, err := plan.Run(c.Context(), pace)
	return verification{commandReport[*replay.Report]{report: report, replay: r.Command()}}, err
}

type verification struct{ commandReport[*replay.Report] }

func (v verification) Type() string        { return "verification" }
func (v verification) AttrNames() []string { return verificationClass.AttrNames() }
func (v verification) Attr(name string) (starlark.Value, error) {
	return verificationClass.Attr(v, name)
}

var verificationClass = &bind.Class[verification]{
	Name: "verification",
	Doc:  "What worlds.verify found. It prints as a table. json.encode gives it as the JSON of hzsh verify, whose main keys are its attributes.",
	Attrs: []bind.Attr[verification]{
		getter("chunks", "The number of chunks that were compared.",
			func(v verification) starlark.Value { return bind.Int(v.report.Chunks) }),
		getter("exact", "How many of them have no other difference than running fluids and dead mushrooms.",
			func(v verification) starlark.Value { return bind.Int(v.report.Exact) }),
		getter("all", "A dict about every block but air: in how many places it was saved, predicted, and both.",
			func(v verification) starlark.Value { return reportValue(v.report.All) }),
		getter("blocks", "A dict like all for each block, by its id.",
			func(v verification) starlark.Value { return reportValue(v.report.Blocks) }),
		getter("left_out", "A dict of the chunks that were left out: damaged, unfinished, edge, players, structures and upgraded.",
			func(v verification) starlark.Value { return reportValue(v.report.LeftOut) }),
		getter("worst", "A dict for each of the few chunks that differ most: chunk, blocks, and at, which is one of those blocks.",
			func(v verification) starlark.Value { return reportValue(v.report.Worst) }),
		getter("replay", "The command that compares the same, or None if a script built one of the packs.",
			func(v verification) starlark.Value { return stringOrNone(v.replay) }),
	},
}
