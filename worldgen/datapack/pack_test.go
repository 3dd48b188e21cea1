package datapack

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/worldgen/nbt"
	"hzsh/worldgen/upgrade"
)

const (
	tagPath = "data/lab/tags/block/t.json"
	noOp    = `{"feature": {"type": "no_op"}, "placement": []}`
)

func tagOf(members string) string { return `{"values": [` + members + `]}` }

func wantTag(t *testing.T, l *loaded, id, want string) {
	t.Helper()
	members, err := l.Tag(Blocks, id)
	must(t, err)
	wantList(t, members, want)
}

func TestEveryFormOfPackLoads(t *testing.T) {
	bare := files{tagPath: tagOf(`"stone"`)}
	pack := current(bare)
	litter := pack.under("My Pack").with("__MACOSX/My Pack/._pack.mcmeta", "").with("README.txt", "")
	for name, path := range map[string]string{
		"folder":              pack.folder(t),
		"zip":                 pack.zip(t),
		"no pack.mcmeta":      bare.folder(t),
		"folder in a zip":     litter.zip(t),
		"zip in a folder":     files{"p.zip": pack.zipped(t)}.folder(t),
		"zip in a zip":        files{"p.zip": pack.zipped(t)}.zip(t),
		"mod jar":             bare.with("fabric.mod.json", "{}").with("lab/Main.class", "").zip(t),
		"save":                pack.under("datapacks/p").with("data/raids.dat", "").folder(t),
		"zipped save":         pack.under("World/datapacks/p").with("World/data/raids.dat", "").zip(t),
		"datapacks folder":    filepath.Join(pack.under("datapacks/p").folder(t), "datapacks"),
		"BOM and CRLF":        files{metaFile: "\uFEFF" + currentMeta + "\r\n", tagPath: "\uFEFF{\r\n\"values\": [\"stone\"]\r\n}"}.folder(t),
		"a stale format":      bare.with(metaFile, `{"pack": {"description": "", "pack_format": 15}}`).folder(t),
		"old folder, lenient": files{metaFile: `{"pack": {"description": "", "pack_format": 15}}`, "data/lab/tags/blocks/t.json": "{values: ['stone',]} // ok"}.folder(t),
	} {
		t.Run(name, func(t *testing.T) { wantTag(t, loadWith(t, Options{Packs: []string{path}}), "lab:t", "stone") })
	}
}

func TestJarsGiveTheirOwnFormat(t *testing.T) {
	game := files{"data/minecraft/worldgen/placed_feature/p.json": noOp, "assets/minecraft/x.png": ""}
	bundle := files{
		"META-INF/versions.list":                 "abc\t26.2\t26.2/server-26.2.jar",
		"META-INF/versions/26.2/server-26.2.jar": game.with("version.json", `{"pack_version": {"data_major": 107, "data_minor": 1}}`).zipped(t),
	}
	for want, jar := range map[upgrade.Format]files{48: game.with("version.json", `{"pack_version": {"resource": 34, "data": 48}}`), 107: bundle} {
		l := loadWith(t, Options{Vanilla: jar.zip(t)})
		if got := l.Vanilla().Format; got != want || !l.Has(PlacedFeatures, "p") {
			t.Errorf("got format %d and %q, want %d and one placed feature", got, l.IDs(PlacedFeatures), want)
		}
	}
}

func TestSaveOrdersItsPacks(t *testing.T) {
	var level bytes.Buffer
	must(t, nbt.WriteGzip(&level, "", nbt.Compound{"Data": nbt.Compound{"DataPacks": nbt.Compound{
		"Enabled":  nbt.ListOf[nbt.String]("vanilla", "file/c", "file/b.zip", "file/gone"),
		"Disabled": nbt.ListOf[nbt.String]("file/d"),
	}}}))
	adds := func(block string) files { return current(files{tagPath: tagOf(`"` + block + `"`)}) }
	save := files{"level.dat": level.String(), "datapacks/b.zip": adds("dirt").zipped(t), "datapacks/notes/todo.txt": "", "datapacks/cut.zip": "PK"}
	for name, block := range map[string]string{"a": "sand", "c": "stone", "d": "ice"} {
		maps.Copy(save, adds(block).under("datapacks/"+name))
	}
	l := load(t, save)
	wantTag(t, l, "lab:t", "stone dirt sand")
	l.wantWarning(t, "notes: not a data pack")
	l.wantWarning(t, "cut.zip: not a folder, a zip or a jar")
	l.wantWarning(t, `the save uses the pack "gone"`)
}

