package main

import (
	"fmt"

	"hzsh/lang/notation"
	"hzsh/runtime/check"
	"hzsh/worldgen/hostfs"
)

type checkCmd struct {
	Paths []string `arg:"" optional:"" name:"pack" help:"The packs, in the order that they load: folders, zips, jars, Gradle projects or saves. With none, the game's data is checked."`
	dataFlags
	World  string   `placeholder:"WORLD" help:"Try features on generated terrain, this preset, these layers or this save (default: terrain that suits each)."`
	Strict bool     `help:"Fail on warnings too."`
	Notes  bool     `help:"Print the notes too, which are otherwise only counted."`
	All    bool     `help:"Print every finding in full, with no repeats grouped."`
	Ignore []string `placeholder:"CODE[=ID]" help:"Silence a code, everywhere or for one resource. In ID, * stands for any text."`
	Format string   `enum:"text,json,github" default:"text" help:"Output format: text, json, or github for annotations."`
	jobsFlag
	watchFlag
	jsonOutput[check.Report]
}

func (c *checkCmd) request(a *app) (check.Request, error) {
	a.dependOn(c.Paths...)
	r := check.Request{Data: c.options(a), Ignore: c.Ignore, Jobs: int(c.Jobs)}
	r.Data.Packs = append(r.Data.Packs, c.Paths...)
	if err := notation.SetTerrain(&r.World, hostfs.Disk, c.World); err != nil {
		return r, fmt.Errorf("--world: %w", err)
	}
	return r, nil
}

func (c *checkCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "features")
	r.Progress = pace.Progress
	report, err := r.Run(a.ctx)
	clearBar()
	if err != nil {
		return err
	}
	switch c.Format {
	case "json":
		err = c.writeJSON(a.stdout, report)
	case "github":
		fmt.Fprint(a.stdout, report.GitHub())
	default:
		fmt.Fprint(a.stdout, report.Render(a.screen(), check.Detail{Notes: c.Notes, All: c.All}))
	}
	if err == nil && report.Failed(c.Strict) {
		return errReported
	}
	return err
}
