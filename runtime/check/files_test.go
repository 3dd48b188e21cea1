package check

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
)

func TestDecoding(t *testing.T) {
	const feature = "lab:worldgen/feature/plant"
	byID := lab("'lab:plant'", square, surface, inBiome)
	oldPoppy := `{'type': 'simple_block', 'config': {'to_place': {'type': 'simple_state_provider', 'state': {'Name': 'poppy'}}}}`
	old := lab(oldPoppy, square, surface, inBiome)
	testVariants(t, "none",
		one("all at once", lab(`{'type': 'simple_blok'}`, count(-1), `{'type': 'in_square', 'size': 3}`, rarity(0), surface, inBiome),
			"error unknown-type simple_block?", "error invalid-value placement[0].count", "warning unknown-field size", "error invalid-value count 0"),
		one("once, at its cause", byID.with(feature, `{'type': 'simple_block', 'to_place': {'id': 'popy'}}`, fen, listing("thing")), "error unknown-id plant.json | poppy?"),
		one("a comma too many", soundLab().with(heath, `{'features': ['lab:thing',]}`), "error syntax heath.json", "note unused cannot be read"),
		one("a remark", lab(poppy, `{'type': 'in_square', '_comment': 'spread', '//': ''}`, surface, inBiome)),
		one("a feature for a placed one", soundLab().with(feature, poppy, fen, listing("plant")), "error wrong-registry fen.json"),
		one("a placed feature among features", byID.with(feature, sound), "error invalid-value move the file to worldgen/placed_feature/"),
		one("a misspelt tag, and not its members", soundLab().with(heath, biomeOf("'#lab:blomos'"), "lab:tags/worldgen/placed_feature/blooms", `{'values': ['lab:thing']}`),
			"error unknown-id lab:blooms?"),
		one("a ring of references", byID.with(feature, all("'lab:thing'")), "error reference-cycle"),
		one("a tag's member", soundLab().with("lab:tags/worldgen/placed_feature/all", `{'values': ['lab:thin']}`), "warning unknown-id values[0] | drops #lab:all"),
		one("a dimension's biome", soundLab().with(yard, dimensionOf("overworld", "overworld", "'lab:heath', 'lab:fenn'")), "error unknown-id lab:fen?"),
		one("a pool's feature", soundLab().with("lab:worldgen/template_pool/p", poolOf(featurePiece("lab:gone"))),
			"error unknown-id lab:gone"),
		one("the game's ids, with no game", lab("'minecraft:oak'", square, surface, inBiome), "note no-game-data minecraft:oak"),
		one("a mod's feature", lab(`{'type': 'quarry:boulder'}`, square, inBiome, surface), "warning unknown-type quarry", "warning biome-filter-early"),
		one("a mod's modifier", lab(poppy, `{'type': 'quarry:grid'}`), "warning unknown-type quarry:grid"),
		one("inside the mod", lab(`{'type': 'quarry:boulder'}`, square, surface, inBiome).with("fabric.mod.json", `{'id': 'quarry'}`, feature, poppy), "note unknown-type", "note unused"),
		one("a misspelt namespace", lab(poppy, `{'type': 'minecarft:in_square'}`), "error unknown-type minecraft:in_square?"),
		one("old, as declared", old.with(meta, oldMeta(41, 48)), "note upgraded 1.21"),
		one("old, but declared new", old, "error unknown-field config", "error unknown-type simple_state_provider", "error unknown-field Name"),
		one("new, but declared old", lab(oldPoppy, square, spread(2), surface, inBiome).with(meta, oldMeta(48, 48)), "error unknown-type offset is new in 26.3"),
		one("a comment, when it was allowed", old.with(meta, oldMeta(48, 48), fen, "// empty\n"+listing())),
		one("a bad pack.mcmeta", soundLab().with(meta, `{'pack': {'description': '', 'pack_format': 121}}`), "error invalid-value min_format"),
	)
}

