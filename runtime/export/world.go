package export

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/stored"
	"hzsh/worldgen/world"
)

// A world file starts with a line of text that gives the format's version. A
// gzip stream of records follows, each a 32-bit length and a tree of NBT: the
// header, and then each chunk that may differ from the source's.
const (
	worldExtension = ".hzw"
	signature      = "hzsh world %d\n"
	worldVersion   = 1

	// maxWorldMemory bounds what a file's chunks take once they are read, which
	// may be thousands of times the file's size.
	maxWorldMemory = 768 << 20
)

var errWorldTooLarge = fmt.Errorf("the changed chunks take more than the limit of %d MiB", maxWorldMemory>>20)

// IsWorld reports whether path has the extension of a world file, .hzw.
func IsWorld(path string) bool { return extension(path) == worldExtension }

// SaveWorld writes w as a world file. Chunks that were never changed are not
// stored: the file has the recipe of their source instead.
func SaveWorld(ctx context.Context, path string, w *world.World) error {
	if !IsWorld(path) {
		return fmt.Errorf("%s: got extension %q, want %s", path, extension(path), worldExtension)
	}
	if w.Source().Recipe().Kind == "" {
		return errors.New("this world's terrain cannot be made again from a file; save an area as .schem or .nbt instead")
	}
	return WriteFile(path, func(out io.Writer) error { return writeWorld(ctx, out, w) })
}

func writeWorld(ctx context.Context, out io.Writer, w *world.World) error {
	if _, err := fmt.Fprintf(out, signature, worldVersion); err != nil {
		return err
	}
	records, changed := gzip.NewWriter(out), w.Changed()
	if err := writeRecord(records, headerTag(w, len(changed))); err != nil {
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

// OpenWorld reads a file that SaveWorld wrote, in this version or an earlier one.
func OpenWorld(path string, rebuild Rebuilder) (*world.World, error) {
	return readFile(path, func(in io.Reader) (*world.World, error) { return readWorld(bufio.NewReader(in), rebuild) })
}

func readWorld(in *bufio.Reader, rebuild Rebuilder) (*world.World, error) {
	line, _ := in.ReadSlice('\n')
	var version int
	if _, err := fmt.Sscanf(string(line), signature, &version); err != nil || version < 1 {
		return nil, errors.New("not a world file of hzsh's")
	}
	if version > worldVersion {
		return nil, fmt.Errorf("got a world file of version %d, want at most %d: a newer hzsh wrote it", version, worldVersion)
	}
	records, err := gzip.NewReader(in)
	if err != nil {
		return nil, damaged(err)
	}
	header, err := readRecord(records)
	if err != nil {
		return nil, damaged(err)
	}
	w, err := worldFromHeader(header, rebuild)
	if err != nil {
		return nil, err
	}
	if err := readChunks(records, w, header); err != nil {
		return nil, damaged(err)
	}
	return w, nil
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
		c, err := chunkFromTag(record, w.Dimension(), stored.Version(header.Int("data_version")))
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

func headerTag(w *world.World, chunks int) nbt.Compound {
	d, recipe := w.Dimension(), w.Source().Recipe()
	settings := nbt.Compound{}
	for key, value := range recipe.Settings {
		settings[key] = nbt.ByteArray(value) // which, unlike a string, may be of any length
	}
	return nbt.Compound{
		"data_version": nbt.Int(stored.Current),
		"seed":         nbt.Long(w.Seed()),
		"chunks":       nbt.Int(chunks),
		"source":       nbt.Compound{"kind": nbt.String(recipe.Kind), "settings": settings},
		"dimension": nbt.Compound{
			"name":          nbt.String(d.Name),
			"min_y":         nbt.Int(d.MinY),
			"height":        nbt.Int(d.Height),
			"gen_min_y":     nbt.Int(d.GenMinY),
			"gen_height":    nbt.Int(d.GenHeight),
			"sea_level":     nbt.Int(d.SeaLevel),
			"legacy_random": nbt.Bool(d.LegacyRandom),
			"light":         nbt.Int(d.Light),
		},
	}
}

func worldFromHeader(header nbt.Compound, rebuild Rebuilder) (*world.World, error) {
	fields := header.Compound("dimension")
	d := world.Dimension{
		Name:         fields.Text("name"),
		MinY:         fields.Int("min_y"),
		Height:       fields.Int("height"),
		GenMinY:      fields.Int("gen_min_y"),
		GenHeight:    fields.Int("gen_height"),
		SeaLevel:     fields.Int("sea_level"),
		LegacyRandom: fields.Int("legacy_random") != 0,
		Light:        fields.Int("light"),
	}
	if err := d.Check(); err != nil {
		return nil, damaged(err)
	}
	settings := header.Compound("source").Compound("settings")
	recipe := world.Recipe{Kind: header.Compound("source").Text("kind"), Settings: map[string]string{}}
	for key := range settings {
		value, _ := nbt.Get[nbt.ByteArray](settings, key)
		recipe.Settings[key] = string(value)
	}
	source, err := rebuild(recipe, d)
	if err != nil {
		return nil, fmt.Errorf("cannot rebuild the world's terrain: %w", err)
	}
	return world.New(d, header.Long("seed"), source), nil
}
