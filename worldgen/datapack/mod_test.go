package datapack

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

const neoManifestPath = "META-INF/neoforge.mods.toml"

func neoManifest(id, versions string) string {
	return fmt.Sprintf("[[mods]]\nmodId='%s'\n[[dependencies.%[1]s]]\nmodId='minecraft'\nversionRange='%s'\n", id, versions)
}

func neoMod(f files) files { return f.with(neoManifestPath, neoManifest("lab", "[26.3]")) }
func fabricMod(f files) files {
	return f.with("fabric.mod.json", `{"id": "lab", "depends": {"minecraft": "26.3"}}`)
}

func quoted(text string) string { return strings.ReplaceAll(text, "'", `"`) }

func TestAModsVersion(t *testing.T) {
	stale := files{metaFile: `{"pack": {"pack_format": 15}}`}
	open := stale.with(neoManifestPath, neoManifest("lab", "[1.20.1,)"))
	for name, c := range map[string]struct {
		pack files
		want string
	}{
		"from the range's lower end": {stale.with(neoManifestPath, neoManifest("lab", "[1.21.4,1.22)")), "1.21.4"},
		"raised by its folders":      {open.with("data/lab/tags/block/a.json", "{}"), "1.21"},
		"not by both versions' folders": {
			open.with("data/lab/tags/block/a.json", "{}").with("data/lab/tags/blocks/a.json", "{}"), "1.20.1"},
		"from Fabric's build": {fabricMod(files{mod.JarManifest: "A: b\r\nFabric-Minecraft-Version: 1.21.5\r\n"}), "1.21.5"},
		"from the project": {
			open.under("src/main/resources").with(propertiesFile, "minecraft_version=1.21.8"), "1.21.8"},
		"from its catalog": {
			open.under("src/main/resources").with("gradle/libs.versions.toml", "[versions]\nminecraft = '26.1.2'"), "26.1.2"},
		"from a version's folder": {files{
			"settings.gradle": "", propertiesFile: "deps.minecraft=[VERSIONED]", "versions/1.21.4-neoforge/x": "", "versions/1.20.1-forge/x": "",
			"src/main/resources/" + neoManifestPath: neoManifest("lab", "${range}"),
		}, "1.21.4"},
		"raised by pack.mcmeta and its ids together": {
			open.with(metaFile, `{"pack": {"pack_format": 71}}`).with("data/lab/worldgen/biome/a.json", `["minecraft:bush"]`), "1.21.5"},
		"not by pack.mcmeta alone": {open.with(metaFile, `{"pack": {"pack_format": 71}}`), "1.20.1"},
		"from a template": {files{
			"src/main/templates/" + neoManifestPath: neoManifest("${mod_id}", "${range}"), propertiesFile: "mod_id=lab\nrange=[26.2]",
		}, "26.2"},
	} {
		l := load(t, c.pack)
		if pack := l.Packs()[0]; pack.Release != c.want || pack.Format != upgrade.FormatOf(c.want) || len(pack.Errors)+len(pack.Warnings) > 0 {
			t.Errorf("%s: got %q at format %d with %q, want %s", name, pack.Release, pack.Format, l.warnings, c.want)
		}
	}
	wrapped := open.with(metaFile, `{"pack": {"pack_format": 15, "supported_formats": [4, 71]}, "overlays": {"entries": []}}`)
	if pack := load(t, wrapped).Packs()[0]; pack.Lowest != 15 || pack.Format != 71 {
		t.Errorf("got formats %d to %d for a data pack with overlays and a manifest, want 15 to 71", pack.Lowest, pack.Format)
	}
	load(t, stale.with(neoManifestPath, neoManifest("lab", "[1.19.2]"))).wantWarning(t, "a game before 1.20")
	anyVersion := files{"fabric.mod.json": `{"depends": {"minecraft": "*"}}`, metaFile: `{"pack": {"pack_format": 61}}`}
	if got := load(t, anyVersion).Packs()[0].Format; got != 61 {
		t.Errorf("got format %d for a mod that takes any version, want that of its %s", got, metaFile)
	}
}

