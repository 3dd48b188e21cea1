package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/lang/notation"
	"hzsh/runtime/output"
	"hzsh/runtime/render"
	"hzsh/runtime/summary"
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

func drawingOf(run *workspace.Run, in summary.World, options render.Options) render.Drawing {
	subject := render.OfRun(run)
	if run.What == nil && in.Biome != "" {
		subject.Title = in.Biome + ", " + subject.Title
	}
	subject.Title += fmt.Sprint(", seed ", in.Seed)
	return render.Drawing{Options: options, Subjects: []render.Subject{subject}}
}

// draw prints the drawing, unless it is going to the file named out.
func (f pictureFlags) draw(a *app, d render.Drawing, out string) error {
	if f.drawsNothing() || render.IsPicture(out) {
		return nil
	}
	text, err := render.Text(a.ctx, a.screen(), d.Options, d.Subjects...)
	if err == nil {
		fmt.Fprint(a.stdout, "\n", text)
	}
	return err
}

func writePicture(a *app, to output.Target, o outcome) error {
	return render.WriteFile(a.ctx, to, o.drawing.Options, o.drawing.Subjects...)
}
