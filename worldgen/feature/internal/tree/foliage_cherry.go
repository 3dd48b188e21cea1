package tree

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type cherryFoliage struct {
	foliage
	Height                       value.Int `range:"4..16" doc:"The number of rows."`
	WideBottomLayerHoleChance    float32   `range:"0..1" doc:"The chance of a hole at each place on the rim of the second row from the bottom."`
	CornerHoleChance             float32   `range:"0..1" doc:"The chance of a hole at each place at or beside a corner."`
	HangingLeavesChance          float32   `range:"0..1" doc:"The chance that a leaf hangs under the rim of the two lowest rows."`
	HangingLeavesExtensionChance float32   `range:"0..1" doc:"The chance that a second leaf hangs under the first."`
}

func (f *cherryFoliage) drawHeight(r *random.Stream, _ int32) int32 { return f.Height.Sample(r) }

func (f *cherryFoliage) place(g *growth, c crown) {
	c = c.raised()
	radius := c.reach() - 1
	g.placeRow(c, c.height-3, radius-2, f.gap)
	g.placeRow(c, c.height-4, radius-1, f.gap)
	for y := c.height - 5; y >= 0; y-- {
		g.placeRow(c, y, radius, f.gap)
	}
	f.placeFringedRow(g, c, -1, radius)
	f.placeFringedRow(g, c, -2, radius-1)
}

func (f *cherryFoliage) gap(r *random.Stream, c cell) bool {
	if c.at.Y == -1 && (c.x == c.radius || c.z == c.radius) && r.Float() < f.WideBottomLayerHoleChance {
		return true
	}
	if c.radius > 2 {
		return c.atCorner() || bevelGap(r, c) && r.Float() < f.CornerHoleChance
	}
	return c.atCorner() && r.Float() < f.CornerHoleChance
}

// placeFringedRow places a row, then walks its rim and hangs leaves under it.
func (f *cherryFoliage) placeFringedRow(g *growth, c crown, y, radius int32) {
	g.placeRow(c, y, radius, f.gap)
	for _, along := range geom.Horizontals {
		outward, out := along.Clockwise(), radius
		if outward == geom.East || outward == geom.South {
			out += c.extraWidth()
		}
		middle := c.pos.Up(y).Toward(outward, out)
		for i := -radius; i < radius+c.extraWidth(); i++ {
			rim := middle.Toward(along, i)
			if g.leaves.hashed().Contains(rim) && hangLeaf(g, c, rim.Down(1), f.HangingLeavesChance) {
				hangLeaf(g, c, rim.Down(2), f.HangingLeavesExtensionChance)
			}
		}
	}
}

// hangLeaf does not draw for a leaf that would be too far from the log to live.
func hangLeaf(g *growth, c crown, p geom.Pos, chance float32) bool {
	return p.Manhattan(c.pos.Down(1)) < maxDistance && g.Rand.Float() <= chance && g.placeLeaf(p)
}
