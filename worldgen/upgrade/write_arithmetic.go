package upgrade

import (
	"math"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file gives the newer types of density function an expression of the same value. An
// expression may share nodes, and hold other newer types: it is written in its turn.

// olderExpression returns nil for a function that the target has.
func (t *terrainWriter) olderExpression(n *node, r reader) *node {
	operand := func(key string) *node { return fieldOr(n, key, decimal(0)) }
	switch kind := typeOf(n); kind {
	case "negate":
		return negated(operand("input"))
	case "sub":
		return binary("add", operand("left"), negated(operand("right")))
	case "div":
		if divisor, ok := t.literal(operand("right")); ok && isOrdinary(1/divisor) {
			return timesNumber(operand("left"), 1/divisor)
		}
		if t.before(v1_21_9) {
			return t.refused(n, v1_21_9, "dividing by a density function", "divide by a number, or use a spline")
		}
		return binary("mul", operand("left"), unary("reciprocal", operand("right")))
	case "reciprocal":
		if t.before(v1_21_9) {
			return placedAt(n, binary("div", decimal(1), operand("input")))
		}
	case "lerp":
		return lerpExpression(operand("alpha"), operand("first"), operand("second"))
	case "sign":
		return byIntervals(clamp(operand("input"), -1, 1),
			[]*node{decimal(0), decimal(math.SmallestNonzeroFloat32)}, []*node{decimal(-1), decimal(0), decimal(1)})
	case "pow":
		return t.power(n, operand("base"), operand("exponent"))
	case "floor", "ceil", "round", "truncate":
		return t.rounded(n, operand("input"))
	case "interval_select":
		thresholds, functions := itemsOf(n.Get("thresholds")), itemsOf(n.Get("functions"))
		if t.before(v26_2) && len(functions) == len(thresholds)+1 {
			return byIntervals(t.boundedBelow(operand("input")), thresholds, functions)
		}
	case "gradient":
		return t.gradient(n)
	case "interpolated":
		if t.isIdle(n, r) {
			return operand("input")
		}
	case "find_top_surface":
		return t.surfaceSearch(n, operand("upper_bound"))
	case "sqrt", "log":
		return t.refused(n, v26_3, "the density function "+kind, "use a spline of the same shape")
	case "distance_to_point", "end_outer_islands":
		return t.refused(n, v26_3, "the density function "+kind,
			"do without it; older versions have it only as a part of minecraft:end/islands")
	}
	return nil
}

// placedAt gives an expression the place of the function that it stands for, in case it is refused.
func placedAt(n, expression *node) *node {
	expression.Place = n.Place
	return expression
}

// isOrdinary reports whether single precision can hold f.
func isOrdinary(f float64) bool { return math.Abs(f) <= math.MaxFloat32 }

// negated keeps the digits of a number.
func negated(n *node) *node {
	if !n.Is(jsontree.Number) {
		return binary("mul", decimal(-1), n)
	}
	digits, isNegative := strings.CutPrefix(n.Text, "-")
	if !isNegative {
		digits = "-" + digits
	}
	return &node{Kind: jsontree.Number, Text: digits}
}

// timesNumber takes several steps for a factor that no function can state.
func timesNumber(n *node, factor float64) *node {
	const step = 1 << 19
	factor = max(-math.MaxFloat32, min(factor, math.MaxFloat32))
	for math.Abs(factor) > maxConstant {
		n = binary("mul", decimal(step), n)
		factor /= step
	}
	return binary("mul", decimal(factor), n)
}

// reused is for a function that an expression reads more than once.
func reused(n *node) *node {
	if !n.Is(jsontree.Object) || slices.Contains([]string{"cache", "gradient"}, typeOf(n)) {
		return n
	}
	return unary("cache", n)
}

// lerpExpression has the two forms that the game's own files had.
func lerpExpression(alpha, first, second *node) *node {
	if first.Is(jsontree.Number) {
		return binary("add", first, binary("mul", alpha, binary("add", negated(first), second)))
	}
	alpha = reused(alpha)
	return binary("add", binary("mul", first, binary("sub", decimal(1), alpha)), binary("mul", second, alpha))
}

func (t *terrainWriter) power(n, base, exponent *node) *node {
	const greatest = 64
	times, ok := t.literal(exponent)
	switch {
	case !ok || times != math.Trunc(times) || math.Abs(times) > greatest:
		return t.refused(n, v26_3, "a pow whose exponent is no whole number from -64 to 64", "use a spline of the same shape")
	case times < 0:
		return placedAt(n, unary("reciprocal", wholePower(base, int(-times))))
	}
	return wholePower(base, int(times))
}

func wholePower(base *node, times int) *node {
	switch {
	case times == 0:
		return decimal(1)
	case times == 1:
		return base
	case times%2 == 0:
		return unary("square", wholePower(base, times/2))
	case times%3 == 0:
		return unary("cube", wholePower(base, times/3))
	}
	base = reused(base)
	return binary("mul", base, wholePower(base, times-1))
}

// byIntervals is an interval_select as a search by halves. Its input must not be below -maxConstant.
func byIntervals(input *node, thresholds, functions []*node) *node {
	if len(thresholds) == 0 {
		return functions[0]
	}
	if len(thresholds) > 1 {
		input = reused(input)
	}
	half := len(thresholds) / 2
	return unary("range_choice", input).Set("min_inclusive", decimal(-maxConstant)).Set("max_exclusive", thresholds[half]).
		Set("when_in_range", byIntervals(input, thresholds[:half], functions[:half+1])).
		Set("when_out_of_range", byIntervals(input, thresholds[half+1:], functions[half+1:]))
}

func (t *terrainWriter) boundedBelow(n *node) *node {
	if _, _, ok := t.statedRange(n); ok || typeOf(t.resolve(n)) == "noise" {
		return n
	}
	return clamp(n, -maxConstant, maxConstant)
}

// statedRange returns the least and greatest values of a function that states them.
func (t *terrainWriter) statedRange(n *node) (lo, hi float64, ok bool) {
	n = t.resolve(n)
	ends := []*node{n, n}
	switch typeOf(n) {
	case "clamp":
		ends = []*node{n.Get("min"), n.Get("max")}
	case "gradient":
		ends = []*node{n.Get("from_value"), n.Get("to_value")}
	}
	first, hasFirst := floatOf(ends[0])
	second, hasSecond := floatOf(ends[1])
	return min(first, second), max(first, second), hasFirst && hasSecond
}

// maxStairs bounds the values of a function that is rounded by choosing among them.
const maxStairs = 1024

// rounded chooses among all the values that a rounding function can have.
func (t *terrainWriter) rounded(n, input *node) *node {
	kind := typeOf(n)
	multiple, isNumber := t.literal(fieldOr(n, "multiple", decimal(1)))
	if isNumber && multiple == 0 {
		return input
	}
	lo, hi, isBounded := t.statedRange(input)
	if !isNumber || multiple < 0 || !isBounded || !((hi-lo)/multiple < maxStairs && max(hi, -lo)/multiple < maxConstant) {
		return t.refused(n, v26_3, "the density function "+kind,
			"clamp its input, and round to a multiple that is a number above 0 and leaves fewer than 1024 values")
	}
	// A ceiling is the floor of the negation, negated.
	switch kind {
	case "ceil":
		return negated(stairs(negated(input), -hi, -lo, multiple, 0))
	case "truncate":
		input = reused(input)
		upward := negated(stairs(negated(input), 0, max(-lo, 0), multiple, 0))
		return ifInRange(input, -maxConstant, 0, upward, stairs(input, 0, max(hi, 0), multiple, 0))
	case "round":
		return stairs(input, lo, hi, multiple, 0.5)
	}
	return stairs(input, lo, hi, multiple, 0)
}

// stairs is the floor of input / multiple + lift, times multiple, for an input from lo to hi.
func stairs(input *node, lo, hi, multiple, lift float64) *node {
	var thresholds, values []*node
	first, last := math.Floor(lo/multiple+lift), math.Floor(hi/multiple+lift)
	for stair := first; stair <= last; stair++ {
		if stair > first {
			thresholds = append(thresholds, decimal((stair-lift)*multiple))
		}
		value := decimal(stair * multiple)
		if math.Abs(stair*multiple) > maxConstant {
			value = timesNumber(decimal(stair), multiple)
		}
		values = append(values, value)
	}
	return byIntervals(input, thresholds, values)
}

// surfaceSearch returns nil for a find_top_surface that the target reads alike. It asked for the upper bound at the reader's own y.
func (t *terrainWriter) surfaceSearch(n, upperBound *node) *node {
	if t.before(v1_21_9) {
		return t.refused(n, v1_21_9, "the density function find_top_surface", "use it only as the surface level of the noise settings")
	}
	if t.axesOf(upperBound)&vertical == 0 {
		return nil
	}
	return mapInputs(n, func(input *node) *node { return input }).Set("upper_bound", placedAt(upperBound, atLevelZero(upperBound)))
}
