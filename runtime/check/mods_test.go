package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
)

const (
	manifest = "META-INF/neoforge.mods.toml"
	modifier = "lab:neoforge/biome_modifier/add"
)

// asMod makes a pack the NeoForge mod lab, which requires the mod base.
func (p pack) asMod(version string) pack {
	return p.with(manifest, `[[mods]]
		modId = 'lab'
		[[dependencies.lab]]
		modId = 'base'
		[[dependencies.lab]]
		modId = 'minecraft'
		versionRange = '[`+version+`]'`)
}

func adding(biomes, features, step string) string {
	return fmt.Sprintf(`{'type': 'neoforge:add_features', 'biomes': %s, 'features': %s, 'step': '%s'}`, biomes, features, step)
}

func TestModsOwnThings(t *testing.T) {
	mod := func(feature string) pack { return lab(feature, square, surface, inBiome).asMod("26.3") }
	const spring = `{'type': 'spring_feature', 'state': {'id': 'lab:oil'}, 'valid_blocks': '#c:ores'}`
	testVariants(t, "none",
		one("its block", mod(single("'lab:reed'")), "note unknown-id lab:reed"),
		one("a required mod's block", mod(single("'base:reed'")), "note unknown-id base:reed"),
		one("another mod's block", mod(single("'create:reed'")), "warning unknown-id without the mod create"),
		one("a misspelt namespace", mod(single("'minecaft:poppy'")), "error unknown-id minecraft:poppy?"),
		one("its fluid, and a loader's tag", mod(spring), "note unknown-id lab:oil"),
		one("its keys", mod(`{'type': 'no_op', 'lab:glow': 1, 'shimmer': 2}`), "note unknown-field shimmer"),
		one("its missing file", mod("'lab:nope'"), "error unknown-id lab:nope"),
		one("a required mod's file", mod("'base:tree'"), "note unknown-id come with the mod base"),
		one("a required mod's file, beside an override", mod("'base:tree'").with("base:worldgen/noise/n", `{'base_octave': 1}`), "note unknown-id base"),
		one("another mod's file", mod("'create:tree'"), "warning unknown-id without the mod create"),
		one("another mod's block in a tag", soundLab().asMod("26.3").with("lab:tags/block/rock", `{'values': ['lab:slate', 'create:slate']}`),
			"note unknown-id lab:slate", "warning unknown-id create:slate | drops the whole tag"),
		one("a loader's tag in a data pack", lab(strings.Replace(spring, "lab:oil", "water", 1), square, underground, inBiome),
			"warning unknown-id c:ores | without a mod loader"),
		one("a broken manifest", soundLab().with(manifest, "[[mods]\n"), "error syntax neoforge.mods.toml:"),
		one("modifiers left behind from Forge", soundLab().asMod("26.3").with("lab:forge/biome_modifier/add", `{'type': 'forge:none'}`),
			"warning ignored-folder never read by NeoForge"),
	)
}

