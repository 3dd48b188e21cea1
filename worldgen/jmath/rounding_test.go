package jmath

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// These tests are specified: the expected values are worked out with math/big,
// by methods that need no π and no table, and rounded once.

const oracleBits = 256

func bigOf(x float64) *big.Float { return big.NewFloat(x).SetPrec(oracleBits) }

func rounded(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

// bigExp returns e^(re + i × im). It halves the exponent until it is small,
// sums the series, and squares back up.
func bigExp(re, im *big.Float) (x, y *big.Float) {
	halvings := max(re.MantExp(nil), im.MantExp(nil), 0) + 16
	bits := uint(oracleBits + halvings)
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(bits) }
	times := func(a, b, c, d *big.Float) (x, y *big.Float) {
		x, y = number(0).Mul(a, c), number(0).Mul(a, d)
		return x.Sub(x, number(0).Mul(b, d)), y.Add(y, number(0).Mul(b, c))
	}
	re, im = number(0).SetMantExp(re, -halvings), number(0).SetMantExp(im, -halvings)
	x, y = number(1), number(0)
	for n := bits / 16; n > 0; n-- {
		x, y = times(x, y, re, im)
		divisor := number(float64(n))
		x.Add(x.Quo(x, divisor), number(1))
		y.Quo(y, divisor)
	}
	for range halvings {
		x, y = times(x, y, x, y)
	}
	return x, y
}

func bigRealExp(x *big.Float) *big.Float {
	exp, _ := bigExp(x, bigOf(0))
	return exp
}

// bigLog improves a rough logarithm by Newton's method: y += x / e^y − 1.
func bigLog(x float64) *big.Float {
	m, e := math.Frexp(x)
	y := bigOf(math.Log(m) + float64(e)*math.Ln2)
	for range 2 {
		ratio := bigOf(0).Quo(bigOf(x), bigRealExp(y))
		y.Add(y, ratio.Sub(ratio, bigOf(1)))
	}
	return y
}

// samples returns a seeded generator, and how many values to take from it.
func samples(n int) (*rand.Rand, int) {
	if testing.Short() {
		n /= 10
	}
	return rand.New(rand.NewPCG(1, 2)), n
}

func TestSinCosRoundCorrectly(t *testing.T) {
	r, n := samples(2000)
	angles := []float64{
		tinyAngle, math.Nextafter(tinyAngle, 0), hugeAngle, math.Nextafter(hugeAngle, 0), 1e22, -math.MaxFloat64,
		0x1.6ac5b262ca1ffp+849, // the float64 nearest to a multiple of π/2
	}
	for i := range n {
		angles = append(angles,
			float64(r.Float32()*math.Pi), // as an ore vein draws it
			math.Ldexp(r.Float64()-0.5, r.IntN(70)-30),
			float64(i)*(math.Pi/stepsPerTurn)) // on and halfway between steps
	}
	for _, x := range angles {
		wantCos, wantSin := bigExp(bigOf(0), bigOf(x))
		if sin, cos := Sin(x), Cos(x); sin != rounded(wantSin) || cos != rounded(wantCos) {
			t.Fatalf("angle %x: got sin %x and cos %x, want %x and %x", x, sin, cos, rounded(wantSin), rounded(wantCos))
		}
	}
}

// The quick path errs too rarely for math/big to catch it, so hold many more
// angles against the full-width series.
func TestQuickSinCosAgreesWithSeries(t *testing.T) {
	r, n := samples(500_000)
	for range n {
		x := r.Float64() * (math.Pi / 4)
		wantSin, wantCos := taylorSinCos(wide{hi: x})
		if sin, cos := SinCos(x); sin != wantSin.hi || cos != wantCos.hi {
			t.Fatalf("angle %x: got sin %x and cos %x, want %x and %x", x, sin, cos, wantSin.hi, wantCos.hi)
		}
	}
}

func TestLogRoundsCorrectly(t *testing.T) {
	r, n := samples(1000)
	for range n {
		for _, x := range []float64{r.Float64(), 1 + math.Ldexp(r.Float64()-0.5, -r.IntN(30)), math.Ldexp(1+r.Float64(), r.IntN(2098)-1074)} {
			if got, want := Log(x), rounded(bigLog(x)); got != want {
				t.Fatalf("log %x: got %x, want %x", x, got, want)
			}
		}
	}
}

func TestExpRoundsCorrectly(t *testing.T) {
	r, n := samples(2000)
	for range n {
		x := math.Ldexp(1400*r.Float64()-700, -r.IntN(20))
		if got, want := Exp(x), rounded(bigRealExp(bigOf(x))); got != want {
			t.Fatalf("exp %x: got %x, want %x", x, got, want)
		}
	}
}

func TestPowRoundsCorrectly(t *testing.T) {
	r, n := samples(500)
	for range n {
		x := math.Ldexp(1+r.Float64(), r.IntN(20)-10)
		log := bigLog(x)
		for _, y := range []float64{4.0 / 3, 2.0 / 3, 2, 100*r.Float64() - 50} {
			if got, want := Pow(x, y), rounded(bigRealExp(bigOf(0).Mul(log, bigOf(y)))); got != want {
				t.Fatalf("%x to the %x: got %x, want %x", x, y, got, want)
			}
		}
	}
}

// These cubes have 54 bits, and so lie exactly between two float64s.
func TestPowRoundsTiesToEven(t *testing.T) {
	for root := int64(1<<18 - 999); root < 1<<18; root += 2 {
		want := float64(root * root * root)
		if cube, viaSquare := Pow(float64(root), 3), Pow(float64(root*root), 1.5); cube != want || viaSquare != want {
			t.Fatalf("%d cubed: got %x and %x, want %x", root, cube, viaSquare, want)
		}
	}
}

func TestConstantsHoldThreeFloats(t *testing.T) {
	for name, c := range map[string]struct {
		got  constant
		want *big.Float
	}{"log 2": {ln2, bigLog(2)}, "step": {stepAngle, bigStepAngle()}} {
		rest := bigOf(0).Set(c.want)
		for i, part := range c.got {
			if want := rounded(rest); part != want {
				t.Errorf("%s, part %d: got %x, want %x", name, i, part, want)
			}
			rest.Sub(rest, bigOf(part))
		}
	}
}

// fraction spreads a benchmark's arguments over (0, 1].
func fraction(i int) float64 { return float64(i*40503&0xffff+1) / 0x10000 }

func BenchmarkSinCos(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		SinCos(fraction(i) * math.Pi)
	}
}

func BenchmarkLog(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		Log(fraction(i))
	}
}

func BenchmarkPow(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		Pow(fraction(i), 4.0/3)
	}
}
