package watch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fsnotify/fsnotify"

	"hzsh/worldgen/hostfs"
)

// Specified: a folder that leaves a pack is a change whatever its name, and a note that leaves is none.
func TestAFolderThatIsMovedOutMatters(t *testing.T) {
	top := hostfs.Disk.Resolve(t.TempDir())
	namespace := filepath.Join(top, "pack", "data", "my.ns")
	if err := os.MkdirAll(namespace, 0o777); err != nil {
		t.Fatal(err)
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Close()
	inputs := &Inputs{watcher: watcher}
	if err := inputs.Add(filepath.Join(top, "pack")); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(namespace, filepath.Join(top, "my.ns")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{namespace: true, namespace + ".txt": false} {
		if got := inputs.matters(fsnotify.Event{Name: name, Op: fsnotify.Rename}); got != want {
			t.Errorf("%s: got %t, want %t", name, got, want)
		}
	}
}
