package generator_test

import (
	"crypto/md5"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Recorded: coco875/SteelMC hashed 25 squares of 10 by 10 chunks in each dimension of 26.2.
// One block changes a hash, and structures were on, so those that shape terrain spoil some.

const hashedSquare = 100

type olderHashes struct {
	Seed   int64 `json:",string"`
	Blocks map[string][]hashedChunk
	Biomes map[string]struct{ Hashes []hashedChunk }
}

type hashedChunk struct {
	pos    geom.ChunkPos
	hashes [3]string // one of biomes; or of blocks, by the constants below
}

const (
	afterMaterials = 1
	afterCarvers   = 2
)

func (c *hashedChunk) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&c.pos.X, &c.pos.Z, &c.hashes[0], &c.hashes[1], &c.hashes[2]})
}

func readOlderHashes(t *testing.T) olderHashes {
	return reference.JSON[olderHashes](t, "recorded/terrain/stages-26.2/hashes.json.gz")
}

// outsideEndRings drops the chunks where 26.2's End was void because a squared distance overflowed.
func outsideEndRings(dimension string, chunks []hashedChunk) []hashedChunk {
	return slices.DeleteFunc(slices.Clone(chunks), func(c hashedChunk) bool {
		x, z := c.pos.X*2, c.pos.Z*2
		return dimension == "the_end" && x*x+z*z < 0
	})
}

// olderStateIDs gives 26.2's number for each state.
type olderStateIDs []uint32

func readOlderStateIDs(t *testing.T) olderStateIDs {
	numbers := map[string]uint32{}
	for i, name := range reference.JSON[[]string](t, "recorded/terrain/stages-26.2/state_ids.json.gz") {
		numbers[name] = uint32(i)
	}
	ids := make(olderStateIDs, block.StateCount)
	for s := range ids {
		id, existed := numbers[recordedName(block.State(s))]
		if !existed {
			id = math.MaxUint32
		}
		ids[s] = id
	}
	return ids
}

func (ids olderStateIDs) hash(c *world.Chunk) string {
	sum := md5.New()
	var data [4 * world.SectionVolume]byte
	for i := range c.SectionCount() {
		section := c.Section(i)
		if !slices.ContainsFunc(section[:], func(s block.State) bool { return !s.IsAir() }) {
			sum.Write([]byte{0})
			continue
		}
		for j, s := range section {
			binary.BigEndian.PutUint32(data[4*j:], ids[s])
		}
		sum.Write(data[:])
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// carvedAsInOlderNether undoes the two changes that 26.3 made to the Nether's caves:
// they were of cave_air, and they left gravel standing.
func carvedAsInOlderNether(uncarved, carved *world.Chunk) *world.Chunk {
	gravel, older := block.MustState("gravel"), carved.Clone()
	for i := range carved.SectionCount() {
		section := *carved.Section(i)
		for j, before := range uncarved.Section(i) {
			if before == gravel {
				section[j] = gravel
			} else if before != block.Air && section[j] == block.Air {
				section[j] = block.CaveAir
			}
		}
		older.SetSection(i, &section)
	}
	return older
}

// overworldWithOlderMaterials has 26.2's material rule, and so its edges of veins and its test for water.
// The density functions stay 26.3's, as they were for the figures. Those of 26.2 round otherwise,
// which costs chunk (300246, 59305) one block whose density is within 1e-9 of 0.
func overworldWithOlderMaterials(t *testing.T, options generator.Options) *generator.Terrain {
	older, err := codec.Encode(decode[*generator.Settings](t, game(t, "26.2"), generator.NoiseSettings, `"overworld"`))
	must(t, err)
	settings, err := codec.Encode(settingsOf(t, "overworld"))
	must(t, err)
	settings.Set("material_rule", older.Get("material_rule"))
	d := decode[*generator.Dimension](t, game(t, "26.3"), generator.Dimensions,
		`{"type": "overworld", "generator": {"type": "noise", "settings": %s, "biome_source": {"type": "multi_noise", "preset": "overworld"}}}`,
		settings.Compact())
	terrain, err := generator.New(d, "minecraft:overworld", olderBiomeList{game(t, "26.3")}, options)
	must(t, err)
	return terrain
}

func TestOlderBlockHashes(t *testing.T) {
	t.Parallel()
	hashes, ids := readOlderHashes(t), readOlderStateIDs(t)
	options := generator.Options{Seed: hashes.Seed}

	// measure calls compare with each chunk of a dimension, before and after its carvers.
	type comparison func(t *testing.T, row hashedChunk, uncarved, carved *world.Chunk, got scores)
	measure := func(t *testing.T, dimension string, terrain *generator.Terrain, compare comparison) scores {
		stages := generator.InTwoStages(terrain)
		rows := fewIfShort(outsideEndRings(dimension, hashes.Blocks[dimension]), 6)
		return scoreInBatches(t, rows, hashedSquare, func(t *testing.T, square []hashedChunk, got scores) {
			for _, row := range square {
				uncarved, carved, err := stages.Chunks(t.Context(), row.pos)
				must(t, err)
				compare(t, row, uncarved, carved, got)
			}
		})
	}
	bothStages := func(_ *testing.T, row hashedChunk, uncarved, carved *world.Chunk, got scores) {
		got.count("after materials", ids.hash(uncarved) == row.hashes[afterMaterials])
		got.count("after carvers", ids.hash(carved) == row.hashes[afterCarvers])
	}

	t.Run("overworld", func(t *testing.T) {
		got := measure(t, "overworld", terrainWithOlderBiomes(t, "overworld", options), bothStages)
		got.wantCount(t, "after materials", 2314, 2500)
		got.wantCount(t, "after carvers", 2261, 2500)
	})
	t.Run("overworld with older materials", func(t *testing.T) {
		got := measure(t, "overworld", overworldWithOlderMaterials(t, options), bothStages)
		got.wantCount(t, "after materials", 2423, 2500)
		got.wantCount(t, "after carvers", 2390, 2500)
	})
	t.Run("nether", func(t *testing.T) {
		biomes := terrainWithOlderBiomes(t, "the_nether", generator.Options{Seed: hashes.Seed, Until: generator.Biomes})
		nether := terrainWithOlderBiomes(t, "the_nether", options)
		got := measure(t, "the_nether", nether, func(t *testing.T, row hashedChunk, uncarved, carved *world.Chunk, got scores) {
			equal := ids.hash(carvedAsInOlderNether(uncarved, carved)) == row.hashes[afterCarvers]
			got.count("after carvers", equal)
			if !mayBeNearFossil(t, biomes, row.pos) {
				got.count("away from fossils", equal)
			}
		})
		got.wantCount(t, "after carvers", 2224, 2500)
		got.wantCount(t, "away from fossils", 1577, 1580)
	})
	t.Run("end", func(t *testing.T) {
		got := measure(t, "the_end", terrainWithOlderBiomes(t, "the_end", options), bothStages)
		got.wantCount(t, "after carvers", 1198, 1200)
	})
}

// mayBeNearFossil looks for the biome of the one structure that shapes the Nether's terrain.
func mayBeNearFossil(t *testing.T, nether *generator.Terrain, pos geom.ChunkPos) bool {
	return slices.ContainsFunc(chunksAround(pos, 2), func(near geom.ChunkPos) bool {
		return slices.Contains(chunkOf(t, nether, near).Biomes(), world.BiomeNamed("minecraft:soul_sand_valley"))
	})
}
