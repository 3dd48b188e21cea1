package worldfile

import (
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// Save writes w as a world file, with a copy of each pack that it is under.
func Save(ctx context.Context, to output.Target, w *workspace.World) error {
	packs, err := copyPacks(w, to.Path)
	if err != nil {
		return err
	}
	if err := saveWorld(ctx, w.Workspace().Host(), to, w.Blocks(), packs); err != nil {
		return err
	}
	if !w.TerrainFollowsPacks() {
		w.Registry().Warn(fmt.Errorf("%s: the packs in use do not give this world's terrain, so only its changed chunks will open as they are; "+
			"put all that its dimension holds in a pack, use that pack, and generate the world again", to.Path))
	}
	return nil
}

func saveWorld(
	ctx context.Context, host hostfs.FS, to output.Target, w *world.World, packs []workspace.KeptPack,
) error {
	if !IsWorld(to.Path) {
		return fmt.Errorf("%s: got extension %q, want %s", to.Path, to.Extension(), worldExtension)
	}
	if w.Source().Recipe().Kind == "" {
		return errors.New("this world's terrain cannot be made again from a file; " +
			"save an area as .schem or .nbt instead")
	}
	return to.Write(func(out io.Writer) error {
		return writeWorld(ctx, out, w, headerTag(host, w, packs, folderOf(host, to.Path)))
	})
}

func writeWorld(ctx context.Context, out io.Writer, w *world.World, header nbt.Compound) error {
	if _, err := fmt.Fprintf(out, signature, worldVersion); err != nil {
		return err
	}
	records := gzip.NewWriter(out)
	if err := writeRecord(records, header); err != nil {
		return err
	}
	var memory int64
	for _, pos := range w.Changed() {
		c, err := loadChunk(ctx, w, pos)
		if err != nil {
			return err
		}
		record := chunkTag(pos, c, w.Dimension())
		memory += memoryOf(record)
		if memory > maxWorldMemory {
			return errWorldTooLarge
		}
		if err := checkContents(record); err != nil {
			return fmt.Errorf("chunk %v: %w", pos, err)
		}
		if err := writeRecord(records, record); err != nil {
			return fmt.Errorf("chunk %v: %w", pos, err)
		}
	}
	return records.Close()
}

func writeRecord(out io.Writer, record nbt.Compound) error {
	data, err := nbt.Encode("", record)
	if err != nil {
		return err
	}
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	_, err = out.Write(append(length, data...))
	return err
}
