package speleothem

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/column"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type cluster struct {
	codec.Def
	mineral
	SearchRange     int32       `key:"floor_to_ceiling_search_range" range:"1..512" doc:"How far each column looks up for a ceiling and down for a floor."`
	Height          value.Int   `range:"1..128" doc:"The greatest length of a speleothem, drawn once."`
	Radius          value.Int   `range:"1..128" doc:"The cluster's radius, drawn for x and for z."`
	MaxHeightDiff   int32       `key:"max_stalagmite_stalactite_height_diff" range:"0..64" doc:"How much a stalagmite's length may differ from that of the stalactite above it."`
	HeightDeviation int32       `range:"1..64" doc:"The standard deviation of the lengths."`
	LayerThickness  value.Int   `key:"speleothem_block_layer_thickness" range:"0..128" doc:"How deep the base block goes into the floor and the ceiling."`
	Density         value.Float `range:"0..2" doc:"The chance that a coated block bears a speleothem, drawn once."`
	Wetness         value.Float `range:"0..2" doc:"The chance that a column's floor becomes a pool, drawn once."`
	EdgeChance      float32     `key:"chance_of_speleothem_at_max_distance_from_center" range:"0..1" doc:"The chance that a floor or ceiling is coated at the cluster's edge."`
	EdgeWidth       int32       `key:"max_distance_from_edge_affecting_chance_of_speleothem" range:"1..64" doc:"How far in from the edge that chance reaches 1."`
	PeakRadius      int32       `key:"max_distance_from_center_affecting_height_bias" range:"1..64" doc:"How far from the centre the mean length falls to 0."`
}

// A grove is one cluster being grown, with what was drawn for all of it.
type grove struct {
	*cluster
	c                *placement.Context
	centre           geom.Pos
	maxLength        int32
	wetness, density float32
}

func (f *cluster) Place(c *placement.Context, origin geom.Pos) bool {
	if !isOpen(c.Block(origin)) {
		return c.Refuse("the origin is neither air nor water", origin)
	}
	g := grove{cluster: f, c: c, centre: origin}
	g.maxLength = f.Height.Sample(c.Rand)
	g.wetness = f.Wetness.Sample(c.Rand)
	g.density = f.Density.Sample(c.Rand)
	radiusX := f.Radius.Sample(c.Rand)
	radiusZ := f.Radius.Sample(c.Rand)

	anchored := false
	for x := -radiusX; x <= radiusX; x++ {
		for z := -radiusZ; z <= radiusZ && c.Spend(int64(f.SearchRange)); z++ {
			p := origin.Offset(x, 0, z)
			gap, _ := column.Scan(c.Region, p, f.SearchRange, isOpen, func(s block.State) bool { return !isOpen(s) })
			if gap.Floor.Found || gap.Ceiling.Found {
				fromEdge := min(radiusX-jmath.Abs(x), radiusZ-jmath.Abs(z))
				g.fill(p, gap, float64(jmath.ClampedMap(float32(fromEdge), 0, float32(f.EdgeWidth), f.EdgeChance, 1)))
				anchored = true
			}
		}
	}
	if !anchored {
		c.GiveUp("no floor or ceiling within the search range", origin)
	}
	return true
}

// fill works on the gap in p's column. Each of its ends is coated with the given chance.
func (g *grove) fill(p geom.Pos, gap column.Gap, chance float64) {
	c := g.c
	if floor := p.AtY(gap.Floor.Y); c.Rand.Float() < g.wetness && gap.Floor.Found && g.holdsPool(floor) {
		c.Set(floor, block.Water, world.Quiet)
		gap.Floor.Y--
	}

	var hanging, standing int32
	if g.coatEnd(p, gap.Ceiling, geom.Up, chance) {
		limit := g.maxLength
		if gap.Floor.Found {
			limit = min(limit, gap.Height()+1)
		}
		hanging = g.length(p, limit)
	}
	if g.coatEnd(p, gap.Floor, geom.Down, chance) {
		if gap.Ceiling.Found {
			standing = max(0, hanging+c.Rand.Between(-g.MaxHeightDiff, g.MaxHeightDiff))
		} else {
			standing = g.length(p, g.maxLength)
		}
	}
	if room := gap.Height(); gap.Closed() && hanging+standing > room {
		// The two overlap, so they meet at a random height that both can reach.
		standing = c.Rand.Between(max(room-hanging, 0), min(standing, room))
		hanging = room - standing
	}

	merged := c.Rand.Bool() && hanging > 0 && standing > 0 && gap.Closed() && hanging+standing == gap.Height()
	if gap.Ceiling.Found {
		g.grow(c, p.AtY(gap.Ceiling.Y-1), geom.Down, hanging, merged)
	}
	if gap.Floor.Found {
		g.grow(c, p.AtY(gap.Floor.Y+1), geom.Up, standing, merged)
	}
}

// coatEnd decides whether an end of a gap is coated, and if so coats it to some
// depth. It draws even for an end that was not found.
func (g *grove) coatEnd(p geom.Pos, end column.End, inward geom.Direction, chance float64) bool {
	p = p.AtY(end.Y)
	if g.c.Rand.Double() >= chance || !end.Found || g.c.Block(p).Is(lava) {
		return false
	}
	for depth := range g.LayerThickness.Sample(g.c.Rand) {
		if !g.coat(g.c, p.Toward(inward, depth)) {
			break
		}
	}
	return true
}

// length draws the length of a speleothem. Those near the centre are longer.
func (g *grove) length(p geom.Pos, limit int32) int32 {
	if g.c.Rand.Float() > g.density {
		return 0
	}
	mean := jmath.ClampedMap(float64(p.Manhattan(g.centre)), 0, float64(g.PeakRadius), float64(float64(limit)/2), 0)
	return jmath.Int(value.ClampedNormal(g.c.Rand, float32(mean), float32(g.HeightDeviation), 0, float32(limit)))
}

// holdsPool reports whether the floor block at p is dry, and walled in well
// enough to become water.
func (g *grove) holdsPool(p geom.Pos) bool {
	c := g.c
	if s := c.Block(p); s.Is(water) || s.Is(g.BaseBlock.Block()) || s.Is(g.PointedBlock.Block()) || holdsWater(c, c.Block(p.Up(1))) {
		return false
	}
	for _, d := range [...]geom.Direction{geom.North, geom.East, geom.South, geom.West, geom.Down} {
		if wall := c.Block(p.Side(d)); !c.Tags.Has(tag.BaseStoneOverworld, wall) && !holdsWater(c, wall) {
			return false
		}
	}
	return true
}
