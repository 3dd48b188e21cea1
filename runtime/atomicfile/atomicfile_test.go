package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var errFull = errors.New("disk full")

// wantOnly checks that path holds text and has no temporary file beside it.
func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != text {
		t.Errorf("got %q, %v; want %q", got, err, text)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("got %v, want one file", entries)
	}
}

func TestWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "größe.txt")
	for _, text := range []string{"first", "second"} {
		if err := WriteBytes(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
		wantOnly(t, path, text)
	}
	err := Write(path, func(w io.Writer) error {
		io.WriteString(w, strings.Repeat("x", 1<<20))
		return errFull
	})
	if !errors.Is(err, errFull) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want the cause and the path", err)
	}
	wantOnly(t, path, "second")
}

// holding returns contents of files that each hold their own name, which end with a result.
func holding(result error, names ...string) Contents {
	return func(add func(string, []byte) error) error {
		for _, name := range names {
			if err := add(name, []byte(name)); err != nil {
				return err
			}
		}
		return result
	}
}

func TestDirs(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "pack")
	if err := WriteDir(path, holding(nil, "data/a")); err != nil {
		t.Fatal(err)
	}
	if err := WriteDir(path, holding(nil, "b")); err == nil {
		t.Error("WriteDir replaced a folder that was in use")
	}
	if err := ReplaceIn(path, nil, holding(errFull, "data/b")); !errors.Is(err, errFull) {
		t.Errorf("got %v, want %v", err, errFull)
	}
	if err := ReplaceIn(path, nil, holding(nil, "../b")); err == nil || strings.Contains(err.Error(), tempPrefix) {
		t.Errorf("got %v, want an error without the temporary name", err)
	}
	wantOnly(t, filepath.Join(path, "data", "a"), "data/a")
	if err := ReplaceIn(path, nil, holding(nil, "data/b", "notes")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, filepath.Join(path, "data", "b"), "data/b")
	if err := ReplaceIn(path, []string{"data"}, holding(nil)); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, filepath.Join(path, "notes"), "notes")
	if entries, _ := os.ReadDir(root); len(entries) != 1 {
		t.Errorf("got %v, want only the pack", entries)
	}
}

func TestFailureLeavesNoNewParent(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "a", "b", "out")
	for _, err := range []error{
		Write(path, func(io.Writer) error { return errFull }),
		WriteDir(path, holding(errFull, "data/a")),
	} {
		if !errors.Is(err, errFull) {
			t.Errorf("got %v, want %v", err, errFull)
		}
	}
	if entries, err := os.ReadDir(root); err != nil || len(entries) > 0 {
		t.Errorf("got %v, %v; want the folder as it was", entries, err)
	}
}

func TestTheCurrentFolderIsFilledInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := WriteDir(".", holding(nil, "a")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, "a", "a")
}
