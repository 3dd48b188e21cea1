package structure

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
)

// spongeVersion is the newest version of the Sponge schematic format.
const spongeVersion = 3

// void stands, in a schematic, for a cell that the template leaves out.
var void = block.MustState("structure_void")

// A grid is the size of a schematic, whose cells run x fastest, then z, then y.
type grid geom.Pos

func (g grid) volume() (int, error) {
	n := int64(g.X) * int64(g.Y) * int64(g.Z)
	if n > MaxBlocks {
		return 0, fmt.Errorf("got a schematic of %d×%d×%d blocks, past the limit of %d", g.X, g.Y, g.Z, MaxBlocks)
	}
	return int(n), nil
}

func (g grid) pos(i int32) geom.Pos { return geom.Pos{X: i % g.X, Y: i / g.X / g.Z, Z: i / g.X % g.Z} }

func (g grid) index(p geom.Pos) (int32, error) {
	if !(geom.Box{Max: geom.Pos(g).Offset(-1, -1, -1)}).Contains(p) {
		return 0, fmt.Errorf("got a block at %v, outside the size %v", p, geom.Pos(g))
	}
	return (p.Y*g.Z+p.Z)*g.X + p.X, nil
}

// ReadSchematic reads a Sponge schematic of version 1, 2 or 3. It leaves out
// cells of structure void, and does not read biomes.
func ReadSchematic(r io.Reader) (*Template, error) {
	tree, err := nbt.ReadGzip(r)
	if err != nil {
		return nil, err
	}
	return decodeSchematic(tree)
}

// A schematic is a file's fields, wherever its version keeps them.
type schematic struct {
	root          nbt.Compound
	version       int32
	blocks        nbt.Compound // holds the palette and the two keys below
	indices       string
	blockEntities string
}

func decodeSchematic(root nbt.Compound) (*Template, error) {
	if inner := root.Compound("Schematic"); inner != nil {
		root = inner
	}
	s := schematic{root: root, version: max(root.Int("Version"), 1), blocks: root, indices: "BlockData", blockEntities: "BlockEntities"}
	switch {
	case root["Materials"] != nil:
		return nil, errors.New("got an MCEdit schematic, for Minecraft 1.12 or older, want a Sponge schematic")
	case root["Width"] == nil:
		return nil, errors.New("not a Sponge schematic: it has no Width")
	case s.version > spongeVersion:
		return nil, fmt.Errorf("got a Sponge schematic of version %d, want 1 to %d", s.version, spongeVersion)
	case s.version == 1:
		s.blockEntities = "TileEntities"
	case s.version == 3:
		s.blocks, s.indices = root.Compound("Blocks"), "Data"
	}
	side := func(key string) int32 { return root.Int(key) & maxSide } // an unsigned short
	t := &Template{Size: geom.Pos{X: side("Width"), Y: side("Height"), Z: side("Length")}, Palettes: [][]block.State{nil}}
	if s.blocks != nil {
		if err := s.readBlocks(t); err != nil {
			return nil, err
		}
	}
	if err := s.readEntities(t); err != nil {
		return nil, err
	}
	return t, nil
}

func (s schematic) readBlocks(t *Template) error {
	cells, err := s.cells(grid(t.Size))
	if err != nil {
		return err
	}
	data, err := s.blockData()
	if err != nil {
		return err
	}
	var palette savedata.PaletteBuilder[block.State]
	t.Blocks = make([]Block, 0, len(cells))
	for i, state := range cells {
		if state != void {
			pos := grid(t.Size).pos(int32(i))
			t.Blocks = append(t.Blocks, Block{Pos: pos, Index: palette.Index(state), Data: data[pos]})
		}
	}
	t.Palettes[0] = palette.Values
	return nil
}

func (s schematic) cells(g grid) ([]block.State, error) {
	volume, err := g.volume()
	if err != nil {
		return nil, err
	}
	palette, err := s.palette()
	if err != nil {
		return nil, fmt.Errorf("in the palette: %w", err)
	}
	indices, err := nbt.Need[nbt.ByteArray](s.blocks, s.indices)
	if err != nil {
		return nil, err
	}
	cells := make([]block.State, volume)
	if err := savedata.ReadVarints(cells, indices, palette); err != nil {
		return nil, fmt.Errorf("%s: %w", s.indices, err)
	}
	return cells, nil
}

// palette returns the states by index. An index that none has is void.
func (s schematic) palette() ([]block.State, error) {
	const maxIndex = 1 << 20
	// Version 1 has no DataVersion, and dates from 1.13.
	version := max(savedata.Version(s.root.Int("DataVersion")), savedata.Flattened)
	entries := s.blocks.Compound("Palette")
	var palette []block.State
	for _, text := range slices.Sorted(maps.Keys(entries)) {
		i := int(entries.Int(text))
		if i < 0 || i > maxIndex {
			return nil, fmt.Errorf("got index %d for %q, want 0 to %d", i, text, maxIndex)
		}
		for len(palette) <= i {
			palette = append(palette, void)
		}
		var err error
		if palette[i], err = version.ParseState(text); err != nil {
			return nil, err
		}
	}
	return palette, nil
}

func (s schematic) blockData() (map[geom.Pos]nbt.Compound, error) {
	data := map[geom.Pos]nbt.Compound{}
	return data, savedata.Each(s.blocks, s.blockEntities, func(entry nbt.Compound) error {
		pos, err := savedata.Pos(entry, "Pos")
		data[pos] = savedata.BlockEntityData(s.unwrap(entry))
		return err
	})
}

func (s schematic) readEntities(t *Template) error {
	// In version 2, WorldEdit left entities where they stood in the world that
	// they were copied from, whose corner is Offset.
	var corner geom.Pos
	if s.version < 3 && s.root.Compound("Metadata")["WEOffsetX"] != nil {
		corner, _ = savedata.Pos(s.root, "Offset")
	}
	return savedata.Each(s.root, "Entities", func(entry nbt.Compound) error {
		e, err := savedata.Entity(entry, "Pos", s.unwrap(entry))
		e.X, e.Y, e.Z = e.X-float64(corner.X), e.Y-float64(corner.Y), e.Z-float64(corner.Z)
		t.Entities = append(t.Entities, Entity{e, e.Pos()})
		return err
	})
}

// unwrap returns the game's own data for a block entity or an entity. Version 3
// keeps it under Data, and the others beside the id and the position.
func (s schematic) unwrap(entry nbt.Compound) nbt.Compound {
	data := savedata.Without(entry, "Id", "Pos", "ContentVersion")
	if inner := entry.Compound("Data"); inner != nil && s.version == 3 {
		data = savedata.Without(inner)
	}
	data["id"] = nbt.String(entry.Text("Id"))
	return data
}
