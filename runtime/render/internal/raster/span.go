package raster

import "iter"

// A span is one core's piece of the work: the rows or planes from first up to, but not including, end.
type span struct{ first, end int }

// spans cuts the numbers below a total into spans of a length, or less for the last.
func spans(total, length int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for first := 0; first < total; first += length {
			if !yield(span{first, min(first+length, total)}) {
				return
			}
		}
	}
}
