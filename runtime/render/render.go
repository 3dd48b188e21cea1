// Package render draws runs and worlds: as text for a terminal, as a PNG, and as
// a page that replays a run in three dimensions.
//
// Unless told otherwise it chooses the view. What stands in the open gets a
// little of the land around it, what stands in a cave gets the cave's floor, and
// what is buried is drawn alone, and cut open if it is hollow.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/raster"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Subject is something to draw: a recorded run, or else a world.
type Subject struct {
	Title string
	Label string // tells it from the others on a contact sheet
	Run   *workspace.Run
	World *world.World
}

// OfRun returns a run as a subject, with what it placed for a title.
func OfRun(run *workspace.Run) Subject {
	if run.What == nil {
		return Subject{Title: console.Plural(len(run.Chunks), "decorated chunk"), Run: run}
	}
	return Subject{Title: cmp.Or(run.What.Meta().ID(), "feature"), Run: run}
}

// A plan is a subject with nothing left to choose.
type plan struct {
	scene.Frame
	view          View
	turn          int
	label         string
	jobs          int
	before, after *world.World
	changes       *scene.Changes
	note          string // on what was left out
}

func (s Subject) plan(ctx context.Context, o Options) (plan, error) {
	switch {
	case s.Run == nil && o.Before:
		return plan{}, errors.New("got a world, want a run to show what was there before it")
	case s.Run == nil:
		return s.planFor(ctx, scene.NoChanges(), o)
	case s.Run.After == nil:
		return plan{}, errors.New("the run was not recorded, so there is nothing to draw")
	}
	changes, err := scene.Between(ctx, s.Run.Before, s.Run.After, o.Jobs)
	if err != nil {
		return plan{}, err
	}
	return s.planFor(ctx, changes, o)
}

// planFor plans a picture of some of the subject's changes.
func (s Subject) planFor(ctx context.Context, changes *scene.Changes, o Options) (p plan, err error) {
	p = plan{view: o.View, label: s.Label, jobs: o.Jobs, before: s.World, after: s.World, changes: changes}
	if s.Run != nil {
		p.before, p.after = s.Run.Before, s.Run.After
		p.Frame, err = scene.Choose(ctx, s.Run, changes)
	} else if o.Box == nil {
		p.Frame, err = scene.Around(ctx, s.World, geom.ChunkPos{})
	}
	if o.Box != nil {
		p.Box = *o.Box
	} else if p.Partial {
		p.note = "the busiest levels"
	}
	if o.View.isIsometric() {
		p.turn = o.Turn
	}
	p.Style = o.Terrain.style(p.Style, s.Run != nil && s.Run.What != nil)
	if o.View.isSlice() {
		p = p.sliced(o.View, o.Terrain == TerrainHide)
	}
	return p, cmp.Or(o.Check(), err)
}

// closeUp plans a picture of the largest part of a placement, if it has several
// and the options leave the box open.
func (s Subject) closeUp(ctx context.Context, whole plan, o Options) (p plan, found bool) {
	if s.Run == nil || s.Run.What == nil || o.Box != nil {
		return p, false
	}
	largest, groups := scene.Largest(s.Run.Changes())
	if groups < 2 {
		return p, false
	}
	part, err := scene.Listed(ctx, s.Run.Before, largest) // it reads no more than the plan of the whole has
	if err != nil {
		return p, false
	}
	p, err = s.planFor(ctx, part, o)
	p.changes = whole.changes
	p.note = fmt.Sprintf("the largest of %d groups of blocks", groups)
	return p, err == nil
}

// style returns what t makes of the style that would suit a subject.
func (t Terrain) style(suited scene.Style, isPlacement bool) scene.Style {
	switch {
	case t == TerrainKeep:
		return scene.Whole
	case t == TerrainHide:
		return scene.Alone
	case t == TerrainCut && isPlacement && suited != scene.Floors:
		return scene.Opened
	case t == TerrainCut:
		return scene.Floors
	}
	return suited
}

