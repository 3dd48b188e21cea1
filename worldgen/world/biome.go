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
	var around [8]jitter
	corner := zoomCorner(p)
	for i := range around {
		around[i] = z.jitter(corner.Add(zoomStep(i)))
	}
	return corner.Add(nearestStep(p, &around))
}

// Cells replaces each position with its Cell. That is quicker for those that follow their neighbours.
func (z Zoom) Cells(positions []geom.Pos) {
	var known [256]struct { // a table that wraps round
		cell   geom.Pos
		isSet  bool
		jitter jitter
	}
	var around [8]jitter
	for n, p := range positions {
		corner := zoomCorner(p)
		for i := range around {
			cell := corner.Add(zoomStep(i))
			k := &known[cell.X&3<<6|cell.Z&15<<2|cell.Y&3]
			if !k.isSet || k.cell != cell {
				k.cell, k.isSet, k.jitter = cell, true, z.jitter(cell)
			}
			around[i] = k.jitter
		}
		positions[n] = corner.Add(nearestStep(p, &around))
	}
}

// zoomCorner returns the lowest of the eight cells around p, and zoomStep the way from there to each.
func zoomCorner(p geom.Pos) geom.Pos { return p.Offset(-2, -2, -2).BiomeCell() }

func zoomStep(i int) geom.Pos {
	return geom.Pos{X: int32(i >> 2), Y: int32(i >> 1 & 1), Z: int32(i & 1)}
}

// nearestStep returns the zoomStep to the first of the nearest cells.
func nearestStep(p geom.Pos, around *[8]jitter) geom.Pos {
	fromCells := func(coordinate int32) [2]float64 {
		within := float64(float64((coordinate-2)&3) / 4)
		return [2]float64{within, within - 1}
	}
	x, y, z := fromCells(p.X), fromCells(p.Y), fromCells(p.Z)
	// The bits of a distance sort as it does, and integers are compared without a branch that would often be mispredicted.
	nearest, least := 0, uint64(math.MaxUint64)
	for i := range around {
		dx, dy, dz := x[i>>2]+around[i].x, y[i>>1&1]+around[i].y, z[i&1]+around[i].z
		if distance := math.Float64bits(float64(dz*dz) + float64(dy*dy) + float64(dx*dx)); distance < least {
			nearest, least = i, distance
		}
	}
	return zoomStep(nearest)
}

// A jitter is how far the seed has moved a cell's centre.
type jitter struct{ x, y, z float64 }

func (z Zoom) jitter(cell geom.Pos) jitter {
	mix := func(state, salt int64) int64 { return state*(state*6364136223846793005+1442695040888963407) + salt }
	shift := func(state int64) float64 { return float64(float64(state>>24&1023-512) / 1024 * 0.9) }
	state := int64(z)
	for range 2 {
		state = mix(mix(mix(state, int64(cell.X)), int64(cell.Y)), int64(cell.Z))
	}
	second := mix(state, int64(z))
	return jitter{shift(state), shift(second), shift(mix(second, int64(z)))}
}
