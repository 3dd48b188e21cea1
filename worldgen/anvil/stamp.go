package anvil

import (
	"crypto/sha256"
	"encoding/binary"
	"io/fs"

	"hzsh/worldgen/world"
)

// Stamps tell whether a save's terrain is still what it was. There is one for
// each region file, by name: a hash of its size and its header, which holds the
// place and the time at which each chunk was last saved.
type Stamps map[string]int64

// Stamps reads the header of each region file.
func (s *Save) Stamps() Stamps {
	if s.gone {
		return s.lastSeen
	}
	stamps := Stamps{}
	for _, name := range s.terrain.names() {
		header, size, _ := s.terrain.header(name) // one that cannot be read has the stamp of nothing
		sum := sha256.Sum256(binary.BigEndian.AppendUint64(header, uint64(size)))
		stamps[name] = int64(binary.BigEndian.Uint64(sum[:]))
	}
	return stamps
}

// Gone stands in for a save that is no longer at path, and that last had the
// given stamps, which may be nil. It has no chunks.
func Gone(path string, d world.Dimension, lastSeen Stamps) *Save {
	none := regions{noFiles{}}
	return &Save{path: path, dimension: d, terrain: none, entities: none, gone: true, lastSeen: lastSeen}
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
