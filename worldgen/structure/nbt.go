package structure

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
)

// maxListed bounds the blocks of a structure file, which spends a compound on
// each. It keeps what WriteNBT writes within what ReadNBT reads.
const maxListed = 1 << 20

// maxPalettes bounds the variants of one file, each of which is filled up to the longest.
const maxPalettes = 64

// ReadNBT reads a structure file from 1.13 or later.
func ReadNBT(r io.Reader) (*Template, error) {
	tree, err := nbt.ReadGzip(r)
	if err != nil {
		return nil, err
	}
	return decodeNBT(tree)
}

func decodeNBT(tree nbt.Compound) (*Template, error) {
	size, err := savedata.Pos(tree, "size")
	if err != nil {
		return nil, fmt.Errorf("not a structure file: %w", err)
	}
	if err := checkSize(size); err != nil {
		return nil, err
	}
	// Files that tools write often lack the version. Their palettes have names all the same.
	version := cmp.Or(savedata.Version(tree.Int("DataVersion")), savedata.Flattened)
	if version < savedata.Flattened {
		return nil, fmt.Errorf("got a structure from %v, want 1.13 or later", version)
	}
	f := structureFile{&Template{Size: size}, version}
	if err := f.readPalettes(tree); err != nil {
		return nil, err
	}
	if err := savedata.Each(tree, "blocks", f.readBlock); err != nil {
		return nil, err
	}
	f.coverStrayIndices()
	if err := savedata.Each(tree, "entities", f.readEntity); err != nil {
		return nil, err
	}
	return f.Template, nil
}

// A structureFile is a template that is being read.
type structureFile struct {
	*Template
	version savedata.Version
}

// maxFlaws bounds what is said of one file.
const maxFlaws = 8

func (f structureFile) noteAir(format string, args ...any) {
	flaw := fmt.Sprintf(format, args...) + ", which the game reads as air"
	if len(f.Flaws) < maxFlaws && !slices.Contains(f.Flaws, flaw) {
		f.Flaws = append(f.Flaws, flaw)
	}
}

func (f structureFile) readPalettes(tree nbt.Compound) error {
	lists := nbt.Items[nbt.List](tree, "palettes")
	if len(lists) == 0 {
		only, _ := nbt.Get[nbt.List](tree, "palette")
		lists = append(lists, only)
	}
	if len(lists) > maxPalettes {
		return fmt.Errorf("got %d palettes, past the limit of %d", len(lists), maxPalettes)
	}
	for _, list := range lists {
		palette := make([]block.State, len(list.Items))
		for i, entry := range list.Items {
			palette[i] = f.stateOf(entry)
		}
		f.Palettes = append(f.Palettes, palette)
	}
	return nil
}

// stateOf reads an entry of a palette. Unlike a chunk's, it may not be a bare id.
func (f structureFile) stateOf(entry nbt.Tag) block.State {
	if entry.Kind() != nbt.KindCompound {
		f.noteAir("has a palette entry that is a %s and not a compound", entry.Kind())
		return block.Air
	}
	s, err := f.version.PaletteEntry(entry)
	switch {
	case err != nil:
		f.noteAir("has a faulty palette entry (%v)", err)
	case savedata.Nonexistent(s):
		f.noteAir("holds the unknown block %s", s.Block())
	default:
		return s
	}
	return block.Air
}

// coverStrayIndices gives air to the blocks whose index lies beyond a palette.
func (f structureFile) coverStrayIndices() {
	byLength := func(a, b []block.State) int { return len(a) - len(b) }
	shortest, longest := len(slices.MinFunc(f.Palettes, byLength)), len(slices.MaxFunc(f.Palettes, byLength))
	needed := 0
	for i := range f.Blocks {
		b := &f.Blocks[i]
		if b.Index < 0 || int(b.Index) >= shortest {
			f.noteAir("has a block of state %d in a palette of %d", b.Index, shortest)
		}
		if b.Index < 0 || int(b.Index) > longest {
			b.Index = int32(longest)
		}
		needed = max(needed, int(b.Index)+1)
	}
	for i, palette := range f.Palettes {
		f.Palettes[i] = append(palette, make([]block.State, max(needed-len(palette), 0))...)
	}
}

func (f structureFile) readBlock(entry nbt.Compound) error {
	pos, err := savedata.Pos(entry, "pos")
	if err != nil {
		return err
	}
	b := Block{Pos: pos, Index: entry.Int("state")}
	if data := entry.Compound("nbt"); data != nil {
		b.Data = savedata.BlockEntityData(data)
		f.upgradeFinalState(b.Data)
	}
	f.Blocks = append(f.Blocks, b)
	return nil
}

// upgradeFinalState follows a renaming of the block that a jigsaw is to become.
func (f structureFile) upgradeFinalState(data nbt.Compound) {
	text := data.Text("final_state")
	if _, current := savedata.Current.FinalState(text); text == "" || current {
		return
	}
	if s, ok := f.version.FinalState(text); ok {
		data["final_state"] = nbt.String(s.String())
	}
}

func (f structureFile) readEntity(entry nbt.Compound) error {
	data := entry.Compound("nbt")
	if data == nil {
		return errors.New("got an entity without data")
	}
	e, err := savedata.Entity(entry, "pos", data)
	cell, _ := savedata.Pos(entry, "blockPos") // without one, the game takes the corner
	f.Entities = append(f.Entities, Entity{e, cell})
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
		palettes.Items = append(palettes.Items, savedata.PaletteTag(palette))
	}
	for _, b := range t.Blocks {
		entry := nbt.Compound{"pos": posList(b.Pos), "state": nbt.Int(b.Index)}
		if b.Data != nil {
			entry["nbt"] = b.Data
		}
		blocks.Items = append(blocks.Items, entry)
	}
	for _, e := range t.Entities {
		entry := nbt.Compound{"pos": savedata.EntityPos(e.Entity), "blockPos": posList(e.Block), "nbt": e.Data}
		entities.Items = append(entities.Items, entry)
	}
	tree := nbt.Compound{"DataVersion": nbt.Int(savedata.Current), "size": posList(t.Size), "blocks": blocks, "entities": entities}
	if len(palettes.Items) == 1 {
		tree["palette"] = palettes.Items[0]
	} else {
		tree["palettes"] = palettes
	}
	return nbt.WriteGzip(w, "", tree)
}

func posList(p geom.Pos) nbt.List { return nbt.ListOf(nbt.Int(p.X), nbt.Int(p.Y), nbt.Int(p.Z)) }