func TestProjectOfSeveralLoaders(t *testing.T) {
	noise := func(name string) string { return "data/lab/worldgen/noise/" + name + ".json" }
	top := files{
		"settings.gradle": "", "fabric/build.gradle": "", propertiesFile: "minecraft_version=26.3\nmod_id=lab",
		"common/src/main/resources/" + noise("written"):        "{}",
		"common/src/generated/resources/" + noise("generated"): "{}",
		"fabric/src/main/generated/" + noise("fabric"):         "{}",
		"fabric/src/main/resources/fabric.mod.json":            `{"id": "${mod_id}"}`,
		"neoforge/src/main/resources/" + noise("neoforge"):     "{}",
		"neoforge/src/main/resources/" + neoManifestPath:       neoManifest("${mod_id}", "${unknown}"),
	}.folder(t)
	in := func(dirs ...string) (paths []string) {
		for _, dir := range dirs {
			paths = append(paths, filepath.Join(top, dir))
		}
		return paths
	}
	for _, c := range []struct {
		options Options
		want    mod.Loader
	}{
		{Options{Packs: in(".")}, mod.NeoForge},
		{Options{Packs: in("."), Loader: mod.Fabric}, mod.Fabric},
		{Options{Packs: in("fabric")}, mod.Fabric},
		{Options{Packs: in("common", "fabric")}, mod.Fabric},
		{Options{Packs: in("fabric/src/main/resources", "fabric/src/main/generated")}, mod.Fabric},
	} {
		l := loadWith(t, c.options)
		want := map[mod.Loader]string{mod.NeoForge: "lab:generated lab:neoforge lab:written", mod.Fabric: "lab:fabric lab:generated lab:written"}
		if len(l.Packs()) != 1 || l.Loader() != c.want || !l.HasMod("lab") || len(l.Packs()[0].LeftOut()) != 1 {
			t.Fatalf("%v: got %d packs under %v, want one under %v", c.options.Packs, len(l.Packs()), l.Loader(), c.want)
		}
		wantList(t, l.Packs()[0].IDs(Noises), want[c.want])
		if got, want := l.File(Noises, "lab:written").Name(), in("common/src/main/resources/" + noise("written"))[0]; got != want {
			t.Errorf("got the name %s, want %s", got, want)
		}
	}
}

func TestAFailedConditionHidesTheLowerFileToo(t *testing.T) {
	const path = "data/lab/worldgen/density_function/one.json"
	conditional := func(id string) files {
		return neoMod(files{path: quoted(`{'neoforge:conditions': [{'type': 'neoforge:mod_loaded', 'modid': '` + id + `'}], 'neoforge:value': 2}`)})
	}
	wantError(t, load(t, current(files{path: "1"}), conditional("create")).Exists(Densities, "lab:one"), "the mod create is not loaded")
	tree, err := load(t, conditional("lab")).tree(Densities, "lab:one")
	if err != nil || tree.Text != "2" {
		t.Errorf("got %s, %v; want 2", tree.Describe(), err)
	}
}

func TestConditionalOverlays(t *testing.T) {
	entry := func(directory, condition string) string {
		return `{'directory': '` + directory + `', 'min_format': 121, 'max_format': 121, 'neoforge:conditions': [` + condition + `]}`
	}
	pack := files{"on/x": "", "off/x": "", "unknown/x": "", "fabric/x": "", metaFile: quoted(`{'pack': {}, 'neoforge:overlays': {'entries': [` +
		entry("on", `{'type': 'neoforge:true'}`) + "," + entry("off", `{'type': 'neoforge:false'}`) + "," + entry("unknown", `{'type': 'lab:config'}`) +
		`]}, 'fabric:overlays': {'entries': [{'directory': 'fabric', 'condition': {'condition': 'fabric:true'}}]}}`)}
	l := load(t, neoMod(pack))
	wantList(t, l.Packs()[0].Overlays, "on")
	l.wantWarning(t, "cannot be decided: unknown")
	wantList(t, load(t, fabricMod(pack)).Packs()[0].Overlays, "fabric")

	l = loadWith(t, Options{Packs: []string{neoMod(pack).folder(t)}, Overlays: map[string]bool{"unknown": true}})
	draft, err := l.Copy(l.Packs()[0], func(err error) { t.Error(err) })
	must(t, err)
	wantList(t, loadWith(t, Options{Drafts: []Draft{draft}}).Packs()[0].Overlays, "on unknown")
	_, err = Load(Options{Packs: []string{neoMod(pack).folder(t)}, Overlays: map[string]bool{"typo": true}})
	wantError(t, err, `the overlay "typo"`)
}

func TestTagsUnderALoader(t *testing.T) {
	pack := files{
		"data/lab/tags/block/all.json":    quoted(`{'values': ['stone', '#lab:soil', '#c:netherracks', '#c:ores'], 'remove': ['#lab:soft', 'nope']}`),
		"data/lab/tags/block/soil.json":   quoted(`{'values': ['dirt', 'mud', {'id': '#lab:broken', 'required': false}]}`),
		"data/lab/tags/block/soft.json":   quoted(`{'values': ['mud']}`),
		"data/lab/tags/block/broken.json": quoted(`{'values': ['sand', 'nope']}`),
	}
	for want, l := range map[string]*loaded{"stone dirt netherrack": load(t, neoMod(pack)), "stone dirt mud netherrack": load(t, fabricMod(pack))} {
		members, err := l.Tag(Blocks, "lab:all")
		must(t, err)
		wantList(t, members, want)
		wantList(t, l.LoaderTagsIn(Blocks, "lab:all"), "#c:ores")
	}
	_, err := load(t, current(pack)).Tag(Blocks, "lab:all")
	wantError(t, err, "c:netherracks does not exist")
}
