package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/hostfs"
)

const (
	maxName     = 1024    // keeps a hostile entry from costing a folder for each of its bytes
	maxUnpacked = 2 << 30 // keeps a copy of a small zip from filling the disk
)

var errNotZip = errors.New("not a folder, a zip or a jar")

// zipped is the index of a zip. The standard library's own fs.FS would sort all
// of a jar's 30,000 classes and assets first, and would silently repair names
// that lead outside.
type zipped struct {
	files   map[string]*zip.File
	folders map[string]*listing
	unseen  []string // the entries whose names the game does not understand
	skipped int      // a jar's classes and assets
}

type listing struct{ files, dirs []string }

func openZipFile(host hostfs.FS, at string, size int64) (store, error) {
	file, err := host.Open(at)
	if err != nil {
		return nil, err
	}
	z, err := openZip(file.(io.ReaderAt), size)
	if err != nil {
		file.Close()
	}
	return z, err
}

func openZipBytes(data []byte) (store, error) {
	return openZip(bytes.NewReader(data), int64(len(data)))
}

func openZip(r io.ReaderAt, size int64) (store, error) {
	reader, err := zip.NewReader(r, size)
	switch {
	case errors.Is(err, zip.ErrFormat), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%w, or cut short", errNotZip)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, err
	case len(reader.File) > maxFiles:
		return nil, fmt.Errorf("holds more than the limit of %d files", maxFiles)
	}
	z := &zipped{files: map[string]*zip.File{}, folders: map[string]*listing{".": {}}}
	isClass := func(file *zip.File) bool { return strings.HasSuffix(file.Name, ".class") }
	isJar := slices.ContainsFunc(reader.File, isClass)
	room := uint64(maxUnpacked)
	for _, file := range reader.File {
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("unpacks to more than the limit of %d GiB", maxUnpacked>>30)
		}
		room -= file.UncompressedSize64
		if isJar && (isClass(file) || strings.HasPrefix(file.Name, "assets/")) {
			z.skipped++
			continue
		}
		if err := z.add(file); err != nil {
			return nil, err
		}
	}
	return z, nil
}

func (z *zipped) add(file *zip.File) error {
	name := strings.ReplaceAll(file.Name, `\`, "/")
	switch {
	case name == "", strings.HasSuffix(name, "/"):
		return nil
	case len(name) > maxName:
		return fmt.Errorf("the entry %.60q… has a name longer than the limit of %d bytes", name, maxName)
	case path.IsAbs(name), strings.Contains("/"+name+"/", "/../"), strings.Index(name, ":") == 1:
		return fmt.Errorf("the entry %q has a path that leaves the pack", file.Name)
	case path.Clean(name) != file.Name: // Windows PowerShell writes backslashes, and some tools a leading "./"
		z.unseen = append(z.unseen, file.Name)
		return nil
	}
	if z.files[name] == nil {
		parent := z.folder(path.Dir(name))
		parent.files = append(parent.files, path.Base(name))
	}
	z.files[name] = file
	return nil
}

// folder returns the listing of dir, which it makes if need be.
func (z *zipped) folder(dir string) *listing {
	if z.folders[dir] == nil {
		z.folders[dir] = &listing{}
		parent := z.folder(path.Dir(dir))
		parent.dirs = append(parent.dirs, path.Base(dir))
	}
	return z.folders[dir]
}

func (z *zipped) children(dir string) (files, dirs []string, err error) {
	if found := z.folders[dir]; found != nil {
		files, dirs = slices.Sorted(slices.Values(found.files)), slices.Sorted(slices.Values(found.dirs))
	}
	return files, dirs, nil
}

func (z *zipped) open(name string) (io.ReadCloser, uint64, error) {
	file := z.files[name]
	if file == nil {
		return nil, 0, fs.ErrNotExist
	}
	if file.Flags&1 != 0 {
		return nil, 0, errors.New("the file is protected by a password")
	}
	content, err := file.Open()
	return content, file.UncompressedSize64, err
}
