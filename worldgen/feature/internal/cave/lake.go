package cave

import (
	"iter"
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/ice"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

const (
	lakeWidth  = 16
	lakeHeight = 8
	lakeDepth  = 4 // the layers that hold fluid; those above hold air
)

type lake struct {
	codec.Def
	Fluid      state.Provider      `doc:"What fills the lower half. It is asked once."`
	Barrier    state.Provider      `doc:"What lines the basin. It is asked once, and air means no lining."`
	CanPlace   predicate.Predicate `key:"can_place_feature" doc:"Must hold at every block around the basin, or there is no lake."`
	CanHollow  predicate.Predicate `key:"can_replace_with_air_or_fluid" doc:"Where the basin may be dug."`
	CanBarrier predicate.Predicate `key:"can_replace_with_barrier" doc:"Where the lining may go."`
}

func (f *lake) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Spend(lakeWidth * lakeWidth * 2 * lakeDepth) {
		return false
	}
	if origin.Y <= c.MinY()+lakeDepth {
		return c.GiveUp("too near the bottom of the world", origin)
	}
	b := basin{corner: origin.Offset(-lakeWidth/2, -lakeDepth, -lakeWidth/2)}
	for range 4 + c.Rand.IntN(4) {
		b.addEllipsoid(c.Rand)
	}
	fluid := c.State(f.Fluid, b.corner)
	if !f.holds(c, &b, fluid) {
		return false
	}
	f.dig(c, &b, fluid)
	if barrier := c.State(f.Barrier, b.corner); !barrier.IsAir() {
		f.line(c, &b, barrier)
	}
	if c.Tags.HasFluid(tag.WaterFluids, fluid.Fluid()) {
		f.freeze(c, &b)
	}
	return true
}

func (f *lake) Traits() placement.FeatureTraits {
	traits := placement.FeatureTraits{Cost: lakeWidth * lakeWidth * lakeHeight}
	fluid, isConstant := state.Constant(f.Fluid)
	if !isConstant || fluid.Fluid().IsWater() { // the biome decides whether water freezes
		const half = lakeWidth / 2
		traits.BiomeArea = &geom.Box{Min: geom.Pos{X: -half, Z: -half}, Max: geom.Pos{X: half - 1, Z: half - 1}}
	}
	return traits
}

// holds reports whether nothing would flow out of the basin or into it.
func (f *lake) holds(c *placement.Context, b *basin, fluid block.State) bool {
	for p, submerged := range b.cells(b.shore) {
		switch s := c.Block(p); {
		case !submerged && s.Liquid():
			return c.Refuse("liquid would flow into the lake", p)
		case submerged && !s.Solid() && s != fluid:
			return c.Refuse("the lake would leak", p)
		case !c.Test(f.CanPlace, p):
			return c.Refuse("can_place_feature does not hold on the shore", p)
		}
	}
	return true
}

func (f *lake) dig(c *placement.Context, b *basin, fluid block.State) {
	for p, submerged := range b.cells(b.hollow) {
		switch {
		case !c.Test(f.CanHollow, p):
			c.Note("the lake may not replace this block", p)
		case submerged:
			c.Set(p, fluid, world.Quiet)
		default:
			c.Set(p, block.CaveAir, world.Quiet)
			c.ScheduleBlock(p, block.CaveAir.Block(), 0)
			c.MarkAbove(p)
		}
	}
}

// line covers all of the shore below the surface, and half of it above.
func (f *lake) line(c *placement.Context, b *basin, barrier block.State) {
	for p, submerged := range b.cells(b.shore) {
		if (submerged || c.Rand.IntN(2) != 0) && c.Block(p).Solid() && c.Test(f.CanBarrier, p) {
			c.Set(p, barrier, world.Quiet)
			c.MarkAbove(p)
		}
	}
}

// freeze looks one block above the lake's surface, as the game does. So it only
// ever freezes water that was there before.
func (f *lake) freeze(c *placement.Context, b *basin) {
	for x := range int32(lakeWidth) {
		for z := range int32(lakeWidth) {
			p := b.corner.Offset(x, lakeDepth, z)
			if ice.Freezes(c.Region, c.Climate(c.Biome(p)), p) && c.Test(f.CanHollow, p) {
				c.Set(p, ice.Ice, world.Quiet)
			}
		}
	}
}

// A basin is the hollow of a lake. Each column is a set of heights, as bits, and
// an empty border of columns spares the test for the edge.
type basin struct {
	corner  geom.Pos
	columns [lakeWidth + 2][lakeWidth + 2]uint8
}

// addEllipsoid widens the hollow, which never reaches the outermost cells.
func (b *basin) addEllipsoid(r *random.Stream) {
	sizeX := float64(r.Double()*6) + 3
	sizeY := float64(r.Double()*4) + 2
	sizeZ := float64(r.Double()*6) + 3
	xs := squaresAlong(r, lakeWidth, sizeX, 1)
	ys := squaresAlong(r, lakeHeight, sizeY, 2)
	zs := squaresAlong(r, lakeWidth, sizeZ, 1)
	for x := 1; x < lakeWidth-1; x++ {
		for y := 1; y < lakeHeight-1; y++ {
			across := xs[x] + ys[y]
			for z := 1; z < lakeWidth-1 && across < 1; z++ {
				inside := uint8(math.Float64bits(across+zs[z]-1) >> 63) // no branch, as it could not be predicted
				b.columns[x+1][z+1] |= inside << y
			}
		}
	}
}

// squaresAlong draws an ellipsoid's centre on one axis, and returns the square
// of each cell's distance from it, in radii.
func squaresAlong(r *random.Stream, cells int, size, margin float64) (squares [lakeWidth]float64) {
	radius := float64(size / 2)
	centre := float64(r.Double()*(float64(cells)-size-float64(2*margin))) + margin + radius
	for i := range cells {
		d := (float64(i) - centre) / radius
		squares[i] = float64(d * d)
	}
	return squares
}

func (b *basin) hollow(x, z int32) uint8 { return b.columns[x+1][z+1] }

// shore returns the cells of a column that touch the hollow from outside.
func (b *basin) shore(x, z int32) uint8 {
	here := b.hollow(x, z)
	return (here<<1 | here>>1 | b.hollow(x-1, z) | b.hollow(x+1, z) | b.hollow(x, z-1) | b.hollow(x, z+1)) &^ here
}

// cells visits a part of the basin, y fastest and x slowest, and says of each
// cell whether it lies below the surface.
func (b *basin) cells(part func(x, z int32) uint8) iter.Seq2[geom.Pos, bool] {
	return func(yield func(geom.Pos, bool) bool) {
		for x := range int32(lakeWidth) {
			for z := range int32(lakeWidth) {
				for y, heights := int32(0), part(x, z); heights != 0; y, heights = y+1, heights>>1 {
					if heights&1 != 0 && !yield(b.corner.Offset(x, y, z), y < lakeDepth) {
						return
					}
				}
			}
		}
	}
}
