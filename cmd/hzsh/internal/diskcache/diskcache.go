// Package diskcache keeps generated terrain on the disk, from one command to the next.
//
// Each piece is a file of its own, named by a hash of its key and of the program itself, and
// ending in a checksum of that name and its data. A file that is missing, cut short, damaged
// or still being written is simply not found. So processes need no lock, and no failure
// here is an error: the terrain is then generated again.
package diskcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"hzsh/worldgen/generator"
)

// A Cache is a generator.Store in a folder.
type Cache struct {
	build   func() []byte // tells this program from any other; nil if that is unknown
	shelves [shelfCount]shelf

	// allowance is how many more bytes this process may save. Once a long run has filled half of
	// the cache, more would only push out its own first chunks, and wear the disk.
	allowance atomic.Int64
}

// Open returns the cache in a folder, which is made when something is first saved.
// Its files take at most limit bytes.
func Open(folder string, limit int64, build func() []byte) *Cache {
	c := &Cache{build: build}
	c.allowance.Store(limit / 2)
	for i := range c.shelves {
		c.shelves[i].folder = filepath.Join(folder, hex.EncodeToString([]byte{byte(i)}))
		c.shelves[i].limit = limit / shelfCount
	}
	return c
}

// An entry is the place of one file.
type entry struct {
	*shelf
	name string
}

func (e entry) path() string { return filepath.Join(e.folder, e.name) }

// nameLength is that of the hexadecimal digits which name a file.
const nameLength = 32

func (c *Cache) entryOf(key generator.Key) (e entry, ok bool) {
	build := c.build()
	hash := sha256.Sum256(slices.Concat(build, key[:]))
	return entry{&c.shelves[hash[0]], hex.EncodeToString(hash[1 : 1+nameLength/2])}, build != nil
}

const checksumSize = 4

func (e entry) checksum(data []byte) []byte {
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(e.name)), crc32.IEEETable, data)
	return binary.LittleEndian.AppendUint32(nil, sum)
}

// Load implements generator.Store.
func (c *Cache) Load(key generator.Key) []byte {
	e, ok := c.entryOf(key)
	if !ok {
		return nil
	}
	info, err := os.Lstat(e.path())
	if err != nil || !info.Mode().IsRegular() || info.Size() > e.limit {
		return nil
	}
	file, err := os.ReadFile(e.path())
	end := len(file) - checksumSize
	if err != nil || end < 0 || !bytes.Equal(file[end:], e.checksum(file[:end])) {
		return nil
	}
	// The file's time says when it was last used, to within a minute.
	if now := time.Now(); now.Sub(info.ModTime()).Abs() > time.Minute {
		_ = os.Chtimes(e.path(), now, now)
	}
	return file[:end]
}

// Save implements generator.Store.
func (c *Cache) Save(key generator.Key, data []byte) bool {
	size := onDisk(int64(len(data) + checksumSize))
	if c.allowance.Add(-size) < 0 {
		return false
	}
	e, ok := c.entryOf(key)
	if !ok || !e.makeRoom(size) {
		return false
	}
	_ = os.Remove(e.path()) // whatever is there could not be loaded, and a link must not be followed
	file, err := os.OpenFile(e.path(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		e.forget() // the folder may have been deleted
		return false
	}
	_, err = file.Write(slices.Concat(data, e.checksum(data)))
	return file.Close() == nil && err == nil
}
