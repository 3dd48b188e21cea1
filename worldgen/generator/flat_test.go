package generator_test

import (
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Specified: the expected values in this file are worked from the rules for flat worlds.

func layer(height int, name string) object { return object{"height": height, "block": name} }

func flatDimension(layers ...object) object {
	return object{"type": terraintest.Space(-16, 32), "generator": object{"type": "flat", "settings": object{"layers": append([]object{}, layers...)}}}
}

func TestFlatLayers(t *testing.T) {
	registry, letters := terraintest.Pack{}.Load(t), map[string]byte{"air": '.', "bedrock": 'b', "dirt": 'd', "water": 'w'}
	for _, c := range []struct {
		name   string
		layers []object
		want   string
	}{
		{"none", nil, ""},
		{"from the world's bottom", []object{layer(1, "bedrock"), layer(0, "stone"), layer(2, "dirt")}, "bdd"},
		{"cut off at its top", []object{layer(4064, "dirt")}, strings.Repeat("d", 32)},
		{"what does not block motion waits for features", []object{layer(1, "snow"), layer(1, "air"), layer(2, "water"), layer(1, "torch")}, "..ww"},
	} {
		terrain := mustBind(t, registry, flatDimension(c.layers...), generator.Options{})
		chunk := chunkOf(t, terrain, geom.ChunkPos{X: 5, Z: -9})
		column, err := terrain.Column(t.Context(), 83, -140)
		must(t, err)
		height, err := terrain.Height(t.Context(), world.WorldSurface, 83, -140)
		must(t, err)
		got := strings.TrimRight(spell(column, letters, '?'), ".")
		if got != c.want || int(height) != len(c.want)-16 || !slices.Equal(column, columnIn(chunk, 3, 4, -16, 32)) {
			t.Errorf("%s: got %q up to y %d, want %q and the same in a chunk", c.name, got, height, c.want)
		}
	}
}

func TestFlatOutline(t *testing.T) {
	pack := terraintest.Pack{}
	pack.AddBiome("test:mild", 0.8)
	for written, want := range map[any]string{nil: "minecraft:plains", "test:mild": "test:mild"} {
		dimension := flatDimension(layer(1, "dirt"))
		dimension["generator"].(object)["settings"].(object)["biome"] = written
		terrain := mustBind(t, pack.Load(t), dimension, generator.Options{})
		biome, err := terrain.Biome(t.Context(), geom.Pos{X: 9, Y: 99})
		must(t, err)
		o := terrain.Outline()
		if biome.String() != want || !slices.Equal(o.Biomes, []string{want}) {
			t.Errorf("got %v, of %v, want %s", biome, o.Biomes, want)
		}
		if o.SeaLevel != -63 || o.GenMinY != 0 || o.GenHeight != 384 || o.Flat.IsVoid() || o.Flat.Levels()[0] != block.MustState("dirt") {
			t.Errorf("got the outline %+v", o)
		}
	}
}

func TestFlatMistakes(t *testing.T) {
	unknownBiome := flatDimension()
	unknownBiome["generator"].(object)["settings"].(object)["biome"] = "test:missing"
	for want, dimension := range map[string]object{
		"at most 4064":  flatDimension(layer(4000, "dirt"), layer(65, "dirt")),
		"test:missing":  unknownBiome,
		"debug display": {"type": "overworld", "generator": object{"type": "debug"}},
	} {
		if _, err := bindDimension(t, terraintest.Pack{}.Load(t), dimension, generator.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFlatDigestFollowsTags(t *testing.T) {
	dimension, pack := flatDimension(layer(1, "snow")), terraintest.Pack{}
	before := mustBind(t, pack.Load(t), dimension, generator.Options{})
	pack.Add(datapack.TagsOf(datapack.Blocks), "blocks_motion_in_heightmap", `{"values": ["snow"]}`)
	checkDigestFollows(t, "a tag", before, mustBind(t, pack.Load(t), dimension, generator.Options{}))
}
