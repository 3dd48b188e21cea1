package archive

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
)

// merged is several folders, as a build copies them into one jar.
type merged struct {
	parts []*Archive
	edit  func([]byte) []byte
	edits []string // the files that edit is for
}

// Merge returns the files of all the parts. Where two have one path, the first counts.
// The files that are listed pass through edit as they are read.
func Merge(name string, parts []*Archive, edits []string, edit func([]byte) []byte) *Archive {
	return &Archive{store: &merged{parts, edit, edits}, dir: ".", name: name}
}

// holder returns the first part that has a file or a folder, or nil.
func (m *merged) holder(name string) *Archive {
	for _, part := range m.parts {
		if part.Has(name) {
			return part
		}
	}
	return nil
}

func (m *merged) children(dir string) (files, dirs []string, err error) {
	for _, part := range m.parts {
		ownFiles, ownDirs, err := part.store.children(path.Join(part.dir, dir))
		if err != nil {
			return nil, nil, err
		}
		files = append(files, ownFiles...)
		dirs = append(dirs, ownDirs...)
	}
	return sortedOnce(files), sortedOnce(dirs), nil
}

// sortedOnce sorts names in place, and drops the repeats.
func sortedOnce(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func (m *merged) open(name string) (io.ReadCloser, uint64, error) {
	const maxEdited = 1 << 20
	part := m.holder(name)
	if part == nil {
		return nil, 0, fs.ErrNotExist
	}
	if !slices.Contains(m.edits, name) {
		return part.store.open(path.Join(part.dir, name))
	}
	data, err := part.Read(name, maxEdited)
	data = m.edit(data)
	return io.NopCloser(bytes.NewReader(data)), uint64(len(data)), err
}
