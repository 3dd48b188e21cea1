package sampling

import (
	"container/heap"
	"context"
	"iter"

	"hzsh/worldgen/geom"
)

// Reach is how many chunks from its centre a search or a frame goes.
const Reach = 1 << 13

// Lattice yields sites of the ground in rings about a centre. The rings, and the sites on
// each, lie further apart as they grow: by about a twentieth of the distance from the centre.
// An error ends the sequence.
func (g Ground) Lattice(ctx context.Context, centre geom.ChunkPos) iter.Seq2[Site, error] {
	return func(yield func(Site, error) bool) {
		for _, ring := range rings(centre) {
			for _, chunk := range ring {
				site, err := g.siteAt(ctx, chunk)
				if (err != nil || g.holds(site)) && (!yield(site, err) || err != nil) {
					return
				}
			}
		}
	}
}

// rings yields the radius of each square ring of the lattice, and its chunks.
func rings(centre geom.ChunkPos) iter.Seq2[int32, []geom.ChunkPos] {
	return func(yield func(int32, []geom.ChunkPos) bool) {
		if !yield(0, []geom.ChunkPos{centre}) {
			return
		}
		for radius := int32(1); radius <= Reach; radius += max(radius/20, 1) {
			var ring []geom.ChunkPos
			for along := -radius; along < radius; along += max(radius/20, 1) {
				for _, d := range [][2]int32{{radius, along}, {-along, radius}, {-radius, -along}, {along, -radius}} {
					ring = append(ring, geom.ChunkPos{X: centre.X + d[0], Z: centre.Z + d[1]})
				}
			}
			if !yield(radius, ring) {
				return
			}
		}
	}
}

// Nearest yields the chunks of the ground, outward from a centre. The lattice finds each
// patch of it, and the patch is then followed chunk by chunk. So a patch that slips through
// the lattice is missed. An error ends the sequence.
func (g Ground) Nearest(ctx context.Context, centre geom.ChunkPos) iter.Seq2[geom.ChunkPos, error] {
	return func(yield func(geom.ChunkPos, error) bool) {
		seen := chunkSet{}
		unknown := &queue{centre: centre}
		found := &queue{centre: centre}
		meet := func(chunk geom.ChunkPos) {
			if seen.add(chunk) {
				heap.Push(unknown, chunk)
			}
		}
		for radius, ring := range rings(centre) {
			for _, chunk := range ring {
				meet(chunk)
			}
			for unknown.hasWithin(radius) {
				chunk := heap.Pop(unknown).(geom.ChunkPos)
				has, err := g.Has(ctx, chunk)
				if err != nil {
					yield(chunk, err)
					return
				}
				if !has {
					continue
				}
				heap.Push(found, chunk)
				for _, d := range geom.Horizontals {
					step := geom.Pos{}.Side(d)
					meet(geom.ChunkPos{X: chunk.X + step.X, Z: chunk.Z + step.Z})
				}
			}
			for found.Len() > 0 {
				if !yield(heap.Pop(found).(geom.ChunkPos), nil) {
					return
				}
			}
		}
	}
}

// A chunkSet has a word for each square of 8 by 8 chunks, and a bit in that for each chunk.
type chunkSet map[geom.ChunkPos]uint64

// add reports whether the chunk is new.
func (s chunkSet) add(chunk geom.ChunkPos) bool {
	square := geom.ChunkPos{X: chunk.X >> 3, Z: chunk.Z >> 3}
	bit := uint64(1) << (chunk.X&7<<3 | chunk.Z&7)
	isNew := s[square]&bit == 0
	s[square] |= bit
	return isNew
}

// A queue is a heap.Interface of chunks, the nearest to a centre first.
type queue struct {
	centre geom.ChunkPos
	chunks []geom.ChunkPos
}

func (q *queue) distanceSquared(i int) int64 {
	dx := int64(q.chunks[i].X) - int64(q.centre.X)
	dz := int64(q.chunks[i].Z) - int64(q.centre.Z)
	return dx*dx + dz*dz
}

func (q *queue) hasWithin(radius int32) bool {
	return len(q.chunks) > 0 && q.distanceSquared(0) <= int64(radius)*int64(radius)
}

func (q *queue) Less(i, j int) bool {
	if a, b := q.distanceSquared(i), q.distanceSquared(j); a != b {
		return a < b
	}
	return q.chunks[i].Compare(q.chunks[j]) < 0
}

func (q *queue) Len() int      { return len(q.chunks) }
func (q *queue) Swap(i, j int) { q.chunks[i], q.chunks[j] = q.chunks[j], q.chunks[i] }
func (q *queue) Push(x any)    { q.chunks = append(q.chunks, x.(geom.ChunkPos)) }

func (q *queue) Pop() any {
	last := q.chunks[len(q.chunks)-1]
	q.chunks = q.chunks[:len(q.chunks)-1]
	return last
}
