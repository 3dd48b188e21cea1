package jmath

import (
	"math"
	"testing"
)

var nan, inf, negativeZero = math.NaN(), math.Inf(1), math.Copysign(0, -1)

// Specified: the Java Language Specification, section 5.1.3, and java.lang.Math.
func TestConversions(t *testing.T) {
	const lowest, highest = math.MinInt32, math.MaxInt32
	for _, c := range []struct {
		x                        float64
		cast, floor, ceil, round int32
		long                     int64
	}{
		{nan, 0, 0, 0, 0, 0},
		{negativeZero, 0, 0, 0, 0, 0},
		{2.5, 2, 2, 3, 3, 2},
		{-2.5, -2, -3, -2, -2, -2},
		{-2.75, -2, -3, -2, -3, -2},
		{-3, -3, -3, -3, -3, -3},
		{1<<23 + 1, 1<<23 + 1, 1<<23 + 1, 1<<23 + 1, 1<<23 + 1, 1<<23 + 1},
		{1 << 31, highest, highest, highest, highest, 1 << 31},
		{-1 << 31, lowest, lowest, lowest, lowest, -1 << 31},
		{-1 << 40, lowest, lowest, lowest, lowest, -1 << 40},
		{1 << 63, highest, highest, highest, highest, math.MaxInt64},
		{inf, highest, highest, highest, highest, math.MaxInt64},
		{-inf, lowest, lowest, lowest, lowest, math.MinInt64},
	} {
		x, narrow := c.x, float32(c.x)
		got := [...]int32{Int(x), Int(narrow), Floor(x), Floor(narrow), Ceil(x), Ceil(narrow), Round(narrow)}
		if want := [...]int32{c.cast, c.cast, c.floor, c.floor, c.ceil, c.ceil, c.round}; got != want {
			t.Errorf("%v to int: got %v, want %v", x, got, want)
		}
		if got, want := [...]int64{Long(x), Long(narrow)}, [...]int64{c.long, c.long}; got != want {
			t.Errorf("%v to long: got %v, want %v", x, got, want)
		}
	}
	if got := Round(math.Nextafter32(0.5, 0)); got != 0 {
		t.Errorf("just under a half rounds to %d, want 0", got)
	}
}

// Specified: java.lang.Math.
func TestFloorDivision(t *testing.T) {
	for _, c := range [][4]int32{
		{7, 2, 3, 1}, {-7, 2, -4, 1}, {7, -2, -4, -1}, {-7, -2, 3, -1}, {-8, 2, -4, 0}, {0, -2, 0, 0},
		{math.MinInt32, -1, math.MinInt32, 0},
	} {
		if div, mod := FloorDiv(c[0], c[1]), FloorMod(c[0], c[1]); div != c[2] || mod != c[3] {
			t.Errorf("%d over %d: got %d rest %d, want %d rest %d", c[0], c[1], div, mod, c[2], c[3])
		}
	}
}

// same reports whether two floats have the same bits, or are both NaN.
func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

// Specified: java.lang.Math, and the game's helpers.
func TestEdgeValues(t *testing.T) {
	for name, c := range map[string][2]float64{
		"abs of the lowest int": {float64(Abs(int32(math.MinInt32))), math.MinInt32},
		"abs of -3":             {Abs(-3.0), 3},
		"abs of -0":             {Abs(negativeZero), 0},
		"clamp below":           {Clamp(-1.0, 0, 2), 0},
		"clamp above":           {Clamp(3.0, 0, 2), 2},
		"clamp NaN":             {Clamp(nan, 0, 2), nan},
		"map inside":            {ClampedMap(0.5, -1, 1, 10, 30), 25},
		"map below":             {ClampedMap(-2.0, -1, 1, 10, 30), 10},
		"map above":             {ClampedMap(2.0, -1, 1, 10, 30), 30},
		"lerp is not fused":     {Lerp(0.1, -1, 9), 0}, // fused, it is 5.6e-17
		"sin -0":                {Sin(negativeZero), negativeZero},
		"sin inf":               {Sin(inf), nan},
		"cos NaN":               {Cos(nan), nan},
		"log 1":                 {Log(1), 0},
		"log 0":                 {Log(0), -inf},
		"log -1":                {Log(-1), nan},
		"log inf":               {Log(inf), inf},
		"strict log 1":          {StrictLog(1), 0},
		"strict log 0":          {StrictLog(0), -inf},
		"exp 0":                 {Exp(0), 1},
		"exp 710":               {Exp(710), inf},
		"exp -inf":              {Exp(-inf), 0},
		"exp NaN":               {Exp(nan), nan},
		"NaN^0":                 {Pow(nan, 0), 1},
		"1^NaN":                 {Pow(1, nan), nan},
		"-1^inf":                {Pow(-1, inf), nan},
		"-0^-1":                 {Pow(negativeZero, -1), -inf},
		"-8^(1/3)":              {Pow(-8, 1.0/3), nan},
		"-2^3":                  {Pow(-2, 3), -8},
		"-2^-4":                 {Pow(-2, -4), 0.0625},
		"2^-1074":               {Pow(2, -1074), math.SmallestNonzeroFloat64},
		"10^400":                {Pow(10, 400), inf},
		"1^1e308":               {Pow(1, 1e308), 1},
	} {
		if !same(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}
