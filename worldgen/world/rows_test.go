package world

import (
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

func emptyRegion(t *testing.T, options Options) *Region {
	d := Dimension{MinY: -16, Height: 48}
	return NewRegion(t.Context(), New(d, 0, Repeat(NewChunk(d), Recipe{})), geom.ChunkPos{}, random.NewLegacy(0), options)
}

// Specified: Rows finds what Block does, also in a section of nothing but cave air.
func TestRowsAgreeWithBlock(t *testing.T) {
	r := emptyRegion(t, Options{})
	box := geom.Box{Min: geom.Pos{X: -3, Y: -2, Z: 13}, Max: geom.Pos{X: 17, Y: 17, Z: 18}}
	for p := range box.All() {
		state := block.CaveAir
		if p.Y < 16 {
			state = block.State(r.Rand.IntN(block.StateCount))
		}
		r.SetRaw(p, state)
	}
	if !r.InView(box) {
		t.Fatalf("%v is not in view", box)
	}
	visits := map[geom.Pos]int{}
	r.Rows(box, func(start geom.Pos, row []block.State) {
		for i, got := range row {
			p := start.Offset(int32(i), 0, 0)
			if visits[p]++; visits[p] > 1 || !box.Contains(p) || got != r.Block(p) {
				t.Fatalf("visit %d to %v: got %v, want %v once, within %v", visits[p], p, got, r.Block(p), box)
			}
		}
	})
	if int64(len(visits)) != box.Volume() {
		t.Errorf("got %d positions, want %d", len(visits), box.Volume())
	}
}

// Specified: Pass counts what a loop over Block does, across sections and past the ends of the world.
func TestPassAgreesWithBlock(t *testing.T) {
	r := emptyRegion(t, Options{})
	for y := int32(-16); y < 16; y++ {
		r.SetRaw(geom.Pos{Y: y}, block.State(r.Rand.IntN(8)/3))
	}
	for y := int32(-18); y < 34; y++ {
		for _, step := range []int32{-1, 1} {
			barrier, limit, want := block.State(r.Rand.IntN(3)), r.Rand.IntN(40), int32(0)
			for want < limit && r.Block(geom.Pos{Y: y + want*step}) != barrier {
				want++
			}
			if got := r.Pass(geom.Pos{Y: y}, step, limit, func(s block.State) bool { return s != barrier }); got != want {
				t.Errorf("from %d by %d to %v, at most %d: got %d, want %d", y, step, barrier, limit, got, want)
			}
		}
	}
}

// Specified: Ceiling follows writes, in whichever chunk of the area they are.
func TestCeiling(t *testing.T) {
	r := emptyRegion(t, Options{})
	for x := range int32(2) {
		r.Height(OceanFloor, 16*x, 0)
	}
	for _, top := range []geom.Pos{{X: 3, Y: -9}, {X: 17, Y: 4}, {X: 2, Y: 20}} {
		r.Set(top, block.MustState("stone"), Quiet)
		if got, known := r.Ceiling(OceanFloor, geom.Pos{}, geom.Pos{X: 20}); got != top.Y+1 || !known {
			t.Errorf("over %v: got %d and %t, want %d and true", top, got, known, top.Y+1)
		}
	}
	if got, known := r.Ceiling(OceanFloor, geom.Pos{}, geom.Pos{Z: 20}); known {
		t.Errorf("got %d for a chunk that is not at hand, want no answer", got)
	}
}

// Specified: a box is not in view if a read in it could be seen or could fail.
func TestInView(t *testing.T) {
	intercepted := Options{Intercept: func(*Event) error { return nil }}
	for _, c := range []struct {
		name    string
		options Options
		corner  geom.Pos
		want    bool
	}{
		{"at hand", Options{}, geom.Pos{X: 31, Y: 31}, true},
		{"watched", intercepted, geom.Pos{X: 31, Y: 31}, false},
		{"not yet loaded", Options{}, geom.Pos{Z: 16}, false},
		{"beyond the write zone", Options{}, geom.Pos{X: 32}, false},
		{"above the world", Options{}, geom.Pos{Y: 32}, false},
		{"below the world", Options{}, geom.Pos{Y: -17}, false},
	} {
		r := emptyRegion(t, c.options)
		for x := range int32(3) {
			r.Chunk(geom.ChunkPos{X: x})
		}
		if got := r.InView(geom.Between(geom.Pos{}, c.corner)); got != c.want {
			t.Errorf("%s: got %t, want %t", c.name, got, c.want)
		}
	}
}
