package raster

import (
	"image/color"
	"math"
	"slices"
	"sync"

	"hzsh/runtime/render/internal/model"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// A sample is the point of a face that a pixel shows.
type sample struct {
	near  int32
	facet int32 // among the opaque ones of its plane, counted from 1; 0 is the background
	plane uint16
	u, v  uint8 // along the face's edges, in 256ths
}

// A buffer holds the nearest sample for each pixel of a band of a picture's rows.
type buffer struct {
	projection
	width   int
	rows    span
	samples []sample

	colors, glazing []color.RGBA // for a painter
}

// spareBuffers holds those whose band is done. Left to the collector, a large picture's would take tens of megabytes.
var spareBuffers = sync.Pool{New: func() any { return new(buffer) }}

func newBuffer(p projection, width int, rows span) *buffer {
	b := spareBuffers.Get().(*buffer)
	b.projection = p
	b.width = width
	b.rows = rows
	b.samples = zeroed(b.samples, width*(rows.end-rows.first))
	for i := range b.samples {
		b.samples[i].near = math.MinInt32
	}
	return b
}

// release gives b up, for another band to use.
func (b *buffer) release() { spareBuffers.Put(b) }

// zeroed returns n zeros, in the storage of s if that has room.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// A stripe tells quickly which blocks of a plane lie too far above or below a buffer's rows to touch them.
type stripe struct {
	byX, byY  int64 // how far down the picture a step leads, as in Camera.Down
	low, high int64
}

func (b *buffer) stripe(z int) stripe {
	downAt := func(row int) int64 {
		return (int64(row)*fine+b.origin.y)*tenths/int64(b.scale) - int64(z)*int64(b.Down.Z)
	}
	// This is twice as far as any corner of a block lies from its lowest.
	reach := 2 * (jmath.Abs(int64(b.Down.X)) + jmath.Abs(int64(b.Down.Y)) + jmath.Abs(int64(b.Down.Z)))
	return stripe{int64(b.Down.X), int64(b.Down.Y), downAt(b.rows.first-1) - reach, downAt(b.rows.end+1) + reach}
}

func (s stripe) misses(f *facet) bool {
	down := int64(f.x)*s.byX + int64(f.y)*s.byY
	return down < s.low || down > s.high
}

// faces reports whether f's front is toward the camera.
func (c *Camera) faces(f *face) bool { return f.Sheet || c.sees(f.Facing) }

// sees reports whether the camera sees the side of a block that faces one way. None looks up.
func (c *Camera) sees(d geom.Direction) bool { return dot(d.Step(), c.Eye) > 0 }

// fill keeps the nearest point of the mesh's opaque faces at each pixel.
func (b *buffer) fill(m *mesh, gaps bool) {
	// The later faces tend to be the nearer, and hide the rest before they are looked up.
	for z := len(m.planes) - 1; z >= 0; z-- {
		facets, stripe := m.planes[z].opaque, b.stripe(z)
		for i := len(facets) - 1; i >= 0; i-- {
			if !stripe.misses(&facets[i]) {
				b.fillFacet(m, z, i, gaps)
			}
		}
	}
}

func (b *buffer) fillFacet(m *mesh, z, i int, gaps bool) {
	f := m.face(&m.planes[z].opaque[i], z)
	if !b.faces(&f) {
		return
	}
	b.scan(b.project(m.corners(&f)), func(pixel int, s sample) {
		if !gaps && !f.Sheet || f.texel(s).A != 0 {
			s.facet, s.plane = int32(i+1), uint16(z)
			b.samples[pixel] = s
		}
	})
}

// scan visits each pixel whose centre lies in a parallelogram, where that is
// nearer than what the buffer holds.
func (b *buffer) scan(corners [3]point, visit func(pixel int, s sample)) {
	o := corners[0]
	ux, uy := corners[1].x-o.x, corners[1].y-o.y
	vx, vy := corners[2].x-o.x, corners[2].y-o.y
	area := ux*vy - uy*vx
	if area == 0 {
		return
	}
	left, right := pixelRange(o.x, ux, vx, span{0, b.width})
	top, bottom := pixelRange(o.y, uy, vy, b.rows)
	// u and v run from 0 to one across the face. Rounding its corners may have
	// opened a crack beside it, which a slack of two fine parts closes.
	const one = 1 << 32
	uByX, uByY := vy*one/area, -vx*one/area
	vByX, vByY := -uy*one/area, ux*one/area
	uSlack, vSlack := 2*(jmath.Abs(uByX)+jmath.Abs(uByY)), 2*(jmath.Abs(vByX)+jmath.Abs(vByY))
	nearByU, nearByV := corners[1].near-o.near, corners[2].near-o.near
	for y := top; y < bottom; y++ {
		dx, dy := int64(left)*fine+fine/2-o.x, int64(y)*fine+fine/2-o.y
		u, v := dx*uByX+dy*uByY, dx*vByX+dy*vByY
		for x := left; x < right; x, u, v = x+1, u+uByX*fine, v+vByX*fine {
			if u < -uSlack || u >= one+uSlack || v < -vSlack || v >= one+vSlack {
				continue
			}
			pixel, near := (y-b.rows.first)*b.width+x, int32(o.near+(u*nearByU+v*nearByV)>>32)
			if near > b.samples[pixel].near {
				visit(pixel, sample{near: near, u: uint8(min(max(u>>24, 0), 255)), v: uint8(min(max(v>>24, 0), 255))})
			}
		}
	}
}

// pixelRange returns the pixels that two edges from a start may touch.
func pixelRange(start, a, b int64, limits span) (first, end int) {
	low, high := start+min(a, 0)+min(b, 0), start+max(a, 0)+max(b, 0)
	return max(int(low/fine), limits.first), min(int(high/fine)+1, limits.end)
}

func (f *face) texel(s sample) color.RGBA {
	const perTexel = 256 * model.Unit / model.TextureSize
	x := (f.Crop[0]*256 + f.Crop[2]*int32(s.u)) / perTexel
	y := (f.Crop[1]*256 + f.Crop[3]*int32(s.v)) / perTexel
	return f.Texture[y*model.TextureSize+x]
}
