package feature_test

import (
	"maps"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// Evidence: recorded, by matteopolak/lodestone on real terrain in 26.2.
func TestOresOnRealTerrain(t *testing.T) {
	registry := must(datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/26.2")}))(t)
	order := must(decorate.NewOrder([]*biome.Listing{must(registry.Listing("minecraft:plains"))(t)}))(t)
	for _, c := range []struct {
		name        string
		withoutCoal bool // the game drew for coal in blocks outside the dump, which are lost
	}{{"plains", false}, {"plains_seed7", false}, {"plains_land", true}} {
		t.Run(c.name, func(t *testing.T) {
			d, before := readDump(t, "feature_ore_"+c.name, "minecraft:plains")
			after := before.Fork()
			decorator := decorate.New(order, decorate.Options{Steps: []int{biome.UndergroundOres}, Only: d.ores})
			for i := range int32(9) {
				chunk := geom.ChunkPos{X: d.centre.X + i/3 - 1, Z: d.centre.Z + i%3 - 1}
				context := placement.NewContext(world.NewRegion(t.Context(), after, chunk, decorate.NewStream(), world.Options{}), nil)
				decorator.Decorate(context)
				if err := context.Close(); err != nil {
					t.Fatal(err)
				}
			}
			got, want := d.diff(t, before, after), d.changes["ore."]
			coal := map[geom.Pos]bool{} // on either side, since it hides what it replaced
			for p := range got {
				coal[p] = strings.Contains(got[p]+want[p], "coal_ore")
			}
			ignored := func(p geom.Pos, state string) bool {
				return p.Chunk() != geom.ChunkPos{} || c.withoutCoal && (coal[p] || strings.Contains(state, "coal_ore"))
			}
			maps.DeleteFunc(got, ignored)
			maps.DeleteFunc(want, ignored)
			for p, state := range want {
				if got[p] != state {
					t.Errorf("at %v: got %q, want %s", p, got[p], state)
				}
			}
			if len(got) != len(want) || len(want) == 0 {
				t.Errorf("got %d blocks, want %d", len(got), len(want))
			}
		})
	}
}
