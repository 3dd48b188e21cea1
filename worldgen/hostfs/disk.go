package hostfs

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Disk is the files of the operating system.
var Disk FS = disk{}

type disk struct{}

func (disk) Open(path string) (fs.File, error)          { return asFile(os.Open(path)) }
func (disk) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (disk) Folder(path string) fs.FS                   { return os.DirFS(path) }

// asFile keeps a nil *os.File from becoming an fs.File that is not nil.
func asFile(file *os.File, err error) (fs.File, error) {
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Abs leaves a path as it is if the working folder is gone. Using it then fails, and says why.
func (disk) Abs(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func (d disk) Resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return fromRealWorkingFolder(target)
	}
	parent, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if name == "" || path == "." {
		return fromRealWorkingFolder(path)
	}
	if parent == "" {
		parent = "."
	}
	return filepath.Join(d.Resolve(parent), name)
}

// fromRealWorkingFolder is Abs, for a working folder that may itself be a link.
func fromRealWorkingFolder(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	here, _ := os.Getwd() // without one, using the path fails and says why
	if real, err := filepath.EvalSymlinks(here); err == nil {
		here = real
	}
	return filepath.Join(here, path)
}

func (disk) Confined(path string) (fs.FS, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return confined{root}, nil
}

// confined differs from os.Root.FS in that it takes a name that is not UTF-8, as
// a pack's own files may have.
type confined struct{ *os.Root }

func (c confined) Open(name string) (fs.File, error)    { return asFile(c.Root.Open(name)) }
func (c confined) ReadLink(name string) (string, error) { return c.Readlink(name) }