func TestTerrainIsDecoded(t *testing.T) {
	const hills = "lab:worldgen/density_function/hills"
	carved := func(carvers string) string {
		return strings.Replace(listing("thing"), restOfBiome, "'effects': {'water_color': 0}, 'carvers': "+carvers, 1)
	}
	testVariants(t, "none",
		one("sound", soundLab().with(hills, `{'type': 'abs', 'input': 1}`)),
		one("a misspelt type", soundLab().with(hills, `{'type': 'abs', 'input': {'type': 'sqare'}}`), "error unknown-type hills.json | square?"),
		one("a mod's type", soundLab().with(hills, `{'type': 'ridged:peaks'}`), "warning unknown-type without the mod ridged"),
		one("an inline noise", soundLab().with(hills, `{'type': 'shift', 'noise': {'base_octave': 0}}`), "error invalid-value want its id"),
		one("a biome's carver", soundLab().with(heath, carved(`['lab:gone']`)), "error unknown-id carver lab:gone"),
	)
}

func TestALongChainIsReportedOnce(t *testing.T) {
	const links = 2*codec.MaxDepth + 50
	features, tags := lab(all("'lab:n0'"), square, surface, inBiome), soundLab()
	for i := range links {
		features[fmt.Sprint("lab:worldgen/placed_feature/n", i)] = placed(all(fmt.Sprintf("'lab:n%d'", i+1)))
		tags[fmt.Sprint("lab:tags/block/n", i)] = fmt.Sprintf(`{'values': ['#lab:n%d']}`, i+1)
	}
	last := fmt.Sprint("lab:worldgen/placed_feature/n", links)
	testVariants(t, "none",
		one("of features", features.with(last, placed(poppy), fen, listing("gone")), "warning over-limit", "error unknown-id lab:gone"),
		one("in a ring", features.with(last, placed(all("'lab:n0'"))), "warning over-limit"),
		one("of tags", tags.with(fmt.Sprint("lab:tags/block/n", links), `{'values': ['stone']}`), "warning over-limit"),
	)
}

func TestLayers(t *testing.T) {
	const (
		plains = "minecraft:worldgen/biome/plains"
		more   = "lab:worldgen/placed_feature/more"
		tag    = "lab:tags/worldgen/placed_feature/all"
	)
	tagged := soundLab().with(heath, biomeOf("'#lab:all'"), tag, `{'values': ['lab:thing']}`)
	overlaid := `{'pack': {'description': '', 'min_format': 121, 'max_format': 121}, 'overlays': {'entries': [{'directory': 'new', 'min_format': 121, 'max_format': 121}]}}`
	testVariants(t, "none",
		variant{"a biome", []pack{{thing: sound, plains: listing("thing")}, {plains: listing()}}, []string{"warning shadowed lab:thing is in no biome", "note unused"}},
		variant{"a merged biome", []pack{{thing: sound, plains: listing("thing")}, {more: sound, plains: listing("more", "thing")}}, nil},
		variant{"a placed feature", []pack{soundLab(), {thing: placed(moss, square, surface, inBiome)}}, []string{"warning shadowed placed feature lab:thing"}},
		variant{"the same file", []pack{soundLab(), {thing: sound}}, nil},
		variant{"a replaced tag", []pack{tagged, {more: sound, tag: `{'replace': true, 'values': ['lab:more']}`}}, []string{"warning shadowed drops lab:thing"}},
		variant{"a merged tag", []pack{tagged, {more: sound, tag: `{'values': ['lab:more']}`}}, nil},
		one("its own overlay", soundLab().with(meta, overlaid, "new/data/lab/worldgen/placed_feature/thing.json", placed(moss, square, surface, inBiome))),
		one("an old folder", soundLab().with("lab:worldgen/configured_features/a", poppy, "lab:worldgen/configured_features/b", poppy), "warning ignored-folder 1 other"),
		one("a retired tag", pack{"minecraft:tags/block/dry_vegetation_may_place_on": `{'values': ['stone']}`}, "warning dead-override"),
		one("a retired id", pack{"minecraft:worldgen/feature/patch_cactus": poppy}, "warning dead-override minecraft:cactus"),
	)
}

