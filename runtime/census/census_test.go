package census

import (
	"math"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

var (
	space = world.Dimension{MinY: -16, Height: 48}
	gold  = block.Must("gold_ore")
)

// tallyOf has a sample of one chunk for each count.
func tallyOf(counts ...float64) *Tally {
	t := NewTally(space)
	for _, n := range counts {
		t.Chunks++
		t.Of(gold).Add(0, world.AnyBiome, n)
		t.EndSample()
	}
	return t
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.003 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// The samples 1 to 5 have the variance 2.5, and the tables give t as 2.776 for four degrees.
func TestMarginOfOneStratum(t *testing.T) {
	all := tallyOf(1, 2, 3, 4, 5).Figures(nil).All
	wantNear(t, "mean", all.PerChunk, 3)
	wantNear(t, "margin", all.Margin, 2.776*math.Sqrt(2.5/5))
}

// By the textbook's formulas: each stratum's mean has the variance 0.5, and their shares are
// 0.75 and 0.25. So the whole has 0.3125, on 4.88 degrees, for which t is 2.590.
func TestMarginOfTwoStrata(t *testing.T) {
	common, rare := NewTally(space), NewTally(space)
	common.Add(tallyOf(1, 2, 3, 4, 5), 1.5)
	rare.Add(tallyOf(11, 12, 13, 14, 15), 0.5)
	f := Estimate([]*Tally{common, rare}, 0, nil)
	wantNear(t, "mean", f.All.PerChunk, 5.5)
	wantNear(t, "margin", f.All.Margin, 2.590*math.Sqrt(0.3125))
	// Shares from 100 sites add (0.75 × 2.5² + 0.25 × 7.5²) / 100. A sixth plot, 10 from the
	// rest, adds (0.75 × 10 / 6)² and (0.25 × 10 / 6)². The interval is then that of the logarithm.
	f = Estimate([]*Tally{common, rare}, 100, nil)
	r := 2.590 * math.Sqrt(0.3125+0.1875+1.5625+0.1736) / 5.5
	wantNear(t, "margin with estimated shares", f.Blocks["minecraft:gold_ore"].Margin/5.5, r+r*r/2+r*r*r/6)
}

func TestAChunkIsCountedByLevel(t *testing.T) {
	stone, water := block.MustState("stone"), block.Water
	chunk := world.FlatChunk(space, []block.State{bedrock.Default(), stone, stone, water}).Clone()
	chunk.SetRawBlock(geom.Pos{X: 5, Y: -15, Z: 5}, gold.Default())
	chunk.SetRawBlock(geom.Pos{X: 5, Y: -14, Z: 5}, gold.Default())
	chunk.SetRawBlock(geom.Pos{X: 9, Y: -14, Z: 9}, gold.Default())
	chunk.SetRawBlock(geom.Pos{X: 9, Y: -14, Z: 8}, block.Air)
	tally := NewTally(space)
	tally.AddChunk(chunk, new(block.NewSet(gold)))
	all := tally.Figures(nil).All
	if all.Total != 3 || all.ByY[-14] != 2 || *all.BestY != -14 || all.Heights() != "-15..-14" {
		t.Errorf("got %+v, want 3 blocks, with 2 at the best level, -14", all)
	}
	wantNear(t, "exposed", all.Exposed, 1.0/3)
	wantNear(t, "in 1,000 at -14", all.PerThousand[-14], 2000.0/255)

	tally = NewTally(space)
	tally.AddChunk(chunk, nil)
	if got := tally.Figures(nil); got.All.Total != 4*256-1 || len(got.Blocks) != 4 {
		t.Errorf("got %d blocks of %d kinds, want all 1,023 that are not air, of 4", got.All.Total, len(got.Blocks))
	}
}

func TestALoneSpikeIsNotTheBestLevel(t *testing.T) {
	tally := NewTally(space)
	tally.Chunks = 10
	for y := int32(-10); y <= 30; y++ {
		tally.Of(gold).Add(y, world.AnyBiome, float64(100-3*max(y, -y)))
	}
	tally.Of(gold).Add(20, world.AnyBiome, 70)
	if got := *tally.Figures(nil).All.BestY; got != 0 {
		t.Errorf("got %d, want the top of the slope, 0", got)
	}
}

func TestBlocksThatWereNotFoundShareALine(t *testing.T) {
	f := Figures{Blocks: map[string]Blocks{"gold_ore": {Total: 1, PerChunk: 1}, "a": {}, "b": {}, "c": {}}}
	if got := f.BlockTable(console.Screen{}); strings.Count(got, "%\n") != 4 {
		t.Errorf("got\n%swant a row for each of four blocks", got)
	}
	f.Blocks["d"] = Blocks{}
	f.Blocks["e"] = Blocks{}
	if got := f.BlockTable(console.Screen{}); !strings.HasSuffix(got, "0%\nNot found: a, b, c and 2 more.\n") || strings.Count(got, "%\n") != 1 {
		t.Errorf("got\n%swant one row, and a line for the rest", got)
	}
}
