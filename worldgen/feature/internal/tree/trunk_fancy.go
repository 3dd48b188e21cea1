package tree

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

const (
	clusterHeight = 5     // the room that a ball of leaves needs above the tip of its limb
	trunkShare    = 0.618 // of the tree's height
	limbSlope     = 0.381
	limbReach     = 0.328 // the shortest limb, as a share of the crown's radius
)

type fancyTrunk struct{ trunk }

// A limb is a straight line of logs.
type limb struct{ base, tip geom.Pos }

func (*fancyTrunk) place(g *growth, foot geom.Pos, height int32) {
	height += 2
	g.placeSoil(foot)
	stem := limb{foot, foot.Up(jmath.Floor(float64(height) * trunkShare))}

	// The game works out a number of limbs for each level, and then caps it at one.
	limbs := append(make([]limb, 0, 16), limb{stem.tip, foot.Up(height - clusterHeight)})
	for y := height - clusterHeight; float32(y) >= float32(height)*0.3; y-- {
		if l, fits := drawLimb(g, stem, y, crownRadiusAt(y, height)); fits {
			limbs = append(limbs, l)
		}
	}

	stem.place(g)
	for _, l := range limbs {
		if float64(l.base.Y-foot.Y) < float64(height)*0.2 {
			continue
		}
		if l.base != l.tip {
			l.place(g)
		}
		g.attach(attachment{pos: l.tip})
	}
}

// crownRadiusAt gives the outline of the crown, for 0 < y < height: a circle as
// tall as the tree, squeezed to half its width.
func crownRadiusAt(y, height int32) float32 {
	radius := float32(float32(height) / 2)
	rise := radius - float32(y)
	squared := float32(radius*radius) - float32(rise*rise)
	return float32(math.Sqrt(float64(squared))) * 0.5
}

// drawLimb draws a limb for level y, and reports whether there is room for it
// and for its leaves.
func drawLimb(g *growth, stem limb, y int32, radius float32) (limb, bool) {
	length := float64(radius) * (float64(g.Rand.Float()) + limbReach)
	sin, cos := jmath.SinCos(float64(g.Rand.Float()*2) * math.Pi)
	x := jmath.Floor(float64(length*sin) + 0.5)
	z := jmath.Floor(float64(length*cos) + 0.5)
	tip := stem.base.Offset(x, y-1, z)
	if !(limb{tip, tip.Up(clusterHeight)}).fits(g) {
		return limb{}, false
	}
	// The cast rounds toward zero, so limbs start one block higher below y = 0.
	baseY := jmath.Int(float64(tip.Y) - float64(math.Sqrt(float64(x*x+z*z))*limbSlope))
	l := limb{stem.base.AtY(min(baseY, stem.tip.Y)), tip}
	return l, l.base == l.tip || l.fits(g)
}

func (l limb) fits(g *growth) bool {
	for p := range l.cells {
		if !g.Spend(1) || !g.leavesRoom(g.Block(p)) {
			return false
		}
	}
	return true
}

func (l limb) place(g *growth) {
	for p := range l.cells {
		if !g.Spend(1) {
			return
		}
		g.placeLogAlong(p, axisOf(p.Sub(l.base)))
	}
}

// cells visits the limb from base to tip, one step along its longest axis at a time.
func (l limb) cells(yield func(geom.Pos) bool) {
	span := l.tip.Sub(l.base)
	steps := max(jmath.Abs(span.X), jmath.Abs(span.Y), jmath.Abs(span.Z))
	x, y, z := float32(span.X)/float32(steps), float32(span.Y)/float32(steps), float32(span.Z)/float32(steps)
	for i := range int64(steps) + 1 {
		along := func(step float32) int32 { return jmath.Floor(0.5 + float32(float32(i)*step)) }
		if !yield(l.base.Offset(along(x), along(y), along(z))) {
			return
		}
	}
}

// axisOf returns how a log lies at an offset from the base of its limb.
func axisOf(offset geom.Pos) geom.Axis {
	switch x, z := jmath.Abs(offset.X), jmath.Abs(offset.Z); {
	case x == 0 && z == 0:
		return geom.Y
	case x >= z:
		return geom.X
	}
	return geom.Z
}
