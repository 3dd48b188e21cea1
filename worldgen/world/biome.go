package world

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"unique"

	"hzsh/worldgen/geom"
)

// A Biome is a biome's id, as cheap to compare as an integer. Worlds hold no
// more than that, so they outlive any one set of packs.
type Biome struct{ id unique.Handle[string] }

// AnyBiome is temperate, has no features, and passes every biome filter.
var AnyBiome = BiomeNamed("hzsh:any")

// BiomeNamed returns the biome with the given full id.
func BiomeNamed(id string) Biome { return Biome{unique.Make(id)} }

// String returns the id, or "" for the zero Biome.
func (b Biome) String() string {
	if b == (Biome{}) {
		return ""
	}
	return b.id.Value()
}

// A Zoom finds the 4 by 4 by 4 cell whose biome a block has. It is the nearest
// of the eight around it, after the seed has jittered each cell's centre.
type Zoom int64

// NewZoom hashes a world's seed, as the game does to keep it from clients.
func NewZoom(seed int64) Zoom {
	sum := sha256.Sum256(binary.LittleEndian.AppendUint64(nil, uint64(seed)))
	return Zoom(binary.LittleEndian.Uint64(sum[:]))
}

// Cell returns the coordinates of p's cell, in units of four blocks.
func (z Zoom) Cell(p geom.Pos) geom.Pos {
	p = p.Offset(-2, -2, -2)
	corner := geom.Pos{X: p.X >> 2, Y: p.Y >> 2, Z: p.Z >> 2}
	nearest, least := corner, math.Inf(1)
	for i := range int32(8) {
		step := geom.Pos{X: i >> 2, Y: i >> 1 & 1, Z: i & 1}
		cell := corner.Add(step)
		jx, jy, jz := z.jitter(cell)
		dx := float64(float64(p.X&3-4*step.X)/4) + jx
		dy := float64(float64(p.Y&3-4*step.Y)/4) + jy
		dz := float64(float64(p.Z&3-4*step.Z)/4) + jz
		if distance := float64(dz*dz) + float64(dy*dy) + float64(dx*dx); distance < least {
			nearest, least = cell, distance
		}
	}
	return nearest
}

func (z Zoom) jitter(cell geom.Pos) (dx, dy, dz float64) {
	mix := func(state, salt int64) int64 { return state*(state*6364136223846793005+1442695040888963407) + salt }
	shift := func(state int64) float64 { return float64(float64(state>>24&1023-512) / 1024 * 0.9) }
	state := int64(z)
	for range 2 {
		state = mix(mix(mix(state, int64(cell.X)), int64(cell.Y)), int64(cell.Z))
	}
	second := mix(state, int64(z))
	return shift(state), shift(second), shift(mix(second, int64(z)))
}
