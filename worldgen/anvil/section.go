package anvil

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

const (
	maxSections  = 256 // the tallest world's, and one of light at each end
	minBlockBits = 4
)

// readSections fills in c's blocks and biomes. As in the game, a section that is
// left out is air and plains.
func readSections(c *world.Chunk, tree nbt.Compound, d world.Dimension) error {
	if list, _ := nbt.Get[nbt.List](tree, "sections"); len(list.Items) > maxSections {
		return fmt.Errorf("got %d sections, want at most %d", len(list.Items), maxSections)
	}
	cells := slices.Repeat([]world.Biome{world.BiomeNamed("minecraft:plains")}, world.CellsPerSection*c.SectionCount())
	err := savedata.Each(tree, "sections", func(section nbt.Compound) error {
		blocks, err := readBlocks(section.Compound("block_states"), versionOf(tree))
		if err != nil {
			return fmt.Errorf("block_states: %w", err)
		}
		y := section.Int("Y") << 4
		if d.Outside(y) {
			if blocks != nil {
				return fmt.Errorf("got blocks at y %d, want %d to %d", y, d.MinY, d.MaxY())
			}
			return nil
		}
		i := int(y-d.MinY) >> 4
		if blocks != nil {
			c.SetSection(i, blocks)
		}
		if err := readBiomes(cells[i*world.CellsPerSection:][:world.CellsPerSection], section.Compound("biomes")); err != nil {
			return fmt.Errorf("biomes: %w", err)
		}
		return nil
	})
	c.SetCellBiomes(cells)
	return err
}

// readBlocks returns nil for a section of plain air.
func readBlocks(container nbt.Compound, version savedata.Version) (*[world.SectionVolume]block.State, error) {
	if container == nil {
		return nil, nil
	}
	list, _ := nbt.Get[nbt.List](container, "palette")
	palette, err := version.Palette(list)
	if err != nil || len(palette) == 1 && palette[0] == block.Air {
		return nil, err
	}
	blocks := new([world.SectionVolume]block.State)
	return blocks, expand(blocks[:], container, minBlockBits, palette)
}

func readBiomes(cells []world.Biome, container nbt.Compound) error {
	if container == nil {
		return nil
	}
	var palette []world.Biome
	for _, name := range nbt.Items[nbt.String](container, "palette") {
		id, err := resource.ParseFull(string(name))
		if err != nil {
			return err
		}
		palette = append(palette, world.BiomeNamed(id))
	}
	return expand(cells, container, 1, palette)
}

// expand fills values from a palette and the container's indices into it. A
// palette of one needs no indices.
func expand[T any](values []T, container nbt.Compound, minBits int, palette []T) error {
	switch len(palette) {
	case 0:
		return errors.New("got no palette")
	case 1:
		for i := range values {
			values[i] = palette[0]
		}
		return nil
	}
	packed, _ := nbt.Get[nbt.LongArray](container, "data")
	return unpack(values, packed, max(minBits, bits.Len(uint(len(palette)-1))), palette)
}

// unpack fills values from indices of the given width, low bits first. No index
// straddles two longs.
func unpack[T any](values []T, packed []int64, width int, palette []T) error {
	perLong := 64 / width
	if want := (len(values) + perLong - 1) / perLong; len(packed) != want {
		return fmt.Errorf("got %d longs of data, want %d", len(packed), want)
	}
	for i, long := range packed {
		part := values[i*perLong : min((i+1)*perLong, len(values))]
		for j := range part {
			index := uint64(long) >> (j * width) & (1<<width - 1)
			if index >= uint64(len(palette)) {
				return fmt.Errorf("got index %d into a palette of %d", index, len(palette))
			}
			part[j] = palette[index]
		}
	}
	return nil
}
