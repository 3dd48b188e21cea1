package worldfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// Each fixture holds livedInWorld in one version of the format, and the second
// holds keptPack too. They are never rewritten: every later hzsh must open them.
const (
	fixture  = "testdata/version1.hzw"
	fixture2 = "testdata/version2.hzw"
)

var (
	onFloor  = OpenOptions{Rebuild: floor}
	keptPack = datapack.Draft{Name: "glades", Zip: []byte("the bytes of a zip"), Format: 48}
)

// livedInWorld has one of everything that a world file keeps.
func livedInWorld() *world.World {
	w := furnishedWorld()
	c := must(w.EditChunk(context.Background(), geom.ChunkPos{}))
	c.Stage = world.StageFeatures
	c.SetRawBlock(geom.Pos{X: 5, Y: 40, Z: 6}, block.MustState("oak_log", "axis", "x")) // unknown to the heightmaps
	c.SetRawBlock(geom.Pos{Y: 20}, block.CaveAir)
	c.SetHeights(world.MotionBlocking, nil)
	c.SetBiomes(func(cell geom.Pos) world.Biome {
		return world.BiomeNamed(fmt.Sprintf("lab:biome_%d", (cell.X+2*cell.Z+cell.Y+4)%5))
	})
	c.AddTick(world.Tick{Pos: geom.Pos{X: 1}, Target: "minecraft:water", Fluid: true, Delay: 5})
	c.AddTick(world.Tick{Pos: geom.Pos{X: 2}, Target: "minecraft:sand", Delay: 2})
	c.AddMark(geom.Pos{Z: 9})
	return w
}

// describe lists all that can be seen of a chunk.
func describe(c *world.Chunk) map[string]string {
	parts := map[string]string{
		"stage":    c.Stage.String(),
		"contents": fmt.Sprint(c.BlockEntities(), c.Entities(), c.Ticks(), c.Marks()),
	}
	for i := range c.SectionCount() {
		parts[fmt.Sprint("section ", i)] = fmt.Sprint(c.Section(i))
	}
	for _, h := range world.Heightmaps {
		parts[h.String()] = fmt.Sprint(c.Heights(h))
	}
	for cell := range geom.Between(geom.Pos{Y: -4}, geom.Pos{X: 3, Y: 11, Z: 3}).All() {
		parts["biomes"] += c.Biome(cell).String()
	}
	return parts
}

func wantSameWorld(t *testing.T, got, want *world.World) {
	t.Helper()
	if got.Seed() != want.Seed() || got.Dimension() != want.Dimension() || !reflect.DeepEqual(got.Source().Recipe(), testRecipe) {
		t.Errorf("got seed %d, %+v, %+v", got.Seed(), got.Dimension(), got.Source().Recipe())
	}
	for _, pos := range append(want.Changed(), geom.ChunkPos{X: 99}) {
		parts := describe(must(got.Chunk(t.Context(), pos)))
		for name, part := range describe(must(want.Chunk(t.Context(), pos))) {
			if parts[name] != part {
				t.Errorf("chunk %v, %s: got %.300s, want %.300s", pos, name, parts[name], part)
			}
		}
	}
}

func TestWorldRoundTrip(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "a.hzw"), filepath.Join(t.TempDir(), "b.hzw")
	check(saveWorld(t.Context(), hostfs.Disk, to(first), livedInWorld(), nil))
	reopened := must(OpenWorld(hostfs.Disk, first, onFloor))
	wantSameWorld(t, reopened, livedInWorld())
	check(saveWorld(t.Context(), hostfs.Disk, to(second), reopened, nil))
	if !bytes.Equal(must(os.ReadFile(first)), must(os.ReadFile(second))) {
		t.Error("saving a reopened world gave other bytes")
	}
}

func TestVersion1StillOpens(t *testing.T) {
	wantSameWorld(t, must(OpenWorld(hostfs.Disk, fixture, onFloor)), livedInWorld())
}

func TestVersion2StillOpens(t *testing.T) {
	wantSameWorld(t, must(OpenWorld(hostfs.Disk, fixture2, onFloor)), livedInWorld())
	want := workspace.KeptPack{Draft: keptPack}
	want.Name = filepath.Join(fixture2, "glades")
	if got := must(readNeeds(hostfs.Disk, fixture2)); !reflect.DeepEqual(got, &packNeeds{Packs: []workspace.KeptPack{want}}) {
		t.Errorf("got %+v, want the pack %+v", got, want)
	}
}

func readBytes(data []byte) (*world.World, error) {
	return readWorld(bytes.NewReader(data), hostfs.Disk, "a.hzw", OpenOptions{Rebuild: func(_ world.Recipe, d world.Dimension) (world.Source, error) {
		return floor(testRecipe, d)
	}})
}

// packRecords returns a world file with the given uncompressed records.
func packRecords(records []byte) []byte {
	file := bytes.NewBufferString("hzsh world 1\n")
	deflated := must(gzip.NewWriterLevel(file, gzip.NoCompression))
	must(deflated.Write(records))
	check(deflated.Close())
	return file.Bytes()
}

func TestBadWorldFiles(t *testing.T) {
	good := must(os.ReadFile(fixture))
	flipped := bytes.Clone(good)
	flipped[len(flipped)-6]++
	var bomb bytes.Buffer
	header := headerTag(hostfs.Disk, emptyWorld(), nil, "")
	header["chunks"] = nbt.Int(1)
	check(writeRecord(&bomb, header))
	check(writeRecord(&bomb, nbt.Compound{"sections": nbt.ListOf(make([]nbt.Byte, 1<<17)...)}))
	for want, data := range map[string][]byte{
		"not a world file":          []byte("PK\x03\x04"),
		"version 3, want at most 2": bytes.Replace(good, []byte("world 1"), []byte("world 3"), 1),
		"unexpected EOF":            good[:len(good)/2],
		"invalid checksum":          flipped,
		"more than the limit":       packRecords(bomb.Bytes()),
	} {
		_, err := readBytes(data)
		wantError(t, err, want)
	}
}

func TestWorldsNeedTheirSource(t *testing.T) {
	_, err := OpenWorld(hostfs.Disk, fixture, OpenOptions{Rebuild: func(world.Recipe, world.Dimension) (world.Source, error) { return nil, errors.New("gone") }})
	wantError(t, err, "cannot rebuild the world's terrain: gone")

	scripted := world.New(testDimension, 0, world.Repeat(world.NewChunk(testDimension), world.Recipe{}))
	wantError(t, saveWorld(t.Context(), hostfs.Disk, to(filepath.Join(t.TempDir(), "a.hzw")), scripted, nil), "cannot be made again")
}

func FuzzWorld(f *testing.F) {
	_, compressed, _ := bytes.Cut(must(os.ReadFile(fixture)), []byte("\n"))
	f.Add(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(compressed))))))
	f.Fuzz(func(t *testing.T, records []byte) {
		if w, err := readBytes(packRecords(records)); err == nil {
			check(writeWorld(t.Context(), io.Discard, w, headerTag(hostfs.Disk, w, nil, "")))
		}
	})
}
