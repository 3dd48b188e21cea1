package workspace

import (
	"cmp"
	"errors"
	"slices"

	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// ErrNoneReady is the error for an area in which no chunk is Ready.
var ErrNoneReady = errors.New("the save has no terrain in and around any of these chunks")

// Ready reports whether features can run in a chunk, for which it and the eight
// around it need terrain. Only a save lacks any: its outer rings are unfinished.
// A damaged chunk counts as ready, so that the run reports it.
func (w *World) Ready(chunk geom.ChunkPos) bool { return ready(w.blocks, chunk) }

func ready(w *world.World, chunk geom.ChunkPos) bool {
	if _, isSave := w.Source().(*anvil.Save); !isSave {
		return true
	}
	for near := range Square(chunk, 9).All() {
		if c, err := w.Chunk(near); errors.Is(err, anvil.ErrNotSaved) || err == nil && c.Stage < world.StageTerrain {
			return false
		}
	}
	return true
}

// candidates numbers the chunks to try, which is only the given one if there is
// one. Otherwise they go outward from the origin; in a save, they are those that
// are ready.
func candidates(w *World, given *geom.ChunkPos) func(int) geom.ChunkPos {
	if given != nil {
		return func(int) geom.ChunkPos { return *given }
	}
	save, isSave := w.blocks.Source().(*anvil.Save)
	if !isSave {
		return spiral
	}
	const mostLooked = 256
	distance := func(c geom.ChunkPos) int64 { return int64(c.X)*int64(c.X) + int64(c.Z)*int64(c.Z) }
	saved := slices.Collect(save.Chunks())
	if len(saved) == 0 { // a world file's save may be gone
		saved = w.blocks.Changed()
	}
	slices.SortStableFunc(saved, func(a, b geom.ChunkPos) int { return cmp.Compare(distance(a), distance(b)) })
	unseen := saved[:min(len(saved), mostLooked)]
	var found []geom.ChunkPos
	return func(i int) geom.ChunkPos {
		for ; len(found) <= i && len(unseen) > 0; unseen = unseen[1:] {
			if w.Ready(unseen[0]) {
				found = append(found, unseen[0])
			}
		}
		if len(found) == 0 {
			return cmp.Or(saved...)
		}
		return found[i%len(found)]
	}
}
