package main

import (
	"fmt"

	"hzsh/lang/notation"
	"hzsh/runtime/check"
	"hzsh/worldgen/hostfs"
)

type checkCmd struct {
	Paths []string `arg:"" optional:"" name:"pack" help:"The packs, lowest first: folders, zips, jars or saves. With none, the game's data is checked."`
	dataFlags
	World  string   `placeholder:"WORLD" help:"Try features on this preset, these layers or this save (default: terrain that suits each)."`
	Strict bool     `help:"Fail on warnings too."`
	Ignore []string `placeholder:"CODE[=ID]" help:"Silence a code, everywhere or for one resource. In ID, * stands for any text."`
	Format string   `enum:"text,json,github" default:"text" help:"Output format: text, json, or github for annotations."`
	jobsFlag
	watchFlag
	jsonOutput[check.Report]
}

func (c *checkCmd) Run(a *app) error {
	a.dependOn(c.Paths...)
	options := check.Options{Data: c.options(a), Ignore: c.Ignore, Jobs: int(c.Jobs)}
	options.Data.Packs = append(options.Data.Packs, c.Paths...)
	if err := notation.SetTerrain(&options.World, hostfs.Disk, c.World); err != nil {
		return fmt.Errorf("--world: %w", err)
	}
	report, err := check.Run(a.ctx, options)
	if err != nil {
		return err
	}
	switch c.Format {
	case "json":
		err = c.writeJSON(a.stdout, report)
	case "github":
		fmt.Fprint(a.stdout, report.GitHub())
	default:
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	}
	if err == nil && report.Failed(c.Strict) {
		return errReported
	}
	return err
}
