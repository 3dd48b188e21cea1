package worldfile

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// A Rebuilder makes the source that a recipe describes, for a dimension.
type Rebuilder func(world.Recipe, world.Dimension) (world.Source, error)

// OpenOptions say how to open a world file.
type OpenOptions struct {
	Rebuild Rebuilder   // for any source but a save
	Light   *int32      // in place of the world's own
	Warn    func(error) // is told if the save is gone or has changed; may be nil
}

// OpenWorld reads a file that Save wrote, in this version or an earlier one.
func OpenWorld(host hostfs.FS, path string, options OpenOptions) (*world.World, error) {
	return readFile(host, path, func(in io.Reader) (*world.World, error) {
		return readWorld(in, host, path, options)
	})
}

func readWorld(in io.Reader, host hostfs.FS, path string, options OpenOptions) (*world.World, error) {
	h, records, err := readHeader(in, host, path)
	if err != nil {
		return nil, err
	}
	w, err := h.world(options)
	if err != nil {
		return nil, err
	}
	if err := readChunks(records, w, h.tree); err != nil {
		return nil, damaged(err)
	}
	return w, nil
}

// readHeader reads the first line and the header, and returns the stream of the records that follow.
func readHeader(file io.Reader, host hostfs.FS, path string) (*header, io.Reader, error) {
	in := bufio.NewReader(file)
	line, _ := in.ReadSlice('\n')
	h := &header{host: host, path: path}
	if _, err := fmt.Sscanf(string(line), signature, &h.version); err != nil || h.version < 1 {
		return nil, nil, errors.New("not a world file of hzsh's")
	}
	if h.version > worldVersion {
		return nil, nil, fmt.Errorf("got a world file of version %d, want at most %d: a newer hzsh wrote it",
			h.version, worldVersion)
	}
	records, err := gzip.NewReader(in)
	if err != nil {
		return nil, nil, damaged(err)
	}
	h.tree, err = readRecord(records)
	if err != nil {
		return nil, nil, damaged(err)
	}
	return h, records, nil
}

func damaged(err error) error { return fmt.Errorf("damaged world file: %w", err) }

func readChunks(records io.Reader, w *world.World, header nbt.Compound) error {
	var memory int64
	for range header.Int("chunks") {
		record, err := readRecord(records)
		if err != nil {
			return err
		}
		memory += memoryOf(record)
		if memory > maxWorldMemory {
			return errWorldTooLarge
		}
		pos := geom.ChunkPos{X: record.Int("x"), Z: record.Int("z")}
		c, err := chunkFromTag(record, w.Dimension(), savedata.Version(header.Int("data_version")))
		if err != nil {
			return fmt.Errorf("chunk %v: %w", pos, err)
		}
		w.SetChunk(pos, c)
	}
	// Only reading to the end makes gzip compare its checksum.
	_, err := io.ReadFull(records, make([]byte, 1))
	if err == nil {
		return errors.New("got data after the last chunk")
	}
	if err != io.EOF {
		return err
	}
	return nil
}

func readRecord(in io.Reader) (nbt.Compound, error) {
	var length uint32
	if err := binary.Read(in, binary.BigEndian, &length); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(in, min(int64(length), nbt.MaxSize+1)))
	if err != nil {
		return nil, err
	}
	return nbt.Decode(data)
}
