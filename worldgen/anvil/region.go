package anvil

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
)

// A region file holds 32 by 32 chunks. Its first sector has a four-byte entry
// for each: the chunk's first sector and its number of sectors. A chunk starts
// with its length and a byte that names its compression.
const (
	regionWidth = 32
	sectorSize  = 4096
	headerSize  = 2 * sectorSize // the entries, then the timestamps

	maxChunkSize = 32 << 20
)

// The compression schemes. The flag external means that the bytes did not fit
// in the region and are in a .mcc file beside it.
const (
	schemeGzip = 1
	schemeZlib = 2
	schemeNone = 3
	schemeLZ4  = 4
	external   = 0x80
)

// ErrNotSaved is wrapped by the error for a chunk that the game has not generated.
var ErrNotSaved = errors.New("not in the save")

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", maxChunkSize>>20)

// regions is a folder of region files. Its files must implement io.ReaderAt.
type regions struct{ folder fs.FS }

const regionNameFormat = "r.%d.%d.mca"

func regionName(pos geom.ChunkPos) string {
	return fmt.Sprintf(regionNameFormat, pos.X>>5, pos.Z>>5)
}

// read returns the tree that is stored for a chunk.
func (r regions) read(pos geom.ChunkPos) (nbt.Compound, error) {
	scheme, data, err := r.compressed(pos)
	if err != nil {
		return nil, err
	}
	if data, err = decompress(scheme, data); err != nil {
		return nil, err
	}
	return nbt.Decode(data)
}

// compressed returns a chunk's bytes as they are stored.
func (r regions) compressed(pos geom.ChunkPos) (scheme byte, data []byte, err error) {
	file, err := r.folder.Open(regionName(pos))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil, ErrNotSaved
	} else if err != nil {
		return 0, nil, err
	}
	defer file.Close()
	data, err = readRecord(file.(io.ReaderAt), pos)
	if err != nil {
		return 0, nil, err
	}
	scheme, data = data[0], data[1:]
	if scheme&external != 0 {
		data, err = r.oversized(pos)
	}
	return scheme &^ external, data, err
}

// readRecord returns a chunk's scheme byte and the bytes after it.
func readRecord(region io.ReaderAt, pos geom.ChunkPos) ([]byte, error) {
	var word [4]byte
	slot := pos.X&(regionWidth-1) + pos.Z&(regionWidth-1)*regionWidth
	n, err := region.ReadAt(word[:], int64(slot)*4)
	entry := binary.BigEndian.Uint32(word[:])
	if n < len(word) && err != io.EOF {
		return nil, err
	}
	// The game leaves empty region files behind, so a short table is no damage.
	if n < len(word) || entry == 0 {
		return nil, ErrNotSaved
	}
	start, room := int64(entry>>8)*sectorSize, int64(entry&0xff)*sectorSize
	if start < headerSize || room == 0 {
		return nil, errors.New("damaged entry in the region's header")
	}
	sectors := io.NewSectionReader(region, start, room)
	if _, err := io.ReadFull(sectors, word[:]); err != nil {
		return nil, fmt.Errorf("the region file is cut short: %w", err)
	}
	length := int64(binary.BigEndian.Uint32(word[:]))
	if length < 1 || length > room-4 {
		return nil, fmt.Errorf("damaged: got length %d, want 1 to %d", length, room-4)
	}
	record := make([]byte, length)
	if _, err := io.ReadFull(sectors, record); err != nil {
		return nil, fmt.Errorf("the region file is cut short: %w", err)
	}
	return record, nil
}

func (r regions) oversized(pos geom.ChunkPos) ([]byte, error) {
	file, err := r.folder.Open(fmt.Sprintf("c.%d.%d.mcc", pos.X, pos.Z))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readBounded(file)
}

func readBounded(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxChunkSize+1))
	if len(data) > maxChunkSize {
		return nil, errTooLarge
	}
	return data, err
}

func decompress(scheme byte, data []byte) ([]byte, error) {
	var inflated io.Reader
	var err error
	switch scheme {
	case schemeNone:
		return data, nil
	case schemeLZ4:
		return decompressLZ4(data)
	case schemeGzip:
		inflated, err = gzip.NewReader(bytes.NewReader(data))
	case schemeZlib:
		inflated, err = zlib.NewReader(bytes.NewReader(data))
	default:
		return nil, fmt.Errorf("got compression scheme %d, want 1 (gzip), 2 (zlib), 3 (none) or 4 (LZ4)", scheme)
	}
	if err == nil {
		data, err = readBounded(inflated)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot decompress: %w", err)
	}
	return data, nil
}

// chunks visits the chunks that have an entry in a readable region, by file
// name and then as the file lists them.
func (r regions) chunks() iter.Seq[geom.ChunkPos] {
	return func(yield func(geom.ChunkPos) bool) {
		names, _ := fs.Glob(r.folder, "r.*.mca") // fails only for a malformed pattern
		for _, name := range names {
			corner, ok := regionCorner(name)
			if !ok {
				continue
			}
			for slot, entry := range r.entries(name) {
				pos := geom.ChunkPos{X: corner.X + int32(slot%regionWidth), Z: corner.Z + int32(slot/regionWidth)}
				if entry != 0 && !yield(pos) {
					return
				}
			}
		}
	}
}

// regionCorner returns the first chunk of the region file with this name.
func regionCorner(name string) (corner geom.ChunkPos, ok bool) {
	var x, z int32
	_, err := fmt.Sscanf(name, regionNameFormat, &x, &z)
	corner = geom.ChunkPos{X: x * regionWidth, Z: z * regionWidth}
	return corner, err == nil && regionName(corner) == name
}

// entries returns a region's table, or nil if it cannot be read.
func (r regions) entries(name string) []uint32 {
	file, err := r.folder.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	entries := make([]uint32, regionWidth*regionWidth)
	if binary.Read(file, binary.BigEndian, entries) != nil {
		return nil
	}
	return entries
}
