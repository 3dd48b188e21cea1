// Package savetest writes saves for tests, in the layout that the game had up to 1.21.
package savetest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// An Edit changes the tree that is stored for a chunk.
type Edit func(pos geom.ChunkPos, tree nbt.Compound)

// Write saves the seed of an overworld and the blocks of some of its chunks, and returns
// the folder. The chunks are finished, and of the current version, unless edit says
// otherwise. It may be nil. The save records no generator, so that of the packs applies.
func Write(t testing.TB, w *world.World, chunks []geom.ChunkPos, edit Edit) string {
	t.Helper()
	regions := map[string][]byte{}
	for _, pos := range chunks {
		c, err := w.Chunk(t.Context(), pos)
		check(t, err)
		tree := treeOf(c, pos, w.Dimension().MinY>>4)
		if edit != nil {
			edit(pos, tree)
		}
		data, err := nbt.Encode("", tree)
		check(t, err)
		name := fmt.Sprintf("r.%d.%d.mca", pos.X>>5, pos.Z>>5)
		regions[name] = withChunk(regions[name], pos, data)
	}
	folder := t.TempDir()
	check(t, os.Mkdir(filepath.Join(folder, "region"), 0o777))
	for name, region := range regions {
		check(t, os.WriteFile(filepath.Join(folder, "region", name), region, 0o666))
	}
	data := nbt.Compound{"DataVersion": nbt.Int(savedata.Current), "WorldGenSettings": nbt.Compound{"seed": nbt.Long(w.Seed())}}
	var level bytes.Buffer
	check(t, nbt.WriteGzip(&level, "", nbt.Compound{"Data": data}))
	check(t, os.WriteFile(filepath.Join(folder, "level.dat"), level.Bytes(), 0o666))
	return folder
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func treeOf(c *world.Chunk, pos geom.ChunkPos, lowest int32) nbt.Compound {
	var sections []nbt.Compound
	for i := range c.SectionCount() {
		sections = append(sections, nbt.Compound{"Y": nbt.Byte(lowest + int32(i)), "block_states": statesOf(c, i)})
	}
	return nbt.Compound{
		"DataVersion": nbt.Int(savedata.Current), "Status": nbt.String("minecraft:full"),
		"xPos": nbt.Int(pos.X), "yPos": nbt.Int(lowest), "zPos": nbt.Int(pos.Z), "sections": nbt.ListOf(sections...),
	}
}

func statesOf(c *world.Chunk, section int) nbt.Compound {
	var palette savedata.PaletteBuilder[block.State]
	var indices []int32
	for _, state := range c.Section(section) {
		indices = append(indices, palette.Index(state))
	}
	width := max(4, bits.Len(uint(len(palette.Values)-1)))
	perLong := 64 / width
	packed := make(nbt.LongArray, (len(indices)+perLong-1)/perLong)
	for i, index := range indices {
		packed[i/perLong] |= int64(index) << (i % perLong * width)
	}
	return nbt.Compound{"palette": savedata.PaletteTag(palette.Values), "data": packed}
}

// withChunk adds a chunk, uncompressed, to the bytes of a region file.
func withChunk(region []byte, pos geom.ChunkPos, data []byte) []byte {
	const sector, uncompressed = 4096, 3
	if region == nil {
		region = make([]byte, 2*sector)
	}
	first := len(region) / sector
	region = binary.BigEndian.AppendUint32(region, uint32(len(data)+1))
	region = append(append(region, uncompressed), data...)
	region = append(region, make([]byte, -len(region)&(sector-1))...)
	binary.BigEndian.PutUint32(region[4*(pos.Z&31<<5|pos.X&31):], uint32(first<<8|(len(region)/sector-first)))
	return region
}
