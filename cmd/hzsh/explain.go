package main

import (
	"fmt"

	"hzsh/runtime/explain"
	"hzsh/runtime/outline"
	"hzsh/runtime/workspace"
)

type explainCmd struct {
	ID    string `arg:"" help:"A placed feature, or else a feature."`
	Graph bool   `help:"First print the definition as a graph, with named references expanded."`
	featureFlags
	chunksFlag
	oneCoreFlag
	formatFlag
	watchFlag
	jsonOutput[explain.Report]
}

func (c *explainCmd) Run(a *app) error {
	setting, err := c.suit(a, c.ID)
	if err != nil {
		return err
	}
	var area *workspace.Area
	if c.Chunks != "" || c.Chunk != "" {
		given, err := c.boundedArea(setting.Chunk, 1)
		if err != nil {
			return err
		}
		area = &given
	}
	a.remark(setting.Assumed())
	report, err := explain.Run(a.ctx, setting, area)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		err = c.writeJSON(a.stdout, report)
	} else {
		if c.Graph {
			fmt.Fprintln(a.stdout, outline.Graph(setting.What, a.screen()))
		}
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	}
	if err == nil && report.Error != "" {
		return errReported
	}
	return err
}