func TestModifiers(t *testing.T) {
	const ores = "underground_ores"
	mod := func(version, text string) pack {
		return soundLab().with(heath, listing(), modifier, text).asMod(version)
	}
	testVariants(t, "none",
		one("sound", mod("26.3", adding("'lab:heath'", "'lab:thing'", ores))),
		one("an unknown feature", mod("26.3", adding("'lab:heath'", "'lab:thin'", ores)), "error unknown-id add.json | lab:thing?"),
		one("an unknown biome", mod("26.3", adding("'lab:heat'", "'lab:thing'", ores)), "error unknown-id add.json | lab:heath?"),
		one("an unknown step", mod("26.3", adding("'lab:heath'", "'lab:thing'", "ores")), "error invalid-value step"),
		one("an unknown tag", mod("26.3", adding("'#lab:dry'", "'lab:thing'", ores)), "error unknown-id lab:dry"),
		one("no namespace", mod("26.3", `{'type': 'add_features'}`), "error unknown-type neoforge:add_features?"),
		one("no step", mod("26.3", `{'type': 'neoforge:add_features', 'biomes': [], 'features': []}`), "error invalid-value missing step"),
		one("the mod's own type", mod("26.3", `{'type': 'lab:add', 'what': 'lab:thing'}`), "note not-applied lab:add"),
		one("a loader's tag", mod("26.3", adding("'#c:is_wet'", "'lab:thing'", ores)), "note not-applied #c:is_wet"),
		one("added twice", mod("26.3", adding("'lab:heath'", "'lab:thing'", "vegetal_decoration")).with(heath, listing("thing")),
			"error order-duplicate add.json | lab:thing"),
		one("added twice to a loader's tag", mod("26.3", adding("'#c:is_wet'", "['lab:thing', 'lab:thing']", ores)), "warning order-duplicate #c:is_wet"),
		one("another loader's set", mod("26.3", adding("{'type': 'forge:any'}", "'lab:thing'", ores)), "error unknown-type NeoForge cannot read"),
		one("the mod's own set", mod("26.3", adding("{'type': 'lab:wet'}", "'lab:thing'", ores)), "note unknown-type lab:wet"),
		one("a later biome", pack{modifier: adding("'pale_garden'", "[]", ores)}.asMod("1.21.1"), "error unknown-id pale_garden is new"),
		one("an unknown mob", pack{modifier: `{'type': 'neoforge:add_spawns', 'biomes': [],
			'spawners': {'type': 'zombi', 'weight': 1, 'minCount': 1, 'maxCount': 1}}`}.asMod("1.21.1"), "error unknown-id zombie?"),
		one("added in another step", mod("26.3", adding("'lab:heath'", "'lab:thing'", ores)).with(heath, listing("thing"))),
		one("behind a condition", mod("26.3", `{'neoforge:conditions': [{'type': 'neoforge:mod_loaded', 'modid': 'create'}], 'type': 'nope'}`)),
		one("an unknown tag in 1.21.1", pack{modifier: adding("'#lab:dry'", "[]", ores)}.asMod("1.21.1"), "warning unknown-id as empty"),
	)
}

func TestWhatFallsWithATag(t *testing.T) {
	const inner, outer = "lab:tags/worldgen/biome/inner", "lab:tags/worldgen/biome/outer"
	broken := soundLab().with(heath, listing(), inner, `{'values': ['lab:heath', 'lab:moor']}`, outer, `{'values': ['#lab:inner']}`,
		modifier, adding("'#lab:outer'", "'lab:thing'", "lakes"))
	testVariants(t, "none",
		one("as a set", broken.asMod("26.3"), "error unknown-id inner.json | with it #lab:outer | loses lab:thing | refuses the pack"),
		one("optional", broken.with(outer, `{'values': ['lab:fen', {'id': '#lab:inner', 'required': false}]}`).asMod("26.3"),
			"warning unknown-id inner.json | drops #lab:inner"),
	)
}

func TestDuplicateKeys(t *testing.T) {
	with := func(modifier string) pack { return lab(poppy, modifier, square, surface, inBiome) }
	testVariants(t, "none",
		one("different", with(`{'type': 'count', 'count': 7, 'count': 70}`), "warning duplicate-key the last one wins | 7"),
		one("the same, and comments", with(`{'type': 'count', 'count': 7, 'count': 7, '_': 'a', '_': 'b'}`)),
	)
}

func TestOverlaysForOlderVersionsAreChecked(t *testing.T) {
	const path = "data/lab/worldgen/noise/bumps.json"
	p := pack{
		meta: `{'pack': {'description': '', 'min_format': 107, 'max_format': 121},
			'overlays': {'entries': [{'directory': 'new', 'min_format': 121, 'max_format': 121}]}}`,
		path: `{'firstOctave': 'low', 'amplitudes': [1]}`, "new/" + path: `{'base_octave': -3}`,
	}
	report := mustRun(t, Request{Data: workspace.Options{Vanilla: "none", Packs: []string{p.write(t)}}})
	if report.Errors == 0 || !slices.ContainsFunc(report.Findings, func(f Finding) bool { return strings.HasPrefix(f.Message, "in 26.2, ") }) ||
		slices.ContainsFunc(report.Findings, func(f Finding) bool { return strings.Contains(f.File, "new") }) || report.FilesRead != 2 {
		t.Errorf("got %d files read and\n%s\nwant 2, and an error in the older alone", report.FilesRead, report.GitHub())
	}
}

