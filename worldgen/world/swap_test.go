package world

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/internal/vector"
)

// Specified: the kernel of replace leaves the blocks and the rows that its plain loop does.
func TestReplaceKernelAgreesWithLoop(t *testing.T) {
	if !vector.Enabled {
		t.Skip("there are no kernels on this processor")
	}
	defer func() { vector.Enabled = true }()
	r := rand.New(rand.NewPCG(1, 2))
	states := []block.State{block.Air, 1, 257, 0x8001}
	pick := func() block.State { return states[r.IntN(len(states))] }
	for range 300 {
		var blocks [SectionVolume]block.State
		for i := range blocks {
			blocks[i] = pick()
		}
		var rows []sectionRow
		for _, i := range r.Perm(256)[:r.IntN(257)] {
			rows = append(rows, sectionRow{uint16(r.Uint32())>>r.IntN(17) | 1<<r.IntN(16), uint16(16 * i)})
		}
		from, to := pick(), pick()
		wantBlocks, wantRows := blocks, slices.Clone(rows)
		vector.Enabled = false
		wantLeft, wantCount := replace(&wantBlocks, wantRows, from, to)
		vector.Enabled = true
		left, count := replace(&blocks, rows, from, to)
		if count != wantCount || !slices.Equal(rows[:left], wantRows[:wantLeft]) || blocks != wantBlocks {
			t.Fatalf("%d to %d: got %d and %v, want %d and %v, or other blocks", from, to, count, rows[:left], wantCount, wantRows[:wantLeft])
		}
	}
}
