package codec

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// plain is a field without tags.
var plain = &Field{limit: MaxList}

// Value is for leaves: it decodes n into what ptr points to, under the tags of
// f, which may be nil.
func (d *Decoder) Value(ptr any, n *jsontree.Node, f *Field) {
	if f == nil {
		f = plain
	}
	d.value(reflect.ValueOf(ptr).Elem(), n, f)
}

func (d *Decoder) value(v reflect.Value, n *jsontree.Node, f *Field) {
	if family := d.codec.Schema.familyOf(v.Type()); family != nil {
		if def := d.definition(family, n); def != nil {
			v.Set(reflect.ValueOf(def))
			d.checkBounds(def, n, f)
		}
		return
	}
	switch ptr := v.Addr().Interface().(type) {
	case Leaf:
		ptr.Decode(d, n, f)
	case Enum:
		v.SetUint(d.enum(ptr.Names(), n, f))
	case *block.Block:
		*ptr, _ = d.block(n)
	case *block.State:
		*ptr = d.state(n)
	case *block.FluidState:
		*ptr = d.fluidState(n)
	case *geom.Pos:
		*ptr = d.pos(n, f)
	default:
		d.byKind(v, n, f)
	}
}

func (d *Decoder) byKind(v reflect.Value, n *jsontree.Node, f *Field) {
	switch v.Kind() {
	case reflect.Bool:
		if n.Kind != jsontree.Bool {
			d.Want(n, "true or false")
		}
		v.SetBool(n.Text == "true")
	case reflect.String:
		if n.Kind != jsontree.String {
			d.Want(n, "a string")
		}
		v.SetString(n.Text)
	case reflect.Int32, reflect.Int64:
		v.SetInt(d.integer(n, v.Type().Bits(), f))
	case reflect.Float32, reflect.Float64:
		v.SetFloat(d.float(n, v.Type().Bits(), f))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(v.Elem(), n, f)
	case reflect.Slice:
		d.list(v, n, f)
	case reflect.Struct:
		d.record(v, n)
	default:
		panic(fmt.Sprintf("codec: the schema has no family for %s", v.Type()))
	}
}

func (d *Decoder) list(v reflect.Value, n *jsontree.Node, f *Field) {
	if n.Kind != jsontree.Array {
		d.Want(n, withArticle(d.codec.Schema.shape(v.Type(), f).Text))
		return
	}
	if !d.fits(n, f) {
		return
	}
	v.Set(reflect.MakeSlice(v.Type(), len(n.Items), len(n.Items)))
	for i, item := range n.Items {
		d.atIndex(i, func() { d.value(v.Index(i), item, f) })
	}
}

// fits checks the length of the array n.
func (d *Decoder) fits(n *jsontree.Node, f *Field) bool {
	switch {
	case len(n.Items) > f.limit:
		d.report(n, OverLimit, fmt.Sprintf("got a list of %d, past the limit of %d entries", len(n.Items), f.limit), "")
	case len(n.Items) == 0 && f.nonEmpty:
		d.Want(n, "at least one entry")
	default:
		return true
	}
	return false
}

func (d *Decoder) enum(names []string, n *jsontree.Node, f *Field) uint64 {
	allowed := f.allowed(names)
	if n.Kind != jsontree.String || !slices.Contains(allowed, n.Text) {
		p := Problem{Code: InvalidValue, Message: fmt.Sprintf("got %s, want %s", describe(n), oneOf(allowed))}
		p.Suggest(suggest.Closest(n.Text, allowed))
		d.reportProblem(n, p)
		return 0
	}
	return uint64(slices.Index(names, n.Text))
}

func (f *Field) allowed(names []string) []string {
	if len(f.oneOf) > 0 {
		return f.oneOf
	}
	return names
}

func (d *Decoder) pos(n *jsontree.Node, f *Field) geom.Pos {
	if p, ok := n.Value.(geom.Pos); ok {
		n = encodePos(p)
	}
	if n.Kind != jsontree.Array || len(n.Items) != 3 {
		d.Want(n, "[x, y, z]")
		return geom.Pos{}
	}
	var c [3]int32
	for i, item := range n.Items {
		d.atIndex(i, func() {
			// The game tests an offset's absolute value, and that of the lowest int is negative.
			if d.Valid(func() { c[i] = int32(d.integer(item, 32, plain)) }) && c[i] != math.MinInt32 {
				d.integer(item, 32, f)
			}
		})
	}
	return geom.Pos{X: c[0], Y: c[1], Z: c[2]}
}

// ID decodes an id, and returns it with its namespace.
func (d *Decoder) ID(n *jsontree.Node) (string, bool) {
	if n.Kind != jsontree.String {
		d.Want(n, "an id")
		return "", false
	}
	id, err := resource.ParseFull(n.Text)
	if err != nil {
		d.Fail(n, err)
	}
	return id, err == nil
}
