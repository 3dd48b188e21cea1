package datapack

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature"
)

// ofFormat adds the pack.mcmeta of one format up to 81 to the files.
func ofFormat(format int, f files) files {
	return f.with(metaFile, fmt.Sprintf(`{"pack": {"description": "", "pack_format": %d}}`, format))
}

func loadOnGame(t *testing.T, version string, packs ...files) *loaded {
	t.Helper()
	options := Options{Vanilla: reference.Path(t, "vanilla/"+version)}
	for _, pack := range packs {
		options.Packs = append(options.Packs, pack.folder(t))
	}
	return loadWith(t, options)
}

func oldPatchOf(block string, tries, spread int) string {
	return fmt.Sprintf(`{"type": "random_patch", "config": {"tries": %d, "xz_spread": %d, "feature": {"placement": [],
		"feature": {"type": "simple_block", "config": {"to_place": {"type": "simple_state_provider", "state": {"Name": %q}}}}}}}`, tries, spread, block)
}

// triesOf multiplies the constant counts of a placed feature and of all inside it.
func triesOf(t *testing.T, l *loaded, id string) int {
	t.Helper()
	placed, err := l.Placed(id)
	must(t, err)
	tries := 1
	codec.Walk(placed, func(def codec.Definition) bool {
		if def.Meta().Type().Name == "count" {
			json, err := codec.Encode(def)
			must(t, err)
			var n int
			if _, err := fmt.Sscan(json.Get("count").Text, &n); err == nil {
				tries *= n
			}
		}
		return true
	})
	return tries
}

func TestOldPackPlacesVanillaPatches(t *testing.T) {
	pack := ofFormat(48, files{
		"data/lab/worldgen/placed_feature/pumpkins.json": `{"feature": "patch_pumpkin", "placement": []}`,
		"data/lab/worldgen/placed_feature/flowers.json":  `{"feature": "minecraft:flower_default", "placement": [{"type": "count", "count": 2}]}`,
		"data/lab/worldgen/placed_feature/grass.json":    `{"feature": "patch_grass", "placement": []}`,
		"data/lab/worldgen/placed_feature/sprouts.json":  `{"feature": "nether_sprouts_bonemeal", "placement": []}`,
	})
	for _, version := range []string{"26.3", "26.2", "1.21.1"} {
		l := loadOnGame(t, version, pack)
		for id, want := range map[string]int{"lab:pumpkins": 96, "lab:flowers": 128, "lab:grass": 32, "lab:sprouts": 9} {
			if got := triesOf(t, l, id); got != want {
				t.Errorf("%s on %s: got %d tries, want %d", id, version, got, want)
			}
		}
	}
}

func TestOverrideOfVanillaPatchIsNotMultiplied(t *testing.T) {
	const folder = "data/minecraft/worldgen/configured_feature/"
	pack := ofFormat(48, files{
		folder + "patch_pumpkin.json":      oldPatchOf("melon", 5, 2),
		folder + "flower_default.json":     oldPatchOf("allium", 7, 2),
		folder + "patch_grass.json":        oldPatchOf("fern", 11, 2),
		folder + "flower_pale_garden.json": oldPatchOf("fern", 13, 2),
	})
	for _, version := range []string{"26.3", "26.2", "1.21.11"} {
		l := loadOnGame(t, version, pack)
		for id, want := range map[string]int{
			"patch_pumpkin": 5, "flower_warm": 7, "patch_grass_badlands": 11, "patch_grass_forest": 2 * 11, "flower_pale_garden": 13,
			"patch_grass_meadow": 16, "grass_bonemeal": 1, // these had features of their own
		} {
			if got := triesOf(t, l, id); got != want {
				t.Errorf("%s on %s: got %d tries, want %d", id, version, got, want)
			}
		}
	}
}

