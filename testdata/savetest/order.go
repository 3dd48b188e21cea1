package savetest

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
)

// GameOrder returns an area's chunks in an order like the game's for a player who stands in
// some chunk. Finished chunks are asked for in rings around the player, in no set order within
// a ring. Each request decorates those of its 3 by 3 that still need it, by x and then z.
func GameOrder(area survey.Area, player geom.ChunkPos, rng *rand.Rand) (order []geom.ChunkPos) {
	requests := slices.Collect(area.All())
	waiting := map[geom.ChunkPos]bool{}
	for _, pos := range requests {
		waiting[pos] = true
	}
	rng.Shuffle(len(requests), reflect.Swapper(requests))
	slices.SortStableFunc(requests, func(a, b geom.ChunkPos) int { return int(a.Distance(player) - b.Distance(player)) })
	for _, request := range requests {
		for i := range int32(9) {
			pos := geom.ChunkPos{X: request.X + i/3 - 1, Z: request.Z + i%3 - 1}
			if waiting[pos] {
				order = append(order, pos)
				delete(waiting, pos)
			}
		}
	}
	return order
}
