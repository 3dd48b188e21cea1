// Package raster draws blocks as pixels. It works in whole numbers alone, so a
// picture is the same on every processor.
package raster

import (
	"image"

	"hzsh/runtime/render/internal/model"
	"hzsh/worldgen/geom"
)

// A Camera is a parallel projection. The product of an offset with Right and
// Down is how far it leads across the picture, in tenths of the scale; its
// product with Eye grows toward the viewer.
type Camera struct{ Right, Down, Eye geom.Pos }

const tenths = 10

// The cameras. Isometric looks from the south-east, and the others have north or the sky at the top.
var (
	Isometric = Camera{geom.Pos{X: 10, Z: -10}, geom.Pos{X: 4, Y: -12, Z: 4}, geom.Pos{X: 6, Y: 4, Z: 6}}
	FromAbove = Camera{geom.Pos{X: 10}, geom.Pos{Z: 10}, geom.Pos{Y: 10}}
	FromSouth = Camera{geom.Pos{X: 10}, geom.Pos{Y: -10}, geom.Pos{Z: 10}}
	FromWest  = Camera{geom.Pos{Z: 10}, geom.Pos{Y: -10}, geom.Pos{X: -10}}

	// sun stands high on the left of the isometric camera.
	sun = Camera{geom.Pos{X: 10, Y: 3}, geom.Pos{Y: -5, Z: 10}, geom.Pos{X: -3, Y: 10, Z: 5}}
)

// Turned returns c moved clockwise round the scene by some quarter turns.
func (c Camera) Turned(quarters int) Camera {
	for range quarters & 3 {
		for _, v := range []*geom.Pos{&c.Right, &c.Down, &c.Eye} {
			v.X, v.Z = -v.Z, v.X
		}
	}
	return c
}

func dot(a, b geom.Pos) int64 {
	return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) + int64(a.Z)*int64(b.Z)
}

// A Scale is the size of a block, in 256ths of a pixel.
type Scale int64

// Pixel is the scale at which a block seen square on is one pixel.
const Pixel Scale = 256

// fine is the number of parts into which a pixel is divided.
const fine = 256

// A point is a place in a picture, in fine parts of a pixel, and its nearness to the eye.
type point struct{ x, y, near int64 }

// A projection is a camera at a scale, with the picture's corner at the origin.
type projection struct {
	Camera
	scale  Scale
	origin point
}

// projection returns c at a scale, for a picture with the given bounds.
func (c Camera) projection(scale Scale, extent image.Rectangle) projection {
	return projection{c, scale, point{x: int64(extent.Min.X) * fine, y: int64(extent.Min.Y) * fine}}
}

// nearUnit is how much nearer a point comes for each model.Unit along an Eye of length 1.
const nearUnit = 16

// at projects a place that is given in model units from the box's lowest corner.
func (p *projection) at(v geom.Pos) point {
	const divisor = tenths * model.Unit
	return point{
		dot(v, p.Right)*int64(p.scale)/divisor - p.origin.x,
		dot(v, p.Down)*int64(p.scale)/divisor - p.origin.y,
		dot(v, p.Eye) * nearUnit,
	}
}

func (p *projection) project(corners [3]geom.Pos) [3]point {
	return [3]point{p.at(corners[0]), p.at(corners[1]), p.at(corners[2])}
}

func times(p geom.Pos, n int32) geom.Pos { return geom.Pos{X: p.X * n, Y: p.Y * n, Z: p.Z * n} }

// Extent returns the part of the picture that a box of the given size covers,
// with the box's lowest corner at the origin.
func (c Camera) Extent(size geom.Pos, scale Scale) image.Rectangle {
	reach := func(axis geom.Pos) (low, high int) {
		for _, n := range []int32{axis.X * size.X, axis.Y * size.Y, axis.Z * size.Z} {
			low, high = low+int(min(n, 0)), high+int(max(n, 0))
		}
		const divisor = tenths * int(Pixel)
		return (low*int(scale) - divisor + 1) / divisor, (high*int(scale) + divisor - 1) / divisor
	}
	left, right := reach(c.Right)
	top, bottom := reach(c.Down)
	return image.Rect(left, top, right, bottom)
}

// Place returns the pixel at which a corner between blocks is drawn, counting
// as Extent does.
func (c Camera) Place(corner geom.Pos, scale Scale) image.Point {
	view := projection{Camera: c, scale: scale}
	p := view.at(times(corner, model.Unit))
	return image.Pt(int(p.x/fine), int(p.y/fine))
}

// Fit returns the largest scale at which a box of the given size fits the room.
func (c Camera) Fit(size geom.Pos, room image.Point) Scale {
	e := c.Extent(size, tenths*Pixel)
	return max(1, min(Scale(room.X)*tenths*Pixel/Scale(e.Dx()), Scale(room.Y)*tenths*Pixel/Scale(e.Dy())))
}
