package main

import (
	"fmt"

	"hzsh/runtime/explain"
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

func (c *explainCmd) request(a *app) (r explain.Request, err error) {
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	if r.Chunks, err = c.chunks(); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.What, err = c.lookUp(r.Where, c.ID)
	return r, err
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
