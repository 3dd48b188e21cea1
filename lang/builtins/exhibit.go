package builtins

import (
	"context"
	"fmt"
	"io"

	"go.starlark.net/starlark"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/render"
	"hzsh/runtime/summary"
	"hzsh/worldgen/geom"
)

// The size of the picture that a run shows of itself, and the most chunks that get one.
const (
	glanceColumns = 64
	glanceRows    = 20 // with its caption and legend
	glanceChunks  = 64
)

// Exhibit shows the value of a prompt's input on standard output, if it is a run,
// or a map that a Gallery can draw. It reports whether it was.
func (s *Session) Exhibit(ctx context.Context, value starlark.Value) (shown bool, err error) {
	switch value := value.(type) {
	case runValue:
		return true, value.exhibit(ctx)
	case mapValue:
		if gallery, ok := s.gallery(); ok {
			return true, gallery.ShowMap(value.report)
		}
	}
	return false, nil
}

// exhibit says what a run placed, with a small picture, or else why it placed nothing.
func (r runValue) exhibit(ctx context.Context) error {
	out, screen := r.session.config.Stdout, r.session.Screen()
	if r.Journal == nil {
		_, err := fmt.Fprintln(out, r)
		return err
	}
	notes, err := r.notes(ctx)
	if err != nil {
		return err
	}
	columns, _ := screen.Size()
	fmt.Fprintln(out, screen.Paint(r.headline(), console.Bold))
	for _, note := range notes {
		for _, line := range console.Wrap(note, columns-3) {
			fmt.Fprintln(out, "  "+line)
		}
	}
	switch {
	case len(r.Changes()) == 0:
		return r.exhibitWhyNot(ctx, out, screen)
	case len(r.Chunks) > glanceChunks:
		console.Remark(out, "show(_) draws it.")
		return nil
	}
	screen.Terminal = true // so that it keeps to these rows in a pipe too
	screen.Columns, screen.Rows = screen.Size()
	screen.Columns = min(screen.Columns, glanceColumns)
	screen.Rows = min(screen.Rows-len(notes), glanceRows)
	return r.session.draw(ctx, screen, render.Drawing{Subjects: []render.Subject{render.OfRun(r.Run)}})
}

func (r runValue) headline() string {
	subject := "Decorating " + console.Plural(len(r.Chunks), "chunk")
	if r.What != nil {
		subject = console.ShortID(r.subject())
	}
	changes := r.Changes()
	if len(changes) == 0 {
		return subject + " changed no block"
	}
	box := geom.Between(changes[0].Pos, changes[0].Pos)
	for _, change := range changes {
		box = box.Including(change.Pos)
	}
	blocks := console.Thousands(console.Plural(len(changes), "block"))
	if box.Min == box.Max {
		return fmt.Sprintf("%s changed %s, at %v", subject, blocks, box.Min)
	}
	return fmt.Sprintf("%s changed %s, from %v to %v", subject, blocks, box.Min, box.Max)
}

// notes returns the commonest blocks of a recorded run, and what went wrong in it.
func (r runValue) notes(ctx context.Context) (notes []string, err error) {
	const mostKinds = 6
	counts := summary.Counts{}
	for name, count := range r.counts() {
		counts[name] = int64(count)
	}
	if len(counts) > 0 {
		notes = append(notes, counts.Commonest(mostKinds))
	}
	if r.Err != nil {
		return append(notes, "It failed: "+console.Safe(r.Err.Error())), nil
	}
	if r.placement == nil {
		return notes, nil
	}
	report, err := r.placement.Report(ctx)
	if len(report.Fleeting) > 0 {
		notes = append(notes, summary.FleetingText(report.Fleeting))
	}
	if report.FarWrites > 0 {
		notes = append(notes, summary.FarWritesText(report.ID, report.FarWrites))
	}
	return notes, err
}

func (r runValue) exhibitWhyNot(ctx context.Context, out io.Writer, screen console.Screen) error {
	funnel, err := explain.Of(ctx, r.Run)
	if err == nil {
		_, err = io.WriteString(out, funnel.Render(screen))
	}
	return err
}

// draw shows a drawing on standard output: in a Gallery as a picture, or else as text that fits a screen.
func (s *Session) draw(ctx context.Context, screen console.Screen, d render.Drawing) error {
	if gallery, ok := s.gallery(); ok {
		if err := d.Options.Check(); err != nil {
			return err
		}
		return gallery.ShowBlocks(ctx, d)
	}
	text, err := render.Text(ctx, screen, d.Options, d.Subjects...)
	if err == nil {
		_, err = io.WriteString(s.config.Stdout, text)
	}
	return err
}
