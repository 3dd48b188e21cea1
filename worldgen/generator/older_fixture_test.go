package generator_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// The files named older_* hold the generator against what 26.2 produced, which is far
// more than has been recorded of 26.3. That version computed in doubles and carved in
// another way, so not every block can match. Each test therefore has a figure to reach:
// what an independent implementation of 26.3's rules got on the same recording. The figures
// are from section 9 of spec/terrain-noise.md and of spec/terrain-chunks.md, unless a test
// says otherwise. Run with -v to see ours.

// olderBiomeList is 26.3's data with the biome list of 26.2, and its order for ties.
type olderBiomeList struct{ *datapack.Registry }

func (olderBiomeList) Edition() climate.Edition { return climate.Edition26_2 }

// terrainWithOlderBiomes returns the terrain of 26.3's files, with 26.2's biome list.
func terrainWithOlderBiomes(t *testing.T, dimension string, options generator.Options) *generator.Terrain {
	t.Helper()
	registry, id := game(t, "26.3"), resource.Qualify(dimension)
	d, err := registry.WholeDimension(id, "")
	must(t, err)
	terrain, err := generator.New(d, id, olderBiomeList{registry}, options)
	must(t, err)
	return terrain
}

// olderWorld returns a world of some terrain, under 26.2's tags.
func olderWorld(t *testing.T, terrain *generator.Terrain) *world.World {
	recipe, err := generator.ParseRecipe(terrain.Recipe())
	must(t, err)
	w := world.New(terrain.Outline().Dimension, recipe.Seed, terrain)
	w.SetRules(game(t, "26.2").Rules())
	return w
}

// withOlderFeatures returns a fork of w in which some chunks have got 26.2's features, in the order given.
func withOlderFeatures(t *testing.T, w *world.World, order []geom.ChunkPos) *world.World {
	t.Helper()
	registry := game(t, "26.2")
	decorator, err := registry.Decorator(w.Dimension().Name, decorate.Options{})
	must(t, err)
	w = w.Fork()
	for _, pos := range order {
		c := placement.NewContext(world.NewRegion(t.Context(), w, pos, decorate.NewStream(), world.Options{}), registry)
		decorator.Decorate(c)
		must(t, c.Close())
	}
	return w
}

// chunksAround lists the chunks within a radius, by x and then z.
func chunksAround(centre geom.ChunkPos, radius int32) (chunks []geom.ChunkPos) {
	for x := centre.X - radius; x <= centre.X+radius; x++ {
		for z := centre.Z - radius; z <= centre.Z+radius; z++ {
			chunks = append(chunks, geom.ChunkPos{X: x, Z: z})
		}
	}
	return chunks
}

// blocksOfChunk returns the positions in a chunk.
func blocksOfChunk(pos geom.ChunkPos, d world.Dimension) geom.Box {
	return geom.Between(pos.Corner(d.MinY), pos.Corner(d.MaxY()).Offset(15, 0, 15))
}

// plainAir hides the one difference that every comparison must: 26.2 carved cave_air in the Nether.
func plainAir(s block.State) block.State {
	if s == block.CaveAir {
		return block.Air
	}
	return s
}

// recordedName spells a state as the recordings in JSON do.
func recordedName(s block.State) string { return braces.Replace(s.String()) }

var braces = strings.NewReplacer("[", "{", "]", "}")

// fewIfShort returns all the items, or under -short a few that are evenly spread.
func fewIfShort[T any](items []T, few int) []T {
	if !testing.Short() || len(items) <= few {
		return items
	}
	picked := make([]T, few)
	for i := range picked {
		picked[i] = items[(2*i+1)*len(items)/(2*few)]
	}
	return picked
}

// A score counts comparisons.
type score struct{ equal, total int }

func (s *score) count(equal bool) {
	s.total++
	if equal {
		s.equal++
	}
}

func (s score) plus(other score) score { return score{s.equal + other.equal, s.total + other.total} }

func (s score) misses() int { return s.total - s.equal }

func (s score) percent() float64 { return 100 * float64(s.equal) / float64(s.total) }

func (s score) String() string {
	return fmt.Sprintf("%d of %d (%.4f%%)", s.equal, s.total, s.percent())
}

// scores holds a score for each thing that a test measures.
type scores map[string]score

func (s scores) count(name string, equal bool) {
	one := s[name]
	one.count(equal)
	s[name] = one
}

func (s scores) add(name string, more score) { s[name] = s[name].plus(more) }

// scoreInBatches measures items on all cores, and adds the scores up. Those of a batch are
// taken in order, so that chunks which are listed side by side can share their neighbours.
func scoreInBatches[T any](t *testing.T, items []T, size int, measure func(t *testing.T, batch []T, got scores)) scores {
	var parts []scores
	passed := t.Run("batches", func(t *testing.T) {
		for batch := range slices.Chunk(items, size) {
			part := scores{}
			parts = append(parts, part)
			t.Run(strconv.Itoa(len(parts)), func(t *testing.T) {
				t.Parallel()
				measure(t, batch, part)
			})
		}
	})
	if !passed {
		t.FailNow()
	}
	sum := scores{}
	for _, part := range parts {
		for name, one := range part {
			sum.add(name, one)
		}
	}
	return sum
}

// wantCount wants at least so many equal, of exactly so many compared.
func (s scores) wantCount(t *testing.T, name string, equal, total int) {
	t.Helper()
	got := s[name]
	t.Logf("%s: %v; the figure is %d of %d", name, got, equal, total)
	if testing.Short() {
		s.wantOfSample(t, name, score{equal, total}.percent())
	} else if got.equal < equal || got.total != total {
		t.Errorf("%s: got %v, want at least %d of %d", name, got, equal, total)
	}
}

// wantAll wants that something was compared, and that all of it was equal.
func (s scores) wantAll(t *testing.T, name string) {
	t.Helper()
	got := s[name]
	t.Logf("%s: %v", name, got)
	if got.misses() > 0 || got.total == 0 {
		t.Errorf("%s: got %v, want all", name, got)
	}
}

// wantPercent wants a share that is at least a figure, when rounded to as many decimals as that has.
func (s scores) wantPercent(t *testing.T, name, figure string) {
	t.Helper()
	want, err := strconv.ParseFloat(figure, 64)
	must(t, err)
	_, decimals, _ := strings.Cut(figure, ".")
	got := s[name]
	t.Logf("%s: %v; the figure is %s%%", name, got, figure)
	if testing.Short() {
		s.wantOfSample(t, name, want)
	} else if got.total == 0 || got.percent() < want-math.Pow10(-len(decimals))/2 {
		t.Errorf("%s: got %v, want at least %s%%", name, got, figure)
	}
}

// wantOfSample holds what -short has measured against the figure for the whole. Misses
// come in clusters, so a small sample may have up to twice its share of them.
func (s scores) wantOfSample(t *testing.T, name string, percent float64) {
	t.Helper()
	got := s[name]
	allowed := int(math.Ceil(2 * float64(got.total) * (100 - percent) / 100))
	if got.equal == 0 || got.misses() > allowed {
		t.Errorf("%s: got %v in a sample, want some, and at most %d misses", name, got, allowed)
	}
}
