package worldfile

import (
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// This file encodes and decodes the record of one chunk in a world file.

type blockSection = [world.SectionVolume]block.State

func chunkTag(pos geom.ChunkPos, c *world.Chunk, d world.Dimension) nbt.Compound {
	record := nbt.Compound{
		"x":          nbt.Int(pos.X),
		"z":          nbt.Int(pos.Z),
		"stage":      nbt.String(c.Stage.String()),
		"heightmaps": heightmapsTag(c),
		"contents":   contentsTag(c),
	}
	record["palette"], record["sections"] = blocksTags(c)
	record["biomes"], record["cells"] = biomesTags(c)
	return record
}

func chunkFromTag(record nbt.Compound, d world.Dimension, version savedata.Version) (*world.Chunk, error) {
	c := world.NewChunk(d)
	stage := slices.Index(c.Stage.Names(), record.Text("stage"))
	if stage < 0 {
		return nil, fmt.Errorf("unknown stage %q", record.Text("stage"))
	}
	c.Stage = world.Stage(stage)
	if err := readBlocks(c, record, version); err != nil {
		return nil, err
	}
	if err := readBiomes(c, record); err != nil {
		return nil, err
	}
	if err := readHeightmaps(c, record.Compound("heightmaps"), d); err != nil {
		return nil, err
	}
	if err := readContents(c, record); err != nil {
		return nil, err
	}
	return c, nil
}

// memoryOf estimates the bytes that a record's chunk takes in memory.
func memoryOf(record nbt.Compound) int64 {
	const (
		chunkBytes   = 8 << 10
		sectionBytes = 2 * world.SectionVolume
		cellBytes    = 8
	)
	sections, _ := nbt.Get[nbt.List](record, "sections")
	cells, _ := nbt.Get[nbt.ByteArray](record, "cells")
	terrain := chunkBytes + int64(len(sections.Items))*sectionBytes + int64(len(cells))*cellBytes
	return terrain + nbt.Footprint(record["biomes"]) + nbt.Footprint(record["contents"])
}

// blocksTags leaves out the sections that are all plain air.
func blocksTags(c *world.Chunk) (palette, sections nbt.List) {
	var states savedata.PaletteBuilder[block.State]
	for i := range c.SectionCount() {
		blocks := c.Section(i)
		if *blocks == (blockSection{}) {
			continue
		}
		indices := nbt.ByteArray(states.Varints(blocks[:]))
		sections.Items = append(sections.Items, nbt.Compound{"index": nbt.Int(i), "blocks": indices})
	}
	return savedata.PaletteTag(states.Values), sections
}

func readBlocks(c *world.Chunk, record nbt.Compound, version savedata.Version) error {
	list, _ := nbt.Get[nbt.List](record, "palette")
	palette, err := version.Palette(list)
	if err != nil {
		return err
	}
	return savedata.Each(record, "sections", func(section nbt.Compound) error {
		i := int(section.Int("index"))
		if i < 0 || i >= c.SectionCount() {
			return fmt.Errorf("got index %d, want 0 to %d", i, c.SectionCount()-1)
		}
		var blocks blockSection
		indices, _ := nbt.Get[nbt.ByteArray](section, "blocks")
		if err := savedata.ReadVarints(blocks[:], indices, palette); err != nil {
			return err
		}
		c.SetSection(i, &blocks)
		return nil
	})
}

// biomesTags returns a palette of biomes, and an index into it for each cell of 4×4×4
// blocks: x fastest, then z, then y. A chunk of one biome has no indices.
func biomesTags(c *world.Chunk) (names nbt.List, indices nbt.ByteArray) {
	var palette savedata.PaletteBuilder[world.Biome]
	indices = palette.Varints(c.CellBiomes())
	if len(palette.Values) == 1 {
		indices = nil
	}
	for _, b := range palette.Values {
		names.Items = append(names.Items, nbt.String(b.String()))
	}
	return names, indices
}

func readBiomes(c *world.Chunk, record nbt.Compound) error {
	var palette []world.Biome
	for _, name := range nbt.Items[nbt.String](record, "biomes") {
		palette = append(palette, world.BiomeNamed(string(name)))
	}
	if len(palette) == 1 {
		c.FillBiome(palette[0])
		return nil
	}
	cells := make([]world.Biome, world.CellsPerSection*c.SectionCount())
	indices, _ := nbt.Get[nbt.ByteArray](record, "cells")
	if err := savedata.ReadVarints(cells, indices, palette); err != nil {
		return fmt.Errorf("cells: %w", err)
	}
	c.SetCellBiomes(cells)
	return nil
}

// heightmapsTag stores the heightmaps that the chunk has. They cannot be worked out from
// its blocks: the _WG maps show the terrain before any feature, and ores update no map.
func heightmapsTag(c *world.Chunk) nbt.Compound {
	heightmaps := nbt.Compound{}
	for _, h := range world.Heightmaps {
		if columns := c.Heights(h); columns != nil {
			heights := make(nbt.IntArray, len(columns))
			for i, y := range columns {
				heights[i] = int32(y)
			}
			heightmaps[h.String()] = heights
		}
	}
	return heightmaps
}

func readHeightmaps(c *world.Chunk, heightmaps nbt.Compound, d world.Dimension) error {
	for _, h := range world.Heightmaps {
		heights, primed := nbt.Get[nbt.IntArray](heightmaps, h.String())
		if !primed {
			continue
		}
		var columns world.Columns
		if len(heights) != len(columns) || slices.Min(heights) < d.MinY || slices.Max(heights) > d.MaxY()+1 {
			return fmt.Errorf("%v: want %d heights from %d to %d", h, len(columns), d.MinY, d.MaxY()+1)
		}
		for i, y := range heights {
			columns[i] = int16(y)
		}
		c.SetHeights(h, &columns)
	}
	return nil
}
