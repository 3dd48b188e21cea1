package value

import (
	"math"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
)

// Weighted is a list to pick from by weight. Under the nonempty tag, its total
// weight must be positive.
type Weighted[T any] struct {
	Entries []Entry[T]
	ends    []int32 // the running total after each entry
}

// An Entry is one choice of a Weighted list.
type Entry[T any] struct {
	Data   T     `doc:"What is picked."`
	Weight int32 `range:"0.." doc:"Its share of the total."`
}

// Total returns the sum of the weights.
func (w *Weighted[T]) Total() int32 {
	if len(w.ends) == 0 {
		return 0
	}
	return w.ends[len(w.ends)-1]
}

// Pick draws once, even from a single entry. A total of zero is the stream's
// error, and gives the zero T.
func (w *Weighted[T]) Pick(r *random.Stream) (picked T) {
	i, _ := slices.BinarySearch(w.ends, r.IntN(w.Total())+1)
	if i < len(w.Entries) {
		picked = w.Entries[i].Data
	}
	return picked
}

// Decode implements codec.Leaf.
func (w *Weighted[T]) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if !d.Valid(func() { d.Value(&w.Entries, n, nil) }) {
		return
	}
	var total int64
	for _, e := range w.Entries {
		total += int64(e.Weight)
		w.ends = append(w.ends, int32(total))
	}
	if total > math.MaxInt32 {
		d.Reject(n, "got weights that add up to %d, want at most %d", total, math.MaxInt32)
	} else if total == 0 && f.NonEmpty() {
		d.Reject(n, "got weights that add up to 0, want at least one above 0")
	}
}

// Encode implements codec.Leaf.
func (w *Weighted[T]) Encode(e *codec.Encoder) *jsontree.Node {
	list := e.Value(w.Entries)
	if e.Scripted() {
		for i, entry := range list.Items {
			list.Items[i] = jsontree.Embed(codec.Tuple{entry.Get("data"), entry.Get("weight")})
		}
	}
	return list
}

// Shape implements codec.Leaf.
func (*Weighted[T]) Shape(s *codec.Schema, _ *codec.Field) codec.Shape {
	shape := codec.ShapeOf[T](s, nil)
	shape.Text = "weighted list of (" + shape.Text + ", weight)"
	return shape
}
