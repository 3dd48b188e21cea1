// Package vector is the loops over float32s in which terrain spends its time.
//
// Each function is a plain loop, which defines its result. Before that it hands the values
// to a kernel, which does as many whole groups of Lanes as it can and returns how far it got.
// The kernels use AVX2, with the same operations in the same order and none fused, so they
// give the same bits. Without AVX2 there are none, and the plain loop does it all.
package vector

import (
	"math"

	"hzsh/worldgen/jmath"
)

// Lanes is how many values a kernel works on at once.
const Lanes = 8

// Enabled says whether kernels run. GODEBUG=cpu.avx2=off turns them off, and so may a test.
var Enabled = available

// Padded rounds a count up to whole groups, if kernels run. They are quicker over a whole
// group than the plain loop is over part of one.
func Padded(count int) int {
	if !Enabled {
		return count
	}
	return (count + Lanes - 1) &^ (Lanes - 1)
}

func suitsKernel(values []float32) bool { return len(values) >= Lanes && Enabled }

// Add adds each value of right to that of left.
func Add(left, right []float32) {
	right = right[:len(left)]
	i := 0
	if suitsKernel(left) {
		i = add(left, right)
	}
	for ; i < len(left); i++ {
		left[i] += right[i]
	}
}

// Sub takes each value of right from that of left.
func Sub(left, right []float32) {
	right = right[:len(left)]
	i := 0
	if suitsKernel(left) {
		i = sub(left, right)
	}
	for ; i < len(left); i++ {
		left[i] -= right[i]
	}
}

// Min replaces each value of left with that of right, if that is less.
func Min(left, right []float32) {
	right = right[:len(left)]
	i := 0
	if suitsKernel(left) {
		i = lesser(left, right)
	}
	for ; i < len(left); i++ {
		if right[i] < left[i] {
			left[i] = right[i]
		}
	}
}

// Max replaces each value of left with that of right, if that is greater.
func Max(left, right []float32) {
	right = right[:len(left)]
	i := 0
	if suitsKernel(left) {
		i = greater(left, right)
	}
	for ; i < len(left); i++ {
		if right[i] > left[i] {
			left[i] = right[i]
		}
	}
}

// Fill makes each value k.
func Fill(values []float32, k float32) {
	i := 0
	if suitsKernel(values) {
		i = fill(values, k)
	}
	for ; i < len(values); i++ {
		values[i] = k
	}
}

// Plus adds k to each value.
func Plus(values []float32, k float32) {
	i := 0
	if suitsKernel(values) {
		i = plus(values, k)
	}
	for ; i < len(values); i++ {
		values[i] += k
	}
}

// Times multiplies each value by k.
func Times(values []float32, k float32) {
	i := 0
	if suitsKernel(values) {
		i = times(values, k)
	}
	for ; i < len(values); i++ {
		values[i] *= k
	}
}

// Abs clears the sign of each value.
func Abs(values []float32) {
	i := 0
	if suitsKernel(values) {
		i = abs(values)
	}
	for ; i < len(values); i++ {
		values[i] = math.Float32frombits(math.Float32bits(values[i]) &^ (1 << 31))
	}
}

// Squeeze makes each value c/2 - c³/24, where c is the value held between -1 and 1.
func Squeeze(values []float32) {
	i := 0
	if suitsKernel(values) {
		i = squeeze(values)
	}
	for ; i < len(values); i++ {
		c := values[i]
		if c < -1 {
			c = -1
		} else if c > 1 {
			c = 1
		}
		values[i] = float32(c/2) - c*c*c/24
	}
}

// Inside returns how many values, from the first on, are at least low and at most high.
func Inside(values []float32, low, high float32) int {
	i := 0
	if suitsKernel(values) {
		i = leading(values, low, high, 1<<Lanes-1)
	}
	for i < len(values) && values[i] >= low && values[i] <= high {
		i++
	}
	return i
}

// Outside returns how many values, from the first on, are not Inside. That takes in NaN.
func Outside(values []float32, low, high float32) int {
	i := 0
	if suitsKernel(values) {
		i = leading(values, low, high, 0)
	}
	for i < len(values) && !(values[i] >= low && values[i] <= high) {
		i++
	}
	return i
}

// Blend gives out the values between four columns: along z first, and then along x.
func Blend(out, northWest, southWest, northEast, southEast []float32, x, z float32) {
	n := len(out)
	northWest = northWest[:n]
	southWest = southWest[:n]
	northEast = northEast[:n]
	southEast = southEast[:n]
	i := 0
	if suitsKernel(out) {
		i = blend(out, &northWest[0], &southWest[0], &northEast[0], &southEast[0], x, z)
	}
	for ; i < n; i++ {
		out[i] = jmath.Lerp(x, jmath.Lerp(z, northWest[i], southWest[i]), jmath.Lerp(z, northEast[i], southEast[i]))
	}
}

// Climb gives out height values for each cell between two faces. They are a running
// sum from the lower face toward the upper, whose rounding is part of the result.
func Climb(out, faces []float32, height int) {
	cells := len(faces) - 1
	out = out[:cells*height]
	cell := 0
	if height == Lanes && suitsKernel(faces[:cells]) {
		cell = climb(faces[:cells], &out[0])
	}
	perBlock := 1 / float32(height)
	for ; cell < cells; cell++ {
		rise := float32((faces[cell+1] - faces[cell]) * perBlock)
		value := faces[cell] + float32(rise*0) // which matters if the rise is not finite, or the face is -0
		blocks := out[cell*height:][:height]
		for i := range blocks {
			blocks[i] = value
			value += rise
		}
	}
}
