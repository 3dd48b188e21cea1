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

// A wave is one octave of noise: bumps about size blocks across, that reach at
// most height blocks up or down, and typically a third of that.
type wave struct{ size, height int32 }

// A site is the part of the plane that one chunk covers, under one seed.
type site struct {
	seed  uint64
	chunk geom.ChunkPos
}

// noise sums waves. Fields with different salts are unrelated.
func (s site) noise(salt uint64, waves ...wave) (f field) {
	for i, w := range waves {
		s.add(&f, mix(mix(s.seed)+salt<<8+uint64(i)), w)
	}
	return f
}

// gradients are eight directions, each of length unit·√2, which makes the
// noise's extremes ±unit.
var gradients = [8][2]int32{{334, 139}, {139, 334}, {-139, 334}, {-334, 139}, {-334, -139}, {-139, -334}, {139, -334}, {334, -139}}

// add adds one octave of gradient noise, a lattice cell at a time.
func (s site) add(f *field, key uint64, w wave) {
	// Gradient noise is zero on its lattice, so each octave's is shifted.
	xs := locate(int64(s.chunk.X)<<4+int64(key&0xffff), w.size)
	zs := locate(int64(s.chunk.Z)<<4+int64(key>>16&0xffff), w.size)
	for z0 := 0; z0 < 16; z0 = zs[z0].end {
		for x0 := 0; x0 < 16; x0 = xs[x0].end {
			cx, cz := xs[x0].cell, zs[z0].cell
			nw, ne, sw, se := gradient(key, cx, cz), gradient(key, cx+1, cz), gradient(key, cx, cz+1), gradient(key, cx+1, cz+1)
			for z := z0; z < zs[z0].end; z++ {
				// Along a row, each side of the cell is a straight line in x.
				dz, fade := zs[z].offset, zs[z].fade
				westSlope, west := lerp(fade, nw[0], sw[0]), lerp(fade, nw[1]*dz, sw[1]*(dz-unit))
				eastSlope, east := lerp(fade, ne[0], se[0]), lerp(fade, ne[1]*dz, se[1]*(dz-unit))
				for x := x0; x < xs[x0].end; x++ {
					dx := xs[x].offset
					f[z<<4|x] += lerp(xs[x].fade, westSlope*dx+west, eastSlope*(dx-unit)+east) * w.height >> 8
				}
			}
		}
	}
}

// A step is where one row or column of a chunk lies in a lattice.
type step struct {
	cell         int64
	offset, fade int32 // how far across the cell, from 0 to unit, and that eased
	end          int   // the first step that is in a later cell
}

func locate(start int64, size int32) (steps [16]step) {
	start += int64(size) << 32 // so that division rounds down
	cell, across := start/int64(size), int32(start%int64(size))
	for i := range steps {
		t := across * unit / size
		steps[i] = step{cell, t, t * t * (3*unit - 2*t) >> 16, min(i+int(size-across), 16)}
		if across++; across == size {
			cell, across = cell+1, 0
		}
	}
	return steps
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
