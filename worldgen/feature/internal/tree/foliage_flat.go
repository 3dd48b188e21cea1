package tree

import "hzsh/worldgen/random"

type acaciaFoliage struct{ foliage }

func (*acaciaFoliage) drawHeight(*random.Stream, int32) int32 { return 0 }

func (*acaciaFoliage) place(g *growth, c crown) {
	c = c.raised()
	g.placeRow(c, -1, c.reach(), cornerGap)
	g.placeRow(c, 0, c.radius-1, acaciaTopGap)
	g.placeRow(c, 0, c.reach()-1, acaciaTopGap)
}

// acaciaTopGap leaves a square of three and a cross.
func acaciaTopGap(_ *random.Stream, c cell) bool { return (c.x > 1 || c.z > 1) && c.x != 0 && c.z != 0 }

type darkOakFoliage struct{ foliage }

func (*darkOakFoliage) drawHeight(*random.Stream, int32) int32 { return 4 }

func (*darkOakFoliage) place(g *growth, c crown) {
	c = c.raised()
	if !c.wide {
		g.placeRow(c, -1, c.radius+2, cornerGap)
		g.placeRow(c, 0, c.radius+1, noGap)
		return
	}
	g.placeRow(c, -1, c.radius+2, noGap)
	g.placeRow(c, 0, c.radius+3, darkOakMiddleGap)
	g.placeRow(c, 1, c.radius+2, bevelGap)
	if g.Rand.Bool() {
		g.placeRow(c, 2, c.radius, noGap)
	}
}

// darkOakMiddleGap is lopsided: it cuts one block from the north-west corner,
// and four from the south-east.
func darkOakMiddleGap(_ *random.Stream, c cell) bool {
	return (c.at.X == -c.radius || c.at.X >= c.radius) && (c.at.Z == -c.radius || c.at.Z >= c.radius)
}

// bevelGap cuts three blocks from each corner.
func bevelGap(_ *random.Stream, c cell) bool { return c.x+c.z > 2*c.radius-2 }
