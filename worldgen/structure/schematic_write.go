package structure

import (
	"io"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
)

// WriteSchematic writes t, in its first palette, as a Sponge schematic of
// version 3. Cells that t leaves out become structure void.
func (t *Template) WriteSchematic(w io.Writer) error {
	if err := checkSize(t.Size); err != nil {
		return err
	}
	blocks, err := t.schematicBlocks()
	if err != nil {
		return err
	}
	entities := nbt.List{EmptyKind: nbt.KindCompound}
	for _, e := range t.Entities {
		data := savedata.Without(e.Data)
		if data["Rotation"] == nil { // the game does without it, but WorldEdit does not
			data["Rotation"] = nbt.ListOf[nbt.Float](0, 0)
		}
		entities.Items = append(entities.Items, wrap(savedata.EntityPos(e.Entity), data))
	}
	return nbt.WriteGzip(w, "", nbt.Compound{"Schematic": nbt.Compound{
		"Version":     nbt.Int(spongeVersion),
		"DataVersion": nbt.Int(savedata.Current),
		"Width":       nbt.Short(t.Size.X),
		"Height":      nbt.Short(t.Size.Y),
		"Length":      nbt.Short(t.Size.Z),
		"Offset":      nbt.IntArray{0, 0, 0},
		"Blocks":      blocks,
		"Entities":    entities,
	}})
}

func (t *Template) schematicBlocks() (nbt.Compound, error) {
	volume, err := grid(t.Size).volume()
	if err != nil {
		return nil, err
	}
	cells := slices.Repeat([]block.State{void}, volume)
	// WorldEdit before 7.3.7 refuses a list of any other kind, even an empty one.
	blockEntities := nbt.List{EmptyKind: nbt.KindCompound}
	for _, b := range t.Blocks {
		i, err := grid(t.Size).index(b.Pos)
		if err != nil {
			return nil, err
		}
		cells[i] = t.Palettes[0][b.Index]
		if b.Data != nil {
			blockEntities.Items = append(blockEntities.Items, wrap(savedata.PosArray(b.Pos), b.Data))
		}
	}
	var palette savedata.PaletteBuilder[block.State]
	indices, names := palette.Varints(cells), nbt.Compound{}
	for i, state := range palette.Values {
		names[state.String()] = nbt.Int(i)
	}
	return nbt.Compound{"Palette": names, "Data": nbt.ByteArray(indices), "BlockEntities": blockEntities}, nil
}

func wrap(pos nbt.Tag, data nbt.Compound) nbt.Compound {
	return nbt.Compound{"Id": nbt.String(data.Text("id")), "Pos": pos, "Data": savedata.Without(data, "id")}
}
