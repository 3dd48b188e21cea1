package explain

import "fmt"

// A span is the least and the most of some numbers. The zero span holds none.
type span struct {
	low, high int32
	filled    bool
}

func (s *span) add(n int32) {
	if !s.filled {
		*s = span{low: n, high: n, filled: true}
	}
	s.low = min(s.low, n)
	s.high = max(s.high, n)
}

func (s span) String() string {
	if s.low == s.high {
		return fmt.Sprint(s.low)
	}
	return fmt.Sprintf("%d..%d", s.low, s.high)
}
