package main

import (
	"cmp"
	"fmt"
	"io"

	"hzsh/runtime/summary"
)

type placeCmd struct {
	ID      string `arg:"" help:"A placed feature, or else a feature."`
	Verbose bool   `short:"v" help:"List every changed block."`
	Seeds   string `placeholder:"A..B" help:"Draw a contact sheet, with a picture for each of these seeds."`
	traceFlags
	featureFlags
	oneCoreFlag
	pictureFlags
	formatFlag
	outFlag
	serveFlags
	jsonOutput[summary.Placement]
}

func (c *placeCmd) Run(a *app) error {
	write, badOut := c.writer(a)
	view, badTrace := c.view(c.formatFlag)
	picture, badPicture := c.picture()
	if err := cmp.Or(badOut, badTrace, badPicture); err != nil {
		return err
	}
	if c.Seeds != "" {
		return c.contactSheet(a, drawing{options: picture})
	}
	setting, err := c.suit(a, c.ID)
	if err != nil {
		return err
	}
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	a.remark(setting.Assumed())
	run, err := setting.World.Place(a.ctx, setting.What, setting.PlaceOptions())
	if err != nil {
		return err
	}
	fleeting, err := setting.World.Fleeting(a.ctx, run.Before)
	if err != nil {
		return err
	}
	result := summary.OfPlacement(setting, run, fleeting)
	o := outcome{setting, run, func(w io.Writer) error { return c.writeJSON(w, result) }, drawingOf(run, setting, picture)}
	if view != nil {
		fmt.Fprint(a.stdout, run.Log.Tree().Render(a.screen(), *view))
	} else if err := c.show(a, o, result); err != nil {
		return err
	}
	return o.conclude(write)
}

func (c *placeCmd) show(a *app, o outcome, result summary.Placement) error {
	if c.wantsJSON() {
		return o.json(a.stdout)
	}
	fmt.Fprint(a.stdout, result.Render(a.screen()))
	if c.Verbose {
		fmt.Fprint(a.stdout, result.RenderChanges(a.screen()))
	}
	if o.setting.Barren {
		a.remark("'hzsh explain' with the same arguments says why")
	}
	if len(result.Changes) == 0 && c.Box == "" {
		return nil
	}
	return c.draw(a, o.drawing, c.Out)
}
