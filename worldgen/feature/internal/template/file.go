package template

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/structure"
)

// A file is the id of a structure file, bound to its contents.
type file struct {
	id       string
	template *structure.Template // with its blocks by y, then x, then z
}

// Decode implements codec.Leaf. The game takes a missing file for one with no
// size and no palette. That is never what the author meant, so it is warned of.
func (f *file) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	var ok bool
	if f.id, ok = d.ID(n); !ok {
		return
	}
	data, err := d.Resolver().Structure(f.id)
	if missing, ok := errors.AsType[*codec.Problem](err); ok && missing.Code == codec.UnknownID && !missing.NeedsGameData {
		warning := *missing
		warning.Message += ", so the game places nothing for it"
		d.WarnOf(n, warning)
		f.template = new(structure.Template)
		return
	}
	if err != nil {
		d.Fail(n, err)
		return
	}
	if f.template, err = structure.ReadNBT(bytes.NewReader(data)); err != nil {
		d.Reject(n, "structure %s: %v", f.id, err)
		return
	}
	slices.SortStableFunc(f.template.Blocks, func(a, b structure.Block) int {
		return cmp.Or(cmp.Compare(a.Pos.Y, b.Pos.Y), cmp.Compare(a.Pos.X, b.Pos.X), cmp.Compare(a.Pos.Z, b.Pos.Z))
	})
	for _, flaw := range f.template.Flaws {
		d.Warn(n, codec.InvalidValue, f.id+" "+flaw, "")
	}
	f.warnOfUnknownBlocks(d, n)
}

func (f *file) warnOfUnknownBlocks(d *codec.Decoder, n *jsontree.Node) {
	warned := map[block.Block]bool{}
	for _, s := range slices.Concat(f.template.Palettes...) {
		if b := s.Block(); b.IsPlaceholder() && !warned[b] {
			warned[b] = true
			d.Warn(n, codec.UnknownID, f.id+" holds the unknown block "+b.Name()+"; a solid placeholder stands in for it", "")
		}
	}
}

// Encode implements codec.Leaf.
func (f *file) Encode(*codec.Encoder) *jsontree.Node { return jsontree.NewString(f.id) }

// Shape implements codec.Leaf.
func (*file) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "structure file's id", Registry: "structure"}
}
