package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"hzsh/lang/notation"
	"hzsh/runtime/count"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
)

type countCmd struct {
	Path      string   `arg:"" optional:"" help:"A save, its region files or one of them, a .hzw, a .nbt or a .schem."`
	World     string   `placeholder:"PATH" help:"The same, as a flag."`
	Blocks    []string `name:"block" placeholder:"ID" help:"Count only these blocks or #tags (default: all but air)."`
	Biomes    []string `name:"biome" placeholder:"ID" help:"Count only in these biomes or #tags."`
	Dimension string   `placeholder:"ID" help:"The dimension (default: the overworld)."`
	Chunks    string   `placeholder:"AREA" help:"Count only the chunks of an area such as -4..3,-4..3."`
	gameFlags
	jobsFlag
	formatFlag
	Out string `placeholder:"FILE" help:"Also write a file, by its extension: .csv (counts by height), .json or .png (the chart)."`
	jsonOutput[count.Report]
}

func (c *countCmd) request(a *app) (r count.Request, err error) {
	if c.Path != "" && c.World != "" {
		return r, errors.New("got both a path and --world, want one")
	}
	data := dataFlags{gameFlags: c.gameFlags}
	r = count.Request{
		Workspace: workspace.New(data.options(a)),
		Path:      cmp.Or(c.Path, c.World),
		Dimension: c.Dimension,
		Blocks:    c.Blocks,
		Biomes:    c.Biomes,
	}
	area, err := parseFlag("--chunks", c.Chunks, notation.ParseArea)
	if area != nil {
		r.Area = new(survey.Rectangle(area.Min, area.Max))
	}
	return r, err
}

func (c *countCmd) Run(a *app) error {
	to := a.produce(c.Out)
	write := map[string]func(*count.Report, io.Writer) error{
		".csv":  (*count.Report).WriteCSV,
		".png":  (*count.Report).WritePNG,
		".json": func(r *count.Report, w io.Writer) error { return c.writeJSON(w, *r) },
	}[to.Extension()]
	if c.Out != "" && write == nil {
		return fmt.Errorf("--out: got %q, want a name that ends in .csv, .json or .png", c.Out)
	}
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan()
	if err != nil {
		return err
	}
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "chunks")
	report, stopped := plan.Run(a.ctx, pace)
	clearBar()
	if report == nil {
		return stopped
	}
	if !c.wantsJSON() {
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	} else if err := c.writeJSON(a.stdout, *report); err != nil {
		return err
	}
	if c.Out != "" {
		err = to.Write(func(w io.Writer) error { return write(report, w) })
	}
	if err = cmp.Or(err, stopped); err != nil {
		return failure{err}
	}
	return nil
}
