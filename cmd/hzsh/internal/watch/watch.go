// Package watch repeats work whenever one of its inputs is saved.
//
// Each run of the work is a round. A round adds the files and folders that it reads
// to its [Inputs] as it goes, so the watched set follows the work: a script that
// starts to load another file is then repeated for that file too. The first change
// to an input cancels the round's context, and the next round starts afresh.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"hzsh/worldgen/hostfs"
)

// debounce is how long to wait after a change for another. Editors write, rename and
// chmod in quick succession, and reading between two of those would find half a file.
const debounce = 20 * time.Millisecond

// Repeat calls round, and again after each change to the Inputs that it added,
// until ctx ends. A change during a round cuts that round short.
func Repeat(ctx context.Context, round func(context.Context, *Inputs) error) error {
	for ctx.Err() == nil {
		if err := once(ctx, round); err != nil {
			return err
		}
	}
	return nil
}

func once(ctx context.Context, round func(context.Context, *Inputs) error) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	// Closing can take longer than a round does.
	defer func() { go watcher.Close() }()

	inputs := &Inputs{watcher: watcher}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go inputs.await(ctx, stop)
	if err := round(ctx, inputs); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// Inputs are the files and folders that one round depends on.
type Inputs struct {
	watcher *fsnotify.Watcher

	mu      sync.Mutex
	roots   []string // the paths given to Add
	ignored []string // the paths given to Ignore
	folders []string // the folders that the watcher reports on
}

// Add watches a file, or a folder and all below it. It need not exist yet. To
// miss no change, add an input before reading it.
func (in *Inputs) Add(path string) error {
	path = hostfs.Disk.Resolve(path) // as changes to it are reported
	in.mu.Lock()
	in.roots = append(in.roots, path)
	in.mu.Unlock()

	// A save often replaces a file, so it is the folder around that has to be watched.
	folders := []string{filepath.Dir(path)}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // the round itself reports what it cannot read
		}
		if name != path && (isHidden(name) || entry.Name() == "assets") {
			return filepath.SkipDir
		}
		folders = append(folders, name)
		return nil
	})
	in.mu.Lock()
	in.folders = append(in.folders, folders...)
	in.mu.Unlock()
	for _, folder := range folders {
		if err := in.watcher.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return nil
}

// Ignore overlooks a file that the round itself writes.
func (in *Inputs) Ignore(path string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.ignored = append(in.ignored, hostfs.Disk.Resolve(path))
}

// await ends the round once a change has settled.
func (in *Inputs) await(ctx context.Context, stop context.CancelFunc) {
	var settled <-chan time.Time
	for {
		select {
		case event := <-in.watcher.Events:
			if in.matters(event) {
				settled = time.After(debounce)
			}
		case <-in.watcher.Errors: // events were lost, and any of them may have mattered
			settled = time.After(debounce)
		case <-settled:
			stop()
		case <-ctx.Done():
			return
		}
	}
}

// dataExtensions are those of the files that count inside a folder. The others
// are editors' backups, notes and pictures.
var dataExtensions = []string{".json", ".mcmeta", ".nbt", ".zip", ".jar", ".mca", ".dat"}

// matters reports whether an event should start a new round.
func (in *Inputs) matters(event fsnotify.Event) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	name := event.Name
	isBelow := func(root string) bool { return strings.HasPrefix(name, root+string(filepath.Separator)) }
	switch {
	case event.Op == fsnotify.Chmod || slices.Contains(in.ignored, name):
		return false
	case slices.Contains(in.roots, name):
		return true
	case isHidden(name) || !slices.ContainsFunc(in.roots, isBelow):
		return false
	case slices.Contains(dataExtensions, filepath.Ext(name)), slices.Contains(in.folders, name):
		return true
	}
	info, err := os.Stat(event.Name)
	return err == nil && info.IsDir() // a new folder
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
