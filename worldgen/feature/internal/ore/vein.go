package ore

import (
	"fmt"
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

const maxSize = 64

// maxEmptySize is the largest vein whose spheres are too small to hold the centre of a block.
const maxEmptySize = 2

type vein struct {
	codec.Def
	deposit
	stations  []station
	strata    strata
	maxRadius int32 // of a sphere, rounded up
	reach     int32 // from the origin to the sides of the box
}

func (f *vein) Prepare(*codec.Decoder) {
	f.stations = stationsOf(f.Size)
	f.strata = strataOf(f.Targets)
	f.maxRadius = jmath.Ceil((f.spread() + 1) / 2)
	f.reach = jmath.Ceil(f.spread()) + f.maxRadius
}

// spread returns half the length of the axis, as seen from above.
func (f *vein) spread() float32 { return float32(float32(f.Size) / 8) }

func (f *vein) Place(c *placement.Context, origin geom.Pos) bool {
	if !f.charge(c) {
		return false
	}
	angle := c.Rand.Float() * math.Pi
	startY := origin.Y + c.Rand.IntN(3) - 2
	endY := origin.Y + c.Rand.IntN(3) - 2

	corner := origin.Offset(-f.reach, -2-f.maxRadius, -f.reach)
	if !reachesGround(c, corner, 2*f.reach) {
		return c.GiveUp("the vein lies above the ground", origin)
	}

	sin, cos := jmath.SinCos(float64(angle))
	dx, dz := float64(sin*float64(f.spread())), float64(cos*float64(f.spread()))
	x, z := float64(origin.X), float64(origin.Z)
	fill := startFilling(f, c, corner, point{x + dx, float64(startY), z + dz}, point{x - dx, float64(endY), z - dz})
	defer fill.release()
	fill.fill()
	if !fill.tried && c.Watching(world.OnNote) {
		return c.GiveUp(f.whyEmpty(c.Dimension(), min(startY, endY)-1, max(startY, endY)), origin)
	}
	return fill.placed
}

func (f *vein) Traits() placement.FeatureTraits {
	traits := f.deposit.Traits()
	traits.Cost = float64(f.Size) * float64(f.Size)
	traits.Fails = traits.Off
	if f.Size <= maxEmptySize {
		traits.Flaw = &placement.Flaw{
			Text:  fmt.Sprintf("an ore of size %d writes 0 blocks", f.Size),
			Fix:   "raise size to 4 or more, since 3 is empty more often than not, or use scattered_ore",
			Field: "size",
		}
	}
	return traits
}

// whyEmpty words the reason that a vein about two heights found no block to try.
func (f *vein) whyEmpty(d *world.Dimension, low, high int32) string {
	switch {
	case f.Size == 0:
		return "size 0 turns it off"
	case f.Size <= maxEmptySize:
		return fmt.Sprintf("a vein of size %d is too small ever to hold a block", f.Size)
	case d.Outside(low) || d.Outside(high):
		return "the vein lies outside the world"
	}
	return fmt.Sprintf("a vein of size %d came out too thin to hold a block", f.Size)
}

// reachesGround reports whether the floor of a vein's box is at or below the terrain anywhere.
func reachesGround(c *placement.Context, corner geom.Pos, width int32) bool {
	last := corner.Offset(width, 0, width)
	if ceiling, known := c.Ceiling(world.OceanFloorWG, corner, last); known && ceiling < corner.Y {
		return false
	}
	for x := int64(corner.X); x <= int64(last.X); x++ {
		if c.RowReaches(world.OceanFloorWG, geom.Pos{X: int32(x), Y: corner.Y, Z: corner.Z}, last.Z) {
			return true
		}
	}
	return false
}
