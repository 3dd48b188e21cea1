package generator_test

import (
	"slices"
	"strconv"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// Recorded: 26.2's generator, stopped after one stage by Pumpkin-MC/Pumpkin and by matteopolak/lodestone.

type stoppedChunk struct {
	Seed             int64 `json:",string"`
	Dimension, Stage string
	geom.ChunkPos
	MinY    int32 `json:"min_y"`
	Palette []string
	Columns [][]int // pairs of a place in the palette and a count, from the bottom up
}

// olderVeinBlocks are what 26.2 placed in the fill, and 26.3 places with the materials.
var olderVeinBlocks = []string{
	"minecraft:granite", "minecraft:copper_ore", "minecraft:raw_copper_block",
	"minecraft:tuff", "minecraft:deepslate_iron_ore", "minecraft:raw_iron_block",
}

func (c stoppedChunk) compare(ours *world.Chunk) (blocks score) {
	for i, runs := range c.Columns {
		p := geom.Pos{X: int32(i & 15), Y: c.MinY, Z: int32(i >> 4)}
		for run := range slices.Chunk(runs, 2) {
			want := c.Palette[run[0]]
			if c.Stage == "noise" && slices.Contains(olderVeinBlocks, want) {
				want = "minecraft:stone"
			}
			for range run[1] {
				blocks.count(recordedName(ours.RawBlock(p)) == want)
				p.Y++
			}
		}
	}
	return blocks
}

func TestOlderStages(t *testing.T) {
	t.Parallel()
	stages := map[string]generator.Stage{"noise": generator.Fill, "surface": generator.Materials}
	got := scores{}
	for _, c := range fewIfShort(reference.JSON[[]stoppedChunk](t, "recorded/terrain/stages-26.2/chunks.json.gz"), 4) {
		terrain := terrainWithOlderBiomes(t, c.Dimension, generator.Options{Seed: c.Seed, Until: stages[c.Stage]})
		blocks := c.compare(chunkOf(t, terrain, c.ChunkPos))
		if blocks.misses() > 0 {
			t.Logf("%s chunk %v of seed %d differs in %d blocks", c.Stage, c.ChunkPos, c.Seed, blocks.misses())
		}
		got.count(c.Stage+" chunks", blocks.misses() == 0)
		got.add("blocks", blocks)
	}
	got.wantCount(t, "noise chunks", 11, 11)
	got.wantCount(t, "surface chunks", 9, 11)
	if misses := got["blocks"].misses(); misses > 56+14 {
		t.Errorf("got %d blocks that differ, want at most 56 in one chunk and 14 in another", misses)
	}
}

// A carvedPlains is one chunk of a world that is all plains.
type carvedPlains struct {
	seed int64
	pos  geom.ChunkPos
	rows map[string][]reference.Scalar // by their first word
}

func readCarvedPlains(t *testing.T, name string) carvedPlains {
	c, meta := carvedPlains{rows: map[string][]reference.Scalar{}}, map[string]int64{}
	for _, row := range reference.Scalars(t, "recorded/terrain/stages-26.2/"+name+".txt.gz") {
		c.rows[row.Words[0]] = append(c.rows[row.Words[0]], row)
		if n, err := strconv.ParseInt(row.Value, 10, 64); err == nil && row.Words[0] == "meta" {
			meta[row.Words[1]] = n
		}
	}
	c.seed = meta["seed"]
	c.pos = geom.ChunkPos{X: int32(meta["chunkX"]), Z: int32(meta["chunkZ"])}
	return c
}

// A streamCatcher is a height provider that gives away the stream it is asked with.
type streamCatcher struct {
	value.Height
	stream *random.Stream
}

func (c *streamCatcher) Sample(r *random.Stream, e world.Extent) int32 {
	c.stream = r
	return c.Height.Sample(r, e)
}

// streamAfter returns a function that runs some carvers in a chunk, and gives the stream as the last one leaves it.
func streamAfter(t *testing.T, seed int64, extent world.Extent) func([]carver.Carver, geom.ChunkPos) *random.Stream {
	registry := game(t, "26.3")
	catcher := &streamCatcher{Height: decode[value.Height](t, registry, value.Heights, `{"absolute": 0}`)}
	tree, err := codec.Encode(decode[carver.Carver](t, registry, carver.Carvers, `"canyon"`))
	must(t, err)
	scout, err := registry.Codec().Decode(carver.Carvers, tree.Set("probability", jsontree.NewInt(1)).Set("y", jsontree.Embed(catcher)))
	must(t, err)
	return func(carvers []carver.Carver, pos geom.ChunkPos) *random.Stream {
		// All carvers reseed one stream, each by its place in the list. So with the
		// seed one less, a scout can go first and change nothing for the others.
		meter := world.NewMeter(t.Context(), 0)
		carver.Dig(meter, append([]carver.Carver{scout.(carver.Carver)}, carvers...), seed-1, pos, extent)
		must(t, meter.Err())
		return catcher.stream
	}
}

func TestOlderCarvedPlains(t *testing.T) {
	t.Parallel()
	carvers, err := game(t, "26.3").Carvers("minecraft:plains")
	must(t, err)
	got := scores{}
	for _, name := range fewIfShort([]string{"carver_plains", "carver_plains_land"}, 1) {
		c := readCarvedPlains(t, name)
		terrain := terrainOf(t, `"overworld"`, generator.Options{Seed: c.seed})
		ours := chunkOf(t, terrain, c.pos)
		for _, row := range c.rows["carve"] {
			got.count("blocks", ours.RawBlock(scalarPos(t, row, 1)).String() == row.Value)
		}
		run := streamAfter(t, c.seed, terrain.Outline().Extent())
		for i, start := range c.rows["start"] {
			source := geom.ChunkPos{X: c.pos.X + int32(start.Int(t, 1)), Z: c.pos.Z + int32(start.Int(t, 2))}
			index := start.Int(t, 3)
			next := run(carvers[:index+1], source).Long()
			got.count("next longs", strconv.FormatInt(next, 10) == c.rows["probe"][i].Value)

			// A carver that does not start draws one float and no more.
			idle := random.NewLegacy(0)
			idle.SetLargeFeatureSeed(c.seed+index, source.X, source.Z)
			idle.Float()
			got.count("starts", (next != idle.Long()) == (start.Value == "1"))
		}
	}
	const tries = 2 * 17 * 17 * 3 // chunks, their sources and the carvers
	got.wantCount(t, "starts", tries, tries)
	got.wantCount(t, "next longs", tries, tries)
	got.wantAll(t, "blocks")
}
