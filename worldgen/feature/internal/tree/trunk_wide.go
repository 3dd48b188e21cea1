package tree

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/tag"
)

type giantTrunk struct{ trunk }

func (*giantTrunk) place(g *growth, foot geom.Pos, height int32) {
	g.placeWideSoil(foot)
	for y := range height {
		p := foot.Up(y)
		g.placeLog(p)
		if y < height-1 {
			g.placeLog(p.Offset(1, 0, 0))
			g.placeLog(p.Offset(1, 0, 1))
			g.placeLog(p.Offset(0, 0, 1))
		}
	}
	g.attach(attachment{pos: foot.Up(height), wide: true})
}

type megaJungleTrunk struct{ giantTrunk }

func (t *megaJungleTrunk) place(g *growth, foot geom.Pos, height int32) {
	const branchLength = 5
	t.giantTrunk.place(g, foot, height)
	for y := height - 2 - g.Rand.IntN(4); y > height/2; y -= 2 + g.Rand.IntN(4) {
		angle := float64(g.Rand.Float() * (2 * math.Pi))
		var x, z int32
		for i := range int32(branchLength) {
			x = jmath.Int(1.5 + float32(jmath.TableCos(angle)*float32(i)))
			z = jmath.Int(1.5 + float32(jmath.TableSin(angle)*float32(i)))
			g.placeLog(foot.Offset(x, y-3+i/2, z))
		}
		g.attach(attachment{pos: foot.Offset(x, y, z), spread: -2})
	}
}

type darkOakTrunk struct{ trunk }

func (t *darkOakTrunk) place(g *growth, foot geom.Pos, height int32) {
	g.placeWideSoil(foot)
	lean := g.drawSide()
	leanFrom := height - g.Rand.IntN(4)
	leanSteps := 2 - g.Rand.IntN(3)
	corner := foot
	for y := range height {
		if y >= leanFrom && leanSteps > 0 {
			corner = corner.Side(lean)
			leanSteps--
		}
		// The corner decides for its whole level, and by a stricter test than a
		// log's: even a tuft of grass there leaves a gap in the trunk.
		if s := g.Block(corner.Up(y)); s.IsAir() || g.Tags.Has(tag.Leaves, s) {
			for _, column := range square {
				g.placeLog(corner.Up(y).Add(column))
			}
		}
	}
	g.attach(attachment{pos: corner.Up(height - 1), wide: true})
	t.placeStubs(g, foot.Up(height-1))
}

// placeStubs hangs short columns around where the top would be without its lean.
func (*darkOakTrunk) placeStubs(g *growth, top geom.Pos) {
	for x := int32(-1); x <= 2; x++ {
		for z := int32(-1); z <= 2; z++ {
			if inTrunk := (x == 0 || x == 1) && (z == 0 || z == 1); inTrunk || g.Rand.IntN(3) > 0 {
				continue
			}
			for depth := range 2 + g.Rand.IntN(3) {
				g.placeLog(top.Offset(x, -1-depth, z))
			}
			g.attach(attachment{pos: top.Offset(x, 0, z)})
		}
	}
}
