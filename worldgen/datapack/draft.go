package datapack

import (
	"archive/zip"
	"bytes"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"hzsh/worldgen/mod"
)

// Zip packs files, given by path. Each gets the earliest date that a zip can
// hold, so that the same files are the same bytes.
func Zip(files iter.Seq2[string, []byte]) ([]byte, error) {
	earliest := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for name, data := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: earliest})
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return zipped.Bytes(), err
}

// Copy returns a draft that loads as one of the packs does. It has the pack's JSON and
// structure files and its manifests, and no pictures, sounds or functions. A file
// that cannot be read, and so does not load either, is reported and left out.
func (s *Stack) Copy(p *Pack, unreadable func(error)) (Draft, error) {
	paths, err := p.walk(".", func(dir string) bool { return dir != "assets" })
	if err != nil {
		return Draft{}, err
	}
	zipped, err := Zip(func(yield func(string, []byte) bool) {
		for _, name := range slices.DeleteFunc(paths, func(name string) bool { return !bearsOnWorlds(name) }) {
			if data, err := p.ReadFile(name); err != nil {
				unreadable(fmt.Errorf("%s: %w", p.Describe(name), err))
			} else if !yield(name, data) {
				return
			}
		}
	})
	draft := Draft{Name: p.Name, Zip: zipped, Format: p.forced, Loader: s.loader}
	if p.Release != "" {
		draft.Format = p.Format // the file that gave it may lie outside the jar
	}
	draft.Overlays = slices.DeleteFunc(slices.Clone(p.Overlays), func(name string) bool { return !s.decided[name] })
	return draft, err
}

func bearsOnWorlds(name string) bool {
	if strings.Contains("/"+name, "/data/") {
		return path.Ext(name) == ".json" || path.Ext(name) == ".nbt"
	}
	return name == metaFile || slices.Contains(mod.ManifestPaths, name) || path.Dir(name) == "META-INF"
}
