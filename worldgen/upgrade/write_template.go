package upgrade

import (
	"bytes"
	"slices"

	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
)

// WriteTemplate returns a structure file as the target can read it. The game brings an older
// file up to date by itself, but reads a newer one as it is. What is no structure file stays as it is.
func (t Target) WriteTemplate(data []byte) ([]byte, []Note) {
	tree, err := nbt.ReadGzip(bytes.NewReader(data))
	if saved, _ := FormatOfSave(tree.Int("DataVersion")); err != nil || saved <= t.Format {
		return data, nil
	}
	w := t.newWriter(Resource{Registry: templateRegistry, Root: object()})
	palettes := nbt.Items[nbt.List](tree, "palettes")
	if palette, ok := nbt.Get[nbt.List](tree, "palette"); ok {
		palettes = append(palettes, palette)
	}
	for _, palette := range palettes {
		for _, entry := range palette.Items {
			if state, ok := entry.(nbt.Compound); ok {
				w.writePaletteEntry(state)
			}
		}
	}
	hasData := func(block nbt.Compound) bool { return block["nbt"] != nil }
	if len(nbt.Items[nbt.Compound](tree, "entities")) > 0 || slices.ContainsFunc(nbt.Items[nbt.Compound](tree, "blocks"), hasData) {
		w.note(Differs, w.file.Root, "",
			"entities and block entities keep their data as a later version saved it, which %s may read only in part", t.Format.Version())
	}
	tree["DataVersion"] = nbt.Int(t.Format.dataVersion())
	var written bytes.Buffer
	if err := nbt.WriteGzip(&written, "", tree); err != nil {
		w.note(Unwritable, w.file.Root, "", "%v", err)
	}
	return written.Bytes(), w.notes
}

func (w *writer) writePaletteEntry(state nbt.Compound) {
	for key, old := range map[string]string{"id": "Name", "properties": "Properties"} {
		if value := state[key]; value != nil {
			state[old] = value
			delete(state, key)
		}
	}
	name := w.formerID(blockRegistry, resource.Qualify(state.Text("Name")))
	state["Name"] = nbt.String(name)
	w.refuseNewerID(mention{at: w.file.Root, registry: blockRegistry, id: name})
}
