package anvil

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// The saves in this file are built by hand, as the format specifies.

var overworld = world.Dimension{Name: "minecraft:overworld", MinY: -64, Height: 384}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func section(y int8, data nbt.LongArray, palette ...nbt.Tag) nbt.Compound {
	return nbt.Compound{"Y": nbt.Byte(y), "block_states": nbt.Compound{"palette": nbt.ListOf(palette...), "data": data}}
}

// sampleChunk is chunk (x, 0) of a world from y -16 to 31. Its lowest blocks
// along x are one of each shape of palette entry.
func sampleChunk(x int32) nbt.Compound {
	lowest := section(-1, append(nbt.LongArray{0x3210}, make(nbt.LongArray, 255)...),
		nbt.String("minecraft:oak_log"),
		nbt.Compound{"id": nbt.String("minecraft:oak_log"), "properties": nbt.Compound{"axis": nbt.String("x")}},
		nbt.Compound{"Name": nbt.String("minecraft:oak_log"), "Properties": nbt.Compound{"axis": nbt.String("z")}},
		nbt.String("lab:gizmo"))
	lowest["biomes"] = nbt.Compound{"palette": nbt.ListOf[nbt.String]("minecraft:desert", "lab:heath"), "data": nbt.LongArray{1 << (16 + 2*4 + 3)}}
	return nbt.Compound{
		"DataVersion": nbt.Int(savedata.Current), "xPos": nbt.Int(x), "yPos": nbt.Int(-1), "Status": nbt.String("minecraft:terrain"),
		"sections": nbt.ListOf(nbt.Compound{"Y": nbt.Byte(-2)}, lowest,
			section(0, nil, nbt.String("minecraft:stone")), section(1, nil, nbt.String("minecraft:air"))),
		"block_entities": nbt.ListOf(nbt.Compound{"id": nbt.String("lab:gizmo"), "x": nbt.Int(3), "y": nbt.Int(-16), "z": nbt.Int(0)}),
		"fluid_ticks":    nbt.ListOf(nbt.Compound{"i": nbt.String("minecraft:water"), "x": nbt.Int(1), "t": nbt.Int(5)}),
		"PostProcessing": nbt.ListOf(nbt.List{}, nbt.ListOf(nbt.Short(0x321))),
	}
}

// regionOf returns region (0, 0) with uncompressed chunks along x.
func regionOf(chunks ...nbt.Compound) []byte {
	file := make([]byte, headerSize)
	for i, chunk := range chunks {
		data := must(nbt.Encode("", chunk))
		sectors := (len(data) + 5 + sectorSize - 1) / sectorSize
		binary.BigEndian.PutUint32(file[4*i:], uint32(len(file)/sectorSize<<8|sectors))
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(data)+1)), schemeNone)
		file = append(append(file, data...), make([]byte, sectors*sectorSize-len(data)-5)...)
	}
	return file
}

func gzipped(tree nbt.Compound) []byte {
	var file bytes.Buffer
	must(0, nbt.WriteGzip(&file, "", tree))
	return file.Bytes()
}

func folderOf(t *testing.T, files map[string][]byte) string {
	contents := fstest.MapFS{}
	for name, data := range files {
		contents[name] = &fstest.MapFile{Data: data}
	}
	folder := filepath.Join(t.TempDir(), "Nouveau mondé [1]")
	return must(folder, os.CopyFS(folder, contents))
}

