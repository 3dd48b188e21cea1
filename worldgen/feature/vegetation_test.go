package feature_test

import (
	"maps"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// Evidence: recorded, by matteopolak/lodestone on real terrain in 26.2.
func TestVegetationOnRealTerrain(t *testing.T) {
	registry := must(datapack.Load(datapack.Options{
		Vanilla: reference.Path(t, "vanilla/26.3"),
		Packs:   []string{reference.Path(t, "vanilla/26.2")},
	}))(t)
	for _, c := range []struct{ name, biome string }{
		{"plains_chunk5_5", "minecraft:plains"},
		{"plains_land", "minecraft:plains"},
		{"savanna_chunk20_neg5", "minecraft:savanna"},
		{"savanna_neg30_15", "minecraft:savanna"},
	} {
		d, before := readDump(t, "vegetation_"+c.name, c.biome)
		order := must(decorate.NewOrder([]*biome.Listing{must(registry.Listing(c.biome))(t)}))(t)
		decorator := decorate.New(order, decorate.Options{Steps: []int{biome.VegetalDecoration}})
		for pass, radius := range map[string]int32{"single": 0, "full3x3": 1} {
			t.Run(c.name+"/"+pass, func(t *testing.T) {
				after := before.Fork()
				for x := -radius; x <= radius; x++ {
					for z := -radius; z <= radius; z++ {
						decorateAsRecorder(t, decorator, d, after, geom.ChunkPos{X: d.centre.X + x, Z: d.centre.Z + z})
					}
				}
				if got, want := d.diff(t, before, after), d.changes[pass+".diff."]; !maps.Equal(got, want) {
					t.Errorf("got  %v\nwant %v", got, want)
				}
			})
		}
	}
}

// decorateAsRecorder decorates a chunk in a world that has the habits of the
// recorder's, which stood in for the game's own region.
func decorateAsRecorder(t *testing.T, decorator *decorate.Decorator, d *dump, w *world.World, chunk geom.ChunkPos) {
	var region *world.Region
	corner := d.centre.Corner(0)
	habits := func(e *world.Event) error {
		switch e.Kind {
		case world.OnWrite: // no dump has any tall grass: it answered false to calls that it lacked
			e.OK = !e.State.Family().IsDoublePlant()
		case world.OnHeight: // it kept one surface, which followed writes
			if e.Heightmap == world.WorldSurfaceWG {
				e.Value = region.Height(world.WorldSurface, e.Pos.X, e.Pos.Z)
			}
		case world.OnRead: // what lay beyond the dump is lost; the nearest column stands for it
			p := e.Pos.Sub(corner)
			if nearest := (geom.Pos{X: jmath.Clamp(p.X, -16, 31), Y: p.Y, Z: jmath.Clamp(p.Z, -16, 31)}); nearest != p {
				e.State = d.terrain[nearest.Chunk()].Block(nearest)
			}
		}
		return nil
	}
	region = world.NewRegion(t.Context(), w, chunk, decorate.NewStream(), world.Options{Intercept: habits})
	c := placement.NewContext(region, nil)
	decorator.Decorate(c)
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
}