func TestBadContainersAreRefused(t *testing.T) {
	whole := current(files{}).zipped(t)
	two := current(files{}).under("a").with("b/pack.mcmeta", currentMeta)
	for want, path := range map[string]string{
		"no such file":                                filepath.Join(t.TempDir(), "absent"),
		"not a folder, a zip":                         filepath.Join(files{"p.zip": whole[:len(whole)-9]}.folder(t), "p.zip"),
		"not a data pack":                             files{"a/b.txt": ""}.folder(t),
		"holds several packs (a, b)":                  two.folder(t),
		`"../x.json" has a path that leaves the pack`: current(files{"../x.json": ""}).zip(t),
		`"/etc/x" has a path that leaves the pack`:    current(files{"/etc/x": ""}).zip(t),
		"limit of 1048576 JSON values":                files{metaFile: "[" + strings.Repeat("0,", maxValues) + "0]"}.zip(t),
		"want at most 32 MiB":                         files{metaFile: strings.Repeat(" ", maxFileSize+1)}.zip(t),
	} {
		_, err := Load(Options{Packs: []string{path}})
		wantError(t, err, want)
	}
	_, err := Load(Options{Vanilla: current(files{}).folder(t)})
	wantError(t, err, "not the game's data")
}

func TestZipBombIsRefusedUnread(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	for i := range 100 {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint("data/", i), UncompressedSize64: maxFileSize})
		must(t, err)
	}
	must(t, archive.Close())
	_, err := Load(Options{Drafts: []Draft{{Name: "bomb.zip", Zip: bomb.Bytes()}}})
	wantError(t, err, "bomb.zip: unpacks to more than the limit of 2 GiB")
}

func TestLinksMayNotLeaveThePack(t *testing.T) {
	dir := current(files{tagPath: tagOf(`"stone"`)}).folder(t)
	outside := filepath.Join(files{"secret.json": tagOf(`"dirt"`)}.folder(t), "secret.json")
	must(t, os.Symlink(outside, filepath.Join(dir, "data/lab/tags/block/out.json")))
	must(t, os.Symlink("t.json", filepath.Join(dir, "data/lab/tags/block/in.json")))
	l := loadWith(t, Options{Packs: []string{dir}})
	wantTag(t, l, "lab:in", "stone")
	_, err := l.Tag(Blocks, "lab:out")
	wantError(t, err, "out.json: a symbolic link that leaves the pack")
}

