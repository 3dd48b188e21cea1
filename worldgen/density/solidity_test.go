package density_test

import (
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// The expected values are those of a Plain context's volume.
func TestSolidityKeepsWhatMatters(t *testing.T) {
	replaced := 0
	terraintest.Cases(t, 200, func(in *terraintest.Inventor) {
		f := in.Function(2)
		for range in.Between(1, 3) {
			other := terraintest.Pick[any](in, in.Function(2), in.Function(2), terraintest.Object{"type": "beardifier"})
			f = terraintest.Join(terraintest.Pick(in, "min", "min", "min", "add", "max"), f, other)
		}
		tr, grid := newTrial(t, in, []any{f}), inventGrid(in, geom.Pos{})
		context := func(mode density.Mode) *density.Context {
			c := tr.program.NewContext()
			c.Reset(world.NewMeter(t.Context(), 0), mode)
			return c
		}
		exactBelow := in.Between(0, grid.Count.Y) / 2
		got := context(density.InChunk).Solidity(tr.roots[0], grid, exactBelow, nil)
		for i, want := range context(density.Plain).Volume(tr.roots[0], grid, nil) {
			if same(got[i], want) {
				continue
			}
			if got[i] > 0 || want > 0 || int32(i)%grid.Count.Y < exactBelow {
				t.Fatalf("%s over %+v, exact below %d: got %v at %d, want %v", tr.texts[0], grid, exactBelow, got[i], i, want)
			}
			replaced++
		}
	})
	if replaced == 0 {
		t.Error("no value was replaced, so the shortcut is untested")
	}
}
