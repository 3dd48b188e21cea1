package structure

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/stored"
)

// maxListed bounds the blocks of a structure file, which spends a compound on
// each. It keeps what WriteNBT writes within what ReadNBT reads.
const maxListed = 1 << 20

// ReadNBT reads a structure file from 1.13 or later.
func ReadNBT(r io.Reader) (*Template, error) {
	tree, err := nbt.ReadGzip(r)
	if err != nil {
		return nil, err
	}
	return decodeNBT(tree)
}

func decodeNBT(tree nbt.Compound) (*Template, error) {
	size, err := stored.Pos(tree, "size")
	if err != nil {
		return nil, fmt.Errorf("not a structure file: %w", err)
	}
	if err := checkSize(size); err != nil {
		return nil, err
	}
	t := &Template{Size: size}
	if err := t.readPalettes(tree); err != nil {
		return nil, err
	}
	states := len(slices.MinFunc(t.Palettes, func(a, b []block.State) int { return len(a) - len(b) }))
	if err := stored.Each(tree, "blocks", func(entry nbt.Compound) error { return t.readBlock(entry, states) }); err != nil {
		return nil, err
	}
	if err := stored.Each(tree, "entities", t.readEntity); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Template) readPalettes(tree nbt.Compound) error {
	// Files that tools write often lack the version. Their palettes have names all the same.
	version := stored.Version(tree.Int("DataVersion"))
	if version == 0 {
		version = stored.Flattened
	}
	if version < stored.Flattened {
		return fmt.Errorf("got a structure from %v, want 1.13 or later", version)
	}
	lists := nbt.Items[nbt.List](tree, "palettes")
	if len(lists) == 0 {
		only, _ := nbt.Get[nbt.List](tree, "palette")
		lists = append(lists, only)
	}
	for _, list := range lists {
		palette, err := version.Palette(list)
		if err != nil {
			return err
		}
		t.Palettes = append(t.Palettes, palette)
	}
	return nil
}

func (t *Template) readBlock(entry nbt.Compound, states int) error {
	pos, err := stored.Pos(entry, "pos")
	if err != nil {
		return err
	}
	b := Block{Pos: pos, Index: entry.Int("state")}
	if b.Index < 0 || int(b.Index) >= states {
		return fmt.Errorf("got state %d in a palette of %d", b.Index, states)
	}
	if data := entry.Compound("nbt"); data != nil {
		b.Data = stored.BlockEntityData(data)
	}
	t.Blocks = append(t.Blocks, b)
	return nil
}

func (t *Template) readEntity(entry nbt.Compound) error {
	data := entry.Compound("nbt")
	if data == nil {
		return errors.New("got an entity without data")
	}
	e, err := stored.Entity(entry, "pos", data)
	t.Entities = append(t.Entities, e)
	return err
}

// WriteNBT writes t as a structure file of the current version.
func (t *Template) WriteNBT(w io.Writer) error {
	if len(t.Blocks) > maxListed {
		return fmt.Errorf("got %d blocks, past the limit of %d for a structure file; a .schem holds more", len(t.Blocks), maxListed)
	}
	if err := checkSize(t.Size); err != nil {
		return err
	}
	var palettes, blocks, entities nbt.List
	for _, palette := range t.Palettes {
		palettes.Items = append(palettes.Items, stored.PaletteTag(palette))
	}
	for _, b := range t.Blocks {
		entry := nbt.Compound{"pos": posList(b.Pos), "state": nbt.Int(b.Index)}
		if b.Data != nil {
			entry["nbt"] = b.Data
		}
		blocks.Items = append(blocks.Items, entry)
	}
	for _, e := range t.Entities {
		entities.Items = append(entities.Items, nbt.Compound{"pos": stored.EntityPos(e), "blockPos": posList(e.Pos()), "nbt": e.Data})
	}
	tree := nbt.Compound{"DataVersion": nbt.Int(stored.Current), "size": posList(t.Size), "blocks": blocks, "entities": entities}
	if len(palettes.Items) == 1 {
		tree["palette"] = palettes.Items[0]
	} else {
		tree["palettes"] = palettes
	}
	return nbt.WriteGzip(w, "", tree)
}

func posList(p geom.Pos) nbt.List { return nbt.ListOf(nbt.Int(p.X), nbt.Int(p.Y), nbt.Int(p.Z)) }
