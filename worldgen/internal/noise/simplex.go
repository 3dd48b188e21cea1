package noise

import (
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// The factors between the square grid and the triangular one, as Java rounds
// them step by step. Go's exact constant arithmetic would end on other bits.
const (
	skew   = 0.3660254037844386  // (√3 − 1) / 2
	unskew = 0.21132486540518713 // (3 − √3) / 6
)

// A Simplex is one octave of two-dimensional simplex noise.
type Simplex struct{ lattice lattice }

// NewSimplex draws a noise from s. The draws include an origin, which the game
// then ignores for every noise that hzsh needs, and so does At.
func NewSimplex(s *random.Stream) *Simplex { return &Simplex{newLattice(s)} }

// At returns the noise at a point, from −1 to 1.
func (n *Simplex) At(x, z float64) float32 { return float32(n.unrounded(x, z)) }

// unrounded sums the pull of the three corners of the triangle around the point.
func (n *Simplex) unrounded(x, z float64) float64 {
	shift := float64((x + z) * skew)
	cellX, cellZ := jmath.Floor(x+shift), jmath.Floor(z+shift)
	shift = float64(float64(cellX+cellZ) * unskew)
	x -= float64(cellX) - shift
	z -= float64(cellZ) - shift

	var stepX, stepZ int32 = 0, 1
	if x > z {
		stepX, stepZ = 1, 0
	}
	first := n.corner(cellX, cellZ, x, z)
	middle := n.corner(cellX+stepX, cellZ+stepZ, x-float64(stepX)+unskew, z-float64(stepZ)+unskew)
	last := n.corner(cellX+1, cellZ+1, x-1+2*unskew, z-1+2*unskew)
	return float64(70 * (first + middle + last))
}

// corner is what one lattice point adds at the offset (x, z) from it.
func (n *Simplex) corner(cellX, cellZ int32, x, z float64) float64 {
	falloff := 0.5 - float64(x*x) - float64(z*z)
	if falloff < 0 {
		return 0
	}
	p := &n.lattice.permutation
	g := gradients[p[uint8(cellX)+p[uint8(cellZ)]]%12]
	falloff *= falloff
	return float64(falloff * falloff * (float64(float64(g.x)*x) + float64(float64(g.y)*z)))
}
