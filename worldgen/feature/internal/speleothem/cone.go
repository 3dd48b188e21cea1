package speleothem

import (
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// A cone is one half of a large dripstone.
type cone struct {
	root             geom.Pos
	tip              geom.Direction
	radius           int32
	bluntness, scale float64
	wind             wind
}

func isOpenOrLava(s block.State) bool { return isOpen(s) || s.Is(lava) }

// lengthAt returns the cone's length at a distance from its axis. With u the
// distance in radii times 0.384, the profile is ¾u^(4/3) − u^(2/3) − ⅓ ln u.
func (k *cone) lengthAt(distance float32) int32 {
	const rim = 0.384 // where the profile reaches 0
	u := max(float64(distance), k.bluntness) / float64(k.radius) * rim
	profile := float64(0.75*jmath.Pow(u, 4.0/3)) - jmath.Pow(u, 2.0/3) - float64(1.0/3*jmath.Log(u))
	return jmath.Int(max(k.scale*profile, 0) / rim * float64(k.radius))
}

// anchor draws the root back into the rock until its rim is buried, halving the
// radius each time that fails. It reports whether the cone found a hold.
func (k *cone) anchor(c *placement.Context) bool {
	const maxDepth = 10
	for ; k.radius > 1; k.radius /= 2 {
		for depth := range min(maxDepth, k.lengthAt(0)) {
			p := k.root.Toward(k.tip, -depth)
			if c.Block(p).Is(lava) {
				return c.Refuse("a cone would be rooted in lava", p)
			}
			if k.buried(c, k.wind.blow(p)) {
				k.root = p
				return true
			}
		}
	}
	return c.GiveUp("a cone is too thin or too short, or finds no rock to root in", k.root)
}

// buried tests the centre of the root, and its rim about every six blocks.
func (k *cone) buried(c *placement.Context, centre geom.Pos) bool {
	if isOpenOrLava(c.Block(centre)) {
		return false
	}
	radius := float32(k.radius)
	for angle := float32(0); angle < 2*math.Pi; angle += 6 / radius {
		x, z := jmath.TableCos(float64(angle))*radius, jmath.TableSin(float64(angle))*radius
		if isOpenOrLava(c.Block(centre.Offset(jmath.Int(x), 0, jmath.Int(z)))) {
			return false
		}
	}
	return true
}

func (k *cone) build(c *placement.Context) {
	// The profile is dear, and many columns are equally far from the axis.
	var lengths [maxReach*maxReach + 1]struct {
		blocks int32
		known  bool
	}
	for x := -k.radius; x <= k.radius; x++ {
		for z := -k.radius; z <= k.radius; z++ {
			squared := x*x + z*z
			if squared > k.radius*k.radius {
				continue
			}
			length := &lengths[squared]
			if !length.known {
				length.blocks, length.known = k.lengthAt(float32(math.Sqrt(float64(squared)))), true
			}
			if length.blocks > 0 && c.Spend(int64(length.blocks)) {
				k.buildColumn(c, k.root.Offset(x, 0, z), length.blocks)
			}
		}
	}
}

// buildColumn fills open blocks, until it has crossed the cave and meets stone.
func (k *cone) buildColumn(c *placement.Context, p geom.Pos, length int32) {
	if float64(c.Rand.Float()) < 0.2 {
		length = jmath.Int(float32(length) * value.FloatBetween(c.Rand, 0.8, 1))
	}
	surface := int32(math.MaxInt32)
	if k.tip == geom.Up {
		surface = c.Height(world.WorldSurfaceWG, p.X, p.Z)
	}
	emerged := false
	for ; length > 0 && p.Y < surface; length, p = length-1, p.Side(k.tip) {
		at := k.wind.blow(p)
		if s := c.Block(at); isOpenOrLava(s) {
			c.Set(at, dripstone.Default(), world.Quiet)
			emerged = true
		} else if emerged && c.Tags.Has(tag.BaseStoneOverworld, s) {
			return
		}
	}
}
