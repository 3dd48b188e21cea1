package ore

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

type scattered struct {
	codec.Def
	deposit
}

// Place lets each try stray one block further than the last, up to seven. The
// first cannot stray at all, and still makes its six draws.
func (f *scattered) Place(c *placement.Context, origin geom.Pos) bool {
	if !f.charge(c) {
		return false
	}
	for try := range c.Rand.IntN(f.Size + 1) {
		reach := float32(min(try, 7))
		x := stray(c.Rand, reach)
		y := stray(c.Rand, reach)
		z := stray(c.Rand, reach)
		p := origin.Offset(x, y, z)
		if ore, ok := f.choose(c, f.Targets, c.Block(p), p, airBeside); ok {
			c.Set(p, ore, world.Quiet)
		}
	}
	return true
}

func airBeside(r *world.Region, p geom.Pos) bool {
	for _, d := range geom.Directions {
		if r.IsAir(p.Side(d)) {
			return true
		}
	}
	return false
}

func stray(rand *random.Stream, reach float32) int32 {
	first := rand.Float()
	return jmath.Round(float32((first - rand.Float()) * reach))
}
