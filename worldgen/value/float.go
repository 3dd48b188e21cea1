package value

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// A Float is a float provider.
type Float interface {
	codec.Definition
	Sample(r *random.Stream) float32
	// Bounds returns the lowest and highest values that it declares.
	Bounds() (low, high float32)
}

// Floats is the family of float providers.
var Floats = codec.NewFamily[Float](codec.Family{
	Name:    "float provider",
	Module:  "floats",
	Doc:     "Random 32-bit floats. A plain number stands for a constant.",
	TypeKey: "type",
	Expand:  codec.ExpandNumber,
	Shorten: codec.ShortenConstant,
	Types: []*codec.Type{
		codec.Declare[constantFloat]("constant", "Always the same number. It draws nothing."),
		codec.Declare[uniformFloat]("uniform", "Anywhere in a range, evenly. One draw."),
		codec.Declare[trapezoidFloat]("trapezoid", "Favours the middle of a range. Two draws."),
		codec.Declare[normalFloat]("clamped_normal", "A bell curve, moved into a range."),
	},
})

// FloatBetween draws once, for a float from low up to high.
func FloatBetween(r *random.Stream, low, high float32) float32 {
	return float32(r.Float()*(high-low)) + low
}

// ClampedNormal draws a Gaussian, and scales and clamps it as a float.
func ClampedNormal(r *random.Stream, mean, deviation, low, high float32) float32 {
	return jmath.Clamp(mean+float32(float32(r.Gaussian())*deviation), low, high)
}

type constantFloat struct {
	codec.Def
	Value float32 `doc:"The number."`
}

// Prepare turns negative zero positive: the game shares one constant for both.
func (c *constantFloat) Prepare(*codec.Decoder) {
	if c.Value == 0 {
		c.Value = 0
	}
}

func (c *constantFloat) Sample(*random.Stream) float32 { return c.Value }
func (c *constantFloat) Bounds() (low, high float32)   { return c.Value, c.Value }

func (*constantFloat) Notation() codec.Notation { return codec.AsValue }

type uniformFloat struct {
	codec.Def
	Min float32 `key:"min_inclusive" doc:"The lowest value."`
	Max float32 `key:"max_exclusive" doc:"Just above the highest value."`
}

func (u *uniformFloat) Prepare(d *codec.Decoder) {
	if u.Max <= u.Min {
		d.RejectField("max_exclusive", "got %v, want more than the minimum, %v", u.Max, u.Min)
	}
}

func (u *uniformFloat) Sample(r *random.Stream) float32 { return FloatBetween(r, u.Min, u.Max) }
func (u *uniformFloat) Bounds() (low, high float32)     { return u.Min, u.Max }

func (*uniformFloat) Notation() codec.Notation { return codec.AsRange }

type floatRange struct {
	Min float32 `doc:"The lowest value."`
	Max float32 `doc:"The highest value."`
}

func (s *floatRange) Prepare(d *codec.Decoder)    { checkOrder(d, "max", s.Min, s.Max) }
func (s *floatRange) Bounds() (low, high float32) { return s.Min, s.Max }

type trapezoidFloat struct {
	codec.Def
	floatRange
	Plateau float32 `doc:"The width of the flat top, at most max - min."`
}

func (t *trapezoidFloat) Prepare(d *codec.Decoder) { checkTrapezoid(d, t.Min, t.Max, t.Plateau) }

func (t *trapezoidFloat) Sample(r *random.Stream) float32 {
	span := t.Max - t.Min
	slope := float32((span - t.Plateau) / 2)
	first := t.Min + float32(r.Float()*(span-slope))
	return first + float32(r.Float()*slope)
}

type bell struct {
	Mean      float32 `doc:"The middle of the curve."`
	Deviation float32 `doc:"Its standard deviation."`
}

type normalFloat struct {
	codec.Def
	bell
	floatRange
}

func (n *normalFloat) Sample(r *random.Stream) float32 {
	return ClampedNormal(r, n.Mean, n.Deviation, n.Min, n.Max)
}
