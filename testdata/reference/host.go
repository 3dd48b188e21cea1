package reference

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"

	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/once"
)

// Host is the disk, except that it reads each version of the game's data only once. It is for
// tests that load the game many times. Listing and opening its files is a fifth of the work
// of a check, and under WebAssembly most of the work of a load.
var Host hostfs.FS = &host{FS: hostfs.Disk}

type host struct {
	hostfs.FS
	games once.Map[string, fs.FS]
}

func (h *host) Confined(path string) (fs.FS, error) {
	versions := h.Abs(filepath.Join(os.Getenv(variable), "vanilla"))
	if filepath.Dir(h.Abs(path)) != versions {
		return h.FS.Confined(path)
	}
	return h.games.Try(path, func() (fs.FS, error) { return inMemory(h.Folder(path)) })
}

// inMemory copies a folder. A zip without compression finds a name far sooner than an fstest.MapFS.
func inMemory(folder fs.FS) (fs.FS, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return err
		}
		_, err = file.Write(content)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
}
