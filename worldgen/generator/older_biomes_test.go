package generator_test

import (
	"crypto/md5"
	"fmt"
	"testing"

	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// Recorded: the biomes that 26.2 stored in three saves, and SteelMC's hashes of others.

// cellsOfSection lists a section's biome cells, with x changing fastest and then z.
func cellsOfSection(sectionY int32) (cells [64]geom.Pos) {
	for i := range int32(len(cells)) {
		cells[i] = geom.Pos{X: i & 3, Y: sectionY*4 + i>>4, Z: i >> 2 & 3}
	}
	return cells
}

func compareBiomes(got, want *world.Chunk, d world.Dimension) (cells score) {
	for y := d.MinY >> 4; y <= d.MaxY()>>4; y++ {
		for _, cell := range cellsOfSection(y) {
			cells.count(got.Biome(cell) == want.Biome(cell))
		}
	}
	return cells
}

func TestOlderBiomesOfSaves(t *testing.T) {
	t.Parallel()
	got := scoreSaves(t, savedDimensions, func(t *testing.T, s olderSave, got scores) {
		name := "unfinished saves"
		if s.folder == windowsSave {
			name = s.savedDimension.String()
		}
		terrain := s.terrain(t, generator.Biomes)
		for _, pos := range fewIfShort(s.positions(), 4) {
			cells := compareBiomes(chunkOf(t, terrain, pos), s.chunk(t, pos), s.Dimension())
			got.count(name, cells.misses() == 0)
			got.add("cells", cells)
		}
	})
	got.wantCount(t, "unfinished saves", 1440, 1440)
	got.wantCount(t, "save-26.2 overworld", 637, 637)
	got.wantCount(t, "save-26.2 the_nether", 147, 147)
	got.wantAll(t, "cells")
}

// 26.3 searches a tree of another shape, so some ties fall the other way. That these are
// as many as section 7 of spec/terrain-noise.md finds is all that we know of its order.
func TestOlderBiomesDifferInTies(t *testing.T) {
	t.Parallel()
	s := savedDimension{windowsSave, "overworld"}.open(t)
	terrain := vanillaTerrain(t, "overworld", generator.Options{Seed: s.seed, Until: generator.Biomes})
	got := scores{}
	for _, pos := range fewIfShort(s.positions(), 8) {
		got.add("cells", compareBiomes(chunkOf(t, terrain, pos), s.chunk(t, pos), s.Dimension()))
	}
	const ties = 182
	got.wantCount(t, "cells", 978_432-ties, 978_432)
	if !testing.Short() && got["cells"].misses() != ties {
		t.Errorf("got %d cells that differ, want %d", got["cells"].misses(), ties)
	}
}

func hashBiomes(c *world.Chunk, d world.Dimension) string {
	var data []byte
	for y := d.MinY >> 4; y <= d.MaxY()>>4; y++ {
		data = append(data, byte(y))
		for _, cell := range cellsOfSection(y) {
			data = append(data, resource.Short(c.Biome(cell).String())...)
		}
	}
	return fmt.Sprintf("%x", md5.Sum(data))
}

func TestOlderBiomeHashes(t *testing.T) {
	t.Parallel()
	hashes, got := readOlderHashes(t), scores{}
	for dimension, recorded := range hashes.Biomes {
		terrain := terrainWithOlderBiomes(t, dimension, generator.Options{Seed: hashes.Seed, Until: generator.Biomes})
		for _, row := range fewIfShort(outsideEndRings(dimension, recorded.Hashes), 10) {
			got.count(dimension, hashBiomes(chunkOf(t, terrain, row.pos), terrain.Outline().Dimension) == row.hashes[0])
		}
	}
	got.wantCount(t, "overworld", 2496, 2500)
	got.wantCount(t, "the_nether", 2500, 2500)
	got.wantCount(t, "the_end", 1200, 1200)
}
