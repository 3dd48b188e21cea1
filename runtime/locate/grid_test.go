package locate

import (
	"slices"
	"testing"

	"hzsh/worldgen/geom"
)

// The expected columns come from trying every cell of a square against the stated rule.
func TestGridGivesEachColumnOnceNearestFirst(t *testing.T) {
	for _, g := range []grid{
		{geom.Pos{}, 1500, 32},
		{geom.Pos{X: -1001, Z: 77}, 700, 1024},
		{geom.Pos{X: 29_999_999, Z: -30_000_000}, 300, 4},
		{geom.Pos{X: 3, Z: 3}, 1, 32},
	} {
		var want []column
		for x := g.centre.X&^3 - g.radius&^3 - 16; x <= g.centre.X+g.radius+16; x += 4 {
			for z := g.centre.Z&^3 - g.radius&^3 - 16; z <= g.centre.Z+g.radius+16; z += 4 {
				c := g.column(x, z)
				spacing := int32(4)
				for limit := 128.0; c.distance >= limit && spacing < g.spacing; limit *= 2 {
					spacing *= 2
				}
				if x%spacing == 0 && z%spacing == 0 && c.distance < float64(g.radius+4) {
					want = append(want, c)
				}
			}
		}
		slices.SortFunc(want, nearestFirst)
		if got := slices.Concat(slices.Collect(g.batches())...); !slices.Equal(got, want) {
			t.Errorf("%+v: got %d columns, want %d in order", g, len(got), len(want))
		}
	}
}
