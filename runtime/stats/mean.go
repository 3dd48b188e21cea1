package stats

import (
	"math"
)

// ratio returns a/b, or 0 if b is 0.
func ratio(a, b int64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// margin returns half the 95% confidence interval of a mean of n samples. One
// sample has none.
func margin(sum, squares, n int64) float64 {
	if n < 2 {
		return 0
	}
	variance := max(float64(squares)-float64(float64(sum)*ratio(sum, n)), 0) / float64(n-1)
	return studentT(float64(n-1)) * math.Sqrt(variance/float64(n))
}

// studentT returns the 97.5th percentile of Student's t. From three degrees of
// freedom, the Cornish-Fisher series has it to about a thousandth.
func studentT(freedom float64) float64 {
	switch freedom {
	case 1:
		return 12.706
	case 2:
		return 4.303
	}
	return 1.959964 + (2.372271+(2.822499+(2.555850+1.589534/freedom)/freedom)/freedom)/freedom
}
