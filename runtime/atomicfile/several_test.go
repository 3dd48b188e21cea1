package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestApplyLeavesAllAsItWasIfOneChangeFails(t *testing.T) {
	dir := t.TempDir()
	kept := filepath.Join(dir, "kept")
	if err := os.WriteFile(kept, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	changes := []Change{{kept, []byte("new")}, {filepath.Join(dir, "a", "b"), []byte("b")}}
	if err := Apply(append(changes, Change{filepath.Join(kept, "inside"), []byte("c")})); err == nil {
		t.Fatal("got no error for a file inside a file")
	}
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(kept); len(entries) != 1 || string(data) != "old" {
		t.Errorf("got %v and %q, want only the old file", entries, data)
	}

	if err := Apply(changes); err != nil {
		t.Fatal(err)
	}
	entries, _ = os.ReadDir(dir)
	if data, _ := os.ReadFile(kept); len(entries) != 2 || string(data) != "new" {
		t.Errorf("got %v and %q, want the new file and one folder", entries, data)
	}
}
