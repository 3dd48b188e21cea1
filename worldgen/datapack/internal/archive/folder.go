package archive

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"syscall"

	"hzsh/worldgen/hostfs"
)

// A folder follows no link that leads out of it.
type folder struct{ root fs.FS }

func openFolder(host hostfs.FS, at string) (store, error) {
	root, err := host.Confined(at)
	return folder{root}, err
}

func (f folder) children(dir string) (files, dirs []string, err error) {
	info, err := fs.Stat(f.root, dir)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), err == nil && !info.IsDir():
		return nil, nil, nil
	case err != nil:
		return nil, nil, explainLink(f.root, dir, err)
	}
	entries, err := fs.ReadDir(f.root, dir)
	for _, entry := range entries {
		// A link counts as a file, so no walk can go round in circles.
		if entry.IsDir() {
			dirs = append(dirs, entry.Name())
		} else {
			files = append(files, entry.Name())
		}
	}
	return files, dirs, err
}

func (f folder) open(name string) (io.ReadCloser, uint64, error) {
	info, err := fs.Stat(f.root, name)
	if err != nil {
		return nil, 0, explainLink(f.root, name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.New("not an ordinary file")
	}
	file, err := f.root.Open(name)
	return file, uint64(info.Size()), err
}

// explainLink names the cause when the name could not be followed.
func explainLink(root fs.FS, name string, err error) error {
	if isLink(root, name) {
		return errors.New("a symbolic link that leaves the pack or leads nowhere, which the game refuses too")
	}
	return err
}

func isLink(root fs.FS, name string) bool {
	info, err := fs.Lstat(root, path.Clean(name))
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
