package builtins

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/lang/interp"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

// readsEverything reads each kind of file that a script can.
const readsEverything = `
load("lib/names.star", "PACK")
packs.use(PACK, "zipped.zip")
print(features.ids(), len(packs.check()) > 0)
print(files.list("lib"), files.exists("lib/../lib/names.star"), files.exists("go.mod"), len(files.read("lib/names.star")))
print(worlds.open("save").get((-120, -64, -120)), worlds.open("/save").seed != 0)
print(worlds.open("worlds/gold.hzw").get((0, -64, 0)))
print(world.paste("ruins/data/lab/structure/row.nbt", (0, 80, 0))[0])
print(len(traces.read("one.jsonl")))
`

// The files are in memory, under names that the working folder does not have.
func TestASessionReadsOnlyItsHost(t *testing.T) {
	const meta = `{"pack": {"description": "", "min_format": 121, "max_format": 121}}`
	zipped, err := datapack.Zip(func(yield func(string, []byte) bool) {
		_ = yield("pack.mcmeta", []byte(meta)) && yield("data/lab/worldgen/feature/packed.json", []byte(`{"type": "no_op"}`))
	})
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"lib/names.star":  {Data: []byte(`PACK = "/own"`)},
		"own/pack.mcmeta": {Data: []byte(meta)},
		"own/data/lab/worldgen/feature/loose.json": {Data: []byte(`{"type": "no_op"}`)},
		"zipped.zip": {Data: zipped},
		"one.jsonl":  {Data: []byte(`{"format": 1}` + "\n" + `{"kind": "draw", "method": "int", "value": 1}` + "\n")},
	}
	copyInto(t, files, "save", reference.Path(t, "recorded/save-26.2"))
	saved := t.TempDir()
	onDisk := NewSession(Config{Args: []string{saved}, Data: workspace.Options{Vanilla: "none"}})
	if _, err := onDisk.Run(t.Context(), interp.Script{Source: `worlds.flat("gold_block").save(args[0] + "/gold.hzw")`}); err != nil {
		t.Fatal(err)
	}
	copyInto(t, files, "worlds", saved)
	copyInto(t, files, "ruins", "../../testdata/packs/ruins")

	var out strings.Builder
	s := NewSession(Config{Stdout: &out, Data: workspace.Options{Host: hostfs.Over(files), Vanilla: "none"}})
	if _, err := s.Run(t.Context(), interp.Script{Name: "main.star", Source: readsEverything}); err != nil {
		t.Fatal(err)
	}
	const want = `["lab:loose", "lab:packed"] True
["names.star"] True False 13
minecraft:bedrock True
minecraft:gold_block
(0, 80, 0)
1
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func copyInto(t *testing.T, files fstest.MapFS, name, folder string) {
	source := os.DirFS(folder)
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, path)
		files[name+"/"+path] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
