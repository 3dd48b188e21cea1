package chart

import (
	"reflect"
	"testing"
)

func TestNumber(t *testing.T) {
	for v, want := range map[float64]string{0: "0", 0.012345: "0.0123", 99.94: "99.9", 999.6: "1,000", -123456.7: "-123,457", 2e15: "2e+15"} {
		if got := Number(v); got != want {
			t.Errorf("Number(%v) = %q, want %q", v, got, want)
		}
	}
}

// Specified: four is the narrowest power of two that puts -3 to 5 in three rows.
func TestHistogramRowsLineUpAcrossZero(t *testing.T) {
	got := Histogram("y", 3, Tally{"a", map[int32]float64{-3: 1, -1: 2, 0: 4}}, Tally{"b", map[int32]float64{5: 8}})
	want := Bars{"y", []string{"-4..-1", "0..3", "4..7"}, []Series{{"a", []float64{3, 4, 0}}, {"b", []float64{0, 0, 8}}}, -4, 4}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
