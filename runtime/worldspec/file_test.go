package worldspec

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// saveWithPack copies the recorded save into a folder, with a pack that defines lab:nothing.
func saveWithPack(t *testing.T, folder string) string {
	save := filepath.Join(folder, "save")
	feature := filepath.Join(save, "datapacks", "lab", "data", "lab", "worldgen", "feature", "nothing.json")
	check(t,
		os.CopyFS(save, os.DirFS(reference.Path(t, "recorded/save-26.2"))),
		os.MkdirAll(filepath.Dir(feature), 0o777),
		os.WriteFile(feature, []byte(`{"type": "no_op"}`), 0o666))
	return save
}

func openWithPacks(options workspace.Options, path string) (*workspace.World, error) {
	return Spec{Path: path}.Build(worldfile.WithPacksOf(workspace.New(options), path))
}

func TestAWorldFileOutlivesItsSave(t *testing.T) {
	edited, untouched, gold := geom.Pos{X: -120, Z: -120}, geom.Pos{X: -100, Z: -100}, block.MustState("gold_block")
	region := func(save string) string {
		return filepath.Join(save, "dimensions", "minecraft", "overworld", "region", "r.-1.-1.mca")
	}
	for _, test := range []struct {
		name    string
		change  func(folder, save string) error
		opened  string // the folder that the world file is then in
		warning string
		whole   bool // the save's chunks are still there
	}{
		{"as it was", func(string, string) error { return nil }, "here", "", true},
		{"moved together", func(folder, _ string) error { return os.Rename(folder, folder+"after") }, "hereafter", "", true},
		{"without its pack", func(_, save string) error { return os.RemoveAll(filepath.Join(save, "datapacks")) }, "here", "", true},
		{"gone", func(_, save string) error { return os.RemoveAll(save) }, "here", "its save is gone", false},
		{"short of a region", func(_, save string) error { return os.Remove(region(save)) }, "here", "r.-1.-1.mca is missing", false},
		{"played in", func(_, save string) error { return touchChunks(region(save)) }, "here", "r.-1.-1.mca differs", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			root := t.TempDir()
			folder := filepath.Join(root, "here")
			save := saveWithPack(t, folder)
			w, err := openWithPacks(workspace.Options{Vanilla: "none"}, save)
			check(t, err)
			c, err := w.Blocks().EditChunk(t.Context(), edited.Chunk())
			check(t, err)
			c.SetRawBlock(edited, gold)
			check(t, worldfile.Save(t.Context(), output.Target{Path: filepath.Join(folder, "a.hzw")}, w), test.change(folder, save))

			var warnings []string
			options := workspace.Options{Vanilla: "none", Warn: func(err error) {
				if strings.Contains(err.Error(), "its save") {
					warnings = append(warnings, err.Error())
				}
			}}
			w, err = openWithPacks(options, filepath.Join(root, test.opened, "a.hzw"))
			check(t, err)
			if got := strings.Join(warnings, "\n"); !strings.Contains(got, test.warning) || (got == "") != (test.warning == "") {
				t.Errorf("got the warnings %q, want %q", got, test.warning)
			}
			if got, err := w.Blocks().Block(t.Context(), edited); got != gold {
				t.Errorf("got %v and error %v in the stored chunk", got, err)
			}
			if _, err := w.Blocks().Block(t.Context(), untouched); (err == nil) != test.whole {
				t.Errorf("got error %v in a chunk of the save", err)
			}
			if !w.Registry().Has(datapack.Features, "lab:nothing") {
				t.Error("the save's pack is lost")
			}
		})
	}
}

// touchChunks changes a chunk's time stamp, as the game does when it saves.
func touchChunks(region string) error {
	data, err := os.ReadFile(region)
	if err != nil {
		return err
	}
	data[4096+3]++
	return os.WriteFile(region, data, 0o666)
}

// Pinned: the file holds a copy of the standard library's demo:isles, for seed 7, with gold at (3, 100, 3).
// If this warns, the terrain's digest is no longer worked out as it was, and every stored world would warn too.
func TestAStoredGeneratedWorldOpensUnchanged(t *testing.T) {
	options := workspace.Options{Vanilla: "none", Warn: func(err error) { t.Errorf("got the warning %q, want none", err) }}
	w, err := openWithPacks(options, "testdata/generated.hzw")
	check(t, err)
	stored, err := w.Blocks().Block(t.Context(), geom.Pos{X: 3, Y: 100, Z: 3})
	check(t, err)
	generated, err := w.Blocks().Block(t.Context(), geom.Pos{X: 900, Y: -64, Z: -900})
	check(t, err)
	if stored != block.MustState("gold_block") || generated != block.MustState("bedrock") {
		t.Errorf("got %v in the stored chunk and %v in another, want gold and bedrock", stored, generated)
	}
}
