package sculk

import (
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

const (
	decayRate      = 5  // a charge that converts nothing is at risk one turn in this many
	fadeRate       = 10 // and, in sculk that cannot sprout, fades on one such turn in this many
	fadeDistance   = 23 // beyond the origin's neighbours, where fading takes half of a charge
	sproutCost     = 50
	shriekerRarity = 11
	maxInhibitors  = 2
)

var (
	sensor   = block.MustState("sculk_sensor")
	shrieker = block.MustState("sculk_shrieker", "can_summon", "true")

	inhibitionZone = geom.Box{Min: geom.Pos{X: -4, Z: -4}, Max: geom.Pos{X: 4, Y: 2, Z: 4}}
)

// spendInSculk now and then trades a charge for a sensor or a shrieker, or lets it fade.
func (r *round) spendInSculk(c *charge) {
	if r.Rand.IntN(decayRate) != 0 {
		return
	}
	if c.pos != r.origin && r.canSprout(c.pos) {
		if r.Rand.IntN(sproutCost) < c.amount {
			r.sprout(c.pos.Up(1))
		}
		c.amount -= sproutCost
	} else if r.Rand.IntN(fadeRate) == 0 {
		c.amount -= r.fading(c)
	}
}

// fading returns what a charge loses, which grows with its distance from the origin.
func (r *round) fading(c *charge) int32 {
	beyond := float32(math.Sqrt(c.pos.DistanceSquared(r.origin))) - 1
	share := min(1, beyond*beyond/(fadeDistance*fadeDistance))
	return max(1, jmath.Int(float32(c.amount)*share*0.5))
}

func (r *round) canSprout(p geom.Pos) bool {
	if above := r.Block(p.Up(1)); !above.IsAir() && above != block.Water {
		return false
	}
	inhibitors := 0
	for offset := range inhibitionZone.All() {
		near := p.Add(offset)
		if r.Tags.Has(tag.SculkGrowthInhibitors, r.Block(near)) {
			inhibitors++
			if inhibitors > maxInhibitors {
				return r.Refuse("too many sensors and shriekers nearby", near)
			}
		}
	}
	return true
}

func (r *round) sprout(p geom.Pos) {
	s := sensor
	if r.Rand.IntN(shriekerRarity) == 0 {
		s = shrieker
	}
	r.Set(p, s.WithBool(block.Waterlogged, !r.Fluid(p).IsEmpty()), world.Updated)
}
