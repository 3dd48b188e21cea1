package main

import (
	"hzsh/lang/notation"
	"hzsh/runtime/locate"
)

type locateCmd struct {
	Biomes  []string `arg:"" name:"biome" help:"A biome or a #tag. With several, the nearest of any."`
	Near    string   `placeholder:"X,Z" help:"The block to start from (default: 0,0)."`
	Radius  *int32   `placeholder:"N" help:"How many blocks to go from there (default: 6400)."`
	Spacing *int32   `placeholder:"N" help:"The most blocks between the columns that are tried, a power of two (default: 32)."`
	worldFlags
	jobsFlag
	formatFlag
	jsonOutput[locate.Report]
}

func (c *locateCmd) request(a *app) (r locate.Request, err error) {
	r = locate.Request{Biomes: c.Biomes, Radius: c.Radius, Spacing: c.Spacing}
	near, err := parseFlag("--near", c.Near, notation.ParseColumn)
	if err != nil {
		return r, err
	}
	if near != nil {
		r.Near = *near
	}
	r.Where, err = c.where(a)
	return r, err
}

func (c *locateCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan()
	if err != nil {
		return err
	}
	a.remark(plan.Assumed)
	pace, clearBar := c.pace(a, "blocks")
	report, err := plan.Run(a.ctx, pace)
	clearBar()
	if err != nil {
		return failure{err}
	}
	err = c.print(a, c.formatFlag, report, report.Render)
	if err == nil && report.Match == nil {
		return errReported
	}
	return err
}
