package density

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

type endOuterIslands struct{ base }

// islandReach is how many sites away an island still counts. Sites are 16 blocks apart.
const islandReach = 12

func (*endOuterIslands) axes(axisSet) axisSet { return across }

func (*endOuterIslands) bind(b *Builder, _ []*node) *node {
	if b.islands == nil {
		const skipped = 17292 // what the End's other noises once drew first
		stream := random.NewLegacy(b.seed)
		stream.Skip(skipped)
		b.islands = noise.NewSimplex(stream)
	}
	sites := b.islands
	at := func(p geom.Pos) float32 { return (islandHeight(sites, p.X/8, p.Z/8) - 8) / 128 }
	const side = 2*islandReach + 1
	return b.add(node{sampler: &byPosition{at, side * side}, bounds: interval{-0.84375, 0.5625}})
}

// islandHeight returns the height of the highest island at a place, given in units of 8 blocks.
func islandHeight(sites *noise.Simplex, x, z int32) float32 {
	const emptyRadius = 64 // in sites, around the main island
	highest := float32(-100)
	for i := int32(-islandReach); i <= islandReach; i++ {
		for j := int32(-islandReach); j <= islandReach; j++ {
			p, q := int64(x/2+i), int64(z/2+j)
			if p*p+q*q <= emptyRadius*emptyRadius || sites.At(float64(p), float64(q)) >= -0.9 {
				continue
			}
			hash := float32(magnitude(float32(p))*3439) + float32(magnitude(float32(q))*147)
			steepness := float32(math.Mod(float64(hash), 13)) + 9
			dx, dz := x%2-2*i, z%2-2*j
			highest = max(highest, jmath.Clamp(100-float32(root(float32(dx*dx+dz*dz))*steepness), -100, 80))
		}
	}
	return highest
}
