package world

import (
	"fmt"

	"hzsh/worldgen/geom"
)

// MaxReach is how many chunks from the centre a feature may read a block, a
// fluid or a height. A biome must lie in the 3 by 3 chunks.
const MaxReach = 8

// ringOf returns how many chunks lie from the centre to pos. Coordinates wrap,
// so the chunk after the last is the first.
func ringOf(pos, centre geom.ChunkPos) int32 {
	return geom.ChunkPos{}.Distance(pos.Corner(0).Sub(centre.Corner(0)).Chunk())
}

// A FarQuery is the failure of a feature that asks about a chunk which the game
// does not have at hand while it decorates the centre.
type FarQuery struct {
	Chunk, Centre geom.ChunkPos
	Biome         bool // it asked for a biome, and not for a block, a fluid or a height
}

// subject says what was asked about.
func (q *FarQuery) subject() string {
	if q.Biome {
		return "a biome"
	}
	return "a block"
}

// allowed returns how many chunks from the centre that may lie.
func (q *FarQuery) allowed() int32 {
	if q.Biome {
		return 1
	}
	return MaxReach
}

func (q *FarQuery) Error() string {
	return fmt.Sprintf(`it asks for %s in chunk %v, %d chunks from the one being decorated, where at most %d is allowed; `+
		`here the game crashes with "Requested chunk unavailable during world generation"`,
		q.subject(), q.Chunk, ringOf(q.Chunk, q.Centre), q.allowed())
}
