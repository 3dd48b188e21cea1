package memory

import "testing"

// Specified: worked out from the rule.
func TestOnlyALargeHeapWithoutPointersIsCollectedSooner(t *testing.T) {
	for _, c := range []struct {
		live, scanned uint64 // in mebibytes
		want          int
	}{{0, 0, 100}, {30, 1, 100}, {160, 10, 20}, {240, 60, 50}, {240, 200, 100}, {1200, 10, 10}} {
		if got := growthFor(c.live*mebibyte, c.scanned*mebibyte); got != c.want {
			t.Errorf("%d MiB with %d to scan: got %d%%, want %d%%", c.live, c.scanned, got, c.want)
		}
	}
}
