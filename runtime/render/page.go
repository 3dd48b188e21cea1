package render

import (
	"context"
	"fmt"
	"io"
	"slices"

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
// of ASCII. In an open page, hzsh.load(data) shows it, and keeps the camera unless the run lies elsewhere.
func PageData(ctx context.Context, o Options, s Subject) (string, error) {
	p, err := s.plan(ctx, Options{Terrain: o.Terrain, Box: o.Box, Turn: o.Turn, Jobs: o.Jobs})
	if err != nil {
		return "", err
	}
	var lost *explain.Funnel
	switch {
	case s.Run == nil:
	case s.isTooLargeToReplay(p):
		lost = &explain.Funnel{Features: []*explain.Feature{}, Rejections: []explain.Rejection{}}
	default:
		if s.Run, lost, err = inFull(ctx, s.Run); err != nil {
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
	d := page.New(before)
	d.Title = console.Safe(s.Title)
	d.Turn = p.turn
	d.Terrain = [...]string{scene.Whole: "keep", scene.Floors: "cut", scene.Alone: "hide", scene.Opened: "hide"}[p.Style]
	if p.Style == scene.Opened {
		p.Box.Max.Y = scene.Centre(p.Box).Y
	}
	d.Focus = [2]trace.Point{trace.PointOf(p.Box.Min), trace.PointOf(p.Box.Max)}
	if s.Run != nil {
		d.SetFunnel(lost)
		s.addStory(d, p)
	}
	if o.Box == nil && p.Style == scene.Alone {
		d.CloseUp = largestGroup(p.changes, box)
	}
	return d.Encode(ctx, o.Jobs)
}

// maxReplayed bounds the blocks that a decoration may change, for its page to have every
// write and a funnel. It is about 150 chunks of the overworld. Those take a journal, and a
// second run on one core with everything watched.
const maxReplayed = 1 << 20

const tooLargeNote = "This run changed %s blocks, too many to replay write by write. " +
	"The page has one write for each that lies in the picture, chunk by chunk, with no funnel and no names of features. " +
	"To get those, decorate fewer chunks or fewer features."

// isTooLargeToReplay reports whether a run's page has only its changes. A run that was
// asked to keep a trace has paid for the rest already.
func (s Subject) isTooLargeToReplay(p plan) bool {
	return s.Run.What == nil && s.Run.Log == nil && p.changes.Count() > maxReplayed
}

// inFull returns a run with its journal, and its funnel.
func inFull(ctx context.Context, run *workspace.Run) (*workspace.Run, *explain.Funnel, error) {
	run, err := run.WithJournal(ctx, func(before *workspace.World) world.Observer { return explain.NewRecorder(before) })
	if err != nil {
		return nil, nil, err
	}
	lost, err := explain.Of(ctx, run)
	return run, lost, err
}

// WriteLivePage writes a page that holds no subject. It listens for server-sent
// events at /events, and shows the PageData that each one carries.
func WriteLivePage(w io.Writer) error { return page.WriteLive(w) }

// WriteFramePage writes a page that holds no subject, for a frame that allows only scripts.
// Once it has loaded, it shows the PageData of each message {data: string} from its parent.
func WriteFramePage(w io.Writer) error { return page.WriteFrame(w) }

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

// maxGrouped bounds the changes that are sorted into groups. More than that fill the picture.
const maxGrouped = 1 << 16

// largestGroup returns the largest group of the changes in a box, or nil unless there are several.
func largestGroup(changes *scene.Changes, box geom.Box) *page.CloseUp {
	if changes.Count() == 0 || changes.Count() > maxGrouped {
		return nil
	}
	inBox := slices.DeleteFunc(slices.Collect(changes.All), func(c world.Change) bool { return !box.Contains(c.Pos) })
	largest, groups := scene.Largest(inBox)
	if groups < 2 {
		return nil
	}
	bounds := geom.Between(largest[0].Pos, largest[0].Pos)
	for _, c := range largest {
		bounds = bounds.Including(c.Pos)
	}
	return &page.CloseUp{Corners: [2]trace.Point{trace.PointOf(bounds.Min), trace.PointOf(bounds.Max)}, Groups: groups}
}

func (s Subject) addStory(d *page.Data, p plan) {
	if s.Run.Err != nil {
		d.Error = console.SafeLines(s.Run.Err.Error())
	}
	if s.isTooLargeToReplay(p) {
		d.SetChanges(p.changes.All)
		d.Note = fmt.Sprintf(tooLargeNote, console.Thousands(fmt.Sprint(p.changes.Count())))
		return
	}
	d.SetWrites(s.Run.Journal.Writes)
	if s.Run.Log != nil {
		d.AddTrace(s.Run.Log.Tree(), s.Run.Before.Dimension())
	} else {
		d.AddFrames(s.Run.Journal.Writes)
	}
}
