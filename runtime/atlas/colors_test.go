package atlas

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
)

func checkDistinct(t *testing.T, ids []string) {
	t.Helper()
	colors := biomeColors(ids)
	for i, a := range ids {
		for _, b := range ids[:i] {
			if d := difference(colors[a], colors[b]); d < distinct {
				t.Errorf("%s and %s differ by %d, want at least %d", a, b, d, distinct)
			}
		}
	}
}

// The lists of biomes are the game's own.
func TestTheGamesBiomesHaveDistinctColours(t *testing.T) {
	registry, err := datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	must(t, err)
	var ids []string
	for _, id := range registry.IDs(datapack.Biomes) {
		ids = append(ids, resource.Short(id))
	}
	if known := slices.Sorted(maps.Keys(knownColors)); !slices.Equal(known, ids) {
		t.Errorf("got colours for %v, want them for %v", known, ids)
	}
	for _, id := range registry.DimensionIDs() {
		d, err := registry.Dimension(id)
		must(t, err)
		checkDistinct(t, d.Biomes)
	}
}

func TestAPacksBiomesHaveDistinctAndStableColours(t *testing.T) {
	var ids []string
	for i := range 100 {
		ids = append(ids, fmt.Sprint("lab:biome_", i))
	}
	checkDistinct(t, ids)
	colors := biomeColors(ids)
	slices.Reverse(ids)
	if !maps.Equal(colors, biomeColors(ids)) {
		t.Error("the order of the biomes changed their colours")
	}
	alone, amid := biomeColors([]string{"lab:heath"}), biomeColors([]string{"lab:bog", "lab:heath", "minecraft:deep_dark"})
	if alone["lab:heath"] != amid["lab:heath"] {
		t.Errorf("got %v alone and %v among others", alone, amid)
	}
}

func TestEachBiomeHasItsOwnLetter(t *testing.T) {
	var taken []rune
	for i := range 300 {
		letter := freeLetter(Share{ID: "lab:deep/old_wood", isSea: i%3 == 0}, taken)
		if slices.Contains(taken, letter) || letter == nothing.Letter {
			t.Fatalf("got %q for biome %d, which is taken", letter, i)
		}
		taken = append(taken, letter)
	}
}
