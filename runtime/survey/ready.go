package survey

import (
	"context"
	"errors"

	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// ErrNoneReady is the error for an area in which no chunk is Ready.
var ErrNoneReady = errors.New("the save has no terrain in and around any of these chunks")

// Ready reports whether features can run in a chunk, for which it and the eight
// around it need terrain. Only a save lacks any: its outer rings are unfinished.
// A damaged chunk counts as ready, so that the run reports it.
func Ready(ctx context.Context, w *world.World, chunk geom.ChunkPos) bool {
	if _, isSave := w.Source().(*anvil.Save); !isSave {
		return true
	}
	for near := range Square(chunk, 9).All() {
		c, err := w.Chunk(ctx, near)
		if errors.Is(err, anvil.ErrNotSaved) || err == nil && c.Stage < world.StageTerrain {
			return false
		}
	}
	return true
}
