package plant

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

const (
	chorusSpread = 8 // a branch stays less than this far from the root
	chorusForks  = 4 // how often it can branch between the root and a flower
)

var (
	chorusStem   = block.MustState("chorus_plant")
	chorusFlower = block.MustState("chorus_flower", "age", "5")
)

type chorus struct{ codec.Def }

func (*chorus) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.IsAir(origin) {
		return c.Refuse(needsAir, origin)
	}
	if !c.Tags.Has(tag.SupportsChorusPlant, c.Block(origin.Down(1))) {
		return c.Refuse("a chorus plant needs #supports_chorus_plant below", origin.Down(1))
	}
	joinChorus(c, origin)
	growChorus(c, origin, origin, 0)
	return true
}

// growChorus raises a stem from base, and ends it in branches or in a flower.
// A stem that runs into something gets neither.
func growChorus(c *placement.Context, root, base geom.Pos, forks int) {
	bonus := int32(0)
	if forks == 0 {
		bonus = 1
	}
	top := base
	for range c.Rand.Between(1, 4) + bonus {
		top = top.Up(1)
		if !clearAround(c, top, geom.Down) {
			c.Note("a stem ends beside another block", top)
			return
		}
		joinChorus(c, top)
		joinChorus(c, top.Down(1))
	}
	branched := false
	if forks < chorusForks {
		for range c.Rand.IntN(4) + bonus {
			branched = branchChorus(c, root, top, forks) || branched
		}
	}
	if !branched {
		c.Set(top, chorusFlower, world.Quiet)
	}
}

func branchChorus(c *placement.Context, root, from geom.Pos, forks int) bool {
	d := random.Pick(c.Rand, geom.Horizontals[:])
	p := from.Side(d)
	near := jmath.Abs(p.X-root.X) < chorusSpread && jmath.Abs(p.Z-root.Z) < chorusSpread
	if !near || !c.IsAir(p) || !c.IsAir(p.Down(1)) || !clearAround(c, p, d.Opposite()) {
		return false
	}
	joinChorus(c, p)
	joinChorus(c, from)
	growChorus(c, root, p, forks+1)
	return true
}

// clearAround reports whether p has air on each side but the one it grows from.
func clearAround(c *placement.Context, p geom.Pos, from geom.Direction) bool {
	for _, d := range geom.Horizontals {
		if d != from && !c.IsAir(p.Side(d)) {
			return false
		}
	}
	return true
}

// joinChorus writes a stem at p that reaches out to its neighbours.
func joinChorus(c *placement.Context, p geom.Pos) {
	s := chorusStem
	for _, d := range [...]geom.Direction{geom.Down, geom.Up, geom.North, geom.East, geom.South, geom.West} {
		beside := c.Block(p.Side(d))
		rooted := d == geom.Down && c.Tags.Has(tag.SupportsChorusPlant, beside)
		s = s.WithBool(block.Side(d), rooted || beside.Is(chorusStem.Block()) || beside.Is(chorusFlower.Block()))
	}
	c.Set(p, s, world.Quiet)
}
