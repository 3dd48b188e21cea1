package plant

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// mushroom is what the two huge mushrooms share. Both providers are always
// asked at the origin, wherever the block is to go.
type mushroom struct {
	CapProvider   state.Provider      `doc:"The cap. If the block has a property for each side, the outer ones are turned on."`
	StemProvider  state.Provider      `doc:"The stem."`
	FoliageRadius int32               `default:"2" doc:"How far the cap reaches from the stem."`
	CanPlaceOn    predicate.Predicate `doc:"What must hold for the block below the origin."`
}

type brownMushroom struct {
	codec.Def
	mushroom
}

func (f *brownMushroom) Place(c *placement.Context, origin geom.Pos) bool {
	height, radius := sometimesDoubled(c.Rand, 4, 6, 12), f.FoliageRadius
	if !f.fits(c, origin, height, radius) {
		return false
	}
	for dx, dz := range sweep.Square(c.Region, radius) {
		xEdge, zEdge := jmath.Abs(dx) == radius, jmath.Abs(dz) == radius
		if xEdge && zEdge {
			continue
		}
		// A block beside a missing corner shows its skin there too.
		xSkin, zSkin := radius, radius
		if zEdge {
			xSkin--
		}
		if xEdge {
			zSkin--
		}
		s := c.State(f.CapProvider, origin)
		if hasSides(s) {
			s = withSkin(s, dx, dz, xSkin, zSkin)
		}
		placeFlesh(c, origin.Offset(dx, height, dz), s)
	}
	f.placeStem(c, origin, height)
	return true
}

func (*brownMushroom) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{NeedsGround: true}
}

type redMushroom struct {
	codec.Def
	mushroom
}

// Place checks only the stem for room: the game asks for the cap's radius
// with a height that no layer has.
func (f *redMushroom) Place(c *placement.Context, origin geom.Pos) bool {
	height := sometimesDoubled(c.Rand, 4, 6, 12)
	if !f.fits(c, origin, height, 0) {
		return false
	}
	for dy := height - 3; dy < height; dy++ {
		for dx, dz := range sweep.Square(c.Region, f.FoliageRadius) {
			if (jmath.Abs(dx) == f.FoliageRadius) != (jmath.Abs(dz) == f.FoliageRadius) {
				f.placeCap(c, origin, geom.Pos{X: dx, Y: dy, Z: dz}, dy == height-1)
			}
		}
	}
	for dx, dz := range sweep.Square(c.Region, f.FoliageRadius-1) {
		f.placeCap(c, origin, geom.Pos{X: dx, Y: height, Z: dz}, true)
	}
	f.placeStem(c, origin, height)
	return true
}

func (*redMushroom) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{NeedsGround: true}
}

func (f *redMushroom) placeCap(c *placement.Context, origin, offset geom.Pos, skinOnTop bool) {
	s := c.State(f.CapProvider, origin)
	if up := block.Side(geom.Up); hasSides(s) && s.Has(up) {
		s = withSkin(s, offset.X, offset.Z, f.FoliageRadius-1, f.FoliageRadius-1).WithBool(up, skinOnTop)
	}
	placeFlesh(c, origin.Add(offset), s)
}

// sometimesDoubled draws a height from low to high, and doubles one in rarity.
func sometimesDoubled(rand *random.Stream, low, high, rarity int32) int32 {
	height := rand.Between(low, high)
	if rand.IntN(rarity) == 0 {
		height *= 2
	}
	return height
}

// fits tests the ground, the stem's column, and from the fifth block up a
// square of the given radius.
func (f *mushroom) fits(c *placement.Context, origin geom.Pos, height, clearance int32) bool {
	if origin.Y < c.MinY()+1 || origin.Y+height+1 > c.MaxY() {
		return c.GiveUp("the mushroom would not fit in the world's height", origin)
	}
	if !c.Test(f.CanPlaceOn, origin.Down(1)) {
		return c.Refuse("the ground fails can_place_on", origin.Down(1))
	}
	for dy := range height + 1 {
		radius := int32(0)
		if dy > 3 {
			radius = clearance
		}
		for dx, dz := range sweep.Square(c.Region, radius) {
			p := origin.Offset(dx, dy, dz)
			if s := c.Block(p); !s.IsAir() && !c.Tags.Has(tag.Leaves, s) {
				return c.Refuse("no room to grow", p)
			}
		}
	}
	return true
}

func (f *mushroom) placeStem(c *placement.Context, origin geom.Pos, height int32) {
	for dy := range height {
		placeFlesh(c, origin.Up(dy), c.State(f.StemProvider, origin))
	}
}

func placeFlesh(c *placement.Context, p geom.Pos, s block.State) {
	if found := c.Block(p); found.IsAir() || c.Tags.Has(tag.ReplaceableByMushrooms, found) {
		c.Set(p, s, world.Updated)
	} else {
		c.Note("the block is not in #replaceable_by_mushrooms", p)
	}
}

func hasSides(s block.State) bool {
	for _, d := range geom.Horizontals {
		if !s.Has(block.Side(d)) {
			return false
		}
	}
	return true
}

// withSkin turns on the outward sides of a cap block that is at least xSkin or
// zSkin from the stem, and turns off the others.
func withSkin(s block.State, dx, dz, xSkin, zSkin int32) block.State {
	return s.WithBool(block.Side(geom.West), dx <= -xSkin).WithBool(block.Side(geom.East), dx >= xSkin).
		WithBool(block.Side(geom.North), dz <= -zSkin).WithBool(block.Side(geom.South), dz >= zSkin)
}
