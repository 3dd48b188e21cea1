package tree

import (
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

// stackedFoliage is a fixed number of rows, from the offset down.
type stackedFoliage struct {
	foliage
	Height int32 `range:"0..16" doc:"How many rows lie under the top one."`
}

func (f *stackedFoliage) drawHeight(*random.Stream, int32) int32 { return f.Height }

type blobFoliage struct{ stackedFoliage }

func (*blobFoliage) place(g *growth, c crown) {
	for y := c.offset; y >= c.offset-c.height; y-- {
		g.placeRow(c, y, max(c.reach()-1-y/2, 0), blobGap)
	}
}

// blobGap draws even on level 0, where no corner gets a leaf.
func blobGap(r *random.Stream, c cell) bool { return c.atCorner() && (r.IntN(2) == 0 || c.at.Y == 0) }

type bushFoliage struct{ stackedFoliage }

func (*bushFoliage) place(g *growth, c crown) {
	for y := c.offset; y >= c.offset-c.height; y-- {
		g.placeRow(c, y, c.reach()-1-y, bushGap)
	}
}

func bushGap(r *random.Stream, c cell) bool { return c.atCorner() && r.IntN(2) == 0 }

type fancyFoliage struct{ stackedFoliage }

func (*fancyFoliage) place(g *growth, c crown) {
	top, bottom := c.offset, c.offset-c.height
	for y := top; y >= bottom; y-- {
		radius := c.radius
		if y != top && y != bottom {
			radius++
		}
		g.placeRow(c, y, radius, fancyGap)
	}
}

// fancyGap is (x + ½)² + (z + ½)² > radius², in whole numbers.
func fancyGap(_ *random.Stream, c cell) bool { return c.x*(c.x+1)+c.z*(c.z+1) >= c.radius*c.radius }

type jungleFoliage struct{ stackedFoliage }

func (*jungleFoliage) place(g *growth, c crown) {
	if !c.wide {
		c.height = 1 + g.Rand.IntN(2)
	}
	for y := c.offset; y >= c.offset-c.height; y-- {
		g.placeRow(c, y, c.reach()+1-y, roundGap)
	}
}

type randomSpreadFoliage struct {
	foliage
	FoliageHeight         value.Int `range:"1..512" doc:"Leaves lie less than this far above or below the centre."`
	LeafPlacementAttempts int32     `range:"0..256" doc:"How many leaves each crown tries to place."`
}

func (f *randomSpreadFoliage) drawHeight(r *random.Stream, _ int32) int32 {
	return f.FoliageHeight.Sample(r)
}

// place ignores the offset, though that was drawn. A radius of 0 is an error,
// as it is in the game.
func (f *randomSpreadFoliage) place(g *growth, c crown) {
	if !g.Spend(int64(f.LeafPlacementAttempts)) {
		return
	}
	for range f.LeafPlacementAttempts {
		x := g.Rand.Difference(c.radius, c.radius)
		y := g.Rand.Difference(c.height, c.height)
		z := g.Rand.Difference(c.radius, c.radius)
		g.placeLeaf(c.pos.Offset(x, y, z))
	}
}