func TestRangesOfVersions(t *testing.T) {
	const noise, rock = "data/lab/worldgen/noise/bumps.json", `{'values': ['stone']}`
	overlaid := `{'pack': {'description': '', 'pack_format': 48, 'supported_formats': [48, 81]},
		'overlays': {'entries': [{'directory': 'new', 'formats': [57, 81]}]}}`
	testVariants(t, "none",
		one("an id that only a later overlay has", pack{
			meta: overlaid, "new/" + noise: `{'firstOctave': 1, 'amplitudes': [1]}`,
			"lab:worldgen/density_function/f": `{'type': 'noise', 'noise': 'lab:bumps', 'xz_scale': 1, 'y_scale': 1}`,
		}, "error unknown-id in 1.21, | lab:bumps"),
		one("tags in the old folder alone", pack{meta: oldMeta(41, 61), "lab:tags/blocks/rock": rock}, "warning outdated never tags/blocks/"),
		one("tags in the new folder alone", pack{meta: oldMeta(41, 61), "lab:tags/block/rock": rock}, "warning outdated never tags/block/"),
		one("tags in both", pack{meta: oldMeta(41, 61), "lab:tags/block/rock": rock, "lab:tags/blocks/rock": rock}),
		one("a forgiven value beside a refused one", pack{meta: oldMeta(15, 15), "lab:worldgen/structure_set/s": `{'structures': [],
			'placement': {'type': 'random_spread', 'salt': 1, 'spacing': 5, 'separation': 10, 'spread_type': 'flat'}}`},
			"error invalid-value spacing", "warning invalid-value spread_type"),
	)
}

func TestWhatIsNotRead(t *testing.T) {
	run := func(dir string) Report {
		return mustRun(t, Request{Data: workspace.Options{Vanilla: "none", Packs: []string{dir}}})
	}
	const tag = "tags/block/rock.json"
	expect(t, run(pack{"data/lab/function/f.mcfunction": ""}.write(t)), "error nothing-read")
	expect(t, run(pack{"Data/lab/" + tag: "{}"}.write(t)), "error nothing-read", "warning ignored-folder Data/ is not data/")

	linked := pack{"data/x.txt": ""}.write(t)
	if err := os.Symlink(pack{tag: "{}"}.write(t), filepath.Join(linked, "data", "lab")); err != nil {
		t.Fatal(err)
	}
	expect(t, run(linked), "error nothing-read", "warning ignored-folder symbolic link")

	report := run(soundLab().with("old/data/lab/"+tag, "{}", "data/lab/recipe/r.json", "{}").write(t))
	text := report.Render(console.Screen{}, Detail{})
	for _, want := range []string{"old: it has a data folder", "not read: 1 file under recipe", "not read: the game's data"} {
		if !strings.Contains(text, want) {
			t.Errorf("got no %q in\n%s", want, text)
		}
	}
}

func TestRepeatsAreGrouped(t *testing.T) {
	var report Report
	for i := range 300 {
		file := fmt.Sprint("p/", i)
		report.add(Finding{Severity: Warning, Code: outdated, File: file, Message: "the same"})
		report.add(Finding{Severity: Warning, Code: unused, File: file, Message: "unused " + file})
		report.add(Finding{Severity: Note, Code: unused, File: file, Message: "by the way"})
	}
	for i := range 12 {
		report.add(Finding{Severity: Error, Code: farQuery, File: "p/x", Message: fmt.Sprint("crash ", i)})
	}
	for detail, want := range map[Detail][4]int{{}: {1, 10, 0, 12}, {Notes: true}: {1, 10, 1, 12}, {All: true}: {300, 300, 300, 12}} {
		text := report.Render(console.Screen{}, detail)
		var got [4]int
		for i, said := range []string{"the same", "unused p/", "by the way", "crash"} {
			got[i] = strings.Count(text, said)
		}
		if got != want || !strings.Contains(text, "12 errors, 600 warnings, 300 notes") {
			t.Errorf("%+v: got %v, want %v", detail, got, want)
		}
	}
	text := report.Render(console.Screen{}, Detail{})
	if !strings.Contains(text, "also in 299 more places") || !strings.Contains(text, "and 290 more warnings") {
		t.Errorf("got no count of the rest in\n%s", text)
	}
}
