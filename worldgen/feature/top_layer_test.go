package feature_test

import (
	"maps"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Evidence: recorded, by matteopolak/lodestone on real terrain in 26.2. That
// version's noise was float64, which decides none of these columns differently.
func TestTopLayerOnRealTerrain(t *testing.T) {
	for _, name := range []string{"desert", "frozen_ocean", "snowy_plains", "windswept_hills"} {
		t.Run(name, func(t *testing.T) {
			dump, before := readDump(t, "top_layer_"+name, "minecraft:"+name)
			after, stream, corner := before.Fork(), random.NewXoroshiro(0), dump.centre.Corner(0)
			c := placement.NewContext(world.NewRegion(t.Context(), after, dump.centre, stream, world.Options{}), nil)
			c.PlaceFeature(must(vanilla(t).Feature("minecraft:freeze_top_layer"))(t), corner)
			if err := c.Close(); err != nil {
				t.Fatal(err)
			}
			got := map[geom.Pos]string{}
			for _, change := range changedCells(t, before, after) {
				got[change.pos.Sub(corner)] = change.state
			}
			if want := dump.changes["freeze."]; !maps.Equal(got, want) || stream.Draws() != 0 {
				t.Errorf("got %d draws and %v\nwant none and %v", stream.Draws(), got, want)
			}
		})
	}
}
