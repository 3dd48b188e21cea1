package worldfile

import (
	"cmp"
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// This file is the record of one chunk in a world file. Blocks, biomes, stages
// and heightmaps go by name, so that no file depends on our numbering.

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
	record["biomes"], record["cells"] = biomesTags(c, d)
	return record
}

func chunkFromTag(record nbt.Compound, d world.Dimension, version savedata.Version) (*world.Chunk, error) {
	c := world.NewChunk(d)
	stage := slices.Index(c.Stage.Names(), record.Text("stage"))
	if stage < 0 {
		return nil, fmt.Errorf("unknown stage %q", record.Text("stage"))
	}
	c.Stage = world.Stage(stage)
	return c, cmp.Or(
		readBlocks(c, record, version),
		readBiomes(c, record, d),
		readHeightmaps(c, record.Compound("heightmaps"), d),
		readContents(c, record),
	)
}

// footprint estimates the bytes that a record's chunk takes in memory.
func footprint(record nbt.Compound) int64 {
	const chunkBytes, sectionBytes, cellBytes = 8 << 10, 2 * world.SectionVolume, 8
	sections, _ := nbt.Get[nbt.List](record, "sections")
	cells, _ := nbt.Get[nbt.ByteArray](record, "cells")
	terrain := chunkBytes + int64(len(sections.Items))*sectionBytes + int64(len(cells))*cellBytes
	return terrain + nbt.Footprint(record["biomes"]) + nbt.Footprint(record["contents"])
}

// blocksTags leaves out the sections that are all plain air.
func blocksTags(c *world.Chunk) (palette, sections nbt.List) {
	var states savedata.PaletteBuilder[block.State]
	for i := range c.SectionCount() {
		if blocks := c.Section(i); *blocks != (blockSection{}) {
			sections.Items = append(sections.Items, nbt.Compound{"index": nbt.Int(i), "blocks": nbt.ByteArray(states.Varints(blocks[:]))})
		}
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
		err := savedata.ReadVarints(blocks[:], indices, palette)
		c.SetSection(i, &blocks)
		return err
	})
}

// biomesTags gives the cells x fastest, then z, then y, and none for a chunk of one biome.
func biomesTags(c *world.Chunk, d world.Dimension) (names nbt.List, indices nbt.ByteArray) {
	var palette savedata.PaletteBuilder[world.Biome]
	cells := make([]world.Biome, d.Height*4)
	for i := range int32(len(cells)) {
		cells[i] = c.Biome(geom.Pos{X: i & 3, Y: i>>4 + d.MinY>>2, Z: i >> 2 & 3})
	}
	if indices = palette.Varints(cells); len(palette.Values) == 1 {
		indices = nil
	}
	for _, b := range palette.Values {
		names.Items = append(names.Items, nbt.String(b.String()))
	}
	return names, indices
}

func readBiomes(c *world.Chunk, record nbt.Compound, d world.Dimension) error {
	var palette []world.Biome
	for _, name := range nbt.Items[nbt.String](record, "biomes") {
		palette = append(palette, world.BiomeNamed(string(name)))
	}
	if len(palette) == 1 {
		c.FillBiome(palette[0])
		return nil
	}
	cells := make([]world.Biome, d.Height*4)
	indices, _ := nbt.Get[nbt.ByteArray](record, "cells")
	if err := savedata.ReadVarints(cells, indices, palette); err != nil {
		return fmt.Errorf("cells: %w", err)
	}
	c.SetBiomes(func(cell geom.Pos) world.Biome { return cells[(cell.Y-d.MinY>>2)<<4|cell.Z<<2|cell.X] })
	return nil
}

// heightmapsTag has the primed maps. They cannot be worked out again: the _WG
// maps show the terrain before any feature, and no map follows ore.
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

func compounds[T any](items []T, tagOf func(T) nbt.Compound) nbt.List {
	var list nbt.List
	for _, item := range items {
		list.Items = append(list.Items, tagOf(item))
	}
	return list
}

func contentsTag(c *world.Chunk) nbt.Compound {
	return nbt.Compound{
		"block_entities": compounds(c.BlockEntities(), func(e world.BlockEntity) nbt.Compound {
			return nbt.Compound{"pos": savedata.PosArray(e.Pos), "data": e.Data}
		}),
		"entities": compounds(c.Entities(), func(e world.Entity) nbt.Compound {
			return nbt.Compound{"pos": savedata.EntityPos(e), "data": e.Data}
		}),
		"ticks": compounds(c.Ticks(), func(t world.Tick) nbt.Compound {
			return nbt.Compound{"pos": savedata.PosArray(t.Pos), "target": nbt.String(t.Target), "fluid": nbt.Bool(t.Fluid), "delay": nbt.Int(t.Delay)}
		}),
		"marks": compounds(c.Marks(), func(p geom.Pos) nbt.Compound { return nbt.Compound{"pos": savedata.PosArray(p)} }),
	}
}

func checkContents(record nbt.Compound) error {
	list, _ := nbt.Get[nbt.List](record.Compound("contents"), "block_entities")
	return savedata.CheckBlockEntities(len(list.Items))
}

func readContents(c *world.Chunk, record nbt.Compound) error {
	if err := checkContents(record); err != nil {
		return err
	}
	contents := record.Compound("contents")
	eachAt := func(key string, add func(p geom.Pos, item nbt.Compound)) error {
		return savedata.Each(contents, key, func(item nbt.Compound) error {
			p, err := savedata.Pos(item, "pos")
			add(p, item)
			return err
		})
	}
	return cmp.Or(
		eachAt("block_entities", func(p geom.Pos, item nbt.Compound) { c.SetBlockEntity(p, item.Compound("data")) }),
		eachAt("marks", func(p geom.Pos, _ nbt.Compound) { c.AddMark(p) }),
		eachAt("ticks", func(p geom.Pos, item nbt.Compound) {
			c.AddTick(world.Tick{Pos: p, Target: item.Text("target"), Fluid: item.Int("fluid") != 0, Delay: item.Int("delay")})
		}),
		savedata.Each(contents, "entities", func(item nbt.Compound) error {
			e, err := savedata.Entity(item, "pos", item.Compound("data"))
			c.AddEntity(e)
			return err
		}),
	)
}
