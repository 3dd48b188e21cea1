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

// Specified: a stretch holds one state, and stops only at another, at the limit or at a section's end.
func TestStretchAgreesWithBlock(t *testing.T) {
	r := emptyRegion(t, Options{})
	for y := int32(-16); y < 16; y++ {
		r.SetRaw(geom.Pos{Y: y}, block.State(r.Rand.IntN(4)/3))
	}
	for y := int32(-18); y < 34; y++ {
		for _, step := range []int32{-1, 1} {
			p, limit, want := geom.Pos{Y: y}, 1+r.Rand.IntN(20), int32(1)
			for next := p.Up(step); want < limit && !r.Outside(p) && next.Y>>4 == y>>4 && r.Block(next) == r.Block(p); next = next.Up(step) {
				want++
			}
			if got := r.Stretch(p, step, limit); got != want {
				t.Errorf("from %v by %d, at most %d: got %d, want %d", p, step, limit, got, want)
			}
		}
	}
}

// Specified: Overlooks follows writes, in whichever chunk of the area they are.
func TestOverlooks(t *testing.T) {
	r := emptyRegion(t, Options{})
	for x := range int32(2) {
		r.Height(OceanFloor, 16*x, 0)
	}
	for _, top := range []geom.Pos{{X: 3, Y: -9}, {X: 17, Y: 4}, {X: 2, Y: 20}} {
		r.Set(top, block.MustState("stone"), Quiet)
		for above, want := range []bool{false, false, true} {
			if got := r.Overlooks(OceanFloor, geom.Pos{Y: top.Y + int32(above)}, geom.Pos{X: 20}); got != want {
				t.Errorf("%d above %v: got %t, want %t", above, top, got, want)
			}
		}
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
