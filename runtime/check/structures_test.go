package check

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/nbt"
)

const (
	hut     = "lab:worldgen/structure/hut"
	huts    = "lab:worldgen/structure_set/huts"
	barns   = "lab:worldgen/structure_set/barns"
	hutPool = "lab:worldgen/template_pool/hut"
	porches = "lab:worldgen/template_pool/porch"

	soundHut = `{'type': 'jigsaw', 'biomes': 'plains', 'step': 'surface_structures', 'spawn_overrides': {}, 'start_pool': 'lab:hut',
		'size': 1, 'start_height': {'absolute': 0}, 'max_distance_from_center': 80, 'use_expansion_hack': false}`
	emptyPiece = `{'element_type': 'empty_pool_element'}`
)

func templatePiece(id string) string {
	return `{'element_type': 'single_pool_element', 'projection': 'rigid', 'processors': 'empty', 'location': '` + id + `'}`
}

func setOf(placement string) string {
	return `{'structures': [{'structure': 'lab:hut', 'weight': 1}], 'placement': ` +
		amend(`{'type': 'random_spread', 'spacing': 8, 'separation': 4, 'salt': 1}`, placement) + `}`
}

// hutIn is a pack with one structure, which is sound but for the given keys.
func hutIn(format int, members string) pack {
	return pack{meta: metaFor(format, format), hut: amend(soundHut, members), huts: setOf(""), hutPool: poolOf(templatePiece("igloo/top"))}
}

func TestStructures(t *testing.T) {
	direct := func(alias string) string { return `{'type': 'direct', 'alias': '` + alias + `', 'target': 'lab:hut'}` }
	groups := `{'type': 'random_group', 'groups': [{'weight': 1, 'data': [` + direct("a") + `]}, {'weight': 1, 'data': [` + direct("a") + `]}]}`
	oldPiece := amend(templatePiece("igloo/top"), `'processors': [{'processor_type': 'block_ignore', 'blocks': [{'Name': 'stne'}]}]`)
	const modded = "fabric.mod.json"
	testWorlds(t, "none",
		one("sound", hutIn(121, "")),
		one("sound of old", hutIn(15, "")),
		one("a misspelt type", hutIn(121, `'type': 'jigsw'`), "error unknown-type jigsaw?"),
		one("no overrides", hutIn(121, `'spawn_overrides': null`), "error invalid-value missing spawn_overrides"),
		one("another type's fields", hutIn(121, "").with(hut, `{'type': 'shipwreck', 'biomes': [], 'step': 'lakes', 'spawn_overrides': {}}`),
			"error invalid-value missing is_beached"),
		one("a mod's type", hutIn(121, `'type': 'lab:big', 'size': 99, 'step': 'surface'`).with(modded, fabricManifest), "error invalid-value step"),
		one("a mod's wrapper", hutIn(121, "").with(hut, `{'type': 'other:wrap', 'inner': {}}`), "warning unknown-type without the mod other"),
		one("a size too early", hutIn(15, `'size': 8`), "error invalid-value at most 7"),
		one("a size that a mod may allow", hutIn(121, `'size': 30`).with(modded, fabricManifest), "warning invalid-value unless a mod"),
		one("no size", hutIn(121, `'size': 0`), "warning structure-empty size of 0"),
		one("far", hutIn(121, `'max_distance_from_center': 128`)),
		one("too far to adapt", hutIn(121, `'max_distance_from_center': 117, 'terrain_adaptation': 'bury'`), "error invalid-value at most 116"),
		one("two distances too early", hutIn(81, `'max_distance_from_center': {'horizontal': 80}`), "error invalid-value 1.21.9"),
		one("padding too early", hutIn(41, `'dimension_padding': 4`), "warning unknown-field new in 1.21"),
		one("an unknown mob", hutIn(121, `'spawn_overrides': {'monster': {'bounding_box': 'full', 'spawns': [{'type': 'zombi', 'weight': 1, 'count': 1}]}}`),
			"error unknown-id zombie?"),
		one("a missing pool", hutIn(121, `'start_pool': 'lab:hat'`), "error unknown-id lab:hut?"),
		one("a pool written out", hutIn(48, `'start_pool': `+poolOf(oldPiece)), "error unknown-id stne"),
		one("a missing tag", hutIn(57, `'biomes': '#lab:gone'`), "error unknown-id lab:gone"),
		one("a missing tag, of old", hutIn(48, `'biomes': '#lab:gone'`), "warning unknown-id lab:gone | empty"),
		one("a loader's set", hutIn(48, `'biomes': {'type': 'neoforge:not', 'value': '#c:is_wet'}`).
			with(manifest, "[[mods]]\nmodId = 'lab'\n")),
		one("rival aliases", hutIn(121, `'pool_aliases': [`+groups+`]`)),
		one("an alias twice", hutIn(121, `'pool_aliases': [`+direct("a")+`, `+direct("a")+`]`), "error invalid-value bound twice | pool_aliases[1]"),
		one("an alias of nothing", hutIn(121, `'pool_aliases': [`+amend(direct("a"), `'target': 'lab:gone'`)+`]`), "warning jigsaw-dead-end lab:gone"),

		one("in no set", hutIn(121, "").with("lab:worldgen/structure/barn", soundHut), "warning structure-unused lab:barn is in no structure set"),
		one("placed by a command", hutIn(121, "").with("lab:worldgen/structure/barn", soundHut, "data/lab/function/f.mcfunction", "place structure lab:barn")),
		one("in no dimension", hutIn(121, `'biomes': 'lab:heath'`).with(heath, listing()), "warning structure-unused lab:heath", "warning biome-unused"),
		one("switched off", hutIn(121, `'biomes': []`)),
	)
}

