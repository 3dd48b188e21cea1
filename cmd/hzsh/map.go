package main

import (
	"fmt"
	"io"

	"hzsh/lang/notation"
	"hzsh/runtime/atlas"
	"hzsh/runtime/workspace"
)

type mapCmd struct {
	What    string `arg:"" optional:"" help:"biomes (the default), heights, or the id of a placed feature, a feature or a density function."`
	Y       *int32 `name:"y" placeholder:"Y" help:"The level to map (default: the surface for biomes, and the sea level for a density function)."`
	Near    string `placeholder:"X,Z" help:"The block in the middle (default: 0,0, or for a feature a place nearby in a biome that has it)."`
	Radius  *int32 `placeholder:"N" help:"How many blocks to go from there (default: 1280, or 64 for a feature)."`
	Spacing *int32 `placeholder:"N" help:"The blocks between samples (default: what gives up to 160 a side)."`
	worldFlags
	jobsFlag
	formatFlag
	Out string `placeholder:"FILE" help:"Also write a file, by its extension: .png (in place of the map on the screen) or .json."`
	watchFlag
	jsonOutput[atlas.Report]
}

func (c *mapCmd) request(a *app) (r atlas.Request, err error) {
	r = atlas.Request{Y: c.Y, Radius: c.Radius, Spacing: c.Spacing}
	if r.Near, err = parseFlag("--near", c.Near, notation.ParseColumn); err != nil {
		return r, err
	}
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	r.What, err = atlas.SubjectNamed(workspace.Resolver(r.Where.Workspace.Registry), c.What)
	return r, err
}

func (c *mapCmd) Run(a *app) error {
	to, err := a.produceOut(c.Out, ".png", ".json")
	if err != nil {
		return err
	}
	isPicture := to.Extension() == ".png"
	report, err := c.makeMap(a)
	if err != nil {
		return err
	}
	// The rows of samples are too long to be read, so the JSON has no spaces.
	write := func(w io.Writer) error { return c.writeCompactJSON(w, *report) }
	switch {
	case c.wantsJSON():
		if err := write(a.stdout); err != nil {
			return err
		}
	case !isPicture:
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	case report.Feature != nil:
		fmt.Fprint(a.stdout, report.Feature.Render(a.screen()))
	}
	if c.Out == "" {
		return nil
	}
	if isPicture {
		write = report.WritePNG
	}
	if err := to.Write(write); err != nil {
		return failure{err}
	}
	return nil
}

func (c *mapCmd) makeMap(a *app) (*atlas.Report, error) {
	r, err := c.request(a)
	if err != nil {
		return nil, err
	}
	plan, err := r.Plan(a.ctx, int(c.Jobs))
	if err != nil {
		return nil, err
	}
	a.remark(plan.Assumed)
	if err := a.checkOutput(c.Out); err != nil {
		return nil, err
	}
	pace, clearBar := c.pace(a, plan.Unit())
	defer clearBar()
	report, err := plan.Run(a.ctx, pace)
	if err != nil {
		return nil, failure{err}
	}
	return report, nil
}
