package output

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"hzsh/worldgen/hostfs"
)

// A Run remembers what one command, script, test or shell has read and written.
// The zero Run is ready, and a nil one remembers nothing. It is safe for
// concurrent use.
type Run struct {
	mu      sync.Mutex
	inputs  map[string]use         // files and folders, by resolved path
	written map[string]fs.FileInfo // files, likewise, as they were left
	parent  *Run                   // that it is a fork of
	ofForks map[string]use         // the inputs of its forks, which later forks do not start with
}

// A use is what an input was read as.
type use uint8

const (
	asText use = iota + 1 // by a script, which may mean to edit it
	asData
)

// To returns a target for a path.
func (r *Run) To(path string) Target { return Target{Path: path, run: r} }

// Fork returns a run that starts with r's inputs, and then goes its own way.
// What it reads counts as read by r too, but not by r's other forks.
func (r *Run) Fork() *Run {
	if r == nil {
		return new(Run)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return &Run{inputs: maps.Clone(r.inputs), written: maps.Clone(r.written), parent: r}
}

// Reads names inputs: files, and folders that hold packs or region files. It
// passes over an empty path.
func (r *Run) Reads(paths ...string) { r.note(asData, paths...) }

// ReadsText names an input that a Target with Edit set may replace.
func (r *Run) ReadsText(path string) { r.note(asText, path) }

func (r *Run) note(as use, paths ...string) {
	if r == nil {
		return
	}
	for _, path := range paths {
		if path == "" {
			continue
		}
		path = hostfs.Disk.Resolve(path)
		r.put(&r.inputs, path, as)
		for above := r.parent; above != nil; above = above.parent {
			above.put(&above.ofForks, path, as)
		}
	}
}

func (r *Run) put(inputs *map[string]use, path string, as use) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if *inputs == nil {
		*inputs = map[string]use{}
	}
	(*inputs)[path] = max((*inputs)[path], as)
}

// wrote notes a file, or the files in a folder.
func (r *Run) wrote(top string) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.written == nil {
		r.written = map[string]fs.FileInfo{}
	}
	// A file that cannot be looked at is not taken for the run's own, which is safe.
	_ = filepath.Walk(hostfs.Disk.Resolve(top), func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			r.written[path] = info
		}
		return nil
	})
}

// hasRead reports whether an existing file is an input. One that the run wrote
// itself is not, unless it has been changed since: nothing is lost with it.
func (r *Run) hasRead(path string, file fs.FileInfo, editing bool) bool {
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	path = hostfs.Disk.Resolve(path)
	if own := r.written[path]; own != nil && own.ModTime().Equal(file.ModTime()) && own.Size() == file.Size() {
		return false
	}
	for _, inputs := range []map[string]use{r.inputs, r.ofForks} {
		for input, as := range inputs {
			if (as == asData || !editing) && holds(input, path, file) {
				return true
			}
		}
	}
	return false
}

// holds reports whether an input is the file at path, or a folder from which that is read.
func holds(input, path string, file fs.FileInfo) bool {
	isRead := func(path string) bool {
		rest, inside := strings.CutPrefix(path, input+string(filepath.Separator))
		return inside && isData(filepath.ToSlash(rest))
	}
	if info, err := os.Stat(input); isRead(path) || err == nil && os.SameFile(info, file) {
		return true
	}
	found := false
	if hasOtherNames(file) {
		// What cannot be walked was not read either.
		_ = filepath.Walk(input, func(other string, info fs.FileInfo, err error) error {
			found = found || err == nil && os.SameFile(info, file) && isRead(other)
			return nil
		})
	}
	return found
}

// isData reports whether a file in an input folder is of a kind that is read
// from there. A picture or a report that was left beside a pack is not.
func isData(name string) bool {
	folder, file := path.Split(name)
	isUnderData := slices.Contains(strings.Split(folder, "/"), "data")
	holdsChunks := path.Ext(file) == ".mca" || path.Ext(file) == ".mcc"
	return file == "pack.mcmeta" || isUnderData || holdsChunks
}
