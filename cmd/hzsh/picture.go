package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/lang/notation"
	"hzsh/runtime/output"
	"hzsh/runtime/render"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// pictureFlags say how a run is drawn, on the screen and in a file.
type pictureFlags struct {
	View    string `default:"auto" placeholder:"VIEW" help:"The picture: iso, top, front, side, a slice (x, y, z, or as y=64), or none."`
	Terrain string `enum:"auto,keep,cut,hide" default:"auto" help:"What the picture does with unchanged blocks: auto, keep, cut or hide."`
	Box     string `placeholder:"X,Y,Z..X,Y,Z" help:"Draw the blocks between these corners."`
	Turn    int    `placeholder:"0..3" help:"Turn the isometric view by this many quarters."`
	Size    int    `placeholder:"N" help:"The longer side of a PNG in pixels (default: 1024), or without one the picture's width in columns."`
	Before  bool   `help:"Draw the world before the run beside the result."`
}

func (f pictureFlags) drawsNothing() bool { return f.View == "none" }

func (f pictureFlags) picture() (render.Options, error) {
	o := render.Options{Turn: f.Turn, Size: f.Size, Before: f.Before}
	o.Terrain = render.Terrain(slices.Index(o.Terrain.Names(), f.Terrain))
	var badView, badBox error
	if !f.drawsNothing() {
		if o.View, badView = render.ParseView(f.View); badView != nil {
			badView = fmt.Errorf("--view: %w", badView)
		}
	}
	o.Box, badBox = parseFlag("--box", f.Box, parseBox)
	return o, cmp.Or(badView, badBox, o.Check())
}

func parseBox(text string) (geom.Box, error) {
	first, second, found := strings.Cut(text, "..")
	if !found {
		return geom.Box{}, fmt.Errorf("got %q, want two corners such as 0,60,0..15,80,15", text)
	}
	a, badA := notation.ParsePos(first)
	b, badB := notation.ParsePos(second)
	return geom.Between(a, b), cmp.Or(badA, badB)
}

// A drawing is what to draw, and how.
type drawing struct {
	options  render.Options
	subjects []render.Subject
}

func drawingOf(run *workspace.Run, setting *workspace.Setting, options render.Options) drawing {
	subject := render.OfRun(run)
	if run.What == nil && setting.Spec.Biome != "" {
		subject.Title = setting.Spec.Biome + ", " + subject.Title
	}
	subject.Title += fmt.Sprint(", seed ", setting.World.Blocks().Seed())
	return drawing{options, []render.Subject{subject}}
}

// draw prints the drawing, unless it is going to the file named out.
func (f pictureFlags) draw(a *app, d drawing, out string) error {
	if f.drawsNothing() || render.IsPicture(out) {
		return nil
	}
	text, err := render.Text(a.ctx, a.screen(), d.options, d.subjects...)
	if err == nil {
		fmt.Fprint(a.stdout, "\n", text)
	}
	return err
}

func writePicture(a *app, to output.Target, o outcome) error {
	return render.WriteFile(a.ctx, to, o.drawing.options, o.drawing.subjects...)
}

// contactSheet places the feature once for each of --seeds, as --seed would, and draws them all.
func (c *placeCmd) contactSheet(a *app, d drawing) error {
	seeds, err := parseFlag("--seeds", c.Seeds, notation.ParseSeeds)
	switch {
	case err != nil:
		return err
	case uint64(seeds.Last-seeds.First) >= render.MaxSubjects:
		return fmt.Errorf("--seeds: got %s, want at most %d seeds", c.Seeds, render.MaxSubjects)
	case c.Seed != nil || c.Serve || c.wantsJSON() || c.Out != "" && !strings.EqualFold(filepath.Ext(c.Out), ".png"):
		return errors.New("--seeds draws a contact sheet, on the screen or in a .png, and takes no --seed, --serve or --format json")
	}
	options, request, err := c.request(a, c.ID)
	if err != nil {
		return err
	}
	data := workspace.New(options)
	for i := range seeds.Last - seeds.First + 1 {
		request.World.Seed, request.World.HasSeed = seeds.First+i, true
		subject, err := placeForSheet(a, data, request)
		if err != nil {
			return err
		}
		subject.Title += ", seeds " + c.Seeds
		d.subjects = append(d.subjects, subject)
	}
	if c.Out != "" {
		return writePicture(a, a.produce(c.Out), outcome{drawing: d})
	}
	return c.draw(a, d, "")
}

func placeForSheet(a *app, data *workspace.Workspace, request workspace.Request) (render.Subject, error) {
	setting, err := data.Suit(a.ctx, request)
	if err != nil {
		return render.Subject{}, err
	}
	run, err := setting.World.Place(a.ctx, setting.What, setting.PlaceOptions())
	if err != nil {
		return render.Subject{}, err
	}
	subject := render.OfRun(run)
	subject.Label = fmt.Sprint("seed ", request.World.Seed)
	if run.Err != nil {
		subject.Label += ": failed"
	} else if len(run.Changes()) == 0 {
		subject.Label += ": nothing"
	}
	return subject, nil
}
