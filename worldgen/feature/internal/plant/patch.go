package plant

import (
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/hashset"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// A surface is the side of a cave that a patch lies on.
type surface uint8

const floor surface = 0

func (surface) Names() []string { return []string{"floor", "ceiling"} }

// inward points from the open air into the surface.
func (s surface) inward() geom.Direction {
	if s == floor {
		return geom.Down
	}
	return geom.Up
}

// patch is what the dry and the waterlogged patch share.
type patch struct {
	Replaceable            codec.BlockSet    `doc:"The blocks that the new ground may replace."`
	GroundState            state.Provider    `doc:"The new ground."`
	VegetationFeature      *placement.Placed `doc:"What grows on it."`
	Surface                surface           `doc:"Whether the patch lies on a floor or hangs from a ceiling."`
	Depth                  value.Int         `range:"1..128" doc:"How thick the new ground is, sampled for each column."`
	VerticalRange          int32             `range:"1..256" doc:"How far above and below the origin a column looks for the surface."`
	XZRadius               value.Int         `doc:"How far the patch reaches, not counting its ragged edge; sampled for x and again for z."`
	ExtraBottomBlockChance float32           `range:"0..1" doc:"The chance that a column is one block thicker."`
	VegetationChance       float32           `range:"0..1" doc:"The chance that something grows on a column."`
	ExtraEdgeColumnChance  float32           `range:"0..1" doc:"The chance of each column just beyond the radius."`
}

func (f *patch) Traits() placement.FeatureTraits {
	radius := value.HistogramOf(f.XZRadius)
	if f.ExtraEdgeColumnChance > 0 {
		radius = radius.Shift(1) // the ragged edge
	}
	side := float64(2*radius.Mean()) + 1
	return placement.FeatureTraits{
		Radius:   &radius,
		Density:  new(value.AsWritten(f.VegetationChance)),
		Thickens: true,
		Cost:     side * side * float64(f.VerticalRange),
	}
}

// The order of these sets decides which column gets which draw.
var sets = sync.Pool{New: func() any { return new(hashset.Set) }}

func borrowSet() *hashset.Set {
	set := sets.Get().(*hashset.Set)
	set.Reset()
	return set
}

type dryPatch struct {
	codec.Def
	patch
}

func (f *dryPatch) Place(c *placement.Context, origin geom.Pos) bool {
	ground := borrowSet()
	defer sets.Put(ground)
	f.layGround(c, origin, ground)
	for p := range ground.All() {
		f.grow(c, p)
	}
	return ground.Len() > 0 || c.GiveUp("no column found a surface to replace", origin)
}

func (f *dryPatch) Traits() placement.FeatureTraits {
	traits := f.patch.Traits()
	traits.Bed = &placement.Bed{Blocks: f.GroundState, Side: f.Surface.inward()}
	return traits
}

// layGround adds the outermost block of each column of new ground to the set.
func (f *patch) layGround(c *placement.Context, origin geom.Pos, ground *hashset.Set) {
	xRadius := f.XZRadius.Sample(c.Rand) + 1
	zRadius := f.XZRadius.Sample(c.Rand) + 1
	for dx, dz := range sweep.Rectangle(c.Region, xRadius, zRadius) {
		if !f.hasColumn(c, jmath.Abs(dx) == xRadius, jmath.Abs(dz) == zRadius) {
			continue
		}
		if top, found := f.findSurface(c, origin.Offset(dx, 0, dz)); found && f.layColumn(c, top) {
			ground.AddNew(top)
		}
	}
}

// hasColumn keeps the middle, drops the corners and leaves the edges to chance.
func (f *patch) hasColumn(c *placement.Context, xEdge, zEdge bool) bool {
	if xEdge == zEdge {
		return !xEdge
	}
	return f.ExtraEdgeColumnChance != 0 && c.Rand.Float() <= f.ExtraEdgeColumnChance
}

// findSurface goes inward through air and then back out through anything else.
// It returns the block that the air then rests on.
func (f *patch) findSurface(c *placement.Context, start geom.Pos) (top geom.Pos, found bool) {
	inward := f.Surface.inward()
	open := f.skip(c, f.skip(c, start, inward, true), inward.Opposite(), false)
	top = open.Side(inward)
	support := c.Block(top)
	if !c.IsAir(open) {
		return top, c.Refuse("no air within vertical_range", open)
	}
	return top, c.Shaped(support, top).Sturdy(inward.Opposite()) || c.Refuse("no sturdy surface within vertical_range", top)
}

// skip moves through air, or through all but air, as far as the range allows.
func (f *patch) skip(c *placement.Context, p geom.Pos, d geom.Direction, air bool) geom.Pos {
	steps := c.Pass(p, d.Step().Y, f.VerticalRange, func(s block.State) bool { return s.IsAir() == air })
	p = p.Toward(d, steps)
	if steps == f.VerticalRange {
		c.Block(p) // the game reads before it looks at the range
	}
	c.Spend(int64(steps))
	return p
}

// layColumn does not move past a block that is the new ground already, so the
// rest of the column's depth is used up there.
func (f *patch) layColumn(c *placement.Context, p geom.Pos) bool {
	depth := f.Depth.Sample(c.Rand)
	if f.ExtraBottomBlockChance > 0 && c.Rand.Float() < f.ExtraBottomBlockChance {
		depth++
	}
	c.Spend(int64(depth))
	for layer := range depth {
		ground := c.State(f.GroundState, p)
		found := c.Block(p)
		if found.Is(ground.Block()) {
			continue
		}
		if !f.Replaceable.Has(found) {
			return layer > 0 || c.Refuse("the surface is not in replaceable", p)
		}
		c.Set(p, ground, world.Quiet)
		p = p.Side(f.Surface.inward())
	}
	return true
}

// grow gives the vegetation its chance on the block at p.
func (f *patch) grow(c *placement.Context, p geom.Pos) bool {
	return f.VegetationChance > 0 && c.Rand.Float() < f.VegetationChance &&
		c.Place(f.VegetationFeature, p.Toward(f.Surface.inward(), -1))
}

type pool struct {
	codec.Def
	patch
}

func (f *pool) Place(c *placement.Context, origin geom.Pos) bool {
	ground, water := borrowSet(), borrowSet()
	defer sets.Put(ground)
	defer sets.Put(water)
	f.layGround(c, origin, ground)
	for p := range ground.All() {
		if holdsWater(c, p) {
			water.Add(p)
		}
	}
	for p := range water.All() {
		c.Set(p, block.Water, world.Quiet)
	}
	for p := range water.All() {
		// One lower even under a ceiling, where the plant then misses the water.
		if f.grow(c, p.Down(1)) {
			waterlog(c, p)
		}
	}
	return water.Len() > 0 || c.GiveUp("no column of the patch can hold water", origin)
}

func holdsWater(c *placement.Context, p geom.Pos) bool {
	for _, d := range [...]geom.Direction{geom.North, geom.East, geom.South, geom.West, geom.Down} {
		if !c.Sturdy(p.Side(d), d.Opposite()) {
			return false
		}
	}
	return true
}

func waterlog(c *placement.Context, p geom.Pos) {
	dry := c.Block(p)
	if wet := dry.WithBool(block.Waterlogged, true); wet != dry {
		c.Set(p, wet, world.Quiet)
	}
}