// sliced narrows p to one layer, which needs no cutting away.
func (p plan) sliced(v View, alone bool) plan {
	_, _, axis := v.axes()
	if v.at == nil {
		v.at = new(scene.Busiest(p.Box, p.changes, axis))
	}
	if p.Style == scene.Alone || p.Style == scene.Opened {
		p.Box = p.Box.Grow(1, 1, 1)
	}
	p.Box.Min = p.Box.Min.With(axis, *v.at)
	p.Box.Max = p.Box.Max.With(axis, *v.at)
	p.view = v
	if !alone {
		p.Style = scene.Whole
	}
	return p
}

// pair returns the plans of the world before the run and after it.
func (p plan) pair() []plan {
	was := p
	was.before, was.after = p.after, p.before // the run in reverse
	was.label, p.label = "before", "after"
	return []plan{was, p}
}

func (p plan) camera() raster.Camera { return p.view.camera().Turned(p.turn) }

// scene reads the blocks that are to be drawn.
func (p plan) scene(ctx context.Context) (*scene.Scene, error) {
	s, err := scene.New(ctx, p.after, p.before, p.Box)
	if err != nil {
		return nil, err
	}
	return s.Styled(p.Style, p.camera().Eye), nil
}

// shot returns how to draw p at a scale.
func (p plan) shot(scale raster.Scale, samples int) raster.Shot {
	camera := p.view.camera()
	shadows := camera == raster.Isometric || p.view.name == "top"
	return raster.Shot{
		Camera: camera, Turn: p.turn, Scale: scale, Samples: samples,
		Shadows: shadows && p.Style == scene.Whole, Jobs: p.jobs,
	}
}

// direction says where p looks from, and what it leaves out.
func (p plan) direction() string {
	leftOut := map[scene.Style]string{scene.Floors: ", cave floors only", scene.Alone: ", without terrain", scene.Opened: ", cut open"}
	return p.view.direction(p.turn) + leftOut[p.Style]
}

// direction says where v looks from. Only the isometric view can be turned.
func (v View) direction(turn int) string {
	switch {
	case v.isIsometric():
		return "from the " + [...]string{"south-east", "south-west", "north-west", "north-east"}[turn]
	case !v.isSlice():
		return map[string]string{"top": "from above", "front": "from the south", "side": "from the west"}[v.name]
	case v.at == nil:
		return "slice across " + v.name
	}
	return fmt.Sprintf("slice at %s = %d", v.name, *v.at)
}

// caption gives p's coordinates and direction.
func (p plan) caption() string {
	low, high := p.Box.Min, p.Box.Max
	caption := fmt.Sprintf("x %d..%d, y %d..%d, z %d..%d; %s", low.X, high.X, low.Y, high.Y, low.Z, high.Z, p.direction())
	if p.note != "" {
		caption += "; " + p.note
	}
	return caption
}

// A tick is a coordinate, and how far along a picture's edge it is drawn.
type tick struct {
	at   int
	text string
}

// ticks returns the round coordinates of p along an axis, at least gap apart. In
// an isometric view they are those of the box's leftmost edge.
func (p plan) ticks(axis geom.Axis, scale raster.Scale, gap int) (ticks []tick) {
	camera, size := p.camera(), p.Box.Size()
	var corner geom.Pos
	if camera.Right.X < 0 {
		corner.X = size.X
	}
	if camera.Right.Z < 0 {
		corner.Z = size.Z
	}
	step := int32(1)
	for int(step)*int(scale) < gap*int(raster.Pixel) {
		step *= 2
	}
	for n := range size.Along(axis) {
		coordinate := p.Box.Min.Along(axis) + n
		if coordinate%step != 0 {
			continue
		}
		from := camera.Place(corner.With(axis, n), scale)
		middle := from.Add(camera.Place(corner.With(axis, n+1), scale))
		if camera.Down.Along(axis) != 0 {
			middle.X = middle.Y
		}
		ticks = append(ticks, tick{middle.X >> 1, fmt.Sprint(coordinate)})
	}
	return ticks
}
