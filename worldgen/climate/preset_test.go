package climate_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sourceOf(t *testing.T, r *datapack.Registry, source terraintest.Object) climate.Source {
	return terraintest.MustDecode[climate.Source](t, r, climate.Sources, terraintest.Text(source))
}

func preset(t *testing.T, id string) climate.Source {
	return sourceOf(t, terraintest.Pack{}.Load(t), terraintest.Object{"type": "multi_noise", "preset": id})
}

// reportedEnds quantises a range of the game's report, which is a number or a pair.
// The report divides by 10000, so the nearest whole number is what the game holds.
func reportedEnds(t *testing.T, text json.RawMessage) (ends [2]int64) {
	var numbers []float64
	must(t, json.Unmarshal([]byte("["+strings.Trim(string(text), "[]")+"]"), &numbers))
	for i, x := range []float64{numbers[0], numbers[len(numbers)-1]} {
		_, err := fmt.Sscan(fmt.Sprintf("%.0f", x*10000), &ends[i])
		must(t, err)
	}
	return ends
}

// Recorded: the game's own report of its two lists.
func TestPresetsAreTheGames(t *testing.T) {
	report := reference.JSON[map[string]struct {
		Biomes []struct {
			Biome      string
			Parameters map[string]json.RawMessage
		}
	}](t, "vanilla/biome_parameters-26.3.json.gz")
	for id, count := range map[string]int{"minecraft:overworld": 7594, "minecraft:nether": 5} {
		listed, _ := climate.Entries(preset(t, id), climate.Edition26_3)
		if len(listed) != count || len(report[id].Biomes) != count {
			t.Fatalf("%s: got %d entries, and %d in the report, want %d", id, len(listed), len(report[id].Biomes), count)
		}
		for i, row := range report[id].Biomes {
			want := climate.Entry{Biome: row.Biome}
			for axis, key := range slices.Concat(terraintest.ParameterKeys, []string{"offset"}) {
				want.Box[axis] = reportedEnds(t, row.Parameters[key])
			}
			if listed[i] != want {
				t.Fatalf("%s, entry %d: got %v, want %v", id, i, listed[i], want)
			}
		}
	}
}

// Recorded: the order of each dimension's biomes, which fixes the indices of features.
func TestPossibleBiomes(t *testing.T) {
	recorded := reference.JSON[map[string][]string](t, "vanilla/possible_biomes.json")
	end := sourceOf(t, terraintest.Pack{}.Load(t), terraintest.Object{"type": "the_end"})
	for name, source := range map[string]climate.Source{"overworld": preset(t, "overworld"), "nether": preset(t, "nether"), "end": end} {
		if got := source.Biomes(climate.Edition26_3); !slices.Equal(got, recorded[name]) {
			t.Errorf("%s: got %v, want %v", name, got, recorded[name])
		}
	}
}

// Specified: the starts of two hashes of the overworld's list.
func TestOrderOfTheOverworld(t *testing.T) {
	listed, inTree := climate.Entries(preset(t, "overworld"), climate.Edition26_3)
	for want, entries := range map[string][]climate.Entry{"86facacd7b83ee7b": listed, "7deaaaf4640138ed": inTree} {
		hash := sha256.New()
		for _, e := range entries {
			for _, ends := range e.Box[:6] {
				fmt.Fprintf(hash, "%d %d ", ends[0], ends[1])
			}
			fmt.Fprintln(hash, e.Box[6][0], resource.Short(e.Biome))
		}
		if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != want {
			t.Errorf("got the hash %s, want %s", got, want)
		}
	}
}

// Specified: how each older list differs from the next.
func TestOlderEditions(t *testing.T) {
	source := preset(t, "overworld")
	for _, c := range []struct {
		edition climate.Edition
		dropped string
		renamed string // from the newer biome to the older
	}{
		{climate.Edition26_2, "", "dappled_forest plains"},
		{climate.Edition1_21_5, "minecraft:sulfur_caves", ""},
		{climate.Edition1_21_4, "", "pale_garden dark_forest"},
		{climate.Edition1_20, "", "pale_garden dark_forest"},
	} {
		newer, _ := climate.Entries(source, c.edition-1)
		older, _ := climate.Entries(source, c.edition)
		newer = slices.DeleteFunc(newer, func(e climate.Entry) bool { return e.Biome == c.dropped })
		if len(older) != len(newer) {
			t.Fatalf("edition %d: got %d entries, want %d", c.edition, len(older), len(newer))
		}
		changes := map[string]bool{}
		for i, e := range older {
			if e != newer[i] {
				changes[resource.Short(newer[i].Biome)+" "+resource.Short(e.Biome)] = true
			}
			// In 1.21.4 the pale garden has only the positive slices of weirdness.
			palePositive := newer[i].Biome == "minecraft:pale_garden" && e.Box[5][1] > 0
			if e.Box != newer[i].Box || c.edition == climate.Edition1_21_4 && palePositive != (e.Biome == "minecraft:pale_garden") {
				t.Fatalf("edition %d: got %v for %v", c.edition, e, newer[i])
			}
		}
		if got := strings.Join(slices.Sorted(maps.Keys(changes)), ", "); got != c.renamed {
			t.Errorf("edition %d: got the changes %q, want %q", c.edition, got, c.renamed)
		}
	}
	for edition, want := range map[climate.Edition]int{climate.Edition26_3: 56, climate.Edition26_2: 55, climate.Edition1_21_4: 54, climate.Edition1_20: 53} {
		if got := len(source.Biomes(edition)); got != want {
			t.Errorf("edition %d: got %d biomes, want %d", edition, got, want)
		}
	}
}
