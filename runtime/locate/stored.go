package locate

import (
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file searches the chunks that a save holds, or that a script has changed. No
// rule says which biomes those have, so every cell is looked at.

// chunkReach is more than the distance between the middles of any two columns of a chunk.
const chunkReach = 17

func (s *search) inStoredChunks(ctx context.Context) (*place, error) {
	var chunks []column // the first column of each
	for _, pos := range slices.Concat(s.changed, s.saved) {
		corner := pos.Corner(0)
		if c := s.grid.column(corner.X, corner.Z); c.distance < float64(s.grid.radius+cellSize+chunkReach) {
			chunks = append(chunks, c)
		}
	}
	slices.SortFunc(chunks, nearestFirst)
	chunks = slices.Compact(chunks)

	return s.choose(ctx, func(yield func(sighting) bool) {
		// The next chunk may have a column that is nearer than some of this one's, so those wait.
		var waiting []column
		for seen := range survey.InOrder(ctx, s.pace.Jobs, slices.Values(chunks), s.readChunk) {
			if seen.err != nil && ctx.Err() == nil {
				s.warn(fmt.Errorf("a chunk was passed over: %w", seen.err))
			}
			waiting = append(waiting, seen.likely...)
			slices.SortFunc(waiting, nearestFirst)
			ready, _ := slices.BinarySearchFunc(waiting, column{distance: seen.reached}, nearestFirst)
			if !yield(sighting{likely: waiting[:ready], reached: seen.reached}) {
				return
			}
			waiting = waiting[ready:]
		}
		yield(sighting{likely: waiting})
	})
}

// readChunk is given the chunk's first column.
func (s *search) readChunk(ctx context.Context, first column) sighting {
	seen := sighting{reached: first.distance - chunkReach}
	pos := first.corner.Chunk()
	c, err := s.chunkUnkept(ctx, pos)
	if err != nil {
		seen.err = err
		return seen
	}
	if c.Stage < world.StageBiomes || !slices.ContainsFunc(c.Biomes(), s.wants) {
		return seen
	}
	d := s.blocks.Dimension()
	for i := range int32(16) {
		corner := first.corner.Offset(i%4*cellSize, 0, i/4*cellSize)
		for y := d.MinY; y <= d.MaxY(); y += cellSize {
			if s.wants(c.Biome(corner.AtY(y).BiomeCell())) {
				seen.likely = append(seen.likely, s.grid.column(corner.X, corner.Z))
				break
			}
		}
	}
	return seen
}

// chunkUnkept returns a chunk without the world keeping it, since a save may be larger than memory.
func (s *search) chunkUnkept(ctx context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	if _, isChanged := slices.BinarySearchFunc(s.changed, pos, geom.ChunkPos.Compare); isChanged {
		return s.blocks.Chunk(ctx, pos)
	}
	return s.blocks.Source().Chunk(ctx, pos)
}
