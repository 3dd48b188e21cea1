package main

import (
	"errors"

	"hzsh/runtime/catalog"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
)

type listCmd struct {
	Registry  string `arg:"" optional:"" help:"A registry, such as biomes, placed_features, blocks or tags. Any other word is taken for the pattern."`
	Pattern   string `arg:"" optional:"" help:"Text that the ids contain, or a pattern for the whole id, with * and ?."`
	OnlyPacks bool   `help:"List only the ids that the packs add or change."`
	dataFlags
	formatFlag
	jsonOutput[catalog.Report]
}

func (*listCmd) Help() string {
	return `With no arguments, it counts the ids of each registry.

    hzsh list biomes
    hzsh list placed_features ore
    hzsh list '*diamond*'
    hzsh list features --pack my_pack --only-packs`
}

func (*listCmd) firstWords() []string { return catalog.Names() }

func (c *listCmd) Run(a *app) error {
	r := catalog.Request{Workspace: workspace.New(c.options(a)), Registry: c.Registry, Pattern: c.Pattern, OnlyPacks: c.OnlyPacks}
	report, err := r.Run()
	if err != nil {
		return err
	}
	if err := c.print(a, c.formatFlag, report, report.Render); err != nil {
		return err
	}
	if !report.HasGameData && !c.OnlyPacks {
		console.Warner(a.stderr)(errors.New("the game's own files are not listed" + noGameDataAdvice))
	}
	if err := report.Miss(); err != nil {
		return failure{err}
	}
	return nil
}
