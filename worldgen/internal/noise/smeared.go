package noise

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/random"
)

// Smeared is one of the three stacks of octaves in the game's blended noise. Its
// gradients see y in steps, a flaw of early versions that gives cliffs their ledges.
type Smeared struct{ layers []smearedLayer }

type smearedLayer struct {
	lattice         lattice
	xzScale, yScale float64
	smear           float64
	weight          float32
}

// NewSmeared draws a stack whose weights add up to total. The scales and the smear
// are those of its first octave, and each later one has half.
func NewSmeared(s *random.Stream, octaves int, total, xzScale, yScale, smear float64) *Smeared {
	layers := make([]smearedLayer, octaves)
	for k := range layers {
		layers[k] = smearedLayer{
			lattice: newLattice(s),
			xzScale: math.Ldexp(xzScale, -k),
			yScale:  math.Ldexp(yScale, -k),
			smear:   math.Ldexp(smear, -k),
			weight:  float32(math.Ldexp(total/(math.Ldexp(1, octaves)-1), k)),
		}
	}
	return &Smeared{layers}
}

// Layers returns the number of lattices, which is what a sample costs.
func (n *Smeared) Layers() int { return len(n.layers) }

// Bound returns what the game takes for the stack's greatest magnitude.
func (n *Smeared) Bound() (bound float32) {
	for i := range n.layers {
		bound += float32(n.layers[i].weight * float32(n.layers[i].smear+2))
	}
	return bound
}

// At returns the noise at a block.
func (n *Smeared) At(p geom.Pos) (sum float32) {
	for i := range n.layers {
		l := &n.layers[i]
		x, y, z := float64(float64(p.X)*l.xzScale), l.locateY(p.Y), float64(float64(p.Z)*l.xzScale)
		sum += float32(l.weight * l.lattice.perlinAt(x, z, y.cell, y.within, y.fade))
	}
	return sum
}

// Fill gives the runs of a grid the values that At would.
func (n *Smeared) Fill(out []float32, f *Filler) {
	if vector.Enabled {
		f.inBatches(out, n, 1, 1)
		return
	}
	f.clear(out)
	for i := range n.layers {
		l := &n.layers[i]
		f.locateAcross(&l.lattice, l.xzScale)
		f.ys = f.ys[:0]
		for j := range f.Grid.Count.Y {
			f.ys = append(f.ys, l.locateY(f.Grid.Start.Y+j*f.Grid.Step.Y))
		}
		f.add(out, &l.lattice, l.weight)
	}
}

func (l *smearedLayer) locateY(blockY int32) point {
	y := float64(float64(blockY) * l.yScale)
	shifted := wrap(y) + l.lattice.originY
	floor := math.Floor(shifted)
	within := shifted - floor
	limit := within
	if y >= 0 && y < within {
		limit = y
	}
	const nudge = float64(float32(1e-7))
	ledge := float64(math.Floor(limit/l.smear+nudge) * l.smear)
	return point{within: float32(within - ledge), fade: fade(float32(within)), cell: uint8(int32(floor))}
}
