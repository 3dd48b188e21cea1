package datapack

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/state"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// lab returns a pack of resources in the namespace lab, given by folder and name.
func lab(resources files) files {
	pack := files{}
	for name, content := range resources {
		if !strings.HasPrefix(name, "dimension") && !strings.HasPrefix(name, "tags/") {
			name = "worldgen/" + name
		}
		pack["data/lab/"+name+".json"] = content
	}
	return current(pack)
}

func places(block string) string {
	return `{"feature": {"type": "simple_block", "to_place": {"id": "` + block + `"}}, "placement": [{"type": "biome"}]}`
}

func biomeOf(steps string) string {
	return `{"temperature": 0.1, "downfall": 0, "has_precipitation": true, "effects": {"water_color": "#3f76e4"}, "features": [` + steps + `]}`
}

func dimensionOf(source string) string {
	return `{"type": "overworld", "generator": {"type": "noise", "settings": "overworld", "biome_source": ` + source + `}}`
}

func checkerboard(biomes string) string {
	return dimensionOf(`{"type": "checkerboard", "biomes": ` + biomes + `}`)
}

func TestDefinitionsAreDecodedOnceAndOnDemand(t *testing.T) {
	l := load(t, lab(files{
		"feature/f":              `{"type": "simple_block", "to_place": "lab:s", "shedule_tick": true}`,
		"block_state_provider/s": `{"id": "poppy"}`,
		"placed_feature/p":       `{"feature": "lab:f", "placement": []}`,
		"feature/broken":         "{",
	}))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			placed, err := l.Placed("lab:p")
			if feature, _ := l.Feature("lab:f"); err != nil || placed.Feature != feature {
				t.Errorf("got %v, want the placed feature to hold the registry's own feature", err)
			}
		})
	}
	group.Wait()
	l.wantWarning(t, "did you mean schedule_tick?")
	if len(l.warnings) != 1 {
		t.Errorf("got the warnings %q, want one", l.warnings)
	}
}

func TestBrokenReferences(t *testing.T) {
	refersTo := func(id string) string { return `{"feature": "` + id + `", "placement": []}` }
	l := load(t, lab(files{
		"feature/reds":          `{"type": "simple_block", "to_place": "poppy"}`,
		"feature/modded":        `{"type": "mod:tree"}`,
		"feature/removed":       `{"type": "random_patch"}`,
		"placed_feature/typo":   refersTo("lab:redz"),
		"placed_feature/mixed":  refersTo("lab:typo"),
		"placed_feature/game":   refersTo("oak"),
		"placed_feature/short":  refersTo("reds"),
		"placed_feature/bare":   refersTo("lab:reds"),
		"placed_feature/mod":    refersTo("lab:modded"),
		"placed_feature/old":    refersTo("lab:removed"),
		"placed_feature/syntax": "{\n'feature': 1}",
	}))
	for id, want := range map[string]string{
		"lab:typo":    "typo.json:1:13: feature: feature lab:redz does not exist; did you mean lab:reds?",
		"lab:mixed":   "lab:typo is a placed feature, want a feature",
		"lab:game":    "feature minecraft:oak is not built in; hzsh has no game data",
		"lab:short":   "did you mean lab:reds?",
		"lab:bare":    "reds.json:1:38: to_place: minecraft:poppy is a block, want a block state provider",
		"lab:mod":     "unknown feature type mod:tree",
		"lab:old":     "removed in 26.1",
		"lab:syntax":  "syntax.json:2:1: got single quotes",
		"ore_diamond": "hzsh has no game data: ask the host for the data",
	} {
		_, err := l.Placed(id)
		wantError(t, err, want)
	}
}

func TestReferenceCyclesAndChains(t *testing.T) {
	link := func(next string) string { return `{"type": "copy_properties", "source": "lab:` + next + `"}` }
	resources := files{"block_state_provider/a": link("b"), "block_state_provider/b": link("a")}
	const length = maxChain + 50
	for i := range length {
		resources[fmt.Sprint("block_state_provider/", i)] = link(fmt.Sprint(i + 1))
	}
	resources[fmt.Sprint("block_state_provider/", length)] = `{"id": "stone"}`
	l := load(t, lab(resources))
	_, err := l.Definition(state.Providers, "lab:a")
	wantError(t, err, "b.json:1:39", "block state provider lab:a → block state provider lab:b → block state provider lab:a")
	_, err = l.Definition(state.Providers, "lab:b")
	wantError(t, err, "a.json:1:39")
	_, err = l.Definition(state.Providers, "lab:0")
	wantError(t, err, "deeper than the limit of 256")
	// The failure of the long chain does not spoil its short tail.
	_, err = l.Definition(state.Providers, fmt.Sprint("lab:", length-100))
	must(t, err)
}