func TestUse(t *testing.T) {
	const (
		plant = "lab:worldgen/feature/plant"
		spare = "lab:worldgen/placed_feature/spare"
		bog   = "lab:worldgen/biome/bog"
	)
	void := `{'type': 'overworld', 'generator': {'type': 'flat', 'settings': {'biome': 'lab:bog', 'layers': []}}}`
	testVariants(t, "none",
		one("only the outermost", soundLab().with(plant, poppy, spare, placed("'lab:plant'", square, surface, inBiome)), "warning unused lab:spare is in no biome"),
		one("a feature", soundLab().with(plant, poppy), "warning unused lab:plant"),
		one("in a tag that nothing lists", soundLab().with(spare, sound, "lab:tags/worldgen/placed_feature/all", `{'values': ['lab:spare']}`), "warning unused #lab:all"),
		one("placed by a function", soundLab().with(plant, poppy, "data/lab/function/grow.mcfunction", "execute at @p run place feature lab:plant ~ ~ ~\r\n")),
		one("added by a mod loader", soundLab().with(spare, sound, "lab:neoforge/biome_modifier/add", `{'type': 'lab:add', 'features': 'lab:spare'}`)),
		one("grown by bone meal", soundLab().with(plant, poppy, "minecraft:tags/worldgen/feature/can_spawn_from_bone_meal", `{'values': ['lab:plant']}`)),
		one("a biome, and not its features", soundLab().with(spare, sound, bog, listing("spare")), "warning biome-unused lab:bog"),
		one("a biome that is only tested for", lab(poppy, square, surface, filter(`{'type': 'not', 'predicate': {'type': 'matching_biomes', 'biomes': 'lab:bog'}}`), inBiome).
			with(bog, listing()), "warning biome-unused lab:bog"),
		one("a void world's biome", soundLab().with(bog, listing(), "lab:dimension/void", void)),
		one("a superflat with its features off", soundLab().with(spare, sound, bog, listing("spare"), "lab:dimension/void", void), "warning biome-unused lab:spare | \"features\": true"),
		one("a preset's biome", soundLab().with(bog, listing(), "lab:worldgen/world_preset/wet", `{'dimensions': {'minecraft:overworld': `+void+`}}`)),
	)
}

func TestSilencing(t *testing.T) {
	faulty := lab(poppy, surface).with("lab:worldgen/feature/old/a", poppy)
	kept := `{'pack': {'description': '', 'min_format': 121, 'max_format': 121}, 'hzsh': {'ignore': ['unused=lab:old/*', 'no-spred']}}`
	request := Request{Data: workspace.Options{Vanilla: "none"}, Ignore: []string{"no-spread=lab:thing", "biome-filter-missing=lab:other"}}
	request.Data.Packs = []string{faulty.with(meta, kept).write(t), pack{"lab:worldgen/feature/old/b": poppy}.write(t)}
	report := mustRun(t, request)
	expect(t, report, "warning biome-filter-missing", "warning unused lab:old/b", "warning invalid-value did you mean no-spread?")
	if report.Silenced != 2 {
		t.Errorf("got %d silenced, want 2", report.Silenced)
	}
}

func TestTheManualListsEveryCode(t *testing.T) {
	page, err := os.ReadFile("../../docs/findings.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed []codec.Code
	for _, match := range regexp.MustCompile("(?m)^### `(.+)`").FindAllSubmatch(page, -1) {
		listed = append(listed, codec.Code(match[1]))
	}
	if !slices.Equal(listed, codes) {
		t.Errorf("got the codes %v in the manual, want %v", listed, codes)
	}
}
