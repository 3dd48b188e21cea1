package survey

import (
	"cmp"
	"slices"

	"hzsh/worldgen/geom"
)

// The game decorates chunks in the order that a player's moves load them, which no seed
// fixes. Where the features of two chunks meet, the order decides what is left. So a result
// with coordinates is held against a few orders that differ as much as they can.

// Orders returns an area's chunks in each of those orders. The first is the default, by x
// and then z. Then come its reverse, a sweep across it, and rings from the middle and to it.
func Orders(area Area) [][]geom.ChunkPos {
	usual := slices.Collect(area.All())
	across := slices.SortedFunc(area.All(), func(a, b geom.ChunkPos) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(b.X, a.X))
	})
	// Distances are doubled, since the middle of an even side lies between two chunks.
	ring := func(c geom.ChunkPos) int64 {
		dx := 2*int64(c.X) - int64(area.Min.X) - int64(area.Max.X)
		dz := 2*int64(c.Z) - int64(area.Min.Z) - int64(area.Max.Z)
		return max(dx, -dx, dz, -dz)
	}
	outward := slices.SortedStableFunc(area.All(), func(a, b geom.ChunkPos) int { return cmp.Compare(ring(a), ring(b)) })
	return [][]geom.ChunkPos{usual, reversed(usual), across, outward, reversed(outward)}
}

func reversed(chunks []geom.ChunkPos) []geom.ChunkPos {
	chunks = slices.Clone(chunks)
	slices.Reverse(chunks)
	return chunks
}
