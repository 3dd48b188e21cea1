package ice

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

// rootsEnd is the height at which roots stop, whatever the world's bounds and sea level.
const rootsEnd = 50

type spike struct {
	codec.Def
	State      block.State         `doc:"What the spike is made of."`
	CanPlaceOn predicate.Predicate `doc:"Must hold for the first block at or below the origin that is not air."`
	CanReplace predicate.Predicate `doc:"What the spike may replace, besides air."`
}

func (f *spike) Place(c *placement.Context, origin geom.Pos) bool {
	base := origin
	for c.IsAir(base) && base.Y > c.MinY()+2 && c.Spend(1) {
		base.Y--
	}
	if !c.Test(f.CanPlaceOn, base) {
		return c.Refuse("can_place_on does not hold for the ground", base)
	}
	base.Y += c.Rand.IntN(4)
	height := 7 + c.Rand.IntN(4)
	girth := height/4 + c.Rand.IntN(2)
	if girth > 1 && c.Rand.IntN(60) == 0 {
		base.Y += 10 + c.Rand.IntN(30)
	}
	for y := range height {
		f.buildLayer(c, base, y, (1-float32(y)/float32(height))*float32(girth))
	}
	reach := min(girth-1, 1)
	for x := -reach; x <= reach; x++ {
		for z := -reach; z <= reach; z++ {
			f.sinkRoot(c, base.Offset(x, -1, z), x != 0 && z != 0)
		}
	}
	return true
}

// buildLayer lays a ragged disc y blocks above base. A wide one is mirrored below.
func (f *spike) buildLayer(c *placement.Context, base geom.Pos, y int32, radius float32) {
	reach := jmath.Ceil(radius)
	for x := -reach; x <= reach; x++ {
		for z := -reach; z <= reach; z++ {
			dx, dz := float32(jmath.Abs(x))-0.25, float32(jmath.Abs(z))-0.25
			if (x != 0 || z != 0) && float32(dx*dx)+float32(dz*dz) > radius*radius {
				continue
			}
			if max(jmath.Abs(x), jmath.Abs(z)) == reach && c.Rand.Float() > 0.75 {
				continue
			}
			f.set(c, base.Offset(x, y, z))
			if y != 0 && reach > 1 {
				f.set(c, base.Offset(x, -y, z))
			}
		}
	}
}

func (f *spike) set(c *placement.Context, p geom.Pos) {
	if c.IsAir(p) || c.Test(f.CanReplace, p) {
		c.Set(p, f.State, world.Updated)
	}
}

// sinkRoot runs a column down from p. After an unbroken stretch, which is short
// at a corner, it goes on in pieces.
func (f *spike) sinkRoot(c *placement.Context, p geom.Pos, corner bool) {
	stretch := int32(50)
	if corner {
		stretch = c.Rand.IntN(5)
	}
	for p.Y > rootsEnd && c.Spend(1) {
		if s := c.Block(p); !s.IsAir() && !c.Test(f.CanReplace, p) && s != f.State {
			return
		}
		c.Set(p, f.State, world.Updated)
		p.Y--
		stretch--
		if stretch <= 0 {
			p.Y -= 1 + c.Rand.IntN(5)
			stretch = c.Rand.IntN(5)
		}
	}
}
