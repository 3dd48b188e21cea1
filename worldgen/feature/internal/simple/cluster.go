package simple

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type columnCluster struct {
	codec.Def
	Block           state.Provider      `doc:"The columns' blocks."`
	ContinueThrough predicate.Predicate `doc:"What a column passes over without replacing it or ending."`
	CanReplace      predicate.Predicate `doc:"What a column replaces."`
	CannotPlaceOn   codec.BlockSet      `doc:"The blocks that no column stands on. None stands on air either."`
	ClusterReach    value.Int           `range:"0..13" doc:"How far from the origin a column's centre may be. The height also limits this."`
	ColumnCount     value.Int           `range:"1..150" doc:"How many columns are tried."`
	ColumnReach     value.Int           `range:"0..3" doc:"How far a column spreads from its centre, which it leaves empty. At 0 nothing is built."`
	Height          value.Int           `range:"1..10" doc:"The height at the origin. Each step away takes one off."`
}

func (f *columnCluster) Place(c *placement.Context, origin geom.Pos) bool {
	if !f.isFooting(c, origin) {
		return c.Refuse("the origin must pass can_replace and stand on a block outside cannot_place_on", origin)
	}
	peak := f.Height.Sample(c.Rand)
	reach := min(peak, f.ClusterReach.Sample(c.Rand))
	placed := false
	for range f.ColumnCount.Sample(c.Rand) {
		dx := c.Rand.Between(-reach, reach)
		c.Rand.IntN(1) // the game draws y from a box one block high
		dz := c.Rand.Between(-reach, reach)
		if height := peak - jmath.Abs(dx) - jmath.Abs(dz); height >= 0 {
			placed = f.buildColumn(c, origin.Offset(dx, 0, dz), height) || placed
		}
	}
	return placed || c.GiveUp("no column found ground and room", origin)
}

func (f *columnCluster) isFooting(c *placement.Context, p geom.Pos) bool {
	if !c.Test(f.CanReplace, p) {
		return false
	}
	below := c.Block(p.Down(1))
	return !below.IsAir() && !f.CannotPlaceOn.Has(below)
}

// buildColumn gives each cell as many steps to find the ground as it is from
// the centre. So the centre itself never finds any.
func (f *columnCluster) buildColumn(c *placement.Context, centre geom.Pos, height int32) (placed bool) {
	reach := f.ColumnReach.Sample(c.Rand)
	for dz, dx := range sweep.Square(c.Region, reach) { // x fastest
		distance := jmath.Abs(dx) + jmath.Abs(dz)
		p, found := centre.Offset(dx, 0, dz), false
		if c.Test(f.CanReplace, p) {
			p, found = f.descend(c, p, distance)
		} else {
			p, found = f.climb(c, p, distance)
		}
		if found {
			placed = f.stack(c, p, height-distance/2+1) || placed
		}
	}
	return placed
}

func (f *columnCluster) descend(c *placement.Context, p geom.Pos, steps int32) (geom.Pos, bool) {
	for ; p.Y > c.MinY()+1 && steps > 0; p, steps = p.Down(1), steps-1 {
		if f.isFooting(c, p) {
			return p, true
		}
	}
	return p, false
}

func (f *columnCluster) climb(c *placement.Context, p geom.Pos, steps int32) (geom.Pos, bool) {
	for ; p.Y <= c.MaxY() && steps > 0; p, steps = p.Up(1), steps-1 {
		s := c.Block(p)
		if f.CannotPlaceOn.Has(s) {
			break
		}
		if s.IsAir() {
			return p, true
		}
	}
	return p, false
}

func (f *columnCluster) stack(c *placement.Context, base geom.Pos, cells int32) (placed bool) {
	for dy := range cells {
		if p := base.Up(dy); c.Test(f.CanReplace, p) {
			c.Set(p, c.State(f.Block, p), world.Updated)
			placed = true
		} else if !c.Test(f.ContinueThrough, p) {
			break
		}
	}
	return placed
}
