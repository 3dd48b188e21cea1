package density_test

import (
	"math"
	"slices"

	"hzsh/worldgen/jmath"
)

// The model's declared bounds, which min and max trust.

// A span is an interval. With NaN for ends, no comparison trusts it.
type span struct{ lo, hi float32 }

var (
	unbounded = span{-infinity, infinity}
	untrusted = span{notANumber, notANumber}
)

// around returns the least span that holds the values. One NaN makes it untrusted.
func around(values ...float32) span { return span{slices.Min(values), slices.Max(values)} }

func (s span) hull(o span) span { return around(s.lo, s.hi, o.lo, o.hi) }

func (s span) through(f func(float32) float32) span {
	if isNaN(s.lo) {
		return untrusted
	}
	return around(f(s.lo), f(s.hi))
}

func (s span) magnitude() span {
	m := s.through(unaryRules["abs"])
	if s.lo <= 0 && 0 <= s.hi {
		m.lo = 0
	}
	return m
}

func boundProduct(a, b float32) float32 {
	if (a == 0 || b == 0) && !isNaN(a) && !isNaN(b) {
		return 0
	}
	return float32(a * b)
}

func (s span) times(o span) span {
	return around(boundProduct(s.lo, o.lo), boundProduct(s.lo, o.hi), boundProduct(s.hi, o.lo), boundProduct(s.hi, o.hi))
}

func (s span) inverse() span {
	switch {
	case s.lo == 0 && s.hi > 0:
		return span{1 / s.hi, infinity}
	case s.lo < 0 && s.hi == 0:
		return span{-infinity, 1 / s.lo}
	case s.lo <= 0 && 0 <= s.hi:
		return unbounded
	}
	return s.through(unaryRules["reciprocal"])
}

func boundsOf(t *term) span {
	var in []span
	for _, child := range t.children {
		in = append(in, child.bounds)
	}
	if rule := roundingRules[t.kind]; rule != nil {
		return in[0].times(in[1].inverse()).through(rule).times(in[1])
	}
	switch t.kind {
	case "constant":
		return around(t.f32("value"))
	case "gradient":
		return around(t.f32("from_value"), t.f32("to_value"))
	case "noise", "old_blended_noise":
		return span{-t.noise.bound, t.noise.bound}
	case "shift", "shift_a", "shift_b":
		return span{-4 * t.noise.bound, 4 * t.noise.bound}
	case "end_outer_islands":
		return span{-0.84375, 0.5625}
	case "distance_to_point":
		return span{0, infinity}
	case "blend_alpha":
		return span{0, 1}
	case "blend_offset", "beardifier":
		return unbounded
	case "cache", "slice", "interpolated":
		return in[0]
	case "range_choice", "interval_select":
		all := in[1]
		for _, s := range in[2:] {
			all = all.hull(s)
		}
		return all
	case "find_top_surface":
		lowest := float32(t.int("lower_bound"))
		return around(lowest, max(lowest, in[0].hi))
	case "spline":
		return t.curve.bounds(in)
	}
	return arithmeticBounds(t, in)
}

func arithmeticBounds(t *term, in []span) span {
	a := in[0]
	switch t.kind {
	case "abs", "square":
		return a.magnitude().through(unaryRules[t.kind])
	case "reciprocal":
		return a.inverse()
	case "sqrt", "log":
		return span{max(a.lo, 0), a.hi}.through(unaryRules[t.kind])
	case "clamp":
		return a.through(func(end float32) float32 { return held(end, t.f32("min"), t.f32("max")) })
	case "add":
		return around(a.lo+in[1].lo, a.hi+in[1].hi)
	case "sub":
		return around(a.lo-in[1].hi, a.hi-in[1].lo)
	case "mul":
		return a.times(in[1])
	case "div":
		return a.times(in[1].inverse())
	case "min":
		return around(min(a.lo, in[1].lo), min(a.hi, in[1].hi))
	case "max":
		return around(max(a.lo, in[1].lo), max(a.hi, in[1].hi))
	case "pow":
		return powerBounds(a, in[1])
	case "lerp":
		if isNaN(in[1].lo) || isNaN(in[2].lo) {
			return untrusted
		}
		var ends []float32
		for _, alpha := range []float32{a.lo, a.hi} {
			for _, first := range []float32{in[1].lo, in[1].hi} {
				for _, second := range []float32{in[2].lo, in[2].hi} {
					ends = append(ends, exactMix(alpha, first, second))
				}
			}
		}
		return around(ends...)
	}
	return a.through(unaryRules[t.kind])
}

// powerBounds tries the ends, both zeros, and the whole exponents nearest to the ends.
func powerBounds(base, exponent span) span {
	if isNaN(base.lo) || isNaN(exponent.lo) {
		return untrusted
	}
	negativeZero := float32(math.Copysign(0, -1))
	bases := []float32{base.lo, base.hi}
	if base.lo < 0 && base.hi >= 0 {
		bases = append(bases, negativeZero)
	}
	if base.lo <= 0 && base.hi > 0 {
		bases = append(bases, 0)
	}
	first, last := via64(math.Ceil, exponent.lo), via64(math.Floor, exponent.hi)
	var values []float32
	for _, b := range bases {
		for _, e := range []float32{exponent.lo, exponent.hi, first, first + 1, last - 1, last} {
			value := float32(jmath.Pow(float64(b), float64(e)))
			if exponent.lo <= e && e <= exponent.hi && !isNaN(value) {
				values = append(values, value)
			}
		}
	}
	if values == nil {
		return untrusted
	}
	return around(values...)
}

func (c *curve) bounds(coordinates []span) span {
	if c.values == nil {
		return around(c.number)
	}
	var points []span
	var ends []float32
	for _, value := range c.values {
		s := value.bounds(coordinates)
		points = append(points, s)
		ends = append(ends, s.lo, s.hi)
	}
	x, last := coordinates[c.coordinate], len(points)-1
	if x.lo < c.locations[0] || isNaN(x.lo) {
		ends = append(ends, c.extend(0, x.lo, points[0].lo), c.extend(0, x.lo, points[0].hi))
	}
	if x.hi > c.locations[last] || isNaN(x.hi) {
		ends = append(ends, c.extend(last, x.hi, points[last].lo), c.extend(last, x.hi, points[last].hi))
	}
	all := around(ends...)
	for i := range last {
		if c.derivatives[i] == 0 && c.derivatives[i+1] == 0 {
			continue
		}
		p, q, width := points[i], points[i+1], c.locations[i+1]-c.locations[i]
		leaving, arriving := float32(c.derivatives[i]*width), float32(-c.derivatives[i+1]*width)
		all.lo = min(all.lo, min(p.lo, q.lo)+float32(0.25*min(leaving-q.hi+p.lo, arriving+q.lo-p.hi)))
		all.hi = max(all.hi, max(p.hi, q.hi)+float32(0.25*max(leaving-q.lo+p.hi, arriving+q.hi-p.lo)))
	}
	return around(all.lo, all.hi)
}