// Each of an older vanilla's biomes stands for a pack that copied it.
func TestCopiedBiomeFormsNoCycle(t *testing.T) {
	paths, err := filepath.Glob(reference.Path(t, "vanilla/1.21.1/data/minecraft/worldgen/biome") + "/*.json")
	must(t, err)
	pack, biomes := files{}, []string{`"dappled_forest"`, `"pale_garden"`}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		name := strings.TrimSuffix(filepath.Base(path), ".json")
		pack["data/lab/worldgen/biome/"+name+".json"] = string(data)
		biomes = append(biomes, `"lab:`+name+`"`, `"`+name+`"`)
	}
	pack["data/lab/dimension/both.json"] = `{"type": "overworld", "generator": {"type": "noise", "settings": "overworld",
		"biome_source": {"type": "checkerboard", "biomes": [` + strings.Join(biomes, ", ") + `]}}}`
	_, err = loadOnGame(t, "26.3", ofFormat(48, pack)).Order("lab:both")
	must(t, err)
}

func TestCycleThatOnlyTodaysBiomesMake(t *testing.T) {
	packOf := func(format int, steps ...string) files {
		pack := files{}
		for i, step := range steps {
			pack["data/minecraft/worldgen/biome/"+[]string{"beach", "snowy_beach"}[i]+".json"] = biomeOf(strings.Repeat("[], ", 9) + step)
		}
		return ofFormat(format, pack)
	}
	// 1.21.1's own data says which of these had a cycle then.
	for _, steps := range [][]string{
		{`["flower_default", "patch_tall_grass_2"]`},
		{`["kelp_cold", "patch_cactus_decorated"]`},
		{`["patch_sugar_cane", "lab:reeds", "patch_pumpkin"]`, `["patch_sugar_cane", "lab:reeds"]`},
	} {
		_, err := loadOnGame(t, "1.21.1", packOf(48, steps...)).Order(Overworld)
		must(t, err)
		_, err = loadOnGame(t, "26.3", packOf(48, steps...)).Order(Overworld)
		must(t, err)
	}
	for _, pack := range []files{packOf(48, `["patch_sugar_cane", "flower_default"]`), packOf(71, `["flower_default", "patch_tall_grass_2"]`)} {
		_, err := loadOnGame(t, "26.3", pack).Order(Overworld)
		wantError(t, err, "feature order cycle")
	}
}

func TestManyTriesRun(t *testing.T) {
	l := load(t, ofFormat(48, files{"data/lab/worldgen/configured_feature/dense.json": oldPatchOf("clay", 10000, 1)}))
	if got := len(placeOn(t, l, "stone", "lab:dense", 32)); got != 3*7*3 {
		t.Errorf("got %d blocks, want every one within the spread", got)
	}
}

func TestWideSpreadLoadsThoughItIsNotValidToday(t *testing.T) {
	l := load(t, ofFormat(48, files{"data/lab/worldgen/configured_feature/wide.json": oldPatchOf("poppy", 5, 24)}))
	wide, err := l.Feature("lab:wide")
	must(t, err)
	json, err := codec.Encode(wide)
	must(t, err)
	_, err = l.Codec().Decode(feature.Features, json)
	wantError(t, err, "-24 to 24")
}

func TestNegativeNoiseAmplitudeLoads(t *testing.T) {
	l := load(t, ofFormat(48, files{"data/lab/worldgen/configured_feature/a.json": `{"type": "simple_block", "config": {"to_place": {
		"type": "noise_provider", "seed": 1, "scale": 0.1, "states": [{"Name": "poppy"}], "noise": {"firstOctave": 0, "amplitudes": [1, -2]}}}}`}))
	_, err := l.Feature("lab:a")
	must(t, err)
}

