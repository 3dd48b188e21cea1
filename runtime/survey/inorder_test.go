package survey

import (
	"context"
	"slices"
	"testing"
)

func TestPanicReachesTheCaller(t *testing.T) {
	var got []int
	defer func() {
		if recover() == nil || !slices.Equal(got, []int{2, 4}) {
			t.Errorf("got %v, want 2 and 4 and then a panic", got)
		}
	}()
	for n := range InOrder(t.Context(), 4, slices.Values([]int{2, 1, 0, 4}), func(_ context.Context, n int) int { return 4 / n }) {
		got = append(got, n)
	}
}
