package dated

import (
	"math"
	"strconv"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// A Flag is a boolean. Before 1.20.5 a number would do, and was true unless its low byte was 0.
type Flag bool

// Decode implements codec.Leaf.
func (b *Flag) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if n.Kind == jsontree.Number && Before(d, V1_20_5) {
		number, _ := strconv.ParseFloat(n.Text, 64)
		*b = math.Mod(math.Trunc(number), 256) != 0
		return
	}
	d.Value((*bool)(b), n, f)
}

// Encode implements codec.Leaf.
func (b *Flag) Encode(*codec.Encoder) *jsontree.Node { return jsontree.NewBool(bool(*b)) }

// Shape implements codec.Leaf.
func (*Flag) Shape(s *codec.Schema, f *codec.Field) codec.Shape { return codec.ShapeOf[bool](s, f) }

// Kept is a value that is kept as it was written: another declaration judges it, or none can.
type Kept struct{ Node *jsontree.Node }

// Decode implements codec.Leaf.
func (k *Kept) Decode(_ *codec.Decoder, n *jsontree.Node, _ *codec.Field) { k.Node = n }

// Encode implements codec.Leaf.
func (k *Kept) Encode(*codec.Encoder) *jsontree.Node { return k.Node }

// Shape implements codec.Leaf.
func (*Kept) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: "value"} }

// A Name is an id that the game does not look up when it loads the file.
type Name struct {
	ID    string // with its namespace
	Place jsontree.Place
}

// Decode implements codec.Leaf.
func (name *Name) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	name.ID, _ = d.ID(n)
	name.Place = n.Place
}

// Encode implements codec.Leaf.
func (name *Name) Encode(*codec.Encoder) *jsontree.Node { return jsontree.NewString(name.ID) }

// Shape implements codec.Leaf.
func (*Name) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: "id"} }

// A Registry is a type that stands for one, so that a field's type can say where its ids are looked up.
type Registry interface{ Folder() string }

func folderOf[R Registry]() string {
	var registry R
	return registry.Folder()
}

// A Ref is the id of something that must exist. It is not decoded, so files may name each other in a ring.
type Ref[R Registry] struct{ Name }

// Decode implements codec.Leaf.
func (r *Ref[R]) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if d.Valid(func() { r.Name.Decode(d, n, f) }) {
		checkExists(d, folderOf[R](), r.ID, n)
	}
}

// Shape implements codec.Leaf.
func (*Ref[R]) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "id", Registry: folderOf[R]()}
}

func checkExists(d *codec.Decoder, registry, id string, n *jsontree.Node) {
	if err := d.Resolver().Exists(registry, id); err != nil {
		d.Fail(n, err)
		delete(readingOf(d).outcomes, n.Place) // the game finds out after all files are read, past any lenient field
	}
}

// A Holder is a Ref, or a T that is written out in its place.
type Holder[R Registry, T any] struct {
	Ref[R]
	Inline *T // nil if there is an id
}

// Decode implements codec.Leaf.
func (h *Holder[R, T]) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if n.Kind != jsontree.Object {
		h.Ref.Decode(d, n, f)
		return
	}
	h.Place = n.Place
	d.Value(&h.Inline, n, f)
}

// Encode implements codec.Leaf.
func (h *Holder[R, T]) Encode(e *codec.Encoder) *jsontree.Node {
	if h.Inline != nil {
		return e.Value(*h.Inline)
	}
	return h.Ref.Encode(e)
}

// A Set is a holder set of things that must exist. Before 1.21.2 a missing tag was empty.
type Set[R Registry] struct {
	codec.IDSet
	Place jsontree.Place
}

// Decode implements codec.Leaf.
func (s *Set[R]) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	isTag := n.Kind == jsontree.String && strings.HasPrefix(n.Text, "#")
	s.Place = n.Place
	isValid := d.Valid(func() {
		s.IDSet = d.IDSet(folderOf[R](), n, f, func(id string, n *jsontree.Node) { checkExists(d, folderOf[R](), id, n) })
	})
	if !isValid && isTag && s.Tag != "" && Before(d, V1_21_2) {
		Forgive(d, n, "it counts as empty")
	}
}

// Shape implements codec.Leaf.
func (*Set[R]) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "id, list of ids or #tag", Registry: folderOf[R]()}
}
