package generator_test

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// Recorded: every expected value in this file is the output of 26.3, from recorded/terrain/26.3.

func recording[T any](t *testing.T, name string, want int) []T {
	t.Helper()
	rows := reference.JSON[[]T](t, "recorded/terrain/26.3/"+name+".json")
	if len(rows) != want {
		t.Fatalf("got %d rows in %s, want %d", len(rows), name, want)
	}
	return rows
}

// bothWays runs a test with the shortcuts and without them.
func bothWays(t *testing.T, test func(t *testing.T, plain bool)) {
	t.Run("quick", func(t *testing.T) { test(t, false) })
	t.Run("plain", func(t *testing.T) { test(t, true) })
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestRecordedNoises(t *testing.T) {
	for _, row := range recording[struct {
		Seed    int64 `json:",string"`
		Noise   string
		X, Y, Z float64
		Value   float32
	}](t, "noises", 32) {
		noise, err := game(t, "26.3").Noise(row.Noise)
		must(t, err)
		bound, err := noise.Bind(row.Seed, false)
		must(t, err)
		if got := bound.At(row.X, row.Y, row.Z); !sameBits(got, row.Value) {
			t.Errorf("%+v: got %v", row, got)
		}
	}
}

func settingsOf(t *testing.T, id string) *generator.Settings {
	return decode[*generator.Settings](t, game(t, "26.3"), generator.NoiseSettings, "%q", id)
}

// routerFunction returns a function of some settings by its path, such as aquifers.lava.
func routerFunction(s *generator.Settings, path string) density.Function {
	record, key, nested := strings.Cut(path, ".")
	if !nested {
		record, key = "noise_router", path
	}
	attributes := codec.Attributes(s)
	i := slices.IndexFunc(attributes, func(a codec.Attribute) bool { return a.Field.Name == record })
	return attributes[i].Value.Get(key).Value.(density.Function)
}

func samplePoint(t *testing.T, s *generator.Settings, path string, seed int64, p geom.Pos) float32 {
	sampler, err := density.NewSampler(routerFunction(s, path), seed, s.LegacyRandomSource)
	must(t, err)
	value, err := sampler.Point(world.NewMeter(t.Context(), 0), p)
	must(t, err)
	return value
}

func TestRecordedRouters(t *testing.T) {
	compared := 0
	for _, row := range recording[struct {
		Seed     int64 `json:",string"`
		Settings string
		geom.Pos
		Values map[string]float32
	}](t, "router", 103) {
		for path, want := range row.Values {
			if got := samplePoint(t, settingsOf(t, row.Settings), path, row.Seed, row.Pos); !sameBits(got, want) {
				t.Errorf("%s of %s at %v: got %v, want %v", path, row.Settings, row.Pos, got, want)
			}
			compared++
		}
	}
	if compared != 682 {
		t.Errorf("compared %d values, want 682", compared)
	}
}

func TestRecordedBiomes(t *testing.T) {
	for _, row := range recording[struct {
		Seed                  int64 `json:",string"`
		Dimension, Biome      string
		X                     int32 `json:"quart_x"`
		Z                     int32 `json:"quart_z"`
		Temperature, Humidity *int64
	}](t, "biomes", 64) {
		terrain, cell := vanillaTerrain(t, row.Dimension, generator.Options{Seed: row.Seed}), geom.Pos{X: row.X, Z: row.Z}
		stored, err := terrain.Biome(t.Context(), cell)
		must(t, err)
		lone, err := terrain.SampleBiome(t.Context(), cell)
		must(t, err)
		if stored.String() != row.Biome || lone != stored {
			t.Errorf("%+v: got %v in its chunk and %v alone", row, stored, lone)
		}
		for path, want := range map[string]*int64{"temperature": row.Temperature, "vegetation": row.Humidity} {
			got := jmath.Long(10000 * samplePoint(t, settingsOf(t, "nether"), path, row.Seed, geom.Pos{X: row.X * 4, Z: row.Z * 4}))
			if want != nil && got != *want {
				t.Errorf("%s at %v: got %d, want %d", path, cell, got, *want)
			}
		}
	}
}

func TestRecordedAquifers(t *testing.T) {
	bothWays(t, func(t *testing.T, plain bool) {
		for _, row := range recording[struct {
			Seed int64 `json:",string"`
			geom.Pos
			Density            float64
			Block, Fluid, Name string
			Scheduled          bool
			Level              int32
		}](t, "aquifers", 13) {
			want := generator.AquiferProbe{IsRock: row.Block == "", MayFlow: row.Scheduled, Level: row.Level, Fluid: block.MustState(row.Fluid)}
			if !want.IsRock {
				want.State = block.MustState(row.Block)
			}
			terrain := vanillaTerrain(t, "overworld", generator.Options{Seed: row.Seed, Plain: plain})
			if got := terrain.ProbeAquifer(t.Context(), row.Pos, row.Density); got != want {
				t.Errorf("%s: got %+v, want %+v", row.Name, got, want)
			}
		}
	})
}

// expandRuns turns s2a1 into ssa.
func expandRuns(runs string) string {
	return regexp.MustCompile(`\D\d+`).ReplaceAllStringFunc(runs, func(run string) string {
		count, _ := strconv.Atoi(run[1:])
		return strings.Repeat(run[:1], count)
	})
}

// spell gives each block a letter, and those without one another.
func spell(column []block.State, letters map[string]byte, other byte) string {
	text := make([]byte, len(column))
	for i, s := range column {
		text[i] = cmp.Or(letters[resource.Short(s.Block().Name())], other)
	}
	return string(text)
}

// terrainOf returns an overworld of plains, with other settings.
func terrainOf(t testing.TB, settings string, options generator.Options) *generator.Terrain {
	d := decode[*generator.Dimension](t, game(t, "26.3"), generator.Dimensions,
		`{"type": "overworld", "generator": {"type": "noise", "settings": %s, "biome_source": {"type": "fixed", "biome": "plains"}}}`, settings)
	terrain, err := generator.New(d, "lab:test", game(t, "26.3"), options)
	must(t, err)
	return terrain
}

func columnIn(c *world.Chunk, x, z, minY int32, height int) []block.State {
	column := make([]block.State, height)
	for i := range column {
		column[i] = c.RawBlock(geom.Pos{X: x, Y: minY + int32(i), Z: z})
	}
	return column
}

func TestRecordedColumns(t *testing.T) {
	letters := map[string]byte{"air": 'a', "water": 'w', "lava": 'l'}
	for _, row := range recording[struct {
		Seed           int64 `json:",string"`
		Settings, Runs string
		X, Z           int32
	}](t, "columns", 43) {
		terrain := terrainOf(t, strconv.Quote(row.Settings), generator.Options{Seed: row.Seed, Until: generator.Fill})
		want, bottom := expandRuns(row.Runs), terrain.Outline().GenMinY
		alone, err := terrain.Column(t.Context(), row.X, row.Z)
		must(t, err)
		inChunk := columnIn(chunkOf(t, terrain, geom.Pos{X: row.X, Z: row.Z}.Chunk()), row.X, row.Z, bottom, len(want))
		for _, column := range [][]block.State{alone[bottom+64:][:len(want)], inChunk} {
			if got := spell(column, letters, 's'); got != want {
				t.Errorf("%+v: got %s", row, got)
			}
		}
	}
}

func TestRecordedVeins(t *testing.T) {
	letters := map[string]byte{"granite": 'g', "copper_ore": 'c', "raw_copper_block": 'C', "tuff": 't', "deepslate_iron_ore": 'i', "raw_iron_block": 'I'}
	solid, err := codec.Encode(settingsOf(t, "overworld"))
	must(t, err)
	solid.Get("noise_router").Set("final_density", jsontree.NewInt(1))
	const skipped = 5 // the bedrock
	bothWays(t, func(t *testing.T, plain bool) {
		for _, row := range recording[struct {
			Seed int64 `json:",string"`
			X, Z int32
			Runs string
		}](t, "veins", 10) {
			terrain := terrainOf(t, string(solid.Compact()), generator.Options{Seed: row.Seed, Until: generator.Materials, Plain: plain})
			want := expandRuns(row.Runs)
			got := spell(columnIn(chunkOf(t, terrain, geom.Pos{X: row.X, Z: row.Z}.Chunk()), row.X, row.Z, -64, len(want)), letters, '.')
			if got[skipped:] != want[skipped:] {
				t.Errorf("%+v: got %s", row, got)
			}
		}
	})
}

type recordedChunk struct {
	Seed      int64 `json:",string"`
	Dimension string
	geom.ChunkPos
	MinY   int32 `json:"min_y"`
	Height int
	SHA256 map[string]string
	Mask   [][]int32 `json:"carving_mask"`
}

// hashBlocks hashes a chunk as the recordings do: its palette, and then each cell's place in that.
func (r recordedChunk) hashBlocks(t *testing.T, c *world.Chunk) string {
	var palette []string
	var cells []byte
	numbers := map[block.State]uint32{}
	for i := range int32(256) {
		for _, s := range columnIn(c, i&15, i>>4, r.MinY, r.Height) {
			if _, known := numbers[s]; !known {
				numbers[s] = uint32(len(palette))
				palette = append(palette, recordedName(s))
			}
			cells = binary.BigEndian.AppendUint32(cells, numbers[s])
		}
	}
	text, err := json.Marshal(palette)
	must(t, err)
	return fmt.Sprintf("%x", sha256.Sum256(append(text, cells...)))
}

func TestRecordedChunks(t *testing.T) {
	stages := map[string]generator.Stage{"base": generator.Fill, "materials": generator.Materials, "blocks": generator.Carvers}
	bothWays(t, func(t *testing.T, plain bool) {
		for _, row := range recording[recordedChunk](t, "chunks", 3) {
			for name, want := range row.SHA256 {
				terrain := vanillaTerrain(t, row.Dimension, generator.Options{Seed: row.Seed, Until: stages[name], Plain: plain})
				got := row.hashBlocks(t, chunkOf(t, terrain, row.ChunkPos))
				if name == "density" {
					data, err := binary.Append(nil, binary.BigEndian, terrain.Densities(t.Context(), row.ChunkPos))
					must(t, err)
					got = fmt.Sprintf("%x", sha256.Sum256(data))
				}
				if got != want {
					t.Errorf("%s of %s chunk %v: got the hash %s, want %s", name, row.Dimension, row.ChunkPos, got, want)
				}
			}
		}
	})
}

func TestRecordedCarvingMask(t *testing.T) {
	row := recording[recordedChunk](t, "chunks", 3)[2]
	mask := vanillaTerrain(t, row.Dimension, generator.Options{Seed: row.Seed}).Mask(t.Context(), row.ChunkPos)
	if len(row.Mask) != 256 {
		t.Fatalf("got a mask of %d columns, want 256", len(row.Mask))
	}
	for i, runs := range row.Mask {
		p := geom.Pos{X: int32(i & 15), Y: row.MinY, Z: int32(i >> 4)}
		for run := range slices.Chunk(runs, 2) {
			for range run[1] {
				if want := run[0] == 1; mask.Has(p) != want {
					t.Fatalf("at %v: got %v, want %v", p, !want, want)
				}
				p.Y++
			}
		}
	}
}
