package worldfile

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// A world file starts with a line of text that gives the format's version. A
// gzip stream of records follows, each a 32-bit length and a tree of NBT: the
// header, and then each chunk that may differ from the source's.
//
// Version 2 added to the header the packs, whether the dimension has a sky, and
// for a save its relative path and the stamps of its region files.
const (
	worldExtension = ".hzw"
	signature      = "hzsh world %d\n"
	worldVersion   = 2

	// maxWorldMemory bounds what a file's chunks take once they are read, which
	// may be thousands of times the file's size.
	maxWorldMemory = 768 << 20
)

var errWorldTooLarge = fmt.Errorf("the changed chunks take more than the limit of %d MiB", maxWorldMemory>>20)

// IsWorld reports whether path has the extension of a world file, .hzw.
func IsWorld(path string) bool { return extension(path) == worldExtension }

// SaveWorld writes w as a world file, with the packs that it is under. Chunks that
// were never changed are not stored: the file has the recipe of their source instead.
func SaveWorld(ctx context.Context, host hostfs.FS, to output.Target, w *world.World, packs []workspace.KeptPack) error {
	if !IsWorld(to.Path) {
		return fmt.Errorf("%s: got extension %q, want %s", to.Path, to.Extension(), worldExtension)
	}
	if w.Source().Recipe().Kind == "" {
		return errors.New("this world's terrain cannot be made again from a file; save an area as .schem or .nbt instead")
	}
	return to.Write(func(out io.Writer) error {
		return writeWorld(ctx, out, w, headerTag(host, w, packs, folderOf(host, to.Path)))
	})
}

func writeWorld(ctx context.Context, out io.Writer, w *world.World, header nbt.Compound) error {
	if _, err := fmt.Fprintf(out, signature, worldVersion); err != nil {
		return err
	}
	records, changed := gzip.NewWriter(out), w.Changed()
	if err := writeRecord(records, header); err != nil {
		return err
	}
	var memory int64
	for _, pos := range changed {
		c, err := w.Chunk(pos)
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		record := chunkTag(pos, c, w.Dimension())
		if memory += footprint(record); memory > maxWorldMemory {
			return errWorldTooLarge
		}
		if err := cmp.Or(checkContents(record), writeRecord(records, record)); err != nil {
			return fmt.Errorf("chunk %v: %w", pos, err)
		}
	}
	return records.Close()
}

func writeRecord(out io.Writer, record nbt.Compound) error {
	data, err := nbt.Encode("", record)
	if err == nil {
		_, err = out.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), data...))
	}
	return err
}

// A Rebuilder makes the source that a recipe describes, for a dimension.
type Rebuilder func(world.Recipe, world.Dimension) (world.Source, error)

// OpenOptions say how to open a world file.
type OpenOptions struct {
	Rebuild Rebuilder   // for any source but a save
	Light   *int32      // in place of the world's own
	Warn    func(error) // hears of a save that is gone or has changed; may be nil
}

// OpenWorld reads a file that SaveWorld wrote, in this version or an earlier one.
func OpenWorld(host hostfs.FS, path string, options OpenOptions) (*world.World, error) {
	return readFile(host, path, func(in io.Reader) (*world.World, error) { return readWorld(in, host, path, options) })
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

// readHeader also returns the stream of the records that follow.
func readHeader(file io.Reader, host hostfs.FS, path string) (*header, io.Reader, error) {
	in := bufio.NewReader(file)
	line, _ := in.ReadSlice('\n')
	h := &header{host: host, path: path}
	if _, err := fmt.Sscanf(string(line), signature, &h.version); err != nil || h.version < 1 {
		return nil, nil, errors.New("not a world file of hzsh's")
	}
	if h.version > worldVersion {
		return nil, nil, fmt.Errorf("got a world file of version %d, want at most %d: a newer hzsh wrote it", h.version, worldVersion)
	}
	records, err := gzip.NewReader(in)
	if err == nil {
		h.tree, err = readRecord(records)
	}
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
		if memory += footprint(record); memory > maxWorldMemory {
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
	if _, err := io.ReadFull(records, make([]byte, 1)); err != io.EOF {
		return cmp.Or(err, errors.New("got data after the last chunk"))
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
