package render

import (
	"context"
	"io"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/render/internal/page"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// writePage writes one HTML file that shows a subject in three dimensions, and
// replays it if it is a run. The page asks nothing of any network. Of the
// options it heeds Terrain, Box and Turn.
func writePage(ctx context.Context, w io.Writer, o Options, s Subject) error {
	data, err := PageData(ctx, o, s)
	if err != nil {
		return err
	}
	return page.Write(w, console.Safe(s.Title), data)
}

// PageData returns the part of a page that depends on the subject, as one line
// of ASCII. In an open page, hzsh.load(data) shows it without moving the camera.
func PageData(ctx context.Context, o Options, s Subject) (string, error) {
	p, err := s.plan(ctx, Options{Terrain: o.Terrain, Box: o.Box, Turn: o.Turn, Jobs: o.Jobs})
	if err != nil {
		return "", err
	}
	var writes []trace.Write
	var lost *explain.Funnel
	if s.Run != nil {
		s.Run, err = s.Run.WithJournal(ctx, func(before *workspace.World) world.Observer { return explain.NewRecorder(before) })
		if err != nil {
			return "", err
		}
		writes = s.Run.Journal.Writes
		if lost, err = explain.Of(ctx, s.Run); err != nil {
			return "", err
		}
	}
	box := p.Box
	if o.Box == nil && s.Run != nil {
		p.Box, box = p.widened(lost.Rejections, s.Run.What == nil)
	}
	before, err := scene.Read(ctx, p.before, box)
	if err != nil {
		return "", err
	}
	d := page.New(before, writes)
	d.Title, d.Funnel, d.Turn = console.Safe(s.Title), lost, p.turn
	d.Terrain = [...]string{scene.Whole: "keep", scene.Floors: "cut", scene.Alone: "hide", scene.Opened: "hide"}[p.Style]
	if p.Style == scene.Opened {
		p.Box.Max.Y = scene.Centre(p.Box).Y
	}
	d.Focus = [2]trace.Point{trace.PointOf(p.Box.Min), trace.PointOf(p.Box.Max)}
	if s.Run != nil {
		s.addStory(d)
	}
	return d.Encode()
}

// WriteLivePage writes a page that holds no subject. It listens for server-sent
// events at /events, and shows the PageData that each one carries.
func WriteLivePage(w io.Writer) error { return page.WriteLive(w) }

// widened returns what a page has in view at first, and all that it holds. It
// holds every level that changed, and a placement takes in the rejected positions nearby.
func (p plan) widened(rejections []explain.Rejection, isDecoration bool) (focus, all geom.Box) {
	focus = p.Box
	if (isDecoration || p.Partial) && p.changes.Count() > 0 {
		reach := p.changes.Bounds()
		return focus, scene.Trimmed(focus.Including(focus.Min.AtY(reach.Min.Y)).Including(focus.Min.AtY(reach.Max.Y)))
	}
	for _, r := range rejections {
		if p.Box.Grow(16, 8, 16).Contains(r.Pos.Pos()) {
			focus = focus.Including(r.Pos.Pos()).Including(r.Pos.Pos().Down(1))
		}
	}
	return scene.Trimmed(focus), scene.Trimmed(focus)
}

func (s Subject) addStory(d *page.Data) {
	if s.Run.Err != nil {
		d.Error = console.SafeLines(s.Run.Err.Error())
	}
	if s.Run.Log != nil {
		d.AddTrace(s.Run.Log.Tree(), s.Run.Before.Dimension())
	} else {
		d.AddFrames(s.Run.Journal.Writes)
	}
}
