package jmath

import (
	"math"
	"math/big"
	"sync"
)

// An angle is split into a whole number of steps and a small rest r, so that
//
//	sin(step + r) = sin step × cos r + cos step × sin r
//
// needs only a table and a short series. The cosine is the sine a quarter turn on.
const (
	stepsPerTurn = 256
	quarterTurn  = stepsPerTurn / 4

	// hugeAngle is where three float64s of π stop being enough.
	hugeAngle = 0x1p20
	// tinyAngle is where the sine rounds to the angle, and the cosine to 1.
	tinyAngle = 0x1p-27
	// quickError bounds the relative error of quickSin, four times over.
	quickError = 0x1p-62
)

// stepAngle is 2π / stepsPerTurn.
var stepAngle = constant{0x1.921fb54442d18p-6, 0x1.1a62633145c07p-60, -0x1.f1976b7ed8fbcp-116}

// Sin returns the sine of x radians, correctly rounded.
func Sin(x float64) float64 {
	sin, _ := SinCos(x)
	return sin
}

// Cos returns the cosine of x radians, correctly rounded.
func Cos(x float64) float64 {
	_, cos := SinCos(x)
	return cos
}

// SinCos returns [Sin] and [Cos] of x for the price of one.
func SinCos(x float64) (sin, cos float64) {
	if math.Abs(x) < tinyAngle {
		return x, 1
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN(), math.NaN()
	}
	step, r := splitAngle(x)
	sines := stepSines()
	stepSin, stepCos := sines[step], sines[step+quarterTurn]

	sinTail, cosTail := taylorTails(r)
	sin, sinSure := quickSin(stepSin, stepCos, r.hi, sinTail, cosTail)
	cos, cosSure := quickSin(stepCos, stepSin.neg(), r.hi, sinTail, cosTail)
	if sinSure && cosSure {
		return sin, cos
	}
	restSin, restCos := taylorSinCos(r)
	sin = stepSin.mul(restCos).add(stepCos.mul(restSin)).hi
	cos = stepCos.mul(restCos).add(stepSin.mul(restSin).neg()).hi
	return sin, cos
}

// taylorTails returns sin r − r.hi and cos r − 1, for r within half a step.
func taylorTails(r wide) (sinTail, cosTail float64) {
	square := r.hi * r.hi
	sinTail = math.FMA(square, math.FMA(square, -1.0/5040, 1.0/120), -1.0/6)
	cosTail = math.FMA(square, math.FMA(square, math.FMA(square, 1.0/40320, -1.0/720), 1.0/24), -0.5)
	return math.FMA(sinTail, square*r.hi, r.lo), math.FMA(cosTail, square, -r.hi*r.lo)
}

// quickSin returns sin(step + r), working to about 64 bits. It is sure unless
// that falls too near the middle between two float64s to say which is nearer.
func quickSin(stepSin, stepCos wide, r, sinTail, cosTail float64) (sin float64, sure bool) {
	slope := exactProduct(stepCos.hi, r)
	head := orderedSum(stepSin.hi, slope.hi)
	tail := math.FMA(stepCos.lo, r, head.lo+slope.lo+stepSin.lo)
	tail = math.FMA(stepSin.hi, cosTail, math.FMA(stepCos.hi, sinTail, tail))
	doubt := float64(head.hi * quickError)
	sin = head.hi + (tail + doubt)
	return sin, sin == head.hi+(tail-doubt)
}

// taylorSinCos sums the two Taylor series to full width, for |x| ≤ π/4.
func taylorSinCos(x wide) (sin, cos wide) {
	sin, cos = x, wide{hi: 1}
	term := x // ±x^(n−1) / (n−1)!
	for n := 2.0; !sin.swamps(term); n += 2 {
		term = term.mul(x).div(wide{hi: -n})
		cos = cos.add(term)
		term = term.mul(x).div(wide{hi: n + 1})
		sin = sin.add(term)
	}
	return sin, cos
}

// stepSines holds the sine of each step. A uint8 index wraps as the angle does.
var stepSines = sync.OnceValue(func() *[stepsPerTurn]wide {
	var sines [stepsPerTurn]wide
	for step := range uint8(quarterTurn/2 + 1) {
		sin, cos := taylorSinCos(stepAngle.times(float64(step)))
		for quarter := range uint8(4) {
			sines[quarter*quarterTurn+step] = sin
			sines[(2-quarter)*quarterTurn-step] = sin
			sin, cos = cos, sin.neg()
		}
	}
	return &sines
})

// splitAngle returns the step nearest to x, and the rest.
func splitAngle(x float64) (step uint8, rest wide) {
	if math.Abs(x) >= hugeAngle {
		return splitHugeAngle(x)
	}
	steps := math.RoundToEven(x * (stepsPerTurn / (2 * math.Pi)))
	first := math.FMA(-steps, stepAngle[0], x) // exact: the leading bits cancel
	second := exactProduct(-steps, stepAngle[1])
	rest = exactSum(first, second.hi)
	return uint8(int32(steps)), exactSum(rest.hi, math.FMA(-steps, stepAngle[2], rest.lo+second.lo))
}

// piBits is enough of π to leave a full wide from the largest float64.
const piBits = 1280

// splitHugeAngle is splitAngle in arbitrary precision. No feature needs it, but
// a script may ask for the sine of anything.
func splitHugeAngle(x float64) (step uint8, rest wide) {
	steps := new(big.Float).Quo(big.NewFloat(x), bigStepAngle())
	whole, _ := new(big.Float).Add(steps, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	exact := steps.Sub(steps, new(big.Float).SetInt(whole))
	exact.Mul(exact, bigStepAngle())
	rest.hi, _ = exact.Float64()
	rest.lo, _ = exact.Sub(exact, big.NewFloat(rest.hi)).Float64()
	return uint8(whole.Mod(whole, big.NewInt(stepsPerTurn)).Int64()), rest
}

// bigStepAngle is stepAngle to piBits, from π/2 = 1 + 1/3 (1 + 2/5 (1 + 3/7 (…))),
// which gains a bit with each level.
var bigStepAngle = sync.OnceValue(func() *big.Float {
	halfPi := new(big.Float).SetPrec(piBits)
	for n := piBits; n > 0; n-- {
		halfPi.Mul(halfPi, big.NewFloat(float64(n)))
		halfPi.Quo(halfPi, big.NewFloat(float64(2*n+1)))
		halfPi.Add(halfPi, big.NewFloat(1))
	}
	return halfPi.Quo(halfPi, big.NewFloat(quarterTurn))
})