func TestBiomeKeepsWhatItDoesNotModel(t *testing.T) {
	text := biomeOf(`[], "#lab:t", ["lab:p", {"feature": "lab:f", "placement": []}]`)
	l := load(t, lab(files{
		"biome/b": text, "placed_feature/p": places("poppy"), "tags/worldgen/placed_feature/t": tagOf(`"lab:p"`),
		"feature/f": `{"type": "simple_block", "to_place": {"id": "stone"}}`,
	}))
	b, err := l.Biome("lab:b")
	must(t, err)
	got, err := codec.Encode(b)
	must(t, err)
	if want, _ := jsontree.Parse("", []byte(text)); !jsontree.Equal(got, want) {
		t.Errorf("got %s, want %s", got.Compact(), want.Compact())
	}
	listing, err := l.Listing("lab:b")
	must(t, err)
	wantList(t, names(listing.Steps[1], listing.Steps[2]), "lab:p lab:p lab:b[2][1]")
}

func names(steps ...[]biome.Entry) (names []string) {
	for _, entries := range steps {
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
	}
	return names
}

func TestBiomeFilterComparesStructure(t *testing.T) {
	l := load(t, lab(files{
		"biome/b":               biomeOf(`["lab:missing", "lab:listed", ` + places("ice") + `]`),
		"placed_feature/listed": places("poppy"), "placed_feature/copy": places("poppy"),
		"placed_feature/ice": places("ice"), "placed_feature/other": places("sand"),
	}))
	for id, want := range map[string]bool{"lab:listed": true, "lab:copy": true, "lab:ice": true, "lab:other": false} {
		placed, err := l.Placed(id)
		must(t, err)
		b := world.BiomeNamed("lab:b")
		if got := l.Lists(b, placed); got != want || !l.Lists(world.AnyBiome, placed) {
			t.Errorf("%s: got %t, want %t, and true in hzsh:any", id, got, want)
		}
		if allocations := testing.AllocsPerRun(10, func() { l.Lists(b, placed) }); allocations > 0 {
			t.Errorf("asking again allocates %v times", allocations)
		}
	}
}

func TestRules(t *testing.T) {
	l := load(t, lab(files{"biome/cold": strings.Replace(biomeOf(`["lab:missing"]`), "{", `{"temperature_modifier": "frozen",`, 1)}).
		with("data/minecraft/tags/block/logs.json", tagOf(`"stone", "stoen"`)))
	rules := l.Rules()
	if !rules.Tags.Has(tag.Logs, block.MustState("stone")) || !rules.Tags.Has(tag.Logs, block.MustState("oak_log")) {
		t.Error("#logs lacks the pack's member or the built-in ones")
	}
	l.wantWarning(t, "the game would drop the block tag #minecraft:logs;")
	for id, want := range map[string]world.Climate{
		"lab:cold": {Temperature: 0.1, Frozen: true, Precipitation: true}, "hzsh:any": world.Temperate, "mod:unknown": world.Temperate,
	} {
		if got := rules.Climate(world.BiomeNamed(id)); got != want {
			t.Errorf("%s: got %+v, want %+v", id, got, want)
		}
	}
	l.wantWarning(t, "taken to be temperate")
}

func TestDimensions(t *testing.T) {
	l := load(t, lab(files{
		"biome/a": biomeOf(""), "biome/b": biomeOf(""), "tags/worldgen/biome/t": tagOf(`"lab:b", "lab:a"`),
		"dimension/fixed":  dimensionOf(`{"type": "fixed", "biome": "lab:a"}`),
		"dimension/tagged": checkerboard(`"#lab:t"`),
		"dimension/noise":  dimensionOf(`{"type": "multi_noise", "biomes": [{"biome": "lab:b"}, {"biome": "lab:a"}, {"biome": "lab:b"}]}`),
		"dimension/flat": `{"type": {"min_y": -256, "height": 512, "has_skylight": false, "has_ceiling": false},
			"generator": {"type": "flat", "settings": {"biome": "lab:a", "layers": [{"block": "stone", "height": 3}]}}}`,
		"dimension/typo":     checkerboard(`["lab:a", "lab:c"]`),
		"dimension/modded":   dimensionOf(`{"type": "mod:islands"}`),
		"dimension/odd":      `{"type": "lab:odd", "generator": {"type": "debug"}}`,
		"dimension_type/odd": `{"min_y": 8, "height": 16, "has_skylight": true, "has_ceiling": false}`,
	}).with("data/minecraft/worldgen/world_preset/normal.json", `{"dimensions": {"the_end": `+checkerboard(`"lab:b"`)+`}}`))
	wantList(t, l.DimensionIDs(), "overworld the_nether the_end lab:fixed lab:flat lab:modded lab:noise lab:odd lab:tagged lab:typo")
	for id, want := range map[string]string{"lab:fixed": "lab:a", "lab:tagged": "lab:b lab:a", "lab:noise": "lab:b lab:a", "lab:flat": "lab:a", End: "lab:b"} {
		d, err := l.Dimension(id)
		must(t, err)
		wantList(t, d.Biomes, want)
	}
	flat, _ := l.Dimension("lab:flat")
	if want := (world.Dimension{Name: "lab:flat", MinY: -256, Height: 512, GenHeight: 384, SeaLevel: -63}); flat.Dimension != want {
		t.Errorf("got %+v, want %+v", flat.Dimension, want)
	}
	for id, want := range map[string]string{
		"lab:typo":   "generator.biome_source.biomes[1]: biome lab:c does not exist",
		"lab:modded": "unknown biome source type mod:islands",
		"lab:odd":    "odd.json:1:11: min_y: got 8, want a multiple of 16",
		"lab:fixd":   "did you mean lab:fixed?",
	} {
		_, err := l.Dimension(id)
		wantError(t, err, want)
	}
}

