package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hzsh/runtime/atomicfile"
	"hzsh/worldgen/hostfs"
)

// EditInPlace makes all of the changes, or none, to what is at the target's path: a
// folder that holds the changed files, or the one file itself. They may be inputs of
// the run, so the caller must have made sure that they are still as it read them.
// They stay inputs, which no other write may replace.
//
// A folder that a removal leaves empty goes too.
func (t Target) EditInPlace(changes []atomicfile.Change) error {
	top := hostfs.Disk.Resolve(t.Path)
	isInside := func(path string) bool {
		return strings.HasPrefix(hostfs.Disk.Resolve(path), top+string(filepath.Separator))
	}
	for _, change := range changes {
		if change.Path != t.Path && !isInside(change.Path) {
			return fmt.Errorf("cannot write %s: a link leads out of %s", change.Path, t.Path)
		}
		if err := (Target{Path: change.Path, Overwrite: true}).Check(); err != nil {
			return err
		}
	}
	if err := atomicfile.Apply(changes); err != nil {
		return err
	}
	for _, change := range changes {
		dir := filepath.Dir(change.Path)
		for change.Data == nil && isInside(dir) && removeIfEmpty(dir) {
			dir = filepath.Dir(dir)
		}
	}
	return nil
}

// removeIfEmpty reports whether it removed the folder. It leaves a link to one alone.
func removeIfEmpty(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && os.Remove(dir) == nil
}
