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
// First comes the box before the run, in the order of its cells: a state, and how many of it
// follow. Then each write has a signed number, which is how far its cell is from that of the
// one before, and its state. Outside the box is cell -1.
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
	for state, count := range d.runs {
		piece = binary.AppendUvarint(piece, uint64(d.number(state)))
		piece = binary.AppendUvarint(piece, uint64(count))
		if !passOnIfFull() {
			return
		}
	}
	previous := 0
	for p, state := range d.writes {
		cell := -1
		if d.before.Box.Contains(p) {
			cell = d.before.Index(p)
		}
		piece = binary.AppendVarint(piece, int64(cell-previous))
		piece = binary.AppendUvarint(piece, uint64(d.number(state)))
		previous = cell
		if !passOnIfFull() {
			return
		}
	}
	yield(piece)
}

// runs visits the box before the run, as runs of one state.
func (d *Data) runs(yield func(state block.State, count int) bool) {
	size := d.before.Box.Size()
	row := make([]block.State, size.X)
	state, count := d.before.At(d.before.Box.Min), 0
	for i := range size.Y * size.Z {
		d.before.ReadRow(row, i/size.Z, i%size.Z)
		for _, next := range row {
			if next != state {
				if !yield(state, count) {
					return
				}
				state, count = next, 0
			}
			count++
		}
	}
	yield(state, count)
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
