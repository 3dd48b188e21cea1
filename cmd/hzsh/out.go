package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"hzsh/runtime/output"
	"hzsh/runtime/render"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
)

// An outcome is what place and decorate have to show.
type outcome struct {
	world   *workspace.World
	run     *workspace.Run
	json    func(io.Writer) error
	drawing render.Drawing
}

// outWriters has a row for each extension that --out takes.
var outWriters = map[string]func(a *app, to output.Target, o outcome) error{
	".nbt":   writeChanges,
	".schem": writeChanges,
	".png":   writePicture,
	".html":  writePicture,
	".jsonl": writeTrace,
	".hzw": func(a *app, to output.Target, o outcome) error {
		return worldfile.Save(a.ctx, to, o.world)
	},
	".json": func(_ *app, to output.Target, o outcome) error { return to.Write(o.json) },
}

func writeChanges(a *app, to output.Target, o outcome) error {
	corner, err := worldfile.ExportRun(a.ctx, to, o.run)
	if err == nil {
		a.remark(fmt.Sprintf("the lowest corner of %s was at %d,%d,%d", to.Path, corner.X, corner.Y, corner.Z))
	}
	return err
}

type outFlag struct {
	Out string `placeholder:"FILE" help:"Also write a file, by its extension: .png (a picture), .html (a page that replays the run), .nbt or .schem (the changed blocks), .hzw (the world), .jsonl (the trace) or .json."`
}

// writer returns the function that writes the file, if one is wanted. Asking for
// it before the work starts finds a bad extension early.
func (f outFlag) writer(a *app) (func(outcome) error, error) {
	if f.Out == "" {
		return a.publish, nil
	}
	to, err := a.produceOut(f.Out, slices.Sorted(maps.Keys(outWriters))...)
	if err != nil {
		return nil, err
	}
	write := outWriters[to.Extension()]
	return func(o outcome) error { return errors.Join(write(a, to, o), a.publish(o)) }, nil
}

// publish shows the outcome on the page, under --serve.
func (a *app) publish(o outcome) error {
	if a.page == nil {
		return nil
	}
	return a.page.Show(a.ctx, o.drawing.Options, o.drawing.Subjects[0])
}

// conclude writes the file, and then fails if the run did.
func (o outcome) conclude(write func(outcome) error) error {
	if err := write(o); err != nil {
		return failure{err}
	}
	if o.run.Err != nil {
		return failure{o.run.Err}
	}
	return nil
}
