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
	"path/filepath"
	"slices"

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

// readHeader takes an empty file, such as the game leaves behind, for one with no chunks.
func readHeader(region io.ReaderAt) ([]byte, error) {
	header := make([]byte, headerSize)
	switch n, err := region.ReadAt(header, 0); {
	case n == headerSize, n == 0 && err == io.EOF:
		return header, nil
	case err == io.EOF:
		return nil, fmt.Errorf("the region file is cut short: got %d bytes, want a header of %d", n, headerSize)
	default:
		return nil, err
	}
}

// readRecord returns a chunk's scheme byte and the bytes after it.
func readRecord(region io.ReaderAt, pos geom.ChunkPos) ([]byte, error) {
	header, err := readHeader(region)
	if err != nil {
		return nil, err
	}
	slot := pos.X&(regionWidth-1) + pos.Z&(regionWidth-1)*regionWidth
	entry := binary.BigEndian.Uint32(header[slot*4:])
	if entry == 0 {
		return nil, ErrNotSaved
	}
	start, room := int64(entry>>8)*sectorSize, int64(entry&0xff)*sectorSize
	if start < headerSize || room == 0 {
		return nil, errors.New("damaged entry in the region's header")
	}
	var word [4]byte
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
		for _, name := range r.names() {
			corner, _ := regionCorner(name)
			header, _, _ := r.header(name) // Save.Damage reports one that cannot be read
			for slot := range int32(min(len(header)/4, regionWidth*regionWidth)) {
				pos := geom.ChunkPos{X: corner.X + slot%regionWidth, Z: corner.Z + slot/regionWidth}
				if binary.BigEndian.Uint32(header[slot*4:]) != 0 && !yield(pos) {
					return
				}
			}
		}
	}
}

// names lists the region files, in order.
func (r regions) names() []string {
	names, _ := fs.Glob(r.folder, "r.*.mca") // fails only for a malformed pattern
	return slices.DeleteFunc(names, func(name string) bool {
		_, ok := regionCorner(name)
		return !ok
	})
}

// regionCorner returns the first chunk of the region file with this name.
func regionCorner(name string) (corner geom.ChunkPos, ok bool) {
	var x, z int32
	_, err := fmt.Sscanf(name, regionNameFormat, &x, &z)
	corner = geom.ChunkPos{X: x * regionWidth, Z: z * regionWidth}
	return corner, err == nil && regionName(corner) == name
}

// header returns the start of a region file, and the file's size.
func (r regions) header(name string) (header []byte, size int64, err error) {
	file, err := r.folder.Open(name)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	header, err = readHeader(file.(io.ReaderAt))
	return header, info.Size(), err
}

// RegionBounds returns the first and the last chunk of the region file at path. It
// reports false if that is not the name of a region file.
func RegionBounds(path string) (first, last geom.ChunkPos, ok bool) {
	first, ok = regionCorner(filepath.Base(path))
	return first, geom.ChunkPos{X: first.X + regionWidth - 1, Z: first.Z + regionWidth - 1}, ok
}
