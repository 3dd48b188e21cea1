package anvil

import (
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Recorded: the game wrote the chunks in this file.

func TestOlderRegions(t *testing.T) {
	for version, want := range map[string]int{"1.18.1": 1, "1.20.4": 5} {
		if got := checkChunks(t, must(Open(hostfs.Disk, reference.Path(t, "files/region/"+version), overworld))); got != want {
			t.Errorf("%s: got %d chunks, want %d", version, got, want)
		}
	}
	for _, version := range []string{"1.12.2", "1.17.1"} {
		_, err := Open(hostfs.Disk, reference.Path(t, "files/region/"+version), overworld)
		wantError(t, err, "got a chunk from Minecraft "+version)
	}
}

func TestCompressions(t *testing.T) {
	pos := geom.ChunkPos{X: -7, Z: 16}
	want := must(must(Open(hostfs.Disk, reference.Path(t, "recorded/save-26.2"), overworld)).terrain.read(pos))
	for _, name := range []string{"gzip", "zlib", "none", "lz4", "external"} {
		s := must(Open(hostfs.Disk, reference.Path(t, "files/recompressed/"+name), overworld))
		if got := must(s.terrain.read(pos)); !reflect.DeepEqual(got, want) || checkChunks(t, s) != 1 {
			t.Errorf("%s: the chunk differs from the save's", name)
		}
	}
	_, data, _ := regions{os.DirFS(reference.Path(t, "files/recompressed/lz4"))}.compressed(pos)
	data[17]++ // in the first block's checksum
	_, err := decompressLZ4(data)
	wantError(t, err, "damaged LZ4")
}

func TestRealSave(t *testing.T) {
	total := 0
	for _, want := range []world.Dimension{overworld, {Name: "minecraft:the_nether", Height: 256}} {
		s := must(Open(hostfs.Disk, reference.Path(t, "recorded/save-26.2"), world.Dimension{Name: want.Name}))
		if seed := must(s.Seed()); s.Dimension() != want || seed != 3270447568912029277 {
			t.Errorf("got %+v and seed %d, want %+v", s.Dimension(), seed, want)
		}
		total += checkChunks(t, s)
	}
	if total != 784 {
		t.Errorf("got %d chunks, want 784", total)
	}
}

// checkChunks reads every chunk, several at a time, and returns their number.
func checkChunks(t *testing.T, s *Save) int {
	positions := slices.Collect(s.Chunks())
	var group sync.WaitGroup
	for part := range slices.Chunk(positions, 200) {
		group.Go(func() {
			for _, pos := range part {
				if c, err := s.Chunk(t.Context(), pos); err != nil {
					t.Errorf("chunk %v: %v", pos, err)
				} else if c.Stage == world.StageFull {
					checkFinished(t, s, pos, c)
				}
			}
		})
	}
	group.Wait()
	return len(positions)
}

// checkFinished holds the blocks against what the game stored beside them. A
// mistake in unpacking either would set the two apart.
func checkFinished(t *testing.T, s *Save, pos geom.ChunkPos, c *world.Chunk) {
	if floor := c.Block(pos.Corner(s.dimension.MinY)); floor != block.MustState("bedrock") {
		t.Errorf("chunk %v: got %v at the bottom, want bedrock", pos, floor)
	}
	if *c.Heights(world.WorldSurface) != *c.Heights(world.WorldSurfaceWG) {
		t.Errorf("chunk %v: the stored surface differs from the one worked out from the blocks", pos)
	}
	for _, e := range c.BlockEntities() {
		if got := c.Block(e.Pos); !got.Block().HasBlockEntity() {
			t.Errorf("chunk %v: got %v under the block entity %v", pos, got, e.Data)
		}
	}
	for i := range c.SectionCount() {
		if at := slices.IndexFunc(c.Section(i)[:], func(s block.State) bool { return s >= block.StateCount }); at >= 0 {
			t.Errorf("chunk %v: got unknown block %v", pos, c.Section(i)[at])
		}
	}
}

func BenchmarkChunk(b *testing.B) {
	s := must(Open(hostfs.Disk, reference.Path(b, "recorded/save-26.2"), overworld))
	for b.Loop() {
		must(s.Chunk(b.Context(), geom.ChunkPos{X: -7, Z: 16}))
	}
}

// storedLight returns the brighter of the two lights that a chunk's tree has at p.
func storedLight(tree nbt.Compound, p geom.Pos) (level int32, stored bool) {
	for _, section := range nbt.Items[nbt.Compound](tree, "sections") {
		if section.Int("Y") != p.Y>>4 {
			continue
		}
		for _, key := range []string{"SkyLight", "BlockLight"} {
			if nibbles, ok := nbt.Get[nbt.ByteArray](section, key); ok {
				i := p.IndexInSection()
				level, stored = max(level, int32(nibbles[i/2])>>(i%2*4)&15), stored || key == "SkyLight"
			}
		}
	}
	return level, stored
}

// hasStaleLight reports whether the game has stored full light inside a leaf,
// which its own rules do not allow: the leaf came after the light.
func hasStaleLight(r *world.Region, tree nbt.Compound) bool {
	for p := range geom.Between(r.Centre().Corner(0), r.Centre().Corner(r.MaxY()).Offset(15, 0, 15)).All() {
		if r.Block(p).Family() == block.FamilyLeaves {
			if level, _ := storedLight(tree, p); level == block.MaxLight {
				return true
			}
		}
	}
	return false
}

// The game lit these chunks. Cells that light can enter are sampled in the
// middle chunk of each window, at every height, and each must have its very level.
func TestLightAgreesWithTheSave(t *testing.T) {
	compared, stale, levels := 0, 0, map[int32]bool{}
	for _, d := range []world.Dimension{{Name: overworld.Name, Sky: true}, {Name: "minecraft:the_nether"}} {
		s := must(Open(hostfs.Disk, reference.Path(t, "recorded/save-26.2"), d))
		w, saved := world.New(s.Dimension(), 0, s), slices.Collect(s.Chunks())
		for _, pos := range saved {
			if !slices.Contains(saved, geom.ChunkPos{X: pos.X - 3, Z: pos.Z - 3}) || !slices.Contains(saved, geom.ChunkPos{X: pos.X + 3, Z: pos.Z + 3}) {
				continue
			}
			tree, picks := must(s.terrain.read(pos)), random.NewLegacy(1)
			r := world.NewRegion(t.Context(), w, pos, picks, world.Options{Lit: true})
			if d.Sky && hasStaleLight(r, tree) {
				stale++
				continue
			}
			for y := s.dimension.MinY; y <= s.dimension.MaxY(); y++ {
				for range 4 {
					x := picks.IntN(16)
					p := pos.Corner(y).Offset(x, 0, picks.IntN(16))
					want, stored := storedLight(tree, p)
					if d.Sky && !stored || r.Block(p).SolidRender() {
						continue
					}
					compared++
					levels[want] = true
					if !r.BrightAs(p, want) || want < block.MaxLight && r.BrightAs(p, want+1) {
						t.Errorf("%v in %s, %v: got another light than %d", p, d.Name, r.Block(p), want)
					}
				}
			}
		}
	}
	t.Logf("compared %d cells, and passed over %d chunks with stale light", compared, stale)
	if compared < 1000 || len(levels) != block.MaxLight+1 {
		t.Errorf("got %d cells with %d levels of light, want at least 1000 with all", compared, len(levels))
	}
}

// Recorded: a ruin starts in this chunk of the save. Its pieces must lie where its own chunk's reference leads.
func TestRecordOfAStructure(t *testing.T) {
	save := must(Open(hostfs.Disk, reference.Path(t, "recorded/save-26.2"), overworld))
	pos := geom.ChunkPos{X: 27, Z: 69}
	record := must(save.Record(pos))
	want := Reference{"minecraft:ocean_ruin_cold", pos}
	pieces := record.Pieces[want.Structure]
	if len(record.References) != 1 || record.References[0] != want || len(pieces) == 0 || pieces[0].Min.Chunk() != pos {
		t.Errorf("got %+v, want %v and its pieces", record, want)
	}
}
