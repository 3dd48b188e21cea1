package check

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
)

// fruitless returns placed feature number i of those that place nothing in trial runs. They
// fail in ten ways, and no two of the first 300 are the same.
func fruitless(i int) string {
	colours := strings.Fields("purple blue cyan lime pink magenta")
	lacking := colours[i/10%len(colours)] + "_concrete"
	tries := count(2 + i/10)
	onLacking := filter(below(lacking))
	deep := heights(`{'absolute': -50}`, `{'absolute': 60}`)
	switch i % 10 {
	case 0:
		return placed(ore(4+i/10, lacking), tries, square, deep, inBiome)
	case 1:
		return placed(ore(9, "netherrack"), tries, square, deep, inBiome)
	case 2:
		return placed(tree(2, false), tries, square, surface, onLacking, inBiome)
	case 3:
		return placed(single("'nether_wart'"), tries, square, surface, inBiome)
	case 4:
		return placed(moss, rarity(4), square, surface, inBiome, count(32+i/10), spread(6), onLacking)
	case 5:
		scan := `{'type': 'environment_scan', 'direction_of_search': 'down', 'max_steps': 12, 'target_condition': ` + below(lacking) + `}`
		return placed(moss, tries, square, deep, scan, inBiome)
	case 6:
		disk := `{'type': 'disk', 'state_provider': {'id': 'sand'}, 'radius': 4, 'half_height': 2, 'target': ` + below(lacking) + `}`
		return placed(disk, tries, square, surface, inBiome)
	case 7:
		return placed(bed(lacking, "moss_block", "0.3", placed(poppy)), tries, square, surface, inBiome)
	case 8:
		spring := `{'type': 'spring_feature', 'state': {'id': 'water'}, 'valid_blocks': '` + lacking + `'}`
		return placed(spring, tries, square, deep, inBiome)
	}
	fungus := `{'type': 'huge_fungus', 'valid_base_block': '` + lacking + `', 'stem_state': 'warped_stem',
		'hat_state': 'warped_wart_block', 'decor_state': 'shroomlight', 'replaceable_blocks': {'type': 'replaceable'}}`
	return placed(fungus, fmt.Sprintf(`{'type': 'count_on_every_layer', 'count': %d}`, 1+i/10), inBiome)
}

// fruitlessPack has so many fruitless features. It deals them out to some lists, which it returns.
func fruitlessPack(features, lists int) (pack, [][]string) {
	p := pack{}
	dealt := make([][]string, lists)
	for i := range features {
		name := fmt.Sprintf("idle_%03d", i)
		p["lab:worldgen/placed_feature/"+name] = fruitless(i)
		dealt[i%lists] = append(dealt[i%lists], name)
	}
	return p, dealt
}

// fruitlessDimension lists the features in the biomes of a dimension of the pack's own.
func fruitlessDimension(features, biomes int) pack {
	p, dealt := fruitlessPack(features, biomes)
	var ids []string
	for i, names := range dealt {
		p[fmt.Sprint("lab:worldgen/biome/field_", i)] = listing(names...)
		ids = append(ids, fmt.Sprintf("'lab:field_%d'", i))
	}
	return p.with(yard, dimensionOf("overworld", "overworld", strings.Join(ids, ", ")))
}

// fruitlessOverworld adds the features to all the biomes of the game's overworld, each to one.
func fruitlessOverworld(t testing.TB, vanilla string, features int) pack {
	registry, err := workspace.New(workspace.Options{Vanilla: vanilla}).Registry()
	if err != nil {
		t.Fatal(err)
	}
	overworld, err := registry.Dimension("minecraft:overworld")
	if err != nil {
		t.Fatal(err)
	}
	p, dealt := fruitlessPack(features, len(overworld.Biomes))
	for i, id := range overworld.Biomes {
		path := "worldgen/biome/" + strings.TrimPrefix(id, "minecraft:")
		text, err := os.ReadFile(filepath.Join(vanilla, "data/minecraft", path+".json"))
		if err != nil {
			t.Fatal(err)
		}
		var biome map[string]any
		if err := json.Unmarshal(text, &biome); err != nil {
			t.Fatal(err)
		}
		steps := biome["features"].([]any)
		for _, name := range dealt[i] {
			steps[9] = append(steps[9].([]any), "lab:"+name)
		}
		text, _ = json.Marshal(biome) // which was JSON
		p["minecraft:"+path] = string(text)
	}
	return p
}

func countOf(report Report, code string) int {
	return len(slices.DeleteFunc(slices.Clone(report.Findings), func(f Finding) bool { return string(f.Code) != code }))
}

func TestFruitlessTrialsGiveOneReportOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	const features = 20
	packs := []string{fruitlessDimension(features, 2).write(t)}
	request := Request{Data: workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3"), Packs: packs}, Jobs: 1}
	serial := mustRun(t, request)
	request.Jobs = 7
	parallel := mustRun(t, request)
	if serial.GitHub() != parallel.GitHub() {
		t.Errorf("got with one job\n%s\nand with seven\n%s", serial.GitHub(), parallel.GitHub())
	}
	if got := countOf(serial, "places-nothing"); got != features {
		t.Errorf("got %d features that place nothing, want %d:\n%s", got, features, serial.GitHub())
	}
}

// Run it with -cpu 1 for the time of all cores together.
func BenchmarkFruitless(b *testing.B) {
	const features = 300
	vanilla := reference.Path(b, "vanilla/26.3")
	for _, c := range []struct {
		name, vanilla string
		pack          pack
	}{
		{"overworld", vanilla, fruitlessOverworld(b, vanilla, features)},
		{"own-dimension", vanilla, fruitlessDimension(features, 31)},
		{"no-game-data", "none", fruitlessDimension(features, 31)},
	} {
		b.Run(c.name, func(b *testing.B) {
			request := Request{Data: workspace.Options{Vanilla: c.vanilla, Packs: []string{c.pack.write(b)}}}
			var report Report
			for b.Loop() {
				report = mustRun(b, request)
			}
			b.ReportMetric(float64(countOf(report, "places-nothing")), "fruitless")
		})
	}
}
