package geode

import (
	"fmt"
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type geode struct {
	codec.Def
	Blocks                 materials `doc:"What the geode is made of, and what it avoids."`
	Layers                 radii     `doc:"How far out each layer reaches."`
	Crack                  crack     `doc:"The opening in its side."`
	CrystalChance          float64   `key:"use_potential_placements_chance" default:"0.35" range:"0..1" doc:"The chance that a block which may bear a crystal does."`
	AlternateChance        float64   `key:"use_alternate_layer0_chance" default:"0" range:"0..1" doc:"The chance that a block of the inner layer is the alternate one."`
	NoiseMultiplier        float64   `default:"0.05" range:"0..1" doc:"How strongly noise distorts the layers."`
	CrystalsNeedAlternate  bool      `key:"placements_require_layer0_alternate" default:"true" doc:"Whether crystals grow only on the alternate inner block."`
	OuterWallDistance      value.Int `default:"{'type':'minecraft:uniform','min_inclusive':4,'max_inclusive':5}" range:"1..20" doc:"The offset of each centre from the origin, drawn for x, y and z."`
	DistributionPoints     value.Int `default:"{'type':'minecraft:uniform','min_inclusive':3,'max_inclusive':4}" range:"1..20" doc:"The number of centres that the layers wrap around. More make a larger geode."`
	PointOffset            value.Int `default:"{'type':'minecraft:uniform','min_inclusive':1,'max_inclusive':2}" range:"0..10" doc:"Added to the squared distance from a centre, which weakens it."`
	MinGenOffset           int32     `default:"-16" doc:"One corner of the cube that may change, as an offset on every axis."`
	MaxGenOffset           int32     `default:"16" doc:"The opposite corner of that cube."`
	InvalidBlocksThreshold int32     `doc:"How many centres may lie in air or in invalid blocks."`
}

type materials struct {
	Filling         state.Provider `key:"filling_provider" doc:"What fills the hollow."`
	Inner           state.Provider `key:"inner_layer_provider" doc:"The wall of the hollow."`
	AlternateInner  state.Provider `key:"alternate_inner_layer_provider" doc:"What now and then stands in for the inner layer."`
	Middle          state.Provider `key:"middle_layer_provider" doc:"The layer around the inner one."`
	Outer           state.Provider `key:"outer_layer_provider" doc:"The outermost layer."`
	InnerPlacements []block.State  `nonempty:"true" doc:"The crystals, each as likely as the next."`
	CannotReplace   codec.BlockSet `doc:"Blocks that are never overwritten."`
	InvalidBlocks   codec.BlockSet `doc:"Blocks in which a centre counts toward invalid_blocks_threshold."`
}

type radii struct {
	Filling     float64 `default:"1.7" range:"0.01..50" doc:"The size of the hollow."`
	InnerLayer  float64 `default:"2.2" range:"0.01..50" doc:"The size of the inner layer and all within it."`
	MiddleLayer float64 `default:"3.2" range:"0.01..50" doc:"The size of the middle layer and all within it."`
	OuterLayer  float64 `default:"4.2" range:"0.01..50" doc:"The size of the whole geode."`
}

type crack struct {
	Chance      float64 `key:"generate_crack_chance" default:"1" range:"0..1" doc:"The chance that there is a crack."`
	BaseSize    float64 `key:"base_crack_size" default:"2" range:"0..5" doc:"Its size, to which up to 0.5 is added at random."`
	PointOffset int32   `key:"crack_point_offset" default:"2" range:"0..10" doc:"Added to the squared distance from the crack, which narrows it."`
}

func (f *geode) Place(c *placement.Context, origin geom.Pos) bool {
	var plan layout
	if !f.draw(c, origin, &plan) {
		return false
	}
	low, high := f.MinGenOffset, f.MaxGenOffset
	cube := geom.Between(origin.Offset(low, low, low), origin.Offset(high, high, high))
	if cube.Volume() > math.MaxInt32 {
		c.Fail(fmt.Errorf("got a cube from %v to %v, want at most %d blocks", cube.Min, cube.Max, math.MaxInt32))
	}
	if c.Failed() || !c.Spend(cube.Volume()) {
		return false
	}
	var buds []geom.Pos
	for p, layer := range plan.layers(c.Region, cube) {
		if f.build(c, p, layer) {
			buds = append(buds, p)
		}
	}
	for _, bud := range buds {
		f.growCrystal(c, bud)
	}
	return true
}

func (f *geode) Traits() placement.FeatureTraits {
	side := max(float64(f.MaxGenOffset)-float64(f.MinGenOffset)+1, 0)
	return placement.FeatureTraits{Buried: true, Cost: side * side * side}
}

// draw makes the draws that decide the shape, and reports whether the place will do.
func (f *geode) draw(c *placement.Context, origin geom.Pos, plan *layout) bool {
	count := f.DistributionPoints.Sample(c.Rand)
	_, farthest := f.OuterWallDistance.Bounds()
	swell := float64(count) / float64(farthest)
	crackSize := f.Crack.BaseSize + float64(c.Rand.Double()/2)
	if count > 3 {
		crackSize += swell
	}
	*plan = layout{
		roughness: f.NoiseMultiplier,
		filling:   inverseRoot(f.Layers.Filling),
		inner:     inverseRoot(f.Layers.InnerLayer + swell),
		middle:    inverseRoot(f.Layers.MiddleLayer + swell),
		outer:     inverseRoot(f.Layers.OuterLayer + swell),
		crack:     math.Inf(1),
	}
	cracked := float64(c.Rand.Float()) < f.Crack.Chance

	invalid := int32(0)
	for range count {
		x := f.OuterWallDistance.Sample(c.Rand)
		y := f.OuterWallDistance.Sample(c.Rand)
		z := f.OuterWallDistance.Sample(c.Rand)
		centre := origin.Offset(x, y, z)
		if s := c.Block(centre); s.IsAir() || f.Blocks.InvalidBlocks.Has(s) {
			invalid++
			if invalid > f.InvalidBlocksThreshold {
				return c.GiveUp("too many centres lie in air or in invalid blocks", centre)
			}
		}
		plan.body = append(plan.body, source{centre, f.PointOffset.Sample(c.Rand)})
	}
	if cracked {
		plan.crack = inverseRoot(crackSize)
		reach := 2*count + 1
		foot := origin.Add(random.Pick(c.Rand, []geom.Pos{{X: reach}, {Z: reach}, {X: reach, Z: reach}, {}}))
		for _, y := range [...]int32{7, 5, 1} {
			plan.fissure = append(plan.fissure, source{foot.Up(y), f.Crack.PointOffset})
		}
	}
	return true
}

// build writes one cell, and reports whether it is to bear a crystal.
func (f *geode) build(c *placement.Context, p geom.Pos, l layer) (bud bool) {
	switch l {
	case crackLayer:
		f.set(c, p, block.Air)
		for _, d := range geom.Directions {
			if fluid := c.Fluid(p.Side(d)); !fluid.IsEmpty() {
				c.ScheduleFluid(p.Side(d), fluid.Fluid(), 0)
			}
		}
	case fillingLayer:
		f.set(c, p, c.State(f.Blocks.Filling, p))
	case innerLayer:
		provider, alternate := f.Blocks.Inner, float64(c.Rand.Float()) < f.AlternateChance
		if alternate {
			provider = f.Blocks.AlternateInner
		}
		f.set(c, p, c.State(provider, p))
		return (alternate || !f.CrystalsNeedAlternate) && float64(c.Rand.Float()) < f.CrystalChance
	case middleLayer:
		f.set(c, p, c.State(f.Blocks.Middle, p))
	case outerLayer:
		f.set(c, p, c.State(f.Blocks.Outer, p))
	}
	return false
}

// growCrystal puts a crystal on the first side of bud that is air or deep water.
func (f *geode) growCrystal(c *placement.Context, bud geom.Pos) {
	crystal := random.Pick(c.Rand, f.Blocks.InnerPlacements)
	for _, d := range geom.Directions {
		if s := c.Block(bud.Side(d)); s.IsAir() || s.Is(block.Water.Block()) && s.Fluid().Amount() == 8 {
			f.set(c, bud.Side(d), crystal.WithDirection(block.Facing, d).WithBool(block.Waterlogged, s.Fluid().IsSource()))
			return
		}
	}
}

func (f *geode) set(c *placement.Context, p geom.Pos, s block.State) {
	if f.Blocks.CannotReplace.Has(c.Block(p)) {
		c.Note("the geode may not replace this block", p)
		return
	}
	c.Set(p, s, world.Quiet)
}
