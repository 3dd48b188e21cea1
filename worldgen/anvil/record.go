package anvil

import (
	"maps"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// A Record is what a save says of a chunk's past, apart from its blocks.
type Record struct {
	Stage   world.Stage
	Version savedata.Version // of the game that last saved it, which need not be the one that generated it
	// Inhabited counts the ticks for which a player was within about eight chunks.
	Inhabited int64
	// Legacy says that an older game generated the chunk, and that a newer one has
	// extended it or blends the terrain around it.
	Legacy bool
	// References lists the structures whose bounds reach the chunk, by id.
	References []Reference
	// Pieces holds the boxes of each structure that starts in the chunk, by id.
	Pieces map[string][]geom.Box
}

// A Reference names a structure, and the chunk whose Record has its pieces.
type Reference struct {
	Structure string
	Start     geom.ChunkPos
}

// Record reads the record of a chunk. Its errors are those of [Save.Chunk].
func (s *Save) Record(pos geom.ChunkPos) (Record, error) {
	tree, version, err := s.tree(pos)
	if err != nil {
		return Record{}, err
	}
	structures := tree.Compound("structures")
	return Record{
		Stage:      stageOf(tree.Text("Status")),
		Version:    version,
		Inhabited:  tree.Long("InhabitedTime"),
		Legacy:     tree["blending_data"] != nil || tree["below_zero_retrogen"] != nil,
		References: readReferences(structures.Compound("References")),
		Pieces:     readPieces(structures.Compound("starts")),
	}, nil
}

func readReferences(byID nbt.Compound) (references []Reference) {
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		starts, _ := nbt.Get[nbt.LongArray](byID, id)
		for _, packed := range starts {
			references = append(references, Reference{id, geom.ChunkPos{X: int32(packed), Z: int32(packed >> 32)}})
		}
	}
	return references
}

func readPieces(starts nbt.Compound) map[string][]geom.Box {
	pieces := map[string][]geom.Box{}
	for id := range starts {
		for _, piece := range nbt.Items[nbt.Compound](starts.Compound(id), "Children") {
			if b, _ := nbt.Get[nbt.IntArray](piece, "BB"); len(b) == 6 {
				box := geom.Between(geom.Pos{X: b[0], Y: b[1], Z: b[2]}, geom.Pos{X: b[3], Y: b[4], Z: b[5]})
				pieces[id] = append(pieces[id], box)
			}
		}
	}
	return pieces
}
