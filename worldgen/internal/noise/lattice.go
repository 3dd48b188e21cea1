// Package noise is the game's noises: normal noise, which terrain, state providers
// and geodes build from a seed; the blended noise and the simplex noise of terrain;
// and the three fixed simplex noises that belong to biomes.
//
// A noise never changes once built, so goroutines may share it.
package noise

import "hzsh/worldgen/random"

// A lattice gives each point of the integer grid a pseudo-random gradient.
type lattice struct {
	originX, originY, originZ float64
	permutation               permutation
}

// A permutation is indexed by uint8 sums, which wrap as the game's masks do. Its first
// entries come again after the last, since a kernel reads four at a time.
type permutation [256 + 3]uint8

func newLattice(s *random.Stream) lattice {
	var l lattice
	l.originX = float64(s.Double() * 256)
	l.originY = float64(s.Double() * 256)
	l.originZ = float64(s.Double() * 256)
	p := l.permutation[:256]
	for i := range p {
		p[i] = uint8(i)
	}
	// This shuffle runs upward, unlike random.Shuffle, and draws for the last entry too.
	for i := range int32(len(p)) {
		j := i + s.IntN(int32(len(p))-i)
		p[i], p[j] = p[j], p[i]
	}
	copy(l.permutation[len(p):], p)
	return l
}

type gradient struct{ x, y, z float32 }

// gradients point to the twelve edges of a cube. Perlin noise repeats four of
// them so as to choose with a mask.
var gradients = [16]gradient{
	{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
	{1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
	{0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1},
	{1, 1, 0}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1},
}