func TestStructureSetsAndPools(t *testing.T) {
	avoiding := func(id string) string {
		return setOf(`'exclusion_zone': {'chunk_count': 1, 'other_set': '` + id + `'}`)
	}
	list := func(element string) string {
		return `{'element_type': 'list_pool_element', 'projection': 'rigid', 'elements': [` + element + `]}`
	}
	const preset = "lab:worldgen/flat_level_generator_preset/p"
	base := hutIn(121, "")
	testWorlds(t, "none",
		one("no room", base.with(huts, setOf(`'separation': 8`)), "error invalid-value more than the separation"),
		one("no salt", base.with(huts, setOf(`'salt': null`)), "error invalid-value missing salt"),
		one("a placement too early", hutIn(107, "").with(barns, `{'structures': [], 'placement': {'type': 'dimension_origin'}}`), "error unknown-type new in 26.3"),
		one("a zone", base.with(huts, avoiding("lab:barns"), barns, avoiding("villages"))),
		one("a zone of its own", base.with(huts, avoiding("lab:huts")), "error exclusion-cycle its own set"),
		one("zones in a ring", base.with(huts, avoiding("lab:barns"), barns, avoiding("lab:huts")), "error exclusion-cycle lab:barns → lab:huts → lab:barns"),
		one("a zone of nothing, of old", hutIn(15, "").with(huts, avoiding("lab:gone")), "error unknown-id lab:gone"),

		one("a heavy piece", base.with(hutPool, strings.Replace(poolOf(emptyPiece), "1", "151", 1)), "error invalid-value 1 to 150"),
		one("a list", base.with(hutPool, poolOf(list(templatePiece("lab:gone")))), "warning unknown-id template lab:gone"),
		one("a list of nothing", base.with(hutPool, poolOf(list(emptyPiece))), "error invalid-value crashes"),
		one("missing processors", base.with(hutPool, poolOf(amend(templatePiece("igloo/top"), `'processors': 'lab:gone'`))), "error unknown-id processor list"),
		one("a mod's piece", base.with(hutPool, poolOf(`{'element_type': 'other:x', 'feature': 1}`)), "warning unknown-type other"),
		one("nothing to start with", base.with(hutPool, poolOf()), "warning structure-empty no elements"),

		one("a flat preset", pack{preset: `{'display': 'air', 'settings': {'layers': [], 'structure_overrides': 'lab:gone'}}`},
			"error invalid-value display", "error unknown-id structure set lab:gone"),
	)
}

func TestTheGamesStructureIDs(t *testing.T) {
	testWorlds(t, reference.Path(t, "vanilla/26.3"),
		one("a pool that it lacks", hutIn(121, `'start_pool': 'village/plains/huts'`), "error unknown-id village/plains/huts"),
		one("a pool that it may have had", hutIn(48, `'start_pool': 'village/plains/huts', 'biomes': '#snow_golem_melts'`)),
		one("a forgotten namespace", hutIn(48, `'start_pool': 'hut'`), "error unknown-id lab:hut?"),
	)
}

// writeTemplate saves a template whose only block is a jigsaw.
func writeTemplate(t *testing.T, dir, name, pool string) {
	t.Helper()
	jigsaw := nbt.Compound{"id": nbt.String("minecraft:jigsaw"), "name": nbt.String(name), "pool": nbt.String(pool)}
	var data bytes.Buffer
	if err := nbt.WriteGzip(&data, "", nbt.Compound{"blocks": nbt.ListOf(nbt.Compound{"nbt": jigsaw})}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "data/lab/structure/hut.nbt"), data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestJigsawBlocks(t *testing.T) {
	withTemplate := func(members string) pack {
		return hutIn(121, members).with(hutPool, poolOf(templatePiece("lab:hut")), "data/lab/structure/hut.nbt", "no NBT")
	}
	base := withTemplate("")
	for name, test := range map[string]struct {
		pack pack
		pool string // of the template's jigsaw block; with "" the template is left unreadable
		want []string
	}{
		"unreadable":      {base, "", []string{"warning invalid-value hut.nbt | cannot be read"}},
		"an end":          {base, "minecraft:empty", nil},
		"the game's pool": {base, "minecraft:village/common/cats", nil},
		"an unknown pool": {base, "lab:huts", []string{"warning jigsaw-dead-end hut.nbt | lab:hut?"}},
		"an alias":        {withTemplate(`'pool_aliases': [{'type': 'direct', 'alias': 'lab:any', 'target': 'lab:hut'}]`), "lab:any", nil},
		"an empty pool":   {base.with(porches, poolOf()), "lab:porch", []string{"warning jigsaw-dead-end has no elements"}},
		"an empty fallback": {
			base.with(porches, amend(poolOf(emptyPiece), `'fallback': 'lab:none'`), "lab:worldgen/template_pool/none", poolOf()),
			"lab:porch", []string{"warning jigsaw-dead-end fallback"},
		},
		"the start":     {withTemplate(`'start_jigsaw_name': 'lab:door'`), "empty", nil},
		"another start": {withTemplate(`'start_jigsaw_name': 'door'`), "empty", []string{"warning structure-empty minecraft:door | lab:door"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := test.pack.write(t)
			if test.pool != "" {
				writeTemplate(t, dir, "lab:door", test.pool)
			}
			data := workspace.Options{Vanilla: "none", Packs: []string{dir}}
			expect(t, mustRun(t, Request{Data: data, Ignore: []string{"duplicate-key"}}), test.want...)
		})
	}
}
