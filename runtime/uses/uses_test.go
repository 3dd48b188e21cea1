package uses

import (
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/datapack"
)

func vanillaGraph(t *testing.T, version string) *Graph {
	t.Helper()
	registry, err := datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/"+version)})
	if err != nil {
		t.Fatal(err)
	}
	return New(registry)
}

// The list of what the game's code names is from memory. The game's data bears it
// out as far as it can: no feature is left that nothing uses.
func TestEveryVanillaFeatureIsReached(t *testing.T) {
	for _, version := range []string{"26.3", "1.21.1"} {
		g := vanillaGraph(t, version)
		for _, id := range g.registry.IDs(datapack.Features) {
			if !g.Reached(Resource{datapack.Features, id}) {
				t.Errorf("%s: nothing reaches %s", version, id)
			}
		}
	}
}

// The expected routes were read from the game's files.
func TestVanillaRoutes(t *testing.T) {
	g := vanillaGraph(t, "26.3")
	for name, want := range map[string]string{
		"oak":                     "overworld → savanna, savanna_plateau (vegetal_decoration) → placed feature trees_savanna → feature trees_savanna → placed feature oak_checked → feature oak",
		"pale_moss_patch":         "→ feature pale_oak → feature pale_moss_patch",
		"flower_cherry":           "bone meal on grass → feature tag #can_spawn_from_bone_meal → feature flower_cherry",
		"soil_beneath_tree":       "saplings → feature acacia → block state provider soil_beneath_tree",
		"fossil/skull_1":          "feature fossil_coal → structure fossil/skull_1",
		"blackstone":              "feature ore_ancient_debris_large → block tag #base_stone_nether → block blackstone",
		"warped_forest":           "the_nether → warped_forest",
		"nether_cave":             "(carvers) → carver nether_cave",
		"overworld/ridges_folded": "density function overworld/factor → density function overworld/ridges_folded", // by a spline
		"nether/temperature":      "the_nether → noise settings nether → noise nether/temperature",
		"amplified":               "world preset amplified → noise settings amplified",
		"calcite":                 "→ block calcite", // though a noise has that id too
	} {
		report, err := g.Report(name)
		if err != nil {
			t.Fatal(err)
		}
		var routes []string
		for _, usage := range report.Resources {
			for _, route := range usage.Routes {
				routes = append(routes, strings.ReplaceAll(route.String(), "minecraft:", ""))
			}
		}
		if !slices.ContainsFunc(routes, func(route string) bool { return strings.HasSuffix(route, want) }) {
			t.Errorf("%s: got\n%s\nwant a route that ends %s", name, strings.Join(routes, "\n"), want)
		}
	}
}

func TestEveryVanillaNoiseIsReached(t *testing.T) {
	g := vanillaGraph(t, "26.3")
	for _, registry := range []string{datapack.Noises, datapack.Carvers} {
		for _, id := range g.registry.IDs(registry) {
			if !g.Reached(Resource{registry, id}) {
				t.Errorf("nothing reaches the %s %s", datapack.Noun(registry), id)
			}
		}
	}
}
