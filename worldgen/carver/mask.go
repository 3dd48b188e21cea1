package carver

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// A Mask is the cells of one chunk that carvers ask to cut. The zero Mask is ready for Reset.
type Mask struct {
	corner geom.Pos // at the generator's lowest y
	height int32
	words  int32    // in a column
	cells  []uint64 // a bit for each; y fastest, then x, then z
}

// Reset empties the mask, and makes it another chunk's.
func (m *Mask) Reset(chunk geom.ChunkPos, extent world.Extent) {
	m.corner = chunk.Corner(extent.MinY)
	m.height = extent.Height
	m.words = extent.Height/64 + 1
	size := int(m.words) * 256
	m.cells = slices.Grow(m.cells[:0], size)[:size]
	clear(m.cells)
}

func (m *Mask) column(x, z int32) []uint64 {
	return m.cells[geom.Pos{X: x, Z: z}.ColumnIndex()*m.words:][:m.words]
}

// Has reports whether a cell is to be cut. It ignores the high bits of x and z.
func (m *Mask) Has(p geom.Pos) bool {
	y := p.Y - m.corner.Y
	return y >= 0 && y < m.height && m.column(p.X, p.Z)[y>>6]>>(y&63)&1 != 0
}

// Runs gives the bottom and the top of each unbroken run of a column's cells, lowest first.
func (m *Mask) Runs(x, z int32) iter.Seq2[int32, int32] {
	return func(yield func(bottom, top int32) bool) {
		var bottom int32
		var below uint64 // the last bit of the word before
		for i, word := range m.column(x, z) {
			// The words have room for a bit above the top, so every run ends.
			for edges := word ^ (word<<1 | below); edges != 0; edges &= edges - 1 {
				bit := bits.TrailingZeros64(edges)
				y := m.corner.Y + int32(i*64+bit)
				if word>>bit&1 != 0 {
					bottom = y
				} else if !yield(bottom, y-1) {
					return
				}
			}
			below = word >> 63
		}
	}
}

// Draw adds what a network cuts from the chunk.
func (m *Mask) Draw(meter *world.Meter, n *Network) {
	for _, p := range n.paths {
		m.drawPath(meter, p)
	}
}

func (m *Mask) drawPath(meter *world.Meter, p *path) {
	middleX, middleZ := float64(m.corner.X+8), float64(m.corner.Z+8)
	const margin = 10 // from the middle to past the edge
	if p.west > middleX+margin || p.east < middleX-margin || p.north > middleZ+margin || p.south < middleZ-margin {
		return
	}
	for i := range p.blobs {
		b := &p.blobs[i]
		dx, dz := b.x-middleX, b.z-middleZ
		if float64(dx*dx)+float64(dz*dz)-float64(b.remaining*b.remaining) > float64(p.leeway*p.leeway) {
			return // and its branches are lost with it
		}
		limit := 16 + float64(b.radius*2)
		if math.Abs(dx) <= limit && math.Abs(dz) <= limit && !m.drawBlob(meter, p, b) {
			return
		}
	}
	for _, branch := range p.branches {
		m.drawPath(meter, branch)
	}
}

// drawBlob reports whether the work may go on.
func (m *Mask) drawBlob(meter *world.Meter, p *path, b *blob) bool {
	west, east := within(b.x, b.radius, m.corner.X)
	north, south := within(b.z, b.radius, m.corner.Z)
	// The lowest two layers and the highest seven are never cut.
	bottom := max(jmath.Floor(b.y-b.height), m.corner.Y+2)
	top := min(jmath.Floor(b.y+b.height), m.corner.Y+m.height-9) + 1
	if west > east || north > south || bottom > top {
		return meter.Spend(1)
	}
	for x := west; x <= east; x++ {
		u := (float64(m.corner.X+x) + 0.5 - b.x) / b.radius
		for z := north; z <= south; z++ {
			w := (float64(m.corner.Z+z) + 0.5 - b.z) / b.radius
			uu, ww := float64(u*u), float64(w*w)
			if uu+ww >= 1 {
				continue
			}
			column := m.column(x, z)
			for y := bottom; y <= top; y++ {
				level := y - m.corner.Y
				if p.cuts(uu, (float64(y)-0.5-b.y)/b.height, ww, level) {
					column[level>>6] |= 1 << (level & 63)
				}
			}
		}
	}
	return meter.Spend(1 + int64((east-west+1)*(south-north+1)*(top-bottom+1)/4))
}

// within returns the first and last of a chunk's 16 blocks that a blob may touch on one axis.
func within(centre, radius float64, corner int32) (first, last int32) {
	from := int64(jmath.Floor(centre-radius)) - int64(corner) - 1
	to := int64(jmath.Floor(centre+radius)) - int64(corner)
	return int32(jmath.Clamp(from, 0, 16)), int32(jmath.Clamp(to, -1, 15))
}

// cuts tests a cell, given where it is in a blob of radius 1: the squares of x and z, and y itself.
func (p *path) cuts(uu, v, ww float64, level int32) bool {
	if p.ledges == nil {
		return v > p.floor && uu+float64(v*v)+ww < 1
	}
	return float64((uu+ww)*float64(p.ledges[level-1]))+float64(v*v)/6 < 1
}
