package material_test

import (
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
	"hzsh/worldgen/world"
)

// Specified: the expected values in this package's tests are worked from the rules.

type object = terraintest.Object

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// letters spell a column. Sand is what most rules here give.
var letters = map[rune]string{
	'.': "air", '#': "stone", '~': "water", '^': "lava", 'S': "sand", 'G': "gravel", 'D': "dirt",
	'i': "iron_ore", 'I': "raw_iron_block", 'f': "tuff", 'P': "packed_ice", '*': "snow_block",
	't': "terracotta", 'o': "orange_terracotta", 'y': "yellow_terracotta", 'b': "brown_terracotta",
	'r': "red_terracotta", 'w': "white_terracotta", 'l': "light_gray_terracotta",
}

// A site is a chunk for a rule to be asked about. Its noises are 0 unless a test adds its own.
type site struct {
	pack         terraintest.Pack
	seed         int64
	minY, height int32
	seaLevel     int32
	biome        string
	climate      world.Climate
	surfaceLevel any
	column       func(x, z int32) string // its letters, from the bottom of the world up
}

func newSite(column string) *site {
	s := &site{pack: terraintest.Pack{}, height: 32, biome: "test:here", climate: world.Temperate, surfaceLevel: 0}
	s.column = func(x, z int32) string { return column }
	for _, id := range terraintest.NamedNoises {
		s.pack.Add(datapack.Noises, id, `{"base_octave": 0, "amplitude_modifiers": [0]}`)
	}
	s.pack.Add(datapack.Noises, "test:noise", `{"base_octave": -2}`)
	s.pack.AddBiome("test:elsewhere", 0)
	return s
}

// A walked site has its materials.
type walked struct {
	world.Draft
	walker *material.Walker
}

func (s *site) walkIn(t *testing.T, mode density.Mode, rule any) *walked {
	s.pack.AddBiome(s.biome, 0)
	r, b := s.pack.Load(t), density.NewBuilder(s.seed, false)
	d := world.Dimension{MinY: s.minY, Height: s.height, GenMinY: s.minY, GenHeight: s.height, SeaLevel: s.seaLevel}
	source := terraintest.MustDecode[climate.Source](t, r, climate.Sources, terraintest.Text(object{"type": "fixed", "biome": s.biome}))
	biomes, err := climate.NewMap(source, b, nil, climate.Edition26_3)
	must(t, err)
	program, err := material.Bind(terraintest.MustDecode[material.Rule](t, r, material.Rules, terraintest.Text(rule)), material.World{
		Builder: b, Extent: d.Extent(), DefaultBlock: block.MustState("stone"), Noise: r.Noise,
		SurfaceLevel: terraintest.MustDecode[density.Function](t, r, density.Functions, terraintest.Text(s.surfaceLevel)),
		Biomes:       biomes.Biomes, Climates: []world.Climate{s.climate},
	})
	must(t, err)
	functions, err := b.Finish()
	must(t, err)
	c, meter := functions.NewContext(), world.NewMeter(t.Context(), 0)
	c.Reset(meter, mode)
	var area climate.Area
	area.Gather(0, (*[9]*climate.Cells)(slices.Repeat([]*climate.Cells{biomes.Chunk(c, d, geom.ChunkPos{})}, 9)))

	w := &walked{walker: program.NewWalker(c)}
	w.Reset(d, geom.ChunkPos{})
	states := map[rune]block.State{}
	for letter, name := range letters {
		states[letter] = block.MustState(name)
	}
	for _, p := range columns() {
		for i, letter := range s.column(p.X, p.Z) {
			w.Set(p.AtY(s.minY+int32(i)), states[letter])
		}
	}
	w.walker.Walk(meter, &w.Draft, &area, s.minY)
	must(t, meter.Err())
	return w
}

// walk asks a rule with the shortcuts and without, and wants the same of both.
func (s *site) walk(t *testing.T, rule any) *walked {
	t.Helper()
	quick, plain := s.walkIn(t, density.Careful, rule), s.walkIn(t, density.Plain, rule)
	for _, p := range columns() {
		if !slices.Equal(quick.Column(p), plain.Column(p)) {
			t.Fatalf("at %v: got %s, but %s without shortcuts", p, quick.spell(p), plain.spell(p))
		}
	}
	return quick
}

func columns() (all []geom.Pos) {
	for i := range int32(256) {
		all = append(all, geom.Pos{X: i >> 4, Z: i & 15})
	}
	return all
}

// spell leaves out the air at the top.
func (w *walked) spell(p geom.Pos) string {
	names := map[block.State]rune{}
	for letter, name := range letters {
		names[block.MustState(name)] = letter
	}
	var text []rune
	for _, state := range w.Column(p) {
		text = append(text, names[state])
	}
	return strings.TrimRight(string(text), ".")
}

func sandWhere(condition any) object { return terraintest.When(condition, terraintest.Block("sand")) }

func yAbove(anchor object, multiplier int, addStoneDepth bool) object {
	return object{"type": "y_above", "anchor": anchor, "surface_depth_multiplier": multiplier, "add_stone_depth": addStoneDepth}
}

func fromY(y int) object { return yAbove(object{"absolute": y}, 0, false) }
