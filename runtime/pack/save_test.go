package pack

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

var numbersPerFile = flag.Int("save.numbers", 1, "how many numbers of each published file to change, each in turn")

var publishedPacks = []string{"better-trees", "carrotcore", "content-lock"}

// barePatches are overrides of vanilla patches whose only numbers are their tries and spreads. In 26.3
// those belong to the placed features that use them, so these files' definitions have no number.
var barePatches = []string{"patch_bush.json", "patch_firefly_bush.json", "patch_tall_grass.json"}

// openCopy opens a copy of a published pack.
func openCopy(t *testing.T, name string) (*Builder, *workspace.Workspace) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.CopyFS(path, os.DirFS(reference.Path(t, "packs/"+name))); err != nil {
		t.Fatal(err)
	}
	b, ws, err := Open(workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")}), path, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	b.Resolver = workspace.Resolver(ws.Registry)
	return b, ws
}

// definitionFiles returns the files of a pack that scripts can get as definitions.
func definitionFiles(pack *datapack.Pack) []*datapack.File {
	return slices.DeleteFunc(pack.Files(), func(f *datapack.File) bool {
		return datapack.Schema.FamilyIn(f.Registry) == nil || pack.File(f.Registry, f.ID) != f
	})
}

func definitionIn(stack *datapack.Registry, f *datapack.File) (codec.Definition, error) {
	return stack.Definition(datapack.Schema.FamilyIn(f.Registry), f.ID)
}

func TestAddingEverythingBackChangesNoByte(t *testing.T) {
	for _, name := range publishedPacks {
		b, ws := openCopy(t, name)
		files := definitionFiles(b.opened.pack)
		for _, f := range files {
			must(b.Add(f.ID, must(definitionIn(must(ws.Registry())(t), f))(t)))(t)
		}
		report, _, err := b.Save(ws, nil)
		if err != nil || len(files) == 0 || len(report.Written)+len(report.Removed) > 0 {
			t.Errorf("%s: got %v, %v for %d definitions; want no change", name, report, err, len(files))
		}
		for _, path := range b.paths() {
			original := must(os.ReadFile(filepath.Join(reference.Path(t, "packs/"+name), path)))(t)
			if !bytes.Equal(must(b.opened.pack.ReadFile(path))(t), original) {
				t.Errorf("%s: %s has changed", name, path)
			}
		}
	}
}

// withNumberChanged returns the text of a file with its nth number a step away. It is nil if there are too few.
// The numbers are taken in a scattered order, so that a few reach all parts of the file.
func withNumberChanged(t *testing.T, f *datapack.File, nth int, step float64) []byte {
	var numbers []*jsontree.Node
	for n := range must(f.Original())(t).All() {
		if n.Kind == jsontree.Number {
			numbers = append(numbers, n)
		}
	}
	if nth >= len(numbers) {
		return nil
	}
	const prime = 7919
	n := numbers[nth*prime%len(numbers)]
	if strings.ContainsAny(n.Text, ".eE") {
		step /= 64
	}
	changed := strconv.FormatFloat(must(strconv.ParseFloat(n.Text, 64))(t)+step, 'f', -1, 64)
	text := n.Place.Source.Text
	return slices.Concat(text[:n.Place.Offset], []byte(changed), text[n.Place.Offset+len(n.Text):])
}

// The expected result is an edit of the text: one number of each file is changed there, and the pack is loaded.
// Adding what it then defines to the unchanged pack must change that line of each file, and no other.
func TestChangingOneNumberChangesOneLine(t *testing.T) {
	for _, name := range publishedPacks {
		t.Run(name, func(t *testing.T) {
			b, ws := openCopy(t, name)
			files := definitionFiles(b.opened.pack)
			edits, reached := 0, map[string]bool{}
			for nth := range *numbersPerFile {
				b.resources = nil
				want := editNumbers(t, b, ws, files, nth)
				if len(want) == 0 {
					continue
				}
				p := must(b.planSave(ws))(t)
				if got := p.paths(); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
					t.Errorf("number %d: got changes to %d files, want %d", nth, len(got), len(want))
				}
				for path, text := range want {
					if got := p.changes[path]; !isSameLineChanged(must(p.pack.ReadFile(path))(t), got, text) {
						t.Errorf("number %d of %s: got a text that differs from the edited one:\n%.600s", nth, path, unified(string(text), string(got)))
					}
					edits++
					reached[path] = true
				}
			}
			t.Logf("%d numbers changed, in %d of %d files", edits, len(reached), len(files))
			for _, f := range files {
				if !reached[f.Path] && !slices.Contains(barePatches, filepath.Base(f.Path)) {
					t.Errorf("no number of %s was changed", f.Path)
				}
			}
		})
	}
}

// editNumbers adds each definition as it is with its file's nth number changed, and returns those texts by path.
// It leaves out a number that can go neither up nor down, or that is no part of the file's definition.
func editNumbers(t *testing.T, b *Builder, ws *workspace.Workspace, files []*datapack.File, nth int) map[string][]byte {
	texts := map[string][]byte{}
	for _, step := range []float64{-1, 1} {
		// Features go apart from what names them, so that a number out of range breaks only its own file.
		for _, isFeature := range []bool{true, false} {
			patch := datapack.Patch{Pack: b.opened.identity, Files: map[string][]byte{}}
			for _, f := range files {
				if text := withNumberChanged(t, f, nth, step); text != nil && texts[f.Path] == nil && isFeature == (f.Registry == datapack.Features) {
					patch.Files[f.Path] = text
				}
			}
			if len(patch.Files) == 0 {
				continue
			}
			options := ws.Options()
			options.Patches = []datapack.Patch{patch}
			edited := must(workspace.New(options).Registry())(t)
			for _, f := range files {
				if patch.Files[f.Path] == nil {
					continue
				}
				def, err := definitionIn(edited, f)
				old := must(definitionIn(must(ws.Registry())(t), f))(t)
				isSound := err == nil && len(newNotes(edited.File(f.Registry, f.ID).Notes(), f.Notes(), upgrade.Forgiven, upgrade.Manual)) == 0
				if isSound && !jsontree.Equal(must(codec.Encode(def))(t), must(codec.Encode(old))(t)) {
					must(b.Add(f.ID, def))(t)
					texts[f.Path] = patch.Files[f.Path]
				}
			}
		}
	}
	return texts
}

// isSameLineChanged reports whether got differs from old in one line, which is the one in which want does.
func isSameLineChanged(old, got, want []byte) bool {
	oldLines, gotLines, wantLines := slices.Collect(bytes.Lines(old)), slices.Collect(bytes.Lines(got)), slices.Collect(bytes.Lines(want))
	if len(gotLines) != len(oldLines) {
		return false
	}
	for i, line := range oldLines {
		if bytes.Equal(line, gotLines[i]) != bytes.Equal(line, wantLines[i]) {
			return false
		}
	}
	return true
}
