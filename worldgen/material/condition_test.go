package material_test

import (
	"math"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

func water(offset, multiplier int, addStoneDepth bool) object {
	return object{"type": "water", "offset": offset, "surface_depth_multiplier": multiplier, "add_stone_depth": addStoneDepth}
}

func stoneDepth(surface string, offset int32, addSurfaceDepth bool, secondaryRange int) object {
	c := terraintest.StoneDepth(surface, offset)
	c["add_surface_depth"] = addSurfaceDepth
	c["secondary_depth_range"] = secondaryRange
	return c
}

func not(condition any) object { return object{"type": "not", "invert": condition} }

// With noises of 0, the surface depth is 3, and the secondary noise gives half its range.
func TestConditionsDownAColumn(t *testing.T) {
	for _, c := range []struct {
		name          string
		condition     object
		before, after string
	}{
		{"the biome", object{"type": "biome", "biome_is": []string{"test:elsewhere", "test:here"}}, "#.#", "S.S"},
		{"another biome", object{"type": "biome", "biome_is": "test:elsewhere"}, "#.#", "#.#"},
		{"not", not(fromY(2)), "####", "SS##"},
		{"not not", not(not(fromY(2))), "####", "##SS"},
		{"not not not", not(not(not(fromY(2)))), "####", "SS##"},
		{"any solid, but no fluid", fromY(0), "D~G^#", "S~S^S"},

		{"y above the bottom", yAbove(object{"above_bottom": 3}, 0, false), "#####", "###SS"},
		{"y below the top", yAbove(object{"below_top": 29}, 0, false), "#####", "##SSS"},
		{"y with depth", yAbove(object{"absolute": 1}, 2, false), "#########", "#######SS"},
		{"y less depth", yAbove(object{"absolute": 4}, -1, false), "####", "#SSS"},
		{"y at the top of the rock", yAbove(object{"absolute": 4}, 0, true), "##.#.#", "##.S.S"},
		{"y at the top of tall rock", yAbove(object{"absolute": 4}, 0, true), "####", "SSSS"},

		{"no water", water(0, 0, false), "##.~", "SS.~"},
		{"under water", water(0, 0, false), "###~", "###~"},
		{"shallow water", water(-3, 0, false), "####~", "##SS~"},
		{"lava is water", water(-3, 0, false), "###^^", "##S^^"},
		{"the highest water counts", water(-3, 0, false), "#~##~", "#~SS~"},
		{"water less depth", water(0, -1, false), "####~", "##SS~"},
		{"water over the rock", water(-1, 0, true), "###~", "SSS~"},
		{"too much water over the rock", water(-1, 0, true), "###~~", "###~~"},

		{"floors", stoneDepth("floor", 0, false, 0), "##.##", "#S.#S"},
		{"fluid neither counts nor resets", stoneDepth("floor", 1, false, 0), "###~~#", "##S~~S"},
		{"ceilings", stoneDepth("ceiling", 0, false, 0), "##.##~##", "S#.S#~S#"},
		{"thick ceilings", stoneDepth("ceiling", 1, false, 0), ".####", ".SS##"},
		{"floors with depth", stoneDepth("floor", 0, true, 0), "######", "##SSSS"},
		{"floors with a second noise", stoneDepth("floor", 0, false, 5), "######", "###SSS"},
		{"its share is truncated", stoneDepth("floor", 2, false, -3), "######", "####SS"},

		{"the surface level, 7.9 floored, plus 3, less 8", object{"type": "above_preliminary_surface"}, "#####", "##SSS"},
		{"no hole", object{"type": "hole"}, "#", "#"},
		{"level ground", object{"type": "steep"}, "#", "#"},
	} {
		s := newSite(c.before)
		s.surfaceLevel = 7.9
		if got := s.walk(t, sandWhere(c.condition)).spell(geom.Pos{X: 5, Z: 9}); got != c.after {
			t.Errorf("%s: got %s, want %s", c.name, got, c.after)
		}
	}
}

func TestRules(t *testing.T) {
	sand, gravel, floor := terraintest.Block("sand"), terraintest.Block("gravel"), terraintest.StoneDepth("floor", 0)
	for _, c := range []struct {
		name  string
		rule  object
		after string
	}{
		{"nothing", terraintest.Sequence(), "####"},
		{"the first answer", terraintest.Sequence(terraintest.Sequence(), sandWhere(fromY(2)), gravel, sand), "GGSS"},
		{"a condition that holds and gives nothing", terraintest.Sequence(terraintest.When(fromY(1), sandWhere(fromY(3))), gravel), "GGGS"},
		{"new air makes no new floor", terraintest.When(floor, terraintest.Block("air")), "###"},
		{"new water wets nothing", terraintest.Sequence(terraintest.When(floor, terraintest.Block("water")), sandWhere(water(0, 0, false))), "SSS~"},
		{"no vein", terraintest.Vein(0, 1, -1, 0), "####"},
		{"ore", terraintest.Vein(1, 1, -1, 0), "iiii"},
		{"raw ore", terraintest.Vein(1, 1, -1, 1), "IIII"},
		{"a poor vein", terraintest.Vein(1, 0, -1, 1), "ffff"},
		{"a gap", terraintest.Vein(1, 1, terraintest.Gradient("y", 0, 4, -2, 2), 0), "iiff"},
		{"what a vein leaves", terraintest.Sequence(terraintest.Vein(terraintest.Gradient("y", 1, 2, 0, 1), 0, 0, 0), sand), "SSff"},
	} {
		if got := newSite("####").walk(t, c.rule).spell(geom.Pos{X: 5, Z: 9}); got != c.after {
			t.Errorf("%s: got %s, want %s", c.name, got, c.after)
		}
	}
}

func TestFluidsAreMarked(t *testing.T) {
	w := newSite("###").walk(t, terraintest.Sequence(sandWhere(fromY(2)), terraintest.Block("lava")))
	marks := w.Chunk(world.Dimension{Height: 32}).Marks()
	if len(marks) != 512 || marks[0] != (geom.Pos{Y: 1}) || marks[1] != (geom.Pos{}) || marks[2] != (geom.Pos{Y: 1, Z: 1}) {
		t.Errorf("got %d marks, starting %v; want the lava of each column from the top, with z changing before x", len(marks), marks[:min(len(marks), 3)])
	}
}

// checkCells walks solid stone, and wants at each cell the letter that a function gives.
func checkCells(t *testing.T, s *site, rule any, want func(p geom.Pos) byte) {
	t.Helper()
	w, seen := s.walk(t, rule), map[byte]bool{}
	for _, p := range columns() {
		for i, got := range []byte(w.spell(p)) {
			p.Y = s.minY + int32(i)
			seen[got] = true
			if got != want(p) {
				t.Fatalf("at %v: got %c, want %c", p, got, want(p))
			}
		}
	}
	if len(seen) < 2 {
		t.Error("every cell came out alike, so little was tested")
	}
}

func sandIf(holds bool) byte {
	if holds {
		return 'S'
	}
	return '#'
}

// sampler returns one of the site's noises, as density functions have it.
func (s *site) sampler(t *testing.T, id string) func(x, y, z float64) float32 {
	noise, err := s.pack.Load(t).Noise(id)
	must(t, err)
	return density.NewBuilder(s.seed, false).Noise(noise).At
}

func TestNoiseThreshold(t *testing.T) {
	s := newSite("########")
	noise := s.sampler(t, "test:noise")
	for is3D, yScale := range map[bool]float64{false: 0, true: 1} {
		// Both ends are values that occur, since both count.
		a, b := float64(noise(3, 2*yScale, 5)), float64(noise(9, 7*yScale, 1))
		condition := object{"type": "noise_threshold", "noise": "test:noise", "min_threshold": min(a, b), "max_threshold": max(a, b), "is_3d": is3D}
		checkCells(t, s, sandWhere(condition), func(p geom.Pos) byte {
			v := float64(noise(float64(p.X), float64(p.Y)*yScale, float64(p.Z)))
			return sandIf(min(a, b) <= v && v <= max(a, b))
		})
	}
}

func TestVerticalGradient(t *testing.T) {
	gradient := func(low, high int) object {
		return object{"type": "vertical_gradient", "random_name": "floor", "true_at_and_below": object{"absolute": low}, "false_at_and_above": object{"absolute": high}}
	}
	streams := random.Root(0, false).FromHash("minecraft:floor").Positional()
	checkCells(t, newSite("########"), sandWhere(gradient(1, 5)), func(p geom.Pos) byte {
		return sandIf(streams.At(p).Float() < []float32{1, 1, 0.75, 0.5, 0.25, 0, 0, 0}[p.Y])
	})
	checkCells(t, newSite("########"), sandWhere(gradient(5, 1)), func(p geom.Pos) byte { return sandIf(p.Y <= 5) })
}

func TestSurfaceDepthAndHoles(t *testing.T) {
	s := newSite("########")
	s.pack.Add(datapack.Noises, "surface", `{"base_octave": -2, "base_amplitude": 4}`)
	s.surfaceLevel = terraintest.Gradient("x", 0, 16, 4, 12)
	noise := s.sampler(t, "surface")
	depth := func(p geom.Pos) int32 {
		sample := float64(noise(float64(p.X), 0, float64(p.Z)))
		return int32(float64(sample*2.75) + 3 + float64(random.Root(0, false).At(p.AtY(0)).Double()*0.25))
	}
	checkCells(t, s, sandWhere(object{"type": "hole"}), func(p geom.Pos) byte { return sandIf(depth(p) <= 0) })
	checkCells(t, s, sandWhere(stoneDepth("floor", 0, true, 0)), func(p geom.Pos) byte { return sandIf(8-p.Y <= 1+depth(p)) })
	checkCells(t, s, sandWhere(object{"type": "above_preliminary_surface"}), func(p geom.Pos) byte { return sandIf(p.Y >= 4+p.X/2+depth(p)-8) })
}

// A tower 4 above its plain makes steep only the columns east and north of it. At the
// chunk's edge, a column stands in for its missing neighbour.
func TestSteep(t *testing.T) {
	s := newSite("")
	s.column = func(x, z int32) string {
		return "#" + strings.Repeat("#", map[[2]int32]int{{5, 5}: 4, {10, 10}: 3, {0, 15}: 4}[[2]int32{x, z}])
	}
	steep := map[[2]int32]bool{{6, 5}: true, {5, 4}: true, {0, 15}: true, {1, 15}: true, {0, 14}: true}
	checkCells(t, s, sandWhere(object{"type": "steep"}), func(p geom.Pos) byte { return sandIf(steep[[2]int32{p.X, p.Z}]) })
}

func TestTemperature(t *testing.T) {
	for _, c := range []struct {
		temperature float32
		seaLevel    int32
		want        string
	}{{0.149, 0, "S"}, {0.15, 0, "#"}, {0.2, 0, "#"}, {0.2, -100, "S"}} { // 83 blocks above the lowland, it is about 0.1 colder
		s := newSite("#")
		s.climate.Temperature, s.seaLevel = c.temperature, c.seaLevel
		if got := s.walk(t, sandWhere(object{"type": "temperature"})).spell(geom.Pos{}); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestVeinDraws(t *testing.T) {
	streams := random.Root(0, false).FromHash("minecraft:ore").Positional()
	checkCells(t, newSite("####"), terraintest.Vein(0.7, 0.6, -1, 0.3), func(p geom.Pos) byte {
		r := streams.At(p)
		switch {
		case r.Float() > 0.7:
			return '#'
		case r.Float() >= 0.6:
			return 'f'
		case r.Float() < 0.3:
			return 'I'
		}
		return 'i'
	})
}

// The table is specified for seed 0. Where the game would fail, far below y 0, hzsh goes on repeating it.
func TestBands(t *testing.T) {
	const table = "wlbbtowlottttbblwlbrrrottotttrotwltttototttotlwbbbttotttttwtrrtt" +
		"otottwlbbyyyyttlwlbtottttwltrttottyyttottotttttoyytrroyyyyyyttbb" +
		"otttttyyyotyyttotbbbttttottttotttytotttbrrrtottrrottttottttotttr"
	s := newSite(strings.Repeat("#", 448))
	s.minY, s.height = -224, 448
	s.pack.Add(datapack.Noises, "clay_bands_offset", `{"base_octave": -2}`)
	noise := s.sampler(t, "clay_bands_offset")
	checkCells(t, s, object{"type": "bandlands"}, func(p geom.Pos) byte {
		offset := int32(math.Floor(float64(noise(float64(p.X), 0, float64(p.Z))*4) + 0.5))
		return table[(p.Y+offset+2*192)%192]
	})
}

// A restored block is both floor and ceiling, and under one block of fluid or none.
func TestRestore(t *testing.T) {
	for _, c := range []struct {
		condition  object
		underFluid bool
		want       string
	}{
		{terraintest.StoneDepth("floor", 0), false, "S"},
		{terraintest.StoneDepth("ceiling", 0), false, "S"},
		{water(0, 0, false), false, "S"},
		{water(0, 0, false), true, "D"},
		{water(-1, 0, false), true, "S"},
	} {
		w, p := newSite("#####").walk(t, sandWhere(c.condition)), geom.Pos{X: 3, Y: 2, Z: 7}
		w.Set(p, block.MustState("dirt"))
		w.walker.Restore(p, c.underFluid, func(geom.Pos) climate.Index { return 0 })
		if got := w.spell(p)[2:3]; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
