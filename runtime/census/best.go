package census

import (
	"math"
	"slices"
)

// bestLevel returns the level that has the most blocks, counted from the lowest.
//
// In a sample, the fullest level is often so by chance. So each level is judged with those
// near it, and the fewer the blocks, the more of those. Bedrock ends an ore abruptly, which
// such averaging would hide: it is taken out first, and put back after.
func (t *Tally) bestLevel(byY []float64) int {
	const widest = 8
	occupied := 0
	for _, n := range byY {
		if n > 0 {
			occupied++
		}
	}
	reach := min(int(Round(100/math.Sqrt(max(slices.Max(byY), 1)))), occupied/widest, widest)
	open := func(level int) float64 { return 1 - ratio(t.bedrock[level], 256*t.Chunks) }
	best, most := slices.Index(byY, slices.Max(byY)), 0.0
	for level, n := range byY {
		if n <= 0 || reach == 0 {
			continue
		}
		var blocks, room float64
		for near := max(level-reach, 0); near <= min(level+reach, len(byY)-1); near++ {
			weight := float64(reach + 1 - max(near-level, level-near))
			blocks += float64(weight * byY[near])
			room += float64(weight * open(near))
		}
		if expected := open(level) * ratio(blocks, room); expected > most {
			best = level
			most = expected
		}
	}
	return best
}
