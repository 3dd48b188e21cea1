package main

import (
	"cmp"
	"errors"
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
	figuresFlags
	jsonOutput[count.Report]
}

func (c *countCmd) request(a *app) (r count.Request, err error) {
	if c.Path != "" && c.World != "" {
		return r, errors.New("got both a path and --world, want one")
	}
	r = count.Request{
		Workspace: workspace.New(c.options(a)),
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
	to, err := c.target(a)
	if err != nil {
		return err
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
	return c.deliver(a, to, report, func(w io.Writer) error { return c.writeJSON(w, *report) }, stopped)
}
