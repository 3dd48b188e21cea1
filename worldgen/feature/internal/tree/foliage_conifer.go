package tree

import (
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type spruceFoliage struct {
	foliage
	TrunkHeight value.Int `range:"0..24" doc:"How much of the trunk stays bare, if that leaves four rows of foliage."`
}

func (f *spruceFoliage) drawHeight(r *random.Stream, treeHeight int32) int32 {
	return max(4, treeHeight-f.TrunkHeight.Sample(r))
}

func (*spruceFoliage) place(g *growth, c crown) {
	radius := g.Rand.IntN(2)
	tierEnd, nextTierStart := int32(1), int32(0)
	for y := c.offset; y >= -c.height; y-- {
		g.placeRow(c, y, radius, cornerGap)
		if radius < tierEnd {
			radius++
		} else {
			radius, nextTierStart = nextTierStart, 1
			tierEnd = min(tierEnd+1, c.reach())
		}
	}
}

type pineFoliage struct {
	foliage
	Height value.Int `range:"0..24" doc:"How many rows lie under the tip."`
}

func (f *pineFoliage) drawHeight(r *random.Stream, _ int32) int32 { return f.Height.Sample(r) }

// drawRadius lets a taller pine be wider.
func (f *pineFoliage) drawRadius(r *random.Stream, bareHeight int32) int32 {
	radius := f.Radius.Sample(r)
	return radius + r.IntN(max(bareHeight+1, 1))
}

func (*pineFoliage) place(g *growth, c crown) {
	radius, bottom := int32(0), c.offset-c.height
	for y := c.offset; y >= bottom; y-- {
		g.placeRow(c, y, radius, cornerGap)
		if radius >= 1 && y == bottom+1 {
			radius--
		} else if radius < c.reach() {
			radius++
		}
	}
}

type megaPineFoliage struct {
	foliage
	CrownHeight value.Int `range:"0..24" doc:"How many rows lie under the tip."`
}

func (f *megaPineFoliage) drawHeight(r *random.Stream, _ int32) int32 { return f.CrownHeight.Sample(r) }

func (*megaPineFoliage) place(g *growth, c crown) {
	previous := int32(0)
	for y := c.offset - c.height; y <= c.offset; y++ {
		smooth := c.reach() + jmath.Floor(float32(-y)/float32(c.height)*3.5)
		radius := smooth
		// The jags are on even heights of the world, not of the tree.
		if y < 0 && smooth == previous && (c.pos.Y+y)&1 == 0 {
			radius++
		}
		g.placeRow(c, y, radius, roundGap)
		previous = smooth
	}
}
