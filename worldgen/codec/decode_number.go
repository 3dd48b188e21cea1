package codec

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"hzsh/worldgen/jsontree"
)

// longestNumber bounds a number's characters and its exponent. The game's JSON
// reader gives up there too.
const longestNumber = 10000

// integer drops any fraction and wraps to the field's size, as Java's
// BigDecimal does. The range is tested afterwards.
func (d *Decoder) integer(n *jsontree.Node, bits int, f *Field) int64 {
	i, ok := truncate(n)
	if bits == 32 {
		i = int64(int32(i))
	}
	if !ok || !f.admits(float64(i), 64) && !waived(n) {
		d.wantNumber(n, "an integer", f)
	}
	return i
}

// wantNumber reports that n is not a number of some kind within the field's range.
func (d *Decoder) wantNumber(n *jsontree.Node, kind string, f *Field) {
	message := fmt.Sprintf("got %s, want %s%s", describe(n), kind, f.rangeText())
	d.reportProblem(n, Problem{Code: InvalidValue, Message: message, Hint: f.hint})
}

func truncate(n *jsontree.Node) (int64, bool) {
	if n.Kind != jsontree.Number || len(n.Text) > longestNumber {
		return 0, false
	}
	if i, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
		return i, true
	}
	_, exponent, _ := strings.Cut(strings.ToLower(n.Text), "e")
	if power, _ := strconv.ParseFloat(exponent, 64); math.Abs(power) >= longestNumber {
		return 0, false
	}
	exact, ok := new(big.Rat).SetString(n.Text)
	if !ok {
		return 0, false
	}
	whole := new(big.Int).Quo(exact.Num(), exact.Denom())
	return int64(whole.And(whole, new(big.Int).SetUint64(math.MaxUint64)).Uint64()), true
}

// float rounds the text straight to the field's size, not by way of a double.
func (d *Decoder) float(n *jsontree.Node, bits int, f *Field) float64 {
	x, err := strconv.ParseFloat(n.Text, bits)
	isNumber := n.Kind == jsontree.Number && (err == nil || errors.Is(err, strconv.ErrRange))
	if !isNumber || math.IsNaN(x) || !f.admits(x, bits) && !waived(n) {
		d.wantNumber(n, "a number", f)
	}
	return x
}

// admits tests x against the field's range.
func (f *Field) admits(x float64, bits int) bool { return !f.tooLow(x, bits) && !f.tooHigh(x, bits) }

// tooLow follows the game in comparing boxed floats, which puts negative zero
// below a range that starts at zero.
func (f *Field) tooLow(x float64, bits int) bool {
	low, err := strconv.ParseFloat(f.low, bits)
	return err == nil && (x < low || low == 0 && math.Signbit(x))
}

func (f *Field) tooHigh(x float64, bits int) bool {
	high, err := strconv.ParseFloat(f.high, bits)
	return err == nil && !(x <= high)
}

// checkBounds holds each of a provider's declared bounds against its own end of
// the field's range, and no other. A clamped provider's bounds may be reversed.
func (d *Decoder) checkBounds(def Definition, n *jsontree.Node, f *Field) {
	var low, high float64
	bits := 64
	switch p := def.(type) {
	case interface{ Bounds() (int32, int32) }:
		l, h := p.Bounds()
		low, high = float64(l), float64(h)
	case interface{ Bounds() (float32, float32) }:
		// Adding zero clears the sign of a negative zero: this test is on plain floats.
		l, h := p.Bounds()
		low, high, bits = float64(l)+0, float64(h)+0, 32
	default:
		return
	}
	if !f.tooLow(low, bits) && !f.tooHigh(high, bits) || waived(n) {
		return
	}
	got := strconv.FormatFloat(low, 'f', -1, bits)
	if low != high {
		got = "values from " + got + " to " + strconv.FormatFloat(high, 'f', -1, bits)
	}
	d.Reject(n, "got %s, want values%s", got, f.rangeText())
}

// waived reports whether an upgrade vouches for a number in n.
func waived(n *jsontree.Node) bool {
	for inner := range n.All() {
		if inner.Waived {
			return true
		}
	}
	return false
}
