package raster

import (
	"image"
	"image/color"
	"math"

	"hzsh/runtime/render/internal/model"
	"hzsh/worldgen/geom"
)

// A sample is the point of a face that a pixel shows.
type sample struct {
	near int32
	face int32 // counted from 1; 0 is the background
	u, v uint8 // along the face's edges, in 256ths
}

// A buffer holds the nearest sample for each pixel.
type buffer struct {
	projection
	size    image.Point
	samples []sample
}

func newBuffer(camera Camera, scale Scale, extent image.Rectangle) *buffer {
	origin := point{x: int64(extent.Min.X) * fine, y: int64(extent.Min.Y) * fine}
	b := &buffer{projection{camera, scale, origin}, extent.Size(), make([]sample, extent.Dx()*extent.Dy())}
	for i := range b.samples {
		b.samples[i].near = math.MinInt32
	}
	return b
}

func (b *buffer) project(corners [3]geom.Pos) [3]point {
	return [3]point{b.at(corners[0]), b.at(corners[1]), b.at(corners[2])}
}

// faces reports whether f's front is toward the camera.
func (c Camera) faces(f *face) bool { return f.Sheet || dot(f.Facing.Step(), c.Eye) > 0 }

// fill keeps the nearest point of the mesh's opaque faces at each pixel.
func (b *buffer) fill(m *mesh, gaps bool) {
	// The later faces tend to be the nearer, and hide the rest before they are looked up.
	for i := len(m.opaque) - 1; i >= 0; i-- {
		f := &m.opaque[i]
		if !b.faces(f) {
			continue
		}
		b.scan(b.project(m.corners(f)), func(pixel int, s sample) {
			if !gaps && !f.Sheet || f.texel(s).A != 0 {
				s.face = int32(i + 1)
				b.samples[pixel] = s
			}
		})
	}
}

// scan visits each pixel whose centre lies in a parallelogram, where that is
// nearer than what the buffer holds.
func (b *buffer) scan(corners [3]point, visit func(pixel int, s sample)) {
	o := corners[0]
	ux, uy, vx, vy := corners[1].x-o.x, corners[1].y-o.y, corners[2].x-o.x, corners[2].y-o.y
	area := ux*vy - uy*vx
	if area == 0 {
		return
	}
	left, right := pixelRange(o.x, ux, vx, b.size.X)
	top, bottom := pixelRange(o.y, uy, vy, b.size.Y)
	// u and v run from 0 to one across the face. Rounding its corners may have
	// opened a crack beside it, which a slack of two fine parts closes.
	const one = 1 << 32
	uByX, uByY, vByX, vByY := vy*one/area, -vx*one/area, -uy*one/area, ux*one/area
	uSlack, vSlack := 2*(abs(uByX)+abs(uByY)), 2*(abs(vByX)+abs(vByY))
	nearByU, nearByV := corners[1].near-o.near, corners[2].near-o.near
	for y := top; y < bottom; y++ {
		dx, dy := int64(left)*fine+fine/2-o.x, int64(y)*fine+fine/2-o.y
		u, v := dx*uByX+dy*uByY, dx*vByX+dy*vByY
		for x := left; x < right; x, u, v = x+1, u+uByX*fine, v+vByX*fine {
			if u < -uSlack || u >= one+uSlack || v < -vSlack || v >= one+vSlack {
				continue
			}
			pixel, near := y*b.size.X+x, int32(o.near+(u*nearByU+v*nearByV)>>32)
			if near > b.samples[pixel].near {
				visit(pixel, sample{near: near, u: uint8(min(max(u>>24, 0), 255)), v: uint8(min(max(v>>24, 0), 255))})
			}
		}
	}
}

// pixelRange returns the pixels that two edges from a start may touch.
func pixelRange(start, a, b int64, limit int) (first, end int) {
	low, high := start+min(a, 0)+min(b, 0), start+max(a, 0)+max(b, 0)
	return max(int(low/fine), 0), min(int(high/fine)+1, limit)
}

func abs(n int64) int64 { return max(n, -n) }

func (f *face) texel(s sample) color.RGBA {
	const perTexel = 256 * model.Unit / model.TextureSize
	x := (f.Crop[0]*256 + f.Crop[2]*int32(s.u)) / perTexel
	y := (f.Crop[1]*256 + f.Crop[3]*int32(s.v)) / perTexel
	return f.Texture[y*model.TextureSize+x]
}
