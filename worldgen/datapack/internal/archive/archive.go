// Package archive reads the files of a folder or a zip through one small type.
// It is where untrusted containers are bounded: nothing outside the container is
// reachable, and nothing unpacks to more than a stated size.
package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/worldgen/hostfs"
)

const (
	maxNested = 256 << 20 // the size of a zip inside a zip
	maxFiles  = 1 << 20
)

// store is a folder or a zip. Names are relative, with forward slashes.
type store interface {
	// children lists dir in sorted order, or nothing if it is not a folder.
	children(dir string) (files, dirs []string, err error)
	// open returns a file and the size that it claims to have.
	open(name string) (io.ReadCloser, uint64, error)
}

// An Archive is a tree of files. It is safe for concurrent use, and lets go of
// what it holds open when it is collected.
type Archive struct {
	store store
	dir   string // within store
	name  string // of store, as shown to users
	patch patch  // nil unless Patched made it
}

// Open opens the folder or zip file at the path.
func Open(host hostfs.FS, at string) (*Archive, error) {
	info, err := host.Stat(at)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, cause(err))
	}
	var s store
	switch {
	case info.IsDir():
		s, err = openFolder(host, at)
	case info.Mode().IsRegular():
		s, err = openZipFile(host, at, info.Size())
	default:
		err = errNotZip
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, cause(err))
	}
	return &Archive{store: s, dir: ".", name: at}, nil
}

// cause strips the system call's name from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Sub returns the part of a under dir.
func (a *Archive) Sub(dir string) *Archive {
	return &Archive{store: a.store, dir: path.Join(a.dir, dir), name: a.name, patch: a.patch}
}

// Nested opens the zip that is a's file of the given name.
func (a *Archive) Nested(name string) (*Archive, error) {
	data, err := a.Read(name, maxNested)
	if err != nil {
		return nil, err
	}
	return OpenZip(a.Describe(name), data)
}

// OpenZip opens a zip that is in memory. The name is how to show it to users.
func OpenZip(name string, data []byte) (*Archive, error) {
	s, err := openZipBytes(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Archive{store: s, dir: ".", name: name}, nil
}

// Describe returns how to show a file to users. For a folder it is a real path.
func (a *Archive) Describe(name string) string {
	if m, isMerged := a.store.(*merged); isMerged {
		if part := m.holder(path.Join(a.dir, name)); part != nil {
			return part.Describe(path.Join(a.dir, name))
		}
	}
	return filepath.Join(a.name, filepath.FromSlash(path.Join(a.dir, name)))
}

// Children returns the sorted names of the files and the folders directly in dir.
func (a *Archive) Children(dir string) (files, dirs []string, err error) {
	files, dirs, err = a.store.children(path.Join(a.dir, dir))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", a.Describe(dir), cause(err))
	}
	if a.patch != nil {
		files, dirs = a.patch.children(path.Join(a.dir, dir), files, dirs)
	}
	return files, dirs, nil
}

// Has reports whether a holds a file or folder of exactly that name.
func (a *Archive) Has(name string) bool {
	files, dirs, _ := a.Children(path.Dir(name))
	return slices.Contains(files, path.Base(name)) || slices.Contains(dirs, path.Base(name))
}

// Walk returns the files under top. It enters the folders that enter approves of.
func (a *Archive) Walk(top string, enter func(dir string) bool) ([]string, error) {
	var found []string
	for pending := []string{top}; len(pending) > 0; pending = pending[1:] {
		files, dirs, err := a.Children(pending[0])
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			found = append(found, path.Join(pending[0], file))
		}
		for _, dir := range dirs {
			dir = path.Join(pending[0], dir)
			if enter(dir) {
				pending = append(pending, dir)
			}
		}
		if len(found) > maxFiles {
			return nil, fmt.Errorf("%s: holds more than the limit of %d files", a.Describe("."), maxFiles)
		}
	}
	slices.Sort(found)
	return found, nil
}

// Read returns the content of a file that has at most limit bytes. A missing
// file gives an error that matches fs.ErrNotExist.
func (a *Archive) Read(name string, limit uint64) ([]byte, error) {
	file, size, err := a.open(path.Join(a.dir, name))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.Describe(name), cause(err))
	}
	defer file.Close()
	if size > limit {
		return nil, fmt.Errorf("%s: got %d bytes, want at most %d MiB", a.Describe(name), size, limit>>20)
	}
	// Asking for a byte too many takes a zip to its end, where it checks the sum.
	data := make([]byte, size+1)
	n, err := io.ReadFull(file, data)
	if ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); !ended || uint64(n) != size {
		return nil, fmt.Errorf("%s: the file is damaged, or changed while it was read", a.Describe(name))
	}
	return data[:size], nil
}

// Unseen lists the entries of a zip that the game does not find, and so neither
// does a: their names have a backslash, or a part such as "./".
func (a *Archive) Unseen() []string {
	if z, isZip := a.store.(*zipped); isZip {
		return z.unseen
	}
	return nil
}

// IsLink reports whether a name is that of a symbolic link. A link is listed as a
// file, and so nothing in a linked folder is seen.
func (a *Archive) IsLink(name string) bool {
	name = path.Join(a.dir, name)
	switch s := a.store.(type) {
	case folder:
		return isLink(s.root, name)
	case *merged:
		return slices.ContainsFunc(s.parts, func(part *Archive) bool { return part.IsLink(name) })
	}
	return false
}

// Skipped counts the classes and assets of a jar, which a does not list.
func (a *Archive) Skipped() int {
	if z, isZip := a.store.(*zipped); isZip {
		return z.skipped
	}
	return 0
}

// Hidden reports whether a file or folder name is no part of a pack's data: it
// starts with a dot, or is Litter.
func Hidden(name string) bool { return strings.HasPrefix(name, ".") || Litter(name) }

// Litter reports whether a name is one that operating systems leave behind.
func Litter(name string) bool {
	return strings.HasPrefix(name, "._") || slices.Contains([]string{".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}
