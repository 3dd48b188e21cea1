package speleothem

import (
	"errors"
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/column"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

const (
	minCaveHeight = 4
	maxReach      = 16 // of a cone from the origin, wind included
)

var dripstone = block.Must("dripstone_block")

type large struct {
	codec.Def
	ReplaceableBlocks   codec.BlockSet `doc:"What the floor and the ceiling may be, besides dripstone blocks and lava."`
	SearchRange         int32          `key:"floor_to_ceiling_search_range" default:"30" range:"1..512" doc:"How far to look up for the ceiling and down for the floor."`
	ColumnRadius        value.Int      `range:"1..16" doc:"The radius at the root. Only the provider's bounds count: the radius is drawn evenly between them."`
	HeightScale         value.Float    `range:"0..20" doc:"How long a cone is for its radius, drawn for each."`
	MaxRadiusRatio      float32        `key:"max_column_radius_to_cave_height_ratio" range:"0.1..1" doc:"The greatest radius, as a share of the cave's height."`
	StalactiteBluntness value.Float    `range:"0.1..10" doc:"The radius of the upper cone's flat tip."`
	StalagmiteBluntness value.Float    `range:"0.1..10" doc:"The radius of the lower cone's flat tip."`
	WindSpeed           value.Float    `range:"0..2" doc:"How far the cones lean sideways for each block of height."`
	MinRadiusForWind    int32          `range:"0..100" doc:"Thinner cones do not lean."`
	MinBluntnessForWind float32        `range:"0..5" doc:"If either cone is sharper than this, neither leans."`
}

func (f *large) Place(c *placement.Context, origin geom.Pos) bool {
	gap, open := column.Scan(c.Region, origin, f.SearchRange, isOpen, func(s block.State) bool {
		return s.Is(dripstone) || s.Is(lava) || f.ReplaceableBlocks.Has(s)
	})
	switch {
	case !open:
		return c.Refuse("the origin is neither air nor water", origin)
	case !gap.Ceiling.Found:
		return c.Refuse("no fitting ceiling within the search range", origin.AtY(gap.Ceiling.Y))
	case !gap.Floor.Found:
		return c.Refuse("no fitting floor within the search range", origin.AtY(gap.Floor.Y))
	case gap.Height() < 0:
		c.Fail(errors.New("the origin is both the floor and the ceiling: replaceable_blocks holds air or water, and the search range is 1"))
		return false
	case gap.Height() < minCaveHeight:
		return c.GiveUp("the cave is less than 4 blocks high", origin)
	}

	thinnest, thickest := f.ColumnRadius.Bounds()
	radius := c.Rand.Between(thinnest, jmath.Clamp(jmath.Int(float32(gap.Height())*f.MaxRadiusRatio), thinnest, thickest))
	upper := f.cone(c.Rand, origin.AtY(gap.Ceiling.Y-1), geom.Down, radius, f.StalactiteBluntness)
	lower := f.cone(c.Rand, origin.AtY(gap.Floor.Y+1), geom.Up, radius, f.StalagmiteBluntness)
	if radius >= f.MinRadiusForWind && min(upper.bluntness, lower.bluntness) >= float64(f.MinBluntnessForWind) {
		upper.wind = f.wind(c.Rand, origin.Y, maxReach-radius)
		lower.wind = upper.wind
	}

	// Both find their footing before either is built.
	upperHolds, lowerHolds := upper.anchor(c), lower.anchor(c)
	if upperHolds {
		upper.build(c)
	}
	if lowerHolds {
		lower.build(c)
	}
	return true
}

func (f *large) cone(r *random.Stream, root geom.Pos, tip geom.Direction, radius int32, bluntness value.Float) cone {
	k := cone{root: root, tip: tip, radius: radius}
	k.bluntness = float64(bluntness.Sample(r))
	k.scale = float64(f.HeightScale.Sample(r))
	return k
}

func (f *large) wind(r *random.Stream, calmY, limit int32) wind {
	speed := f.WindSpeed.Sample(r)
	angle := float64(value.FloatBetween(r, 0, math.Pi))
	return wind{calmY, limit, float64(jmath.TableCos(angle) * speed), float64(jmath.TableSin(angle) * speed)}
}

// A wind shifts each layer sideways. The zero wind is calm.
type wind struct {
	calmY, limit int32 // the layer that stays put, and the greatest shift on an axis
	x, z         float64
}

func (w wind) blow(p geom.Pos) geom.Pos {
	if w.limit == 0 {
		return p
	}
	drop := float64(w.calmY - p.Y)
	return p.Offset(jmath.Clamp(jmath.Floor(w.x*drop), -w.limit, w.limit), 0, jmath.Clamp(jmath.Floor(w.z*drop), -w.limit, w.limit))
}
