// Package hostfs is the one way in which hzsh reads a path that a user names.
//
// Packs, saves, world files and scripts are all read through an FS. The command
// passes Disk, and so does the browser, where package os leads to files in memory.
// Over makes a host of any other fs.FS, such as files that are embedded in the program.
package hostfs

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// An FS is a host's files. It is an fs.FS that takes more names than most: any
// path that a user may write, absolute or relative, with the system's separators.
// Its regular files must implement io.ReaderAt, as zips and region files are not
// read from start to end.
type FS interface {
	fs.StatFS
	fs.ReadDirFS

	// Abs returns a path as an absolute one.
	Abs(path string) string
	// Resolve is Abs, with symbolic links followed as far as the path exists. All
	// spellings of one path resolve to the same.
	Resolve(path string) string

	// Folder returns the files under a path, which need not exist.
	Folder(path string) fs.FS
	// Confined is Folder for a stranger's files: no symbolic link leads out of it.
	Confined(path string) (fs.FS, error)
}

// OrDisk returns files, or Disk if that is nil.
func OrDisk(files FS) FS {
	if files == nil {
		return Disk
	}
	return files
}

// Over returns a host whose files are those of root. The top of root is both "/"
// and the working folder.
func Over(root fs.FS) FS { return virtual{root} }

type virtual struct{ root fs.FS }

// name returns the name that root has for a path.
func (v virtual) name(p string) string {
	if p == "" {
		return "" // which is valid in no fs.FS
	}
	if name := strings.TrimPrefix(v.Abs(p), "/"); name != "" {
		return name
	}
	return "."
}

func (v virtual) Open(p string) (fs.File, error)          { return v.root.Open(v.name(p)) }
func (v virtual) Stat(p string) (fs.FileInfo, error)      { return fs.Stat(v.root, v.name(p)) }
func (v virtual) ReadDir(p string) ([]fs.DirEntry, error) { return fs.ReadDir(v.root, v.name(p)) }

func (virtual) Abs(p string) string       { return path.Join("/", filepath.ToSlash(p)) }
func (v virtual) Resolve(p string) string { return v.Abs(p) }

func (v virtual) Folder(p string) fs.FS {
	folder, err := v.Confined(p)
	if err != nil {
		return broken{err}
	}
	return folder
}

func (v virtual) Confined(p string) (fs.FS, error) { return fs.Sub(v.root, v.name(p)) }

// broken is a folder that could not be opened.
type broken struct{ err error }

func (b broken) Open(string) (fs.File, error) { return nil, b.err }
