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
	"hzsh/worldgen/world"
)

var (
	netherWartBlock = block.Must("nether_wart_block")
	weepingBody     = block.MustState("weeping_vines_plant")
	weepingTips     = [...]block.State{
		block.MustState("weeping_vines", "age", "23"),
		block.MustState("weeping_vines", "age", "24"),
		block.MustState("weeping_vines", "age", "25"),
	}
)

type fungus struct {
	codec.Def
	ValidBaseBlock    block.State         `doc:"The block that must be below the origin, in any state."`
	StemState         block.State         `doc:"The stem."`
	HatState          block.State         `doc:"The hat. Weeping vines hang from it if it is nether_wart_block."`
	DecorState        block.State         `doc:"What is dotted through the hat."`
	ReplaceableBlocks predicate.Predicate `doc:"What the stem may replace, besides air, fluids and plants that give way to any block."`
	Planted           bool                `default:"false" doc:"Whether it grows as from bone meal: never with a thick stem, and at any height."`
}

// hatOdds are the chances for one cell of a hat, each drawn in turn.
type hatOdds struct{ decor, hat, vine float32 }

var (
	hatInside = hatOdds{0.1, 0.2, 0.1}
	hatCorner = hatOdds{0.01, 0.7, 0.083}
	hatSkin   = hatOdds{0.0005, 0.98, 0.07}
)

func (f *fungus) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Block(origin.Down(1)).Is(f.ValidBaseBlock.Block()) {
		return c.Refuse("the ground is not valid_base_block", origin.Down(1))
	}
	height := sometimesDoubled(c.Rand, 4, 13, 12)
	// The game compares a y with the generator's depth, wherever the world starts.
	if !f.Planted && origin.Y+height+1 >= c.Dimension().GenHeight {
		return c.GiveUp("the fungus would be too near the top of the world", origin)
	}
	girth := int32(0)
	if !f.Planted && c.Rand.Float() < 0.06 {
		girth = 1
	}
	c.Set(origin, block.Air, world.Unseen)
	f.placeStem(c, origin, height, girth)
	f.placeHat(c, origin, height, girth)
	return true
}

func (*fungus) Traits() placement.FeatureTraits { return placement.FeatureTraits{NeedsGround: true} }

func (f *fungus) placeStem(c *placement.Context, origin geom.Pos, height, girth int32) {
	for dx, dz := range sweep.Square(c.Region, girth) {
		corner := dx != 0 && dz != 0
		for dy := range height {
			p := origin.Offset(dx, dy, dz)
			if !c.Block(p).Replaceable() && !c.Test(f.ReplaceableBlocks, p) {
				c.Note("the stem skips a block that fails replaceable_blocks", p)
				continue
			}
			f.uproot(c, p)
			if !corner || c.Rand.Float() < 0.1 {
				c.Set(p, f.StemState, world.Updated)
			}
		}
	}
}

// uproot breaks what stands in a planted fungus's way.
func (f *fungus) uproot(c *placement.Context, p geom.Pos) {
	if f.Planted && !c.IsAir(p.Down(1)) {
		c.Destroy(p)
	}
}

func (f *fungus) placeHat(c *placement.Context, origin geom.Pos, height, girth int32) {
	depth := min(c.Rand.IntN(1+height/3)+5, height)
	brim := height - depth
	for dy := brim; dy <= height; dy++ {
		radius := int32(1)
		if dy < height-c.Rand.IntN(3) {
			radius = 2
		}
		if depth > 8 && dy < brim+4 {
			radius = 3
		}
		f.placeHatLayer(c, origin.Up(dy), radius+girth, dy < brim+3, dy == height)
	}
}

func (f *fungus) placeHatLayer(c *placement.Context, centre geom.Pos, radius int32, fringe, top bool) {
	for dx, dz := range sweep.Square(c.Region, radius) {
		p := centre.Offset(dx, 0, dz)
		if !c.Block(p).Replaceable() {
			continue
		}
		f.uproot(c, p)
		xEdge, zEdge := jmath.Abs(dx) == radius, jmath.Abs(dz) == radius
		inside := !xEdge && !zEdge && !top
		switch {
		case fringe && inside: // hollow
		case fringe:
			f.placeFringe(c, p)
		case inside:
			f.placeHatBlock(c, p, hatInside)
		case xEdge && zEdge:
			f.placeHatBlock(c, p, hatCorner)
		default:
			f.placeHatBlock(c, p, hatSkin)
		}
	}
}

// placeHatBlock draws for a vine even on a hat that has none.
func (f *fungus) placeHatBlock(c *placement.Context, p geom.Pos, odds hatOdds) {
	if c.Rand.Float() < odds.decor {
		c.Set(p, f.DecorState, world.Updated)
	} else if c.Rand.Float() < odds.hat {
		c.Set(p, f.HatState, world.Updated)
		if c.Rand.Float() < odds.vine && f.weeps() {
			hangWeepingVine(c, p.Down(1))
		}
	}
}

// placeFringe starts a strand of the hat now and then, and continues any below.
func (f *fungus) placeFringe(c *placement.Context, p geom.Pos) {
	if c.Block(p.Down(1)).Is(f.HatState.Block()) {
		c.Set(p, f.HatState, world.Updated)
	} else if float64(c.Rand.Float()) < 0.15 {
		c.Set(p, f.HatState, world.Updated)
		if f.weeps() && c.Rand.IntN(11) == 0 {
			hangWeepingVine(c, p.Down(1))
		}
	}
}

func (f *fungus) weeps() bool { return f.HatState.Is(netherWartBlock) }

func hangWeepingVine(c *placement.Context, top geom.Pos) {
	if !c.IsAir(top) {
		return
	}
	body := sometimesDoubled(c.Rand, 1, 5, 7)
	for drop := range body + 1 {
		p := top.Down(drop)
		if !c.IsAir(p) {
			continue
		}
		if drop == body || !c.IsAir(p.Down(1)) {
			c.Set(p, random.Pick(c.Rand, weepingTips[:]), world.Quiet)
			return
		}
		c.Set(p, weepingBody, world.Quiet)
	}
}
