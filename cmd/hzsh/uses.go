package main

import (
	"hzsh/runtime/uses"
	"hzsh/runtime/workspace"
)

type usesCmd struct {
	ID string `arg:"" help:"A placed feature, feature, state provider, processor list, template, biome, part of terrain, block or #tag."`
	dataFlags
	formatFlag
	jsonOutput[uses.Report]
}

func (c *usesCmd) Run(a *app) error {
	registry, err := workspace.New(c.options(a)).Registry()
	if err != nil {
		return err
	}
	report, err := uses.New(registry).Report(c.ID)
	if err != nil {
		return err
	}
	return c.print(a, c.formatFlag, report, report.Render)
}
