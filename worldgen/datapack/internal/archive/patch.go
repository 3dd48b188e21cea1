package archive

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// A patch is files that stand in for those of a store, by their names in it.
type patch map[string][]byte

// Patched returns a with some files replaced or added. One whose content is nil is taken out.
func (a *Archive) Patched(files map[string][]byte) *Archive {
	patched := *a
	patched.patch = patch{}
	for name, data := range files {
		patched.patch[path.Join(a.dir, name)] = data
	}
	return &patched
}

// open is store.open, with the patch applied.
func (a *Archive) open(name string) (io.ReadCloser, uint64, error) {
	data, isPatched := a.patch[name]
	switch {
	case !isPatched:
		return a.store.open(name)
	case data == nil:
		return nil, 0, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(data)), uint64(len(data)), nil
}

// children corrects the store's listing of a folder.
func (p patch) children(dir string, files, dirs []string) ([]string, []string) {
	for name, data := range p {
		rest, isInside := strings.CutPrefix(name, dir+"/")
		if !isInside && dir != "." {
			continue
		}
		child, _, isDeeper := strings.Cut(rest, "/")
		switch {
		case data != nil && isDeeper:
			dirs = append(dirs, child)
		case data != nil:
			files = append(files, child)
		case !isDeeper:
			files = slices.DeleteFunc(files, func(file string) bool { return file == child })
		}
	}
	return sortedOnce(files), sortedOnce(dirs)
}
