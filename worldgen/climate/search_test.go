package climate_test

import (
	"fmt"
	"slices"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// The expected values in this file come from measuring every entry, with the specified rule for ties.

// bruteNearest returns the previous entry if it is among the nearest, and otherwise the first of them.
func bruteNearest(inTree []climate.Entry, c [6]int64, previous int) int {
	distance := func(i int) (sum int64) {
		for axis, x := range append(c[:], 0) {
			ends := &inTree[i].Box[axis]
			gap := max(ends[0]-x, x-ends[1], 0)
			sum += gap * gap
		}
		return sum
	}
	best := max(previous, 0)
	least := distance(best)
	for i := range inTree {
		if d := distance(i); d < least {
			best, least = i, d
		}
	}
	return best
}

// checkChunk returns how many cells took the previous answer over the tree's first.
func checkChunk(t *testing.T, s boundSource, inTree []climate.Entry, d world.Dimension, pos geom.ChunkPos) (overturned int) {
	grid := geom.Grid{Start: pos.Corner(d.MinY), Count: geom.Pos{X: 4, Y: d.Height / 4, Z: 4}, Step: geom.Pos{X: 4, Y: 4, Z: 4}}
	var volumes [6][]float32
	c := s.context(density.Plain)
	for axis, root := range s.roots {
		volumes[axis] = c.Volume(root, grid, nil)
	}
	quick, plain := s.Chunk(s.context(density.InChunk), d, pos), s.Chunk(s.context(density.Plain), d, pos)
	previous := -1
	for i := range int32(grid.Len()) {
		steps := geom.Pos{X: i / 16 % 4, Y: i/64*4 + i/4%4, Z: i % 4}
		cell := steps.Offset(pos.X*4, d.MinY/4, pos.Z*4)
		var quantised [6]int64
		for axis := range quantised {
			quantised[axis] = jmath.Long(volumes[axis][grid.Index(steps)] * 10000)
		}
		previous = bruteNearest(inTree, quantised, previous)
		first := bruteNearest(inTree, quantised, -1)
		want := inTree[previous].Biome
		if got, gotPlain := s.Biomes[quick.At(cell)].String(), s.Biomes[plain.At(cell)].String(); got != want || gotPlain != want {
			t.Fatalf("cell %v: got %s, and %s without shortcuts, want %s", cell, got, gotPlain, want)
		}
		if i%16 == 0 && s.biomeAt(cell) != inTree[bruteNearest(inTree, s.climateAt(cell), -1)].Biome {
			t.Fatalf("cell %v alone: got %s, want another", cell, s.biomeAt(cell))
		}
		if inTree[first].Biome != want {
			overturned++
		}
	}
	return overturned
}

func TestSearchOfInventedLists(t *testing.T) {
	var overturned int
	terraintest.Cases(t, 150, func(in *terraintest.Inventor) {
		var biomes []string
		for i := range 12 {
			biomes = append(biomes, fmt.Sprint("test:biome", i))
			in.Pack.AddBiome(biomes[i], 0)
		}
		var router []any
		for _, key := range terraintest.ClimateKeys {
			f := in.Climate()
			if key == "depth" {
				f = terraintest.Join("add", f, terraintest.Gradient("y", -16, 16, 1, -1))
			}
			// Far larger climates overflow the game's distances, which hzsh does not follow.
			router = append(router, terraintest.Object{"type": "clamp", "input": f, "min": -1000, "max": 1000})
		}
		entries := in.Entries(terraintest.Pick(in, 1, 2, 7, 19, 20, 37, 100, 400), biomes)
		r, edition := in.Pack.Load(t), terraintest.Pick(in, climate.Edition26_3, climate.Edition26_2)
		source := sourceOf(t, r, terraintest.Object{"type": "multi_noise", "biomes": entries})
		listed, inTree := climate.Entries(source, edition)
		counts := map[climate.Entry]int{}
		for i := range inTree {
			counts[listed[i]]++
			counts[inTree[i]]--
		}
		for entry, excess := range counts {
			if excess != 0 || len(inTree) != len(entries) {
				t.Fatalf("the tree of %d entries has %d, and %v is off by %d", len(entries), len(inTree), entry, excess)
			}
		}
		s := bind(t, r, source, in.Int64(), edition, router...)
		overturned += checkChunk(t, s, inTree, world.Dimension{MinY: -16, Height: 32}, geom.ChunkPos{X: in.Between(-99, 99), Z: in.Between(-99, 99)})
	})
	if overturned == 0 {
		t.Error("no tie went to the previous answer, so that rule is untested")
	}
}

func TestSearchOfTheOverworld(t *testing.T) {
	s := vanillaOverworld(t, 7)
	_, inTree := climate.Entries(preset(t, "overworld"), climate.Edition26_3)
	terraintest.Cases(t, 4, func(in *terraintest.Inventor) {
		checkChunk(t, s, inTree, world.Dimension{MinY: 16, Height: 48}, geom.ChunkPos{X: in.Between(-999, 999), Z: in.Between(-999, 999)})
	})
}

// The expected biomes are those of the cells that the jitter picks among whole chunks.
func TestAreaFollowsTheJitter(t *testing.T) {
	terraintest.Cases(t, 10, func(in *terraintest.Inventor) {
		wild := terraintest.Object{"type": "noise", "noise": in.Noise(), "xz_scale": 5, "y_scale": 5}
		s := bind(t, in.Pack.Load(t), preset(t, "nether"), in.Int64(), climate.Edition26_3, wild, 0, 0, 0, 0, 0)
		d, middle, zoom := world.Dimension{MinY: -16, Height: 32}, geom.ChunkPos{X: in.Between(-2, 2), Z: in.Between(-2, 2)}, world.NewZoom(in.Int64())
		var chunks [9]*climate.Cells
		for i := range int32(9) {
			chunks[i] = s.Chunk(s.context(density.InChunk), d, geom.ChunkPos{X: middle.X + i/3 - 1, Z: middle.Z + i%3 - 1})
		}
		var area climate.Area
		area.Gather(zoom, &chunks)
		for p := range (geom.Box{Min: middle.Corner(-20), Max: middle.Corner(20).Offset(15, 0, 15)}).All() {
			cell := zoom.Cell(p)
			want := chunks[(cell.X>>2-middle.X+1)*3+cell.Z>>2-middle.Z+1].At(cell)
			if area.At(p) != want || !slices.Contains(area.Layer(p.Y), want) || !area.Has(want) {
				t.Fatalf("at %v: got %d, of the layer's %v, want %d", p, area.At(p), area.Layer(p.Y), want)
			}
		}
	})
}
