package density_test

import (
	"math"
	"slices"
	"sort"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// The model's rules that are the same for points and for volumes.

var unaryRules = map[string]func(a float32) float32{
	"abs":              func(a float32) float32 { return via64(math.Abs, a) },
	"negate":           func(a float32) float32 { return -a },
	"sqrt":             func(a float32) float32 { return via64(math.Sqrt, a) },
	"square":           func(a float32) float32 { return float32(a * a) },
	"cube":             func(a float32) float32 { return float32(a * a * a) },
	"reciprocal":       func(a float32) float32 { return 1 / a },
	"log":              func(a float32) float32 { return via64(jmath.Log, a) },
	"blend_density":    func(a float32) float32 { return a },
	"half_negative":    func(a float32) float32 { return shrinkNegative(a, 0.5) },
	"quarter_negative": func(a float32) float32 { return shrinkNegative(a, 0.25) },
	"squeeze": func(a float32) float32 {
		c := held(a, -1, 1)
		return float32(c/2) - float32(c*c*c/24)
	},
	"sign": func(a float32) float32 {
		if a == 0 || isNaN(a) {
			return a
		}
		return float32(math.Copysign(1, float64(a)))
	},
}

func shrinkNegative(a, factor float32) float32 {
	if a > 0 {
		return a
	}
	return float32(a * factor)
}

var roundingRules = map[string]func(a float32) float32{
	"floor":    func(a float32) float32 { return via64(math.Floor, a) },
	"ceil":     func(a float32) float32 { return via64(math.Ceil, a) },
	"truncate": func(a float32) float32 { return via64(math.Trunc, a) },
	"round":    func(a float32) float32 { return float32(jmath.Int(math.Floor(float64(a) + 0.5))) },
}

// value returns a term's value at a position, given those of all its children.
func (t *term) value(p geom.Pos, in []float32) float32 {
	if rule := unaryRules[t.kind]; rule != nil {
		return rule(in[0])
	}
	if rule := roundingRules[t.kind]; rule != nil {
		if in[1] == 0 {
			return in[0]
		}
		return float32(rule(in[0]/in[1]) * in[1])
	}
	x, y, z := float64(p.X), float64(p.Y), float64(p.Z)
	switch t.kind {
	case "constant":
		return t.f32("value")
	case "beardifier", "blend_offset":
		return 0
	case "blend_alpha":
		return 1
	case "clamp":
		return held(in[0], t.f32("min"), t.f32("max"))
	case "add":
		return in[0] + in[1]
	case "sub":
		return in[0] - in[1]
	case "mul":
		return float32(in[0] * in[1])
	case "div":
		if t.onlySecondIsLiteral() {
			return float32(in[0] * (1 / in[1]))
		}
		return float32(in[0] / in[1])
	case "pow":
		return t.power(in[0], in[1])
	case "lerp":
		return exactMix(in[0], in[1], in[2])
	case "range_choice", "interval_select":
		return in[t.branch(in[0])]
	case "gradient":
		return t.gradient(p.Along(t.axis()))
	case "distance_to_point":
		return t.distance(p)
	case "noise":
		xzScale, yScale := t.f64("xz_scale"), t.f64("y_scale")
		return t.noise.at(float64(x*xzScale)+float64(in[0]), float64(y*yScale)+float64(in[1]), float64(z*xzScale)+float64(in[2]), 1, 1)
	case "shift":
		return float32(4 * t.noise.at(x/4, y/4, z/4, 1, 1))
	case "shift_a":
		return float32(4 * t.noise.at(x/4, 0, z/4, 1, 1))
	case "shift_b":
		return float32(4 * t.noise.at(z/4, x/4, 0, 1, 1))
	}
	return t.sample(p)
}

func (t *term) onlySecondIsLiteral() bool {
	return !t.children[0].isLiteral() && t.children[1].isLiteral()
}

func exactMix(alpha, first, second float32) float32 {
	switch alpha {
	case 0:
		return first
	case 1:
		return second
	}
	return mix(alpha, first, second)
}

func (t *term) power(base, exponent float32) float32 {
	short := map[float32]string{0.5: "sqrt", 1: "blend_density", 2: "square", 3: "cube"}[max(exponent, -exponent)]
	switch {
	case short == "" || !t.onlySecondIsLiteral():
		return float32(jmath.Pow(float64(base), float64(exponent)))
	case exponent < 0:
		return 1 / unaryRules[short](base)
	}
	return unaryRules[short](base)
}

// branch returns the child that an input chooses.
func (t *term) branch(a float32) int {
	if t.kind == "range_choice" {
		if t.f32("min_inclusive") <= a && a < t.f32("max_exclusive") {
			return 1
		}
		return 2
	}
	i := slices.IndexFunc(t.list("thresholds"), func(threshold any) bool { return a < float32(parse(threshold, 32)) })
	if i < 0 {
		return len(t.children) - 1
	}
	return i + 1
}

func (t *term) gradient(c int32) float32 {
	from, to := t.int("from_coordinate"), t.int("to_coordinate")
	width := to - from
	slope := (t.f32("to_value") - t.f32("from_value")) / float32(width)
	k := jmath.FloorMod(c-from, width)
	switch t.text("tiling") {
	case "repeat":
	case "mirrored_repeat":
		if jmath.FloorDiv(c-from, width)%2 != 0 {
			k = width - k
		}
	default:
		k = min(max(c, min(from, to)), max(from, to)) - from
	}
	return t.f32("from_value") + float32(float32(k)*slope)
}

func (t *term) distance(p geom.Pos) float32 {
	var squares, sum, greatest float32
	for i, axis := range allAxes {
		d := via64(math.Abs, float32(p.Along(axis)-int32(parse(t.list("point")[i], 64))))
		squares += float32(d * d)
		sum += d
		greatest = max(greatest, d)
	}
	return map[string]float32{
		"euclidean": via64(math.Sqrt, squares), "euclidean_squared": squares, "manhattan": sum, "chebyshev": greatest,
	}[t.text("metric")]
}

func (c *curve) at(coordinate func(child int) float32) float32 {
	if c.values == nil {
		return c.number
	}
	x := coordinate(c.coordinate)
	i := sort.Search(len(c.locations), func(i int) bool { return x < c.locations[i] })
	if i == 0 || i == len(c.locations) {
		end := max(i-1, 0)
		return c.extend(end, x, c.values[end].at(coordinate))
	}
	p := c.values[i-1].at(coordinate)
	q := c.values[i].at(coordinate)
	width := c.locations[i] - c.locations[i-1]
	t := (x - c.locations[i-1]) / width
	bend := mix(t, float32(c.derivatives[i-1]*width)-(q-p), float32(-c.derivatives[i]*width)+(q-p))
	return mix(t, p, q) + float32(t*(1-t)*bend)
}

// extend continues the curve in a straight line past an end point, which has the given value.
func (c *curve) extend(end int, x, value float32) float32 {
	if c.derivatives[end] == 0 {
		return value
	}
	return value + float32(c.derivatives[end]*(x-c.locations[end]))
}
