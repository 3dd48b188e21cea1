package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/render/internal/raster"
	"hzsh/runtime/render/internal/scene"
	"hzsh/worldgen/geom"
)

// Options say how to draw. The zero value chooses what suits the subject.
type Options struct {
	View    View
	Terrain Terrain
	Box     *geom.Box // the blocks to draw
	Turn    int       // quarter turns of the isometric view, clockwise from the south-east
	Size    int       // the longer side of a PNG in pixels, or the width of text in columns
	Before  bool      // draw the world as it was before the run, beside the result
	Jobs    int       // the cores to use, which change no byte; 0 for all
}

// The bounds of Options.Size.
const (
	minSize = 16
	maxSize = 4096
)

// Check reports an option that is out of range, so that a caller can ask before doing any work.
func (o Options) Check() error {
	if o.Size != 0 && (o.Size < minSize || o.Size > maxSize) {
		return fmt.Errorf("got size %d, want %d to %d", o.Size, minSize, maxSize)
	}
	if o.Turn < 0 || o.Turn > 3 {
		return fmt.Errorf("got turn %d, want 0 to 3", o.Turn)
	}
	if o.Box != nil {
		return scene.Check(*o.Box)
	}
	return nil
}

// Terrain says what becomes of the blocks that a run did not change.
type Terrain uint8

// The ways to treat terrain.
const (
	TerrainAuto Terrain = iota // as suits where the changes lie
	TerrainKeep                // draw all of it
	TerrainCut                 // take away the walls and roofs of caves, or cut into what is buried
	TerrainHide                // draw none of it
)

// Names lists the ways, by number.
func (Terrain) Names() []string { return []string{"auto", "keep", "cut", "hide"} }

// A View is a direction to look from, or a slice. The zero View is isometric
// where there is colour.
type View struct {
	name string
	at   *int32 // of a slice; nil for the one that shows most
}

// Names lists the views.
func (View) Names() []string { return []string{"auto", "iso", "top", "front", "side", "x", "y", "z"} }

// ParseView reads one of View.Names, or a slice with its coordinate, such as y=64.
func ParseView(text string) (View, error) {
	name, coordinate, hasCoordinate := strings.Cut(text, "=")
	v := View{name: name}
	at, err := strconv.ParseInt(coordinate, 10, 32)
	switch {
	case text == "auto":
		return View{}, nil
	case hasCoordinate && err == nil && v.isSlice():
		return View{name, new(int32(at))}, nil
	case !hasCoordinate && slices.Contains(v.Names(), name):
		return v, nil
	}
	return View{}, fmt.Errorf("got %q, want one of %s, or a slice such as y=64", text, strings.Join(v.Names(), ", "))
}

func (v View) isSlice() bool { return slices.Contains(geom.X.Names(), v.name) }

func (v View) isIsometric() bool { return v.name == "" || v.name == "iso" }

// axes returns the axes of a view that is not isometric: the one that runs to
// the right, the upright one, and the one that it looks along.
func (v View) axes() (across, upright, along geom.Axis) {
	switch v.name {
	case "top", "y":
		return geom.X, geom.Z, geom.Y
	case "side", "x":
		return geom.Z, geom.Y, geom.X
	}
	return geom.X, geom.Y, geom.Z
}

func (v View) camera() raster.Camera {
	if v.isIsometric() {
		return raster.Isometric
	}
	_, _, along := v.axes()
	return [...]raster.Camera{geom.X: raster.FromWest, geom.Y: raster.FromAbove, geom.Z: raster.FromSouth}[along]
}
