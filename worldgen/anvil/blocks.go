package anvil

import (
	"fmt"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// This file is for reading a whole save, where only the kinds of block matter.

// FinishedBlocks returns the blocks and biomes of a chunk and nothing else, or nil if the
// game has not finished it. Each block is in its default state: that is quicker, and
// mods can have more states than there is room for placeholders.
func (s *Save) FinishedBlocks(pos geom.ChunkPos) (*world.Chunk, error) {
	tree, version, err := s.tree(pos)
	if err != nil || stageOf(tree.Text("Status")) != world.StageFull {
		return nil, err
	}
	for _, section := range nbt.Items[nbt.Compound](tree, "sections") {
		for _, entry := range nbt.Items[nbt.Compound](section.Compound("block_states"), "palette") {
			delete(entry, "properties")
			delete(entry, "Properties")
		}
	}
	bare := nbt.Compound{}
	for _, key := range []string{"DataVersion", "xPos", "zPos", "sections"} {
		bare[key] = tree[key]
	}
	c, err := decodeChunk(bare, pos, s.dimension)
	if err != nil {
		return nil, fmt.Errorf("%s: damaged chunk from %v: %w", regionName(pos), version, err)
	}
	c.Stage = world.StageFull
	return c, nil
}
