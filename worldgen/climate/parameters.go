package climate

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
)

// The axes of a climate. A place has the first six, and lies at 0 on the last.
const (
	temperature = iota
	humidity
	continentalness
	erosion
	depth
	weirdness
	offset
	axisCount
)

// A point is the climate of a place, quantised.
type point [offset]int64

// quantise is how the game rounds a climate's numbers. The bound, far past any list,
// keeps a sum of squares from overflowing.
func quantise(x float32) int64 { return jmath.Clamp(jmath.Long(x*10000), -1e9, 1e9) }

// A span is a quantised range, with both its ends.
type span struct{ min, max int64 }

func (s span) centre() int64    { return (s.min + s.max) / 2 }
func (s span) hull(t span) span { return span{min(s.min, t.min), max(s.max, t.max)} }

// distance returns the square of the gap between x and s.
func (s span) distance(x int64) int64 {
	gap := max(x-s.max, s.min-x, 0)
	return gap * gap
}

// A box is the climates that an entry suits.
type box [axisCount]span

func (b *box) distance(p *point) int64 {
	return b[0].distance(p[0]) + b[1].distance(p[1]) + b[2].distance(p[2]) +
		b[3].distance(p[3]) + b[4].distance(p[4]) + b[5].distance(p[5]) + b[offset].distance(0)
}

// width returns the sum of the widths on all axes.
func (b *box) width() (sum int64) {
	for _, s := range b {
		sum += s.max - s.min
	}
	return sum
}

func (b *box) include(other *box) {
	for axis := range b {
		b[axis] = b[axis].hull(other[axis])
	}
}

type parameters struct {
	Temperature     Range   `doc:"Of the router's temperature."`
	Humidity        Range   `doc:"Of the router's vegetation."`
	Continentalness Range   `doc:"Of the router's continents."`
	Erosion         Range   `doc:"Of the router's erosion."`
	Depth           Range   `doc:"Of the router's depth."`
	Weirdness       Range   `doc:"Of the router's ridges."`
	Offset          float32 `range:"0..1" doc:"A distance that is always added, which makes the biome rarer."`
}

func (p *parameters) box() box {
	return box{
		temperature: p.Temperature.span(), humidity: p.Humidity.span(), continentalness: p.Continentalness.span(),
		erosion: p.Erosion.span(), depth: p.Depth.span(), weirdness: p.Weirdness.span(),
		offset: span{quantise(p.Offset), quantise(p.Offset)},
	}
}

// A Range is some values of one axis of a climate: a number, a pair or an object.
type Range struct{ ends ends }

type ends struct {
	Min float32 `range:"-2..2"`
	Max float32 `range:"-2..2"`
}

const rangeText = "number or [min, max], from -2 to 2"

func (r Range) span() span { return span{quantise(r.ends.Min), quantise(r.ends.Max)} }

// Decode implements codec.Leaf.
func (r *Range) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	object := codec.ExpandRange(n, "min", "max")
	if object.Kind != jsontree.Object {
		d.Want(n, "a "+rangeText)
	} else if d.Valid(func() { d.Value(&r.ends, object, nil) }) && r.span().min > r.span().max {
		d.Reject(n, "got %v to %v, want the lower end first", r.ends.Min, r.ends.Max)
	}
}

// Encode implements codec.Leaf.
func (r *Range) Encode(e *codec.Encoder) *jsontree.Node {
	if r.ends.Min == r.ends.Max {
		return e.Value(r.ends.Min)
	}
	return e.Value([]float32{r.ends.Min, r.ends.Max})
}

// Shape implements codec.Leaf.
func (*Range) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: rangeText} }
