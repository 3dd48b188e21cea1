package main

import (
	"cmp"
	"fmt"

	"hzsh/lang/builtins"
	"hzsh/runtime/find"
	"hzsh/runtime/lookup"
)

type findCmd struct {
	ID       string `arg:"" optional:"" help:"A placed feature, or else a feature (default: all of the biomes')."`
	Where    string `placeholder:"CODE" help:"Match if this Starlark expression of run, seed, chunk and world is true."`
	Error    bool   `help:"Match a run that fails."`
	FarWrite bool   `help:"Match a write outside the 3 by 3 chunks. With none of the three, this or an error matches."`
	Seeds    string `placeholder:"A..B" help:"Search these seeds, in one chunk unless --chunks is given."`
	Trace    bool   `help:"Keep every event of each run, for --where to look at. It is slower."`
	featureFlags
	aloneFlag
	asSavedFlag
	chunksFlag
	jobsFlag
	formatFlag
	jsonOutput[find.Report]
}

var findPointers = lookup.Pointers{
	Block:    `to find a chunk that gets the block: hzsh find --where '"%s" in run.counts'`,
	BlockTag: "to see at which heights and in which biomes they are: hzsh stats --block '%s'",
	Biome:    "to find the biome: hzsh locate %s",
}

func (c *findCmd) request(a *app) (r find.Request, err error) {
	r = find.Request{Traced: c.Trace, Error: c.Error, FarWrite: c.FarWrite}
	if r.Seeds, err = c.seeds(c.Seeds); err != nil {
		return r, err
	}
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.Where.AsSaved = c.AsSaved
	if r.Chunks, err = c.chunks(); err != nil {
		return r, err
	}
	if c.ID != "" {
		if r.What, err = c.lookUp(r.Where, c.ID); err != nil {
			return r, findPointers.AddTo(err)
		}
	}
	if c.Where == "" {
		return r, nil
	}
	config := builtins.Config{Stdout: a.stderr, Stderr: a.stderr, Data: r.Where.Workspace.Options(), World: r.Where.Spec}
	if r.Condition, err = builtins.NewSession(config).Condition(a.ctx, "--where", c.Where); err != nil {
		return r, fmt.Errorf("%v", err) // a condition that does not compile is bad usage, not a script that failed
	}
	return r, nil
}

func (c *findCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	a.remark(plan.Scenario.AssumedWorld())
	pace, clearBar := c.pace(a, "tries")
	report, _, stopped := plan.Run(a.ctx, pace)
	clearBar()
	if stopped != nil && a.ctx.Err() == nil {
		return stopped // only an interruption leaves something to report
	}
	if stopped == nil && report.Match == nil {
		stopped = errReported
	}
	return cmp.Or(c.print(a, c.formatFlag, report, report.Render), stopped)
}
