package diskcache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// shelfCount is the number of values of the byte that picks a shelf.
const shelfCount = 256

// A shelf is one of the cache's folders, with an equal share of its limit. Hashes spread
// files evenly, so dropping the oldest of one shelf is nearly as good as dropping the
// oldest of all, and needs no index: the folder is small enough to list.
type shelf struct {
	folder string
	limit  int64

	mu   sync.Mutex
	room int64 // what may be saved before the folder is listed again
}

// onDisk rounds the size of a file up to the usual block of a file system.
func onDisk(size int64) int64 {
	const block = 4 << 10
	return (size + block - 1) / block * block
}

// makeRoom reports whether a file of some size may be added.
//
// It frees an eighth of the shelf at a time. Another process may fill that same eighth, so
// each one that runs beside this can take the shelf that far past its limit, until the next listing.
func (s *shelf) makeRoom(size int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if size > s.limit {
		return false
	}
	if size > s.room {
		wanted := max(size, s.limit/8)
		if !s.trimTo(s.limit - wanted) {
			return false
		}
		s.room = wanted
	}
	s.room -= size
	return true
}

// forget has the next file list the folder again.
func (s *shelf) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.room = 0
}

// trimTo deletes the files that were used longest ago, and reports whether the rest fit in a size.
func (s *shelf) trimTo(size int64) bool {
	if os.MkdirAll(s.folder, 0o777) != nil {
		return false
	}
	entries, err := os.ReadDir(s.folder)
	if err != nil {
		return false
	}
	var files []fs.FileInfo
	var total int64
	for _, entry := range entries {
		// Another process may have just deleted it.
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && len(info.Name()) == nameLength {
			files = append(files, info)
			total += onDisk(info.Size())
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for ; total > size; files = files[1:] {
		err := os.Remove(filepath.Join(s.folder, files[0].Name()))
		if err != nil && !os.IsNotExist(err) {
			return false
		}
		total -= onDisk(files[0].Size())
	}
	return true
}