func TestMissingTagThatWasHarmless(t *testing.T) {
	filter := files{"data/lab/worldgen/placed_feature/a.json": `{"feature": {"type": "no_op", "config": {}},
		"placement": [{"type": "block_predicate_filter", "predicate": {"type": "matching_blocks", "blocks": "#mod:soil"}}]}`}
	l := load(t, ofFormat(48, filter))
	_, err := l.Placed("lab:a")
	must(t, err)
	l.wantWarning(t, `the tag "#mod:soil" does not exist; it counts as empty`)
	l.wantWarning(t, "runs with 26.3's behaviour")

	_, err = load(t, ofFormat(61, filter)).Placed("lab:a")
	wantError(t, err, "mod:soil does not exist")
}

func TestDroppedTagWasHarmlessToo(t *testing.T) {
	l := loadOnGame(t, "26.3", ofFormat(15, files{
		"data/lab/tags/blocks/rock.json":              tagOf(`"stone", "#replaceable_plants"`),
		"data/lab/worldgen/configured_feature/a.json": `{"type": "spring_feature", "config": {"state": {"Name": "water"}, "valid_blocks": "#lab:rock"}}`,
	}))
	_, err := l.Feature("lab:a")
	must(t, err)
	l.wantWarning(t, `the tag "#lab:rock" fails to load; it counts as empty`)
	l.wantWarning(t, "replaceable_plants does not exist")
}

func TestErrorsPointIntoTheOldFile(t *testing.T) {
	l := load(t, ofFormat(41, files{"data/lab/worldgen/configured_feature/a.json": oldPatchOf("popy", 5, 2)}))
	_, err := l.Feature("lab:a")
	wantError(t, err, "configured_feature/a.json:2:114", "popy")
}

func TestCurrentPackIsToldWhatReplacedAnOldShape(t *testing.T) {
	l := load(t, current(files{
		"data/lab/worldgen/feature/patch.json": oldPatchOf("poppy", 5, 2),
		"data/lab/worldgen/feature/plant.json": `{"type": "simple_block", "config": {"to_place": {"id": "poppy"}}}`,
	}))
	_, err := l.Feature("lab:patch")
	wantError(t, err, "random_patch was removed in 26.1", "minecraft:offset")
	_, err = l.Feature("lab:plant")
	wantError(t, err, "to_place")
	l.wantWarning(t, `the "config" wrapper was removed in 26.3`)
}

func TestPackThatDeclaresEveryVersionIsUpgraded(t *testing.T) {
	for highest, warning := range map[string]string{"121": "the pack has files of older versions", "999": "the pack seems to be for 1.21;"} {
		l := load(t, files{
			metaFile: `{"pack": {"description": "", "pack_format": 48, "supported_formats": [48, 81], "min_format": 48, "max_format": ` + highest + `}}`,
			"data/lab/worldgen/configured_feature/a.json": oldPatchOf("poppy", 5, 2),
			"data/lab/worldgen/placed_feature/a.json":     `{"feature": "lab:a", "placement": []}`,
		})
		if got := triesOf(t, l, "lab:a"); got != 5 {
			t.Errorf("got %d tries, want 5", got)
		}
		l.wantWarning(t, warning)
	}
}

func TestOpenEndedRangeKeepsItsOwnMeanings(t *testing.T) {
	const old = `"pack_format": 48, "supported_formats": [48, 999]}`
	for meta, want := range map[string]int{
		old: 64,
		old + `, "overlays": {"entries": [{"directory": "late", "formats": [101, 999]}]}`: 1,
		`"min_format": 88, "max_format": 999}`:                                            1, // 26.3 loads this one as it is
	} {
		l := loadOnGame(t, "26.3", files{
			metaFile: `{"pack": {"description": "", ` + meta + `}`,
			"data/lab/worldgen/placed_feature/a.json": `{"feature": "flower_default", "placement": []}`,
		})
		if got, pack := triesOf(t, l, "lab:a"), l.Packs()[1]; got != want || pack.Format != 121 || len(pack.Errors) > 0 {
			t.Errorf("%s: got %d tries at format %d, and %v; want %d at 121", meta, got, pack.Format, pack.Errors, want)
		}
	}
}
