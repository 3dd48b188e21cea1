package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hzsh/runtime/atomicfile"
	"hzsh/runtime/output"
)

// store puts the plan's changes on the disk, all or none.
func (p *savePlan) store(run *output.Run) error {
	if len(p.changes) == 0 {
		return nil
	}
	var changes []atomicfile.Change
	for _, path := range p.paths() {
		location, err := p.pack.Location(path)
		if err != nil {
			return err
		}
		changes = append(changes, atomicfile.Change{Path: location, Data: p.changes[path]})
	}
	// The pack may be a folder inside a zip, and then the host knows only the start of its path.
	host, container := p.ws.Host(), p.pack.Describe(".")
	info, err := host.Stat(container)
	for err != nil && container != filepath.Dir(container) {
		container = filepath.Dir(container)
		info, err = host.Stat(container)
	}
	if err != nil {
		return err
	}
	if !info.IsDir() {
		zipped, err := fs.ReadFile(host, container)
		if err == nil {
			zipped, err = changeZip(container, zipped, changes)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", container, err)
		}
		changes = []atomicfile.Change{{Path: container, Data: zipped}}
	}
	return run.To(container).EditInPlace(changes)
}

// changeZip returns the zip at a path with changes to the files under that path. The
// other entries keep their order, their dates and their compressed bytes.
func changeZip(at string, zipped []byte, changes []atomicfile.Change) ([]byte, error) {
	old, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	entries := map[string][]byte{}
	for _, change := range changes {
		entries[filepath.ToSlash(strings.TrimPrefix(change.Path, at+string(filepath.Separator)))] = change.Data
	}
	added := maps.Clone(entries)
	var result bytes.Buffer
	fresh := zip.NewWriter(&result)
	for _, file := range old.File {
		for name := range entries {
			if strings.HasPrefix(name, file.Name+"/") {
				return nil, fmt.Errorf("the pack is in %s, a zip inside the zip; unpack the outer one", file.Name)
			}
		}
		delete(added, file.Name)
		var err error
		if data, isChanged := entries[file.Name]; !isChanged {
			err = fresh.Copy(file)
		} else if data != nil {
			err = addEntry(fresh, zip.FileHeader{
				Name: file.Name, Method: file.Method, Comment: file.Comment, Modified: file.Modified,
				CreatorVersion: file.CreatorVersion, ExternalAttrs: file.ExternalAttrs,
			}, data)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(added)) {
		// The date is the earliest that a zip can hold, so that the same edit gives the same bytes.
		header := zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		if err := addEntry(fresh, header, added[name]); err != nil {
			return nil, err
		}
	}
	err = errors.Join(fresh.SetComment(old.Comment), fresh.Close())
	return result.Bytes(), err
}

func addEntry(archive *zip.Writer, header zip.FileHeader, data []byte) error {
	entry, err := archive.CreateHeader(&header)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}