func TestHomes(t *testing.T) {
	// None of the features exists: an order needs only their names.
	l := load(t, lab(files{
		"biome/a": biomeOf(`[], ["lab:x", "lab:z"]`), "biome/b": biomeOf(`[], ["lab:x", "lab:y", "lab:z"]`),
		"biome/unused": biomeOf(`[], ["lab:z", "lab:x", "lab:lone"]`), "biome/reversed": biomeOf(`[], ["lab:z", "lab:x", "lab:late"]`),
		"dimension/main": checkerboard(`["lab:a", "lab:b"]`), "dimension/small": checkerboard(`"lab:a"`),
		"dimension/torn": checkerboard(`["lab:a", "lab:reversed"]`),
	}))
	for _, c := range []struct{ id, preferred, want string }{
		{"lab:z", "", "{lab:main [lab:a lab:b] {1 2}} true"},
		{"lab:z", "lab:small", "{lab:small [lab:a] {1 1}} true"},
		{"lab:lone", "", "{ [lab:unused] {1 2}} true"},
		{"lab:late", "", "{lab:torn [lab:reversed] {1 2}} true"},
		{"lab:nowhere", "", "{ [] {0 0}} false"},
	} {
		if got := fmt.Sprint(l.Home(c.id, c.preferred)); got != c.want {
			t.Errorf("Home(%s, %q) = %s, want %s", c.id, c.preferred, got, c.want)
		}
	}
	l.wantWarning(t, "lab:torn: feature order cycle in step 1")
	if _, err := l.Order("lab:torn"); !errors.As(err, new(*decorate.CycleError)) {
		t.Errorf("got %v, want a cycle", err)
	}
	alone, err := l.BiomeOrder("lab:unused")
	must(t, err)
	wantList(t, names(alone.Steps()...), "lab:z lab:x lab:lone")
}

func TestDecorationSkipsWhatCannotRun(t *testing.T) {
	l := load(t, lab(files{
		"biome/unused":          biomeOf(`["lab:modded", "lab:absent", "ore_coal", "ore_iron", "lab:ice"]`),
		"placed_feature/ice":    places("ice"),
		"placed_feature/modded": `{"feature": {"type": "mod:tree"}, "placement": []}`,
	}))
	overworld, err := l.Dimension(Overworld)
	must(t, err)
	chunk := world.NewChunk(overworld.Dimension)
	chunk.FillBiome(world.BiomeNamed("lab:unused"))
	w := world.New(overworld.Dimension, 1, world.Repeat(chunk, world.Recipe{}))
	w.SetRules(l.Rules())
	decorator, err := l.Decorator(Overworld, decorate.Options{})
	must(t, err)
	c := placement.NewContext(world.NewRegion(t.Context(), w, geom.ChunkPos{}, decorate.NewStream(), world.Options{}), l)
	decorator.Decorate(c)
	must(t, c.Close())
	if got, _ := w.Block(t.Context(), geom.Pos{Y: -64}); got != block.MustState("ice") {
		t.Errorf("got %v at the chunk's corner, want ice", got)
	}
	l.wantWarning(t, "lab:modded is skipped: ")
	l.wantWarning(t, "features[0][1]: placed feature lab:absent does not exist")
	l.wantWarning(t, "hzsh has no game data")
}

func TestSuperflatKeepsSomeFeatures(t *testing.T) {
	flat := func(settings string) string {
		return `{"type": "overworld", "generator": {"type": "flat", "settings": {"biome": "lab:b", ` + settings + `}}}`
	}
	const layers = `"layers": [{"block": "stone", "height": 1}]`
	l := load(t, lab(files{
		"biome/b":        biomeOf(`[], ["lab:lake"], [], ["lab:dungeon"], [], [], ["lab:ore"]`),
		"dimension/bare": flat(layers), "dimension/void": flat(`"features": true, "layers": []`),
		"dimension/decorated": flat(`"features": true, ` + layers), "dimension/lakes": flat(`"features": true, "lakes": true, ` + layers),
	}))
	for id, want := range map[string]string{
		"lab:bare": "", "lab:void": "", "lab:decorated": "lab:lake lab:ore", "lab:lakes": "lake_lava_underground lake_lava_surface lab:ore",
	} {
		order, err := l.Order(id)
		must(t, err)
		wantList(t, names(order.Steps()...), want)
	}
}