func TestChunkContents(t *testing.T) {
	pig := nbt.Compound{"id": nbt.String("minecraft:pig"), "Pos": nbt.ListOf[nbt.Double](1, 2, 3)}
	s := must(Open(hostfs.Disk, folderOf(t, map[string][]byte{
		"region/r.0.0.mca":   regionOf(sampleChunk(0)),
		"entities/r.0.0.mca": regionOf(nbt.Compound{"Entities": nbt.ListOf(pig)}),
	}), overworld))
	c := must(s.Chunk(t.Context(), geom.ChunkPos{}))
	log := func(axis string) block.State { return block.MustState("oak_log", "axis", axis) }
	for name, pair := range map[string][2]any{
		"dimension":    {s.Dimension(), world.Dimension{Name: overworld.Name, MinY: -16, Height: 48}},
		"stage":        {c.Stage, world.StageTerrain},
		"blocks":       {c.Section(0)[:4], []block.State{log("y"), log("x"), log("z"), must(block.Placeholder("lab:gizmo", nil))}},
		"biome":        {c.Biome(geom.Pos{X: 3, Y: -3, Z: 2}).String(), "lab:heath"},
		"other biome":  {c.Biome(geom.Pos{X: 2, Y: -3, Z: 3}).String(), "minecraft:desert"},
		"height":       {c.Heights(world.OceanFloorWG)[17], int16(16)},
		"block entity": {c.BlockEntity(geom.Pos{X: 3, Y: -16}).String(), `{id:"lab:gizmo"}`},
		"entities":     {c.Entities(), []world.Entity{{X: 1, Y: 2, Z: 3, Data: nbt.Compound{"id": pig["id"]}}}},
		"ticks":        {c.Ticks(), []world.Tick{{Pos: geom.Pos{X: 1}, Target: "minecraft:water", Fluid: true, Delay: 5}}},
		"marks":        {c.Marks(), []geom.Pos{{X: 1, Y: 2, Z: 3}}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestLayouts(t *testing.T) {
	seed := nbt.Compound{"seed": nbt.Long(-7)}
	level := gzipped(nbt.Compound{"Data": nbt.Compound{"WorldGenSettings": seed}})
	settings := gzipped(nbt.Compound{"data": seed})
	for _, test := range []struct {
		dimension, regions, seedFile string
		seed                         []byte
	}{
		{"overworld", "region", levelFile, level},
		{"minecraft:the_nether", "DIM-1/region", levelFile, level},
		{"minecraft:the_end", "DIM1/region", levelFile, level},
		{"minecraft:the_end", "dimensions/minecraft/the_end/region", settingsFile, settings},
		{"lab:deep/down", "dimensions/lab/deep/down/region", "dimensions/lab/deep/down/" + settingsFile, settings},
	} {
		folder := folderOf(t, map[string][]byte{test.regions + "/r.0.0.mca": regionOf(sampleChunk(0)), test.seedFile: test.seed})
		s := must(Open(hostfs.Disk, folder, world.Dimension{Name: test.dimension}))
		must(s.Chunk(t.Context(), geom.ChunkPos{}))
		if got, err := s.Seed(); got != -7 {
			t.Errorf("%s: got seed %d, %v, want -7", test.regions, got, err)
		}
		_, err := Open(hostfs.Disk, folder, world.Dimension{Name: "lab:absent"})
		wantError(t, err, test.dimension)

		_, err = must(Open(hostfs.Disk, filepath.Join(folder, test.regions, "r.0.0.mca"), overworld)).Seed()
		wantError(t, err, ErrNoSeed.Error())
	}
	_, err := Open(hostfs.Disk, t.TempDir(), overworld)
	wantError(t, err, "found no region files")
}

func TestBadChunksFailAlone(t *testing.T) {
	bad := []struct {
		key   string
		value nbt.Tag
		want  string
	}{
		{"DataVersion", nbt.Int(2586), "from Minecraft 1.16 (DataVersion 2586), want 1.18"},
		{"xPos", nbt.Int(40), "damaged chunk from Minecraft 26.3 (DataVersion 5023): got the data of chunk"},
		{"sections", nbt.ListOf(section(0, nil)), "sections[0]: block_states: got no palette"},
		{"sections", nbt.ListOf(section(0, nbt.LongArray{0}, nbt.String("air"), nbt.String("stone"))), "got 1 longs of data, want 256"},
		{"sections", nbt.ListOf(section(0, append(make(nbt.LongArray, 255), 2), nbt.String("air"), nbt.String("stone"))), "index 2 into a palette of 2"},
	}
	var chunks []nbt.Compound
	for x, test := range bad {
		chunks = append(chunks, sampleChunk(int32(x)))
		chunks[x][test.key] = test.value
	}
	good := geom.ChunkPos{X: int32(len(bad))}
	file := regionOf(append(chunks, sampleChunk(good.X), sampleChunk(good.X+1))...)
	s := must(Open(hostfs.Disk, folderOf(t, map[string][]byte{"r.0.0.mca": file[:len(file)-sectorSize+9], "r.1.0.mca": nil}), overworld))
	for x, test := range bad {
		_, err := s.Chunk(t.Context(), geom.ChunkPos{X: int32(x)})
		wantError(t, err, test.want)
	}
	must(s.Chunk(t.Context(), good))
	_, err := s.Chunk(t.Context(), geom.ChunkPos{X: good.X + 1})
	wantError(t, err, "cut short")
	for _, absent := range []geom.ChunkPos{{Z: 1}, {X: 32}, {X: -1}} {
		if _, err := s.Chunk(t.Context(), absent); !errors.Is(err, ErrNotSaved) {
			t.Errorf("chunk %v: got error %v, want ErrNotSaved", absent, err)
		}
	}
}

func TestARegionCutInItsHeaderIsDamaged(t *testing.T) {
	whole := regionOf(sampleChunk(0))
	for _, size := range []int{1, 100, sectorSize, headerSize - 1} {
		_, err := Open(hostfs.Disk, folderOf(t, map[string][]byte{"r.0.0.mca": whole[:size]}), overworld)
		wantError(t, err, "r.0.0.mca: the region file is cut short")

		s := must(Open(hostfs.Disk, folderOf(t, map[string][]byte{"r.0.0.mca": whole, "r.1.0.mca": whole[:size], "r.2.0.mca": nil}), overworld))
		for _, pos := range []geom.ChunkPos{{X: 32}, {X: 63, Z: 31}} {
			_, err := s.Chunk(t.Context(), pos)
			wantError(t, err, "cut short")
		}
		wantError(t, errors.Join(s.Damage()...), "r.1.0.mca: the region file is cut short")
		if len(s.Damage()) != 1 {
			t.Errorf("got %v, want no word of the empty file", s.Damage())
		}
	}
}

func TestChunkBomb(t *testing.T) {
	_, err := decompress(schemeGzip, gzipped(nbt.Compound{"zeros": make(nbt.ByteArray, maxChunkSize)}))
	wantError(t, err, "limit of 32 MiB")
}

func FuzzRegion(f *testing.F) {
	f.Add(regionOf(sampleChunk(0)))
	f.Fuzz(func(t *testing.T, file []byte) {
		s := Save{dimension: overworld, terrain: regions{fstest.MapFS{"r.0.0.mca": {Data: file}}}, entities: regions{fstest.MapFS{}}}
		if s.measure() != nil {
			return
		}
		for pos := range s.Chunks() {
			if c, err := s.Chunk(t.Context(), pos); err == nil && int32(c.SectionCount())*16 != s.dimension.Height {
				t.Errorf("got %d sections in a world of height %d", c.SectionCount(), s.dimension.Height)
			}
		}
	})
}

func FuzzLZ4(f *testing.F) {
	header := lz4Header{Magic: [8]byte([]byte(lz4Magic)), Token: 0x20, Stored: 2, Original: 1, Checksum: xxHash32([]byte("a"), lz4ChecksumSeed) & lz4ChecksumMask}
	block := append(must(binary.Append(nil, binary.LittleEndian, header)), 0x10, 'a')
	f.Add(must(binary.Append(block, binary.LittleEndian, lz4Header{Magic: header.Magic})))
	f.Fuzz(func(t *testing.T, data []byte) {
		if plain, _ := decompressLZ4(data); len(plain) > maxChunkSize {
			t.Errorf("got %d bytes, past the limit", len(plain))
		}
	})
}
