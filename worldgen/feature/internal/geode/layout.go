package geode

import (
	"iter"
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A layer is the part of a geode that a cell belongs to.
type layer uint8

const (
	outside layer = iota
	outerLayer
	middleLayer
	innerLayer
	fillingLayer
	crackLayer
)

// A source pulls on each cell by the inverse of its distance.
type source struct {
	geom.Pos
	softening int32 // added to the squared distance
}

// A layout is the shape of one geode. The sum of the pulls on a cell, with noise
// added to each, decides its layer.
type layout struct {
	body, fissure []source
	roughness     float64 // the factor on the noise

	filling, inner, middle, outer float64 // the least pull of the body in each layer
	crack                         float64 // the least pull of the fissure in the crack; out of reach if there is none
}

var noiseParams = noise.FromLegacy(-4, []float64{1})

// layers visits the cells of box that are part of the geode, in box order.
//
// The game samples the noise in every cell. Here a survey bounds the pulls, a
// row at a time, which is far cheaper. Each layer is one interval of each pull,
// so a cell that has the same layer at both bounds has it in between, and only
// the rare cell on a boundary needs the game's own sums.
func (l *layout) layers(r *world.Region, box geom.Box) iter.Seq2[geom.Pos, layer] {
	return func(yield func(geom.Pos, layer) bool) {
		lumps := noise.NewNormal(random.NewLegacy(r.Seed()), noiseParams)
		s := newSurvey(l, lumps, box)
		westFace := box
		westFace.Max.X = box.Min.X
		for start := range westFace.All() {
			if !r.Spend(1) {
				return
			}
			cells := s.row(start)
			for i := cells.first; i < cells.end; i++ {
				p := start.Offset(int32(i), 0, 0)
				found, sure := s.layerAt(i)
				if !sure {
					found = l.layerAt(p, lumps)
				}
				if found != outside && !yield(p, found) {
					return
				}
			}
		}
	}
}

// layerAt works out one cell as the game does.
func (l *layout) layerAt(p geom.Pos, lumps *noise.Normal) layer {
	distortion := float64(float64(lumps.At(float64(p.X), float64(p.Y), float64(p.Z))) * l.roughness)
	total := func(sources []source) (sum float64) {
		for _, s := range sources {
			sum += inverseRoot(p.DistanceSquared(s.Pos)+float64(s.softening)) + distortion
		}
		return sum
	}
	return l.classify(total(l.body), total(l.fissure))
}

func (l *layout) classify(body, fissure float64) layer {
	switch {
	case body < l.outer:
		return outside
	case body >= l.filling:
		return fillingLayer
	case fissure >= l.crack:
		return crackLayer
	case body >= l.inner:
		return innerLayer
	case body >= l.middle:
		return middleLayer
	}
	return outerLayer
}

func inverseRoot(x float64) float64 { return 1 / math.Sqrt(x) }
