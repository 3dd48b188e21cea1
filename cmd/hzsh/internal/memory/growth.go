package memory

// The percentages by which the heap may grow between two collections.
const (
	usualGrowth = 100 // Go's own
	leastGrowth = 10
)

// leastRoom is the garbage that may always gather, so that a small heap is not collected all the time.
const leastRoom = 32 * mebibyte

// growthFor returns the percentage by which a heap may grow before it is collected
// again, given its live bytes and the bytes that a collection has to scan for pointers.
//
// Go lets a heap double, so that the cost of collecting stays in proportion to the
// allocation. But that cost is in the scanning, and a large world is nearly all blocks,
// which hold no pointers. It can be collected far sooner for the same price.
func growthFor(live, scanned uint64) int {
	room := max(2*scanned, leastRoom)
	if room >= live {
		return usualGrowth
	}
	// Each new setting stops the program for a moment, so it moves in steps.
	const step = 5
	return max(int(100*room/live)/step*step, leastGrowth)
}
