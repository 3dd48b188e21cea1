package synthetic

import "hzsh/worldgen/geom"

// columns is the number of columns in a chunk. Column i is at x = i%16, z = i/16.
const columns = 16 * 16

// unit is one block in a field. Fixed point keeps terrain the same on every CPU.
const unit = 256

// A field is a smooth value for each column of a chunk, in 256ths of a block.
type field [columns]int32

// blocks returns the value of column i, to the nearest block.
func (f *field) blocks(i int) int32 { return (f[i] + unit/2) >> 8 }

// An octave is one layer of noise: bumps about size blocks across, that reach at
// most height blocks up or down, and typically a third of that.
type octave struct{ size, height int32 }

// A sampler makes noise for the columns of one chunk, under one seed.
type sampler struct {
	seed  uint64
	chunk geom.ChunkPos
}

// noise sums octaves. Fields with different salts are unrelated.
func (s sampler) noise(salt uint64, octaves ...octave) (f field) {
	for i, o := range octaves {
		key := mix(mix(s.seed) + salt<<8 + uint64(i))
		s.add(&f, key, o)
	}
	return f
}

// gradients are eight directions, each of length unit·√2, which makes the
// noise's extremes ±unit.
var gradients = [8][2]int32{
	{334, 139}, {139, 334}, {-139, 334}, {-334, 139},
	{-334, -139}, {-139, -334}, {139, -334}, {334, -139},
}

// add adds one octave of Perlin's gradient noise. Each corner of a lattice cell has a
// gradient, and the noise is the interpolation of their dot products with the offset from
// that corner. It goes cell by cell, so that each cell's gradients are hashed once.
func (s sampler) add(f *field, key uint64, o octave) {
	// Gradient noise is zero on its lattice, so each octave's is shifted.
	xs := locate(int64(s.chunk.X)<<4+int64(key&0xffff), o.size)
	zs := locate(int64(s.chunk.Z)<<4+int64(key>>16&0xffff), o.size)
	for z0 := 0; z0 < 16; z0 = zs[z0].end {
		for x0 := 0; x0 < 16; x0 = xs[x0].end {
			cx, cz := xs[x0].cell, zs[z0].cell
			nw := gradient(key, cx, cz)
			ne := gradient(key, cx+1, cz)
			sw := gradient(key, cx, cz+1)
			se := gradient(key, cx+1, cz+1)
			for z := z0; z < zs[z0].end; z++ {
				// Along a row, each side of the cell is a straight line in x.
				dz := zs[z].offset
				fade := zs[z].fade
				westSlope := lerp(fade, nw[0], sw[0])
				west := lerp(fade, nw[1]*dz, sw[1]*(dz-unit))
				eastSlope := lerp(fade, ne[0], se[0])
				east := lerp(fade, ne[1]*dz, se[1]*(dz-unit))
				for x := x0; x < xs[x0].end; x++ {
					dx := xs[x].offset
					value := lerp(xs[x].fade, westSlope*dx+west, eastSlope*(dx-unit)+east)
					f[z<<4|x] += value * o.height >> 8
				}
			}
		}
	}
}

// A latticePos is where one row or column of a chunk lies in a lattice.
type latticePos struct {
	cell   int64
	offset int32 // how far across the cell, from 0 to unit
	fade   int32 // the smoothstep of the offset
	end    int   // the first row or column that is in a later cell
}

// locate places the 16 blocks from start on in a lattice whose cells have the given size.
func locate(start int64, size int32) (positions [16]latticePos) {
	start += int64(size) << 32 // so that division rounds down
	cell := start / int64(size)
	across := int32(start % int64(size))
	for i := range positions {
		t := across * unit / size
		fade := t * t * (3*unit - 2*t) >> 16
		positions[i] = latticePos{cell: cell, offset: t, fade: fade, end: min(i+int(size-across), 16)}
		across++
		if across == size {
			cell++
			across = 0
		}
	}
	return positions
}

func gradient(key uint64, x, z int64) [2]int32 {
	return gradients[mix(mix(key+uint64(x))+uint64(z))&7]
}

func lerp(t, a, b int32) int32 { return a + (b-a)*t>>8 }

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
