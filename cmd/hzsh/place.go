package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hzsh/lang/notation"
	"hzsh/runtime/lookup"
	"hzsh/runtime/place"
	"hzsh/runtime/render"
	"hzsh/runtime/scenario"
	"hzsh/runtime/summary"
	"hzsh/runtime/workspace"
)

type placeCmd struct {
	ID      string `arg:"" help:"A placed feature, or else a feature."`
	Verbose bool   `short:"v" help:"List every changed block."`
	Seeds   string `placeholder:"A..B" help:"Draw a contact sheet, with a picture for each of these seeds."`
	traceFlags
	featureFlags
	aloneFlag
	oneCoreFlag
	pictureFlags
	formatFlag
	outFlag
	serveFlags
	jsonOutput[summary.Placement]
}

var placePointers = lookup.Pointers{Biome: "to place all the biome's features: hzsh decorate --biome %s"}

func (c *placeCmd) request(a *app) (r place.Request, err error) {
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.What, err = c.lookUp(r.Where, c.ID)
	return r, placePointers.AddTo(err)
}

func (c *placeCmd) Run(a *app) error {
	write, badOut := c.writer(a)
	view, badTrace := c.view(c.formatFlag)
	picture, badPicture := c.picture()
	if err := cmp.Or(badOut, badTrace, badPicture); err != nil {
		return err
	}
	if c.Seeds != "" {
		return c.contactSheet(a, render.Drawing{Options: picture})
	}
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	a.remark(plan.Scenario.Assumed())
	result, err := plan.Run(a.ctx)
	if err != nil {
		return err
	}
	report, err := result.Report(a.ctx)
	if err != nil {
		return err
	}
	o := outcome{
		world:   plan.Scenario.World,
		run:     result.Run,
		json:    func(w io.Writer) error { return c.writeJSON(w, report) },
		drawing: drawingOf(result.Run, result.World, picture),
	}
	switch {
	case view != nil:
		fmt.Fprint(a.stdout, result.Run.Log.Tree().Render(a.screen(), *view))
	case c.wantsJSON():
		err = o.json(a.stdout)
	default:
		err = c.show(a, plan.Scenario, report, o.drawing)
	}
	if err != nil {
		return err
	}
	return o.conclude(write)
}

func (c *placeCmd) show(a *app, s *scenario.Scenario, report summary.Placement, d render.Drawing) error {
	fmt.Fprint(a.stdout, report.Render(a.screen()))
	if c.Verbose {
		fmt.Fprint(a.stdout, report.RenderChanges(a.screen()))
	}
	if s.Features[0].PlacedNothing {
		a.remark("'hzsh explain' with the same arguments says why")
	}
	if len(report.Changes) == 0 && c.Box == "" {
		return nil
	}
	return c.draw(a, d, c.Out)
}

// contactSheet places the feature once for each of --seeds, as --seed would, and draws them all.
func (c *placeCmd) contactSheet(a *app, d render.Drawing) error {
	span, err := parseFlag("--seeds", c.Seeds, notation.ParseSeeds)
	if err != nil {
		return err
	}
	seeds, err := span.List(render.MaxSubjects)
	if err != nil {
		return err
	}
	if c.Seed != nil || c.Serve || c.wantsJSON() || c.Out != "" && !strings.EqualFold(filepath.Ext(c.Out), ".png") {
		return errors.New("--seeds draws a contact sheet, on the screen or in a .png, and takes no --seed, --serve or --format json")
	}
	r, err := c.request(a)
	if err != nil {
		return err
	}
	for _, seed := range seeds {
		r.Where.Spec = r.Where.Spec.WithSeed(seed)
		result, err := r.Run(a.ctx)
		if err != nil {
			return err
		}
		subject := render.OfRun(result.Run)
		subject.Title += ", seeds " + c.Seeds
		subject.Label = sheetLabel(seed, result.Run)
		d.Subjects = append(d.Subjects, subject)
	}
	if c.Out != "" {
		return writePicture(a, a.produce(c.Out), outcome{drawing: d})
	}
	return c.draw(a, d, "")
}

func sheetLabel(seed int64, run *workspace.Run) string {
	switch {
	case run.Err != nil:
		return fmt.Sprintf("seed %d: failed", seed)
	case len(run.Changes()) == 0:
		return fmt.Sprintf("seed %d: nothing", seed)
	}
	return fmt.Sprint("seed ", seed)
}
