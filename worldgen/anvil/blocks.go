package anvil

import (
	"fmt"
	"path/filepath"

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

// KnowsDimension reports whether the save's folders say which dimension was opened.
// Region files on their own do not.
func (s *Save) KnowsDimension() bool { return s.layout.root != "" }

// RegionBounds returns the first and the last chunk of the region file at path. It
// reports false if that is not the name of a region file.
func RegionBounds(path string) (first, last geom.ChunkPos, ok bool) {
	first, ok = regionCorner(filepath.Base(path))
	return first, geom.ChunkPos{X: first.X + regionWidth - 1, Z: first.Z + regionWidth - 1}, ok
}

// DamageIn is Damage for the region files that have a part of a rectangle of chunks.
func (s *Save) DamageIn(low, high geom.ChunkPos) (damage []error) {
	for _, name := range s.terrain.names() {
		first, last, _ := RegionBounds(name)
		if first.X > high.X || first.Z > high.Z || last.X < low.X || last.Z < low.Z {
			continue
		}
		if _, _, err := s.terrain.header(name); err != nil {
			damage = append(damage, fmt.Errorf("%s: %w", name, err))
		}
	}
	return damage
}