func TestDeclaredFormats(t *testing.T) {
	for _, c := range []struct {
		fields         string
		lowest, format upgrade.Format
		refusal        string
	}{
		{`"pack_format": 48`, 48, 48, ""},
		{`"pack_format": 41, "supported_formats": [41, 80]`, 41, 80, ""},
		{`"pack_format": 18, "supported_formats": {"min_inclusive": 15, "max_inclusive": 26}`, 15, 26, ""},
		{`"min_format": 88, "max_format": 94.1`, 88, 94, ""},
		{`"min_format": [94, 1], "max_format": [999]`, 94, 121, ""},
		{`"min_format": 48, "max_format": 107, "pack_format": 48, "supported_formats": [48, 81]`, 48, 107, ""},
		{`"pack_format": 10`, 15, 15, ""},
		{`"pack_format": 10, "supported_formats": [10, 26]`, 15, 26, ""},
		{`"pack_format": 48, "supported_formats": [15, 41]`, 48, 48, ""},
		{`"pack_format": 48, "supported_formats": [48, 999]`, 48, 121, ""},
		{`"pack_format": 94`, 94, 94, `must be declared with "min_format"`},
		{`"min_format": 121`, 121, 121, `got nothing for "max_format"`},
		{`"min_format": [94, 1], "max_format": [94, 0]`, 94, 94, `is above "max_format"`},
		{`"min_format": 88, "max_format": 94, "supported_formats": [88, 94]`, 88, 94, "is not allowed"},
		{`"min_format": 88, "max_format": 94, "pack_format": 48`, 88, 94, "want one of the declared formats"},
		{`"min_format": 48, "max_format": 94, "pack_format": 48`, 48, 94, `"supported_formats" is missing`},
		{`"min_format": 48, "max_format": 94, "pack_format": 57, "supported_formats": [57, 81]`, 48, 94, "want it to start at 48"},
		{`"supported_formats": [48, 57]`, 48, 57, `"pack_format" is missing`},
		{`"pack_format": "48"`, 121, 121, "want a whole number"},
		{`"min_format": 94, "max_format": 94,`, 94, 94, "trailing comma"},
	} {
		pack := load(t, files{metaFile: `{"pack": {"description": "", ` + c.fields + `}}`}).Packs()[0]
		if pack.Lowest != c.lowest || pack.Format != c.format {
			t.Errorf("%s: got %d to %d, want %d to %d", c.fields, pack.Lowest, pack.Format, c.lowest, c.format)
		}
		if got := pack.Errors.Error(); (got == "") != (c.refusal == "") || !strings.Contains(got, c.refusal) {
			t.Errorf("%s: got the refusal %q, want %q", c.fields, got, c.refusal)
		}
	}
}

func TestInferredAndOverriddenFormats(t *testing.T) {
	const old = "data/lab/worldgen/configured_feature/f.json"
	for want, pack := range map[upgrade.Format]files{
		121: {"data/lab/worldgen/feature/f.json": `{"type": "no_op"}`},
		107: {old: `{"type": "minecraft:sequence", "config": {}}`},
		94:  {old: `{"type": "random_patch", "config": {}}`},
		41:  {old: `{"type": "ore", "config": {}}`, "data/lab/tags/blocks/t.json": tagOf("")},
	} {
		if got := load(t, pack).Packs()[0]; got.Format != want || !got.Inferred {
			t.Errorf("got format %d, want %d inferred", got.Format, want)
		}
	}
	l := loadWith(t, Options{Packs: []string{current(files{old: "{}"}).folder(t)}, Format: 61})
	wantList(t, l.IDs(Features), "lab:f")
	l.wantWarning(t, "the pack is for 1.21.4")
}

func TestOverlays(t *testing.T) {
	pack := files{
		metaFile: `{"pack": {"description": "", "min_format": 88, "max_format": [94, 1]}, "overlays": {"entries": [
			{"directory": "first", "min_format": 88, "max_format": 121},
			{"directory": "second", "min_format": [94, 1], "max_format": 94},
			{"directory": "early", "min_format": 88, "max_format": [94, 0]},
			{"directory": "late", "min_format": 101, "max_format": 121},
			{"directory": "vague"}]}}`,
		tagPath: tagOf(`"stone"`), "first/" + tagPath: tagOf(`"dirt"`), "second/" + tagPath: tagOf(`"sand"`),
		"early/" + tagPath: tagOf(`"ice"`), "late/" + tagPath: tagOf(`"ice"`),
	}
	l := load(t, pack)
	wantList(t, l.Packs()[0].Overlays, "first second")
	wantTag(t, l, "lab:t", "sand")
	l.wantWarning(t, `overlay "vague" declares no formats`)

	for fault, want := range map[string]string{`".."`: `got ".." for "directory"`, `"late", "formats": 101`: `"formats" is not allowed`} {
		l = load(t, pack.with(metaFile, strings.Replace(pack[metaFile], `"late"`, fault, 1)))
		wantTag(t, l, "lab:t", "stone")
		l.wantWarning(t, want)
		l.wantWarning(t, "no overlay applies")
	}
}

