package raster

import (
	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/scene"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A window is a copy of one z of a grid, with the z on either side. It moves south
// through the grid, and puts every block's neighbours an index away.
type window struct {
	grid               *scene.Grid
	models             *model.Library
	z                  int32 // of here, from the box's lowest
	width              int   // of a row, with its border
	north, here, south wall
}

// A wall is the blocks of one z, in rows from the bottom up, with a border of air.
type wall struct {
	states []block.State
	opaque []bool
}

func newWindow(grid *scene.Grid, models *model.Library, z int32) *window {
	size := grid.Box.Size()
	w := &window{grid: grid, models: models, z: z, width: int(size.X) + 2}
	cells := w.width * int(size.Y+2)
	for i, each := range []*wall{&w.north, &w.here, &w.south} {
		*each = wall{make([]block.State, cells), make([]bool, cells)}
		w.read(*each, z-1+int32(i))
	}
	return w
}

func (w *window) advance() {
	w.z++
	w.north, w.here, w.south = w.here, w.south, w.north
	w.read(w.south, w.z+1)
}

func (w *window) read(into wall, z int32) {
	size := w.grid.Box.Size()
	if z < 0 || z >= size.Z {
		clear(into.states)
		clear(into.opaque)
		return
	}
	for y := range size.Y {
		w.grid.ReadRow(into.states[int(y+1)*w.width+1:][:size.X], y, z)
	}
	previous, opaque := block.Air, false
	for at, state := range into.states {
		if state != previous {
			previous = state
			opaque = w.models.Of(state).Opaque
		}
		into.opaque[at] = opaque
	}
}

// exposed visits the index of each block here, except air and the opaque blocks that
// others hide from all sides and from above. Those two are nearly all of a landscape.
func (w *window) exposed(yield func(at int) bool) {
	north, here, south := w.north.opaque, w.here.opaque, w.south.opaque
	for at, state := range w.here.states {
		if state == block.Air || here[at] && here[at+w.width] && here[at-1] && here[at+1] && north[at] && south[at] {
			continue
		}
		if !yield(at) {
			return
		}
	}
}

// place returns the x and y of an index, from the box's lowest corner.
func (w *window) place(at int) (x, y uint16) { return uint16(at%w.width - 1), uint16(at/w.width - 1) }

// beside returns the neighbour of a block here.
func (w *window) beside(at int, d geom.Direction) block.State {
	switch d {
	case geom.North:
		return w.north.states[at]
	case geom.South:
		return w.south.states[at]
	}
	step := d.Step()
	return w.here.states[at+int(step.Y)*w.width+int(step.X)]
}
