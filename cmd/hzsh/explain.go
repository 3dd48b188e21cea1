package main

import (
	"fmt"

	"hzsh/runtime/explain"
	"hzsh/runtime/lookup"
	"hzsh/runtime/outline"
)

type explainCmd struct {
	ID    string `arg:"" help:"A placed feature, or else a feature."`
	Graph bool   `help:"First print the definition as a graph, with named references expanded."`
	featureFlags
	aloneFlag
	chunksFlag
	oneCoreFlag
	formatFlag
	watchFlag
	jsonOutput[explain.Report]
}

var explainPointers = lookup.Pointers{
	Block:    "to see how much of it each feature gives, or why there is none: hzsh stats --block %s",
	BlockTag: "to see how much of them each feature gives, or why there is none: hzsh stats --block '%s'",
	Biome:    "to see what each of the biome's features places: hzsh decorate --biome %s",
}

func (c *explainCmd) request(a *app) (r explain.Request, err error) {
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	if r.Chunks, err = c.chunks(); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.What, err = c.lookUp(r.Where, c.ID)
	return r, explainPointers.AddTo(err)
}

func (c *explainCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	a.remark(plan.Scenario.Assumed())
	report, err := plan.Run(a.ctx)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		err = c.writeJSON(a.stdout, report)
	} else {
		if c.Graph {
			fmt.Fprintln(a.stdout, outline.Graph(r.What, a.screen()))
		}
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	}
	if err == nil && report.Error != "" {
		return errReported
	}
	return err
}