func TestLaterPacksShadowAndFilter(t *testing.T) {
	const dir = "data/lab/worldgen/placed_feature/"
	l := load(t, current(files{dir + "a.json": noOp, dir + "gone.json": noOp, dir + "kept.json": noOp}), files{
		metaFile: `{"pack": {"description": "", "min_format": 121, "max_format": 121},
			"filter": {"block": [{"namespace": "lab", "path": "placed_feature/(a|gone)"}, {"path": "(?!x)"}]}}`,
		dir + "a.json": noOp,
	})
	wantList(t, l.IDs(PlacedFeatures), "lab:a lab:kept")
	if versions := l.Versions(PlacedFeatures, "lab:a"); len(versions) != 2 || l.File(PlacedFeatures, "lab:a").Pack != l.Packs()[1] {
		t.Errorf("got %d versions of lab:a, want 2 with the later pack's in use", len(versions))
	}
	wantError(t, l.Exists(PlacedFeatures, "lab:gone"), "the filter of")
	l.wantWarning(t, "this filter is not applied")
}

func TestUnreadFiles(t *testing.T) {
	want := map[string]string{
		"data/lab/tags/worldgen/placed_features/t.json": "move the file to tags/worldgen/placed_feature/",
		"data/lab/tags/blocks/t.json":                   "move the file to tags/block/",
		"data/lab/worldgen/configured_feature/f.json":   "move the file to worldgen/feature/",
		"data/lab/placed_feature/deep/p.json":           "move the file to worldgen/placed_feature/",
		"data/lab/worldgen/plaecd_feature/p.json":       "move the file to worldgen/placed_feature/",
		"data/lab/world_gen/placed-feature/p.json":      "move the file to worldgen/placed_feature/",
		"data/lab/worldgen/dimension/d.json":            "move the file to dimension/",
		"data/worldgen/biome/b.json":                    "move the file to data/<namespace>/worldgen/biome/",
		"data/lab/worldgen/biome/Heath.json":            "rename the file or its folder",
		"data/lab/worldgen/biome/b.json.txt":            "rename the file",
	}
	pack := current(files{
		"data/lab/worldgen/biome/fine.json": "", "data/lab/worldgen/biome/README.md": "", "data/lab/worldgen/biome/.x.json": "",
		"data/lab/worldgen/structure/s.json": "", "data/lab/tags/worldgen/structure/s.json": "", "data/lab/recipe/r.json": "",
		"data/lab/loot_table/blocks/l.json": "", "data/lab/tags/item/blocks/i.json": "",
	})
	for path := range want {
		pack[path] = ""
	}
	unread, _, err := load(t, pack).Packs()[0].Unread()
	must(t, err)
	got := map[string]string{}
	for _, file := range unread {
		got[file.Path] = file.Fix
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFolderTooNewForItsPackLoadsAndIsUnread(t *testing.T) {
	l := load(t, files{metaFile: `{"pack": {"description": "", "pack_format": 41}}`, tagPath: tagOf(`"sand"`)})
	wantTag(t, l, "lab:t", "sand")
	unread, _, err := l.Packs()[0].Unread()
	if want := "move the file to tags/blocks/, or declare a later format in pack.mcmeta"; err != nil || len(unread) != 1 || unread[0].Fix != want {
		t.Errorf("got %v and %v, want one file with the fix %q", unread, err, want)
	}
}

func FuzzMeta(f *testing.F) {
	f.Add(currentMeta)
	f.Add(`{"pack": {"pack_format": 1e99, "supported_formats": [3, {}]}, "overlays": {"entries": [1, {"formats": 5}]}, "filter": {"block": [{"path": 1}]}}`)
	f.Fuzz(func(t *testing.T, meta string) {
		if pack := load(t, files{metaFile: meta}).Packs()[0]; pack.Lowest < upgrade.Oldest || pack.Lowest > pack.Format || pack.Format > upgrade.Current {
			t.Errorf("got formats %d to %d", pack.Lowest, pack.Format)
		}
	})
}
