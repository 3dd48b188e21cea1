package page

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"strings"
	"sync"

	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
)

// pieceSize is about how many bytes are compressed as one piece, on one core.
const pieceSize = 1 << 19

// Encode returns d as pieces with a dot between them, each compressed and in base64. The
// last is JSON, and those before it are the numbers. It may be called once.
func (d *Data) Encode(ctx context.Context, jobs int) (string, error) {
	d.tints = d.before.Tints(ctx)
	var pieces []string
	for piece := range survey.InOrder(ctx, jobs, d.numbers, packQuickly) {
		pieces = append(pieces, piece)
	}
	text, err := json.Marshal(d) // whose palette is complete only now
	if err != nil {
		return "", err
	}
	return strings.Join(append(pieces, pack(gzip.NewWriter(nil), text)), "."), context.Cause(ctx)
}

// numbers yields the blocks and the writes as varints, in pieces.
//
// First comes the box before the run, in the order of its cells: a look, and how many of it
// follow. Then each write has a signed number, which is how far its cell is from that of the
// one before, and its look. Outside the box is cell -1.
func (d *Data) numbers(yield func([]byte) bool) {
	var piece []byte
	passOnIfFull := func() bool {
		if len(piece) < pieceSize {
			return true
		}
		full := piece
		piece = make([]byte, 0, cap(full))
		return yield(full)
	}
	for v, count := range d.runs {
		piece = binary.AppendUvarint(piece, uint64(d.number(v)))
		piece = binary.AppendUvarint(piece, uint64(count))
		if !passOnIfFull() {
			return
		}
	}
	previous := 0
	for p, state := range d.writes {
		cell, v := -1, variant{state: state}
		if d.before.Box.Contains(p) {
			cell = d.before.Index(p)
			v = d.variantAt(state, p)
		}
		piece = binary.AppendVarint(piece, int64(cell-previous))
		piece = binary.AppendUvarint(piece, uint64(d.number(v)))
		previous = cell
		if !passOnIfFull() {
			return
		}
	}
	yield(piece)
}

// runs visits the box before the run, as runs of one variant.
func (d *Data) runs(yield func(v variant, count int) bool) {
	box, size := d.before.Box, d.before.Box.Size()
	row := make([]block.State, size.X)
	current, count := d.variantAt(d.before.At(box.Min), box.Min), 0
	varies := d.varies(current.state)
	for i := range size.Y * size.Z {
		y, z := i/size.Z, i%size.Z
		d.before.ReadRow(row, y, z)
		for x, state := range row {
			if state == current.state && !varies {
				count++
				continue
			}
			if next := d.variantAt(state, box.Min.Offset(int32(x), y, z)); next != current {
				if !yield(current, count) {
					return
				}
				current, count = next, 0
				varies = d.varies(state)
			}
			count++
		}
	}
	yield(current, count)
}

// quickZippers are used again, since each holds a megabyte of tables.
var quickZippers = sync.Pool{New: func() any {
	zipper, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only for an unknown level
	return zipper
}}

func packQuickly(_ context.Context, piece []byte) string {
	zipper := quickZippers.Get().(*gzip.Writer)
	defer quickZippers.Put(zipper)
	return pack(zipper, piece)
}

func pack(zipper *gzip.Writer, piece []byte) string {
	var zipped bytes.Buffer
	zipper.Reset(&zipped)
	_, _ = zipper.Write(piece) // a buffer takes all that is written
	_ = zipper.Close()
	return base64.StdEncoding.EncodeToString(zipped.Bytes())
}
