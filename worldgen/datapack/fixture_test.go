package datapack

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Unless a test says otherwise, its expected values are specified: they follow
// from the game's rules for packs.

// files is a pack's content by path.
type files map[string]string

const currentMeta = `{"pack": {"description": "", "min_format": 121, "max_format": 121}}`

// current adds the pack.mcmeta of 26.3 to the files.
func current(f files) files { return f.with(metaFile, currentMeta) }

func (f files) with(path, content string) files {
	f = maps.Clone(f)
	f[path] = content
	return f
}

func (f files) under(dir string) files {
	moved := files{}
	for path, content := range f {
		moved[dir+"/"+path] = content
	}
	return moved
}

// folder writes the files to a new folder, whose path is not ASCII.
func (f files) folder(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "forêt 森")
	for path, content := range f {
		path = filepath.Join(dir, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

func (f files) zipped(t testing.TB) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, path := range slices.Sorted(maps.Keys(f)) {
		w, err := archive.Create(path)
		must(t, err)
		_, err = io.WriteString(w, f[path])
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func (f files) zip(t testing.TB) string {
	t.Helper()
	return filepath.Join(files{"pack.zip": f.zipped(t)}.folder(t), "pack.zip")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// loaded is a registry with the warnings that it has given.
type loaded struct {
	*Registry
	warnings []string
}

func loadWith(t testing.TB, options Options) *loaded {
	t.Helper()
	l := &loaded{}
	options.Warn = func(err error) { l.warnings = append(l.warnings, err.Error()) }
	options.Advice = Advice{GameData: "ask the host for the data"}
	var err error
	l.Registry, err = Load(options)
	must(t, err)
	return l
}

func load(t testing.TB, packs ...files) *loaded {
	t.Helper()
	var options Options
	for _, pack := range packs {
		options.Packs = append(options.Packs, pack.folder(t))
	}
	return loadWith(t, options)
}

func (l *loaded) wantWarning(t *testing.T, want string) {
	t.Helper()
	if got := strings.Count(strings.Join(l.warnings, "\n"), want); got != 1 {
		t.Errorf("got %d warnings with %q, want 1, in %q", got, want, l.warnings)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func wantList(t *testing.T, got []string, want string) {
	t.Helper()
	if text := strings.ReplaceAll(strings.Join(got, " "), "minecraft:", ""); text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}
