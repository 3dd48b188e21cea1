package tree

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type poplarFoliage struct {
	foliage
	Height         value.Int `range:"5..16" doc:"The crown has one row more than this."`
	SideHoleChance float32   `range:"0..1" doc:"The chance of a hole at each place on the rim of a row."`
}

func (f *poplarFoliage) drawHeight(r *random.Stream, _ int32) int32 { return f.Height.Sample(r) }

func (f *poplarFoliage) place(g *growth, c crown) {
	c = c.raised()
	outline := diamond{flipped: g.Rand.Bool(), topFrom: c.height - 2, holeChance: f.SideHoleChance}
	radius := c.reach() - 1
	g.placeRow(c, c.height-1, radius-2, outline.gap)
	g.placeRow(c, c.height-2, radius-1, outline.gap)
	g.placeRow(c, c.height-3, radius-1, outline.gap)
	for y := c.height - 4; y >= 1; y-- {
		g.placeRow(c, y, radius, outline.gap)
	}
	placeSpokes(g, c.pos.Up(c.height-4), radius-4)
	g.placeRow(c, 0, radius-1, outline.gap)
	g.placeRow(c, -1, jmath.Clamp(radius-2, 1, 2), outline.gap)
}

// A diamond is the outline of a poplar's rows. Two opposite quadrants bulge.
type diamond struct {
	flipped    bool  // the north-west and south-east bulge, and not the other two
	topFrom    int32 // rows from here up are trimmed
	holeChance float32
}

func (d diamond) gap(r *random.Stream, c cell) bool {
	x, z, top := jmath.Abs(c.at.X), jmath.Abs(c.at.Z), c.at.Y >= d.topFrom
	if top && (x == c.radius || z == c.radius) {
		return true
	}
	limit := c.radius
	if quadrant := c.at.X * c.at.Z; quadrant != 0 && (quadrant > 0) == d.flipped {
		limit++
	} else if top {
		limit--
	}
	if r.Float() <= d.holeChance {
		limit--
	}
	return x+z > limit
}

// placeSpokes turns a cross of leaves into logs.
func placeSpokes(g *growth, centre geom.Pos, length int32) {
	for x := -length; x <= length; x++ {
		if x != 0 {
			placeSpoke(g, centre.Offset(x, 0, 0), geom.X)
			continue
		}
		for z := -length; z <= length; z++ {
			axis := geom.Z
			if z == 0 {
				axis = geom.X
			}
			placeSpoke(g, centre.Offset(0, 0, z), axis)
		}
	}
}

// placeSpoke replaces only the very state that the provider gives, so not a
// waterlogged leaf. To decorators the log is still a leaf.
func placeSpoke(g *growth, p geom.Pos, axis geom.Axis) {
	if leaf := g.State(g.tree.FoliageProvider, p); g.Block(p) == leaf {
		g.put(&g.leaves, p, g.State(g.tree.TrunkProvider, p).WithAxis(axis))
	}
}
