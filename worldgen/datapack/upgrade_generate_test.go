package datapack

import (
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/world"
)

// The expected blocks of this file are those that 26.3's own files give, which
// package generator holds against recordings of the game.

const comparedSeed = 42

var terrainRegistries = []string{Noises, Densities, NoiseSettings, Carvers, DimensionTypes, WorldPresets}

// mixedStacks gives each older version as the game's data, as a pack on 26.3, and with 26.3 as a pack on it.
func mixedStacks(t *testing.T, version string) map[string]*loaded {
	return map[string]*loaded{
		version:              loadGame(t, version),
		version + " on 26.3": loadGame(t, "26.3", "vanilla/"+version),
		"26.3 on " + version: loadGame(t, version, "vanilla/26.3"),
	}
}

func TestOlderTerrainDecodesWithoutFault(t *testing.T) {
	for _, version := range olderTerrain {
		for name, l := range mixedStacks(t, version) {
			l.warnings = nil // that the pack is old
			for _, registry := range terrainRegistries {
				for _, id := range l.IDs(registry) {
					if _, err := l.Definition(Schema.FamilyIn(registry), id); err != nil {
						t.Errorf("%s: %v", name, err)
					}
					if file := l.File(registry, id); file != nil && len(file.Judge()) > 0 {
						t.Errorf("%s: %s: got %v, want no fault", name, id, file.Judge())
					}
				}
			}
			if len(l.warnings) > 0 {
				t.Errorf("%s: got warnings %q, want none", name, l.warnings)
			}
		}
	}
}

// scattered returns chunks on a line away from the origin. In the End it runs from the main island to the outer ones.
func scattered(count int32) (chunks []geom.ChunkPos) {
	for i := range count {
		chunks = append(chunks, geom.ChunkPos{X: 17 * i, Z: -11 * i})
	}
	return chunks
}

func generate(t *testing.T, l *loaded, dimension string, until generator.Stage, at []geom.ChunkPos) (chunks []*world.Chunk) {
	t.Helper()
	terrain, err := l.Terrain(dimension, generator.Options{Seed: comparedSeed, Until: until})
	must(t, err)
	for _, pos := range at {
		chunk, err := terrain.Chunk(t.Context(), pos)
		must(t, err)
		chunks = append(chunks, chunk)
	}
	return chunks
}

// eachBlock visits the blocks of two lists of chunks side by side. The level counts from the bottom of the world.
func eachBlock(got, want []*world.Chunk, visit func(level int, got, want block.State)) {
	for i := range want {
		for section := range want[i].SectionCount() {
			a, b := got[i].Section(section), want[i].Section(section)
			for j := range world.SectionVolume {
				visit(16*section+j/256, a[j], b[j])
			}
		}
	}
}

// maxStrayBlocks allows for the other sums that 26.3 writes the same terrain with.
// They change a density's last bits, and so a block where it is all but 0. That
// was one block in the first 400 scattered chunks of all three dimensions, and none in those tested.
const maxStrayBlocks = 2

func wantAlike(t *testing.T, name string, got, want []*world.Chunk) {
	t.Helper()
	differing, filled := 0, 0
	eachBlock(got, want, func(_ int, got, want block.State) {
		if got != want {
			differing++
		}
		if want != block.Air {
			filled++
		}
	})
	t.Logf("%s: %d blocks differ, and %d are not air", name, differing, filled)
	if differing > maxStrayBlocks || filled == 0 {
		t.Errorf("%s: got %d blocks that differ and %d that are not air, want at most %d and some", name, differing, filled, maxStrayBlocks)
	}
}

func TestOlderTerrainFillsAsTodays(t *testing.T) {
	today, at := loadGame(t, "26.3"), scattered(12)
	want := map[string][]*world.Chunk{}
	for _, dimension := range []string{Overworld, Nether, End} {
		want[dimension] = generate(t, today, dimension, generator.Fill, at)
	}
	for _, version := range olderTerrain {
		for name, l := range mixedStacks(t, version) {
			for dimension := range want {
				wantAlike(t, name+", "+dimension, generate(t, l, dimension, generator.Fill, at), want[dimension])
			}
		}
	}
}

// Vanilla has changed where its veins end, and has added sulfur caves in 26.2. It
// has changed a few surfaces too, which these chunks do not have.
func TestOlderMaterialsAndCarversAreTodays(t *testing.T) {
	const minY = -64
	veinEdges := []int{-60, -59, -58, -57, -8, 49, 50}
	today, at := loadGame(t, "26.3"), scattered(24)
	for _, version := range []string{"26.2", "1.20.1"} {
		older := loadGame(t, version)
		wantAlike(t, version, generate(t, older, Nether, generator.Carvers, at[:4]), generate(t, today, Nether, generator.Carvers, at[:4]))
		wantAlike(t, version, generate(t, older, End, generator.Carvers, at[:1]), generate(t, today, End, generator.Carvers, at[:1]))
		got, want := generate(t, older, Overworld, generator.Carvers, at), generate(t, today, Overworld, generator.Carvers, at)
		alike, differing := map[string]int{}, 0
		eachBlock(got, want, func(level int, got, want block.State) {
			switch name := want.Block().Name(); {
			case got == want:
				alike[name]++
			case slices.Contains(veinEdges, minY+level):
			case version != "26.2" && (name == "minecraft:sulfur" || name == "minecraft:cinnabar"):
			default:
				differing++
			}
		})
		if differing > maxStrayBlocks || alike["minecraft:copper_ore"] == 0 || alike["minecraft:deepslate_iron_ore"] == 0 {
			t.Errorf("%s: got %d blocks that differ and %v alike, want at most %d, and both kinds of vein", version, differing, alike, maxStrayBlocks)
		}
	}
}

// edited returns one of the game's files under its path, with some text replaced.
func edited(t *testing.T, l *loaded, registry, id string, replacements ...string) (path, text string) {
	t.Helper()
	file := l.File(registry, id)
	root, err := file.Original()
	must(t, err)
	before := string(root.Compact())
	text = strings.NewReplacer(replacements...).Replace(before)
	if text == before {
		t.Fatalf("%s has none of %q", id, replacements)
	}
	return file.Path, text
}

// An old overworld with other cells and legacy noises needs copies of many of
// vanilla's functions. The expected blocks come from making those changes to 26.3's files.
func TestCopiesGiveTheTerrainOfEditedFiles(t *testing.T) {
	today, at := loadGame(t, "26.3"), scattered(4)
	legacy := []string{`"legacy_random_source":false`, `"legacy_random_source":true`}
	old := files{}.with(edited(t, loadGame(t, "1.21.1"), NoiseSettings, "overworld", append(legacy, `"size_horizontal":1`, `"size_horizontal":2`)...))
	pack := files{
		"data/minecraft/worldgen/density_function/shift_x.json": "0",
		"data/minecraft/worldgen/density_function/shift_z.json": "0",
	}.with(edited(t, today, NoiseSettings, "overworld", legacy...))
	for _, id := range []string{"overworld/final_density", "overworld/caves/noodle"} {
		pack = pack.with(edited(t, today, Densities, id, `"cell_size_xz":4`, `"cell_size_xz":8`))
	}
	want := generate(t, loadOnGame(t, "26.3", current(pack)), Overworld, generator.Fill, at)
	for _, version := range []string{"26.3", "1.21.1"} {
		wantAlike(t, version, generate(t, loadOnGame(t, version, ofFormat(48, old)), Overworld, generator.Fill, at), want)
	}
}

func TestOlderDataHasTheNetherNoisesOfToday(t *testing.T) {
	today, older := loadGame(t, "26.3"), loadGame(t, "1.21.11")
	for _, id := range []string{"nether/temperature", "nether/vegetation"} {
		got, want := canonical(t, older, density.Noises, id), canonical(t, today, density.Noises, id)
		if !jsontree.Equal(got, want) {
			t.Errorf("%s: got %s, want %s", id, got.Compact(), want.Compact())
		}
	}
}

// loadModded loads a real pack on 26.3, under files that stand in for its mod's code.
func loadModded(t *testing.T, pack string, standIns files) *loaded {
	return loadWith(t, Options{
		Vanilla: reference.Path(t, "vanilla/26.3"),
		Packs:   []string{reference.Path(t, pack), current(standIns).folder(t)},
	})
}

// tectonicConstants returns files that stand in for the values that Tectonic's code supplies.
func tectonicConstants(pack *Pack) files {
	standIns := files{}
	for _, file := range pack.Files() {
		if strings.HasPrefix(file.ID, "tectonic:constants/") {
			standIns[file.Path] = "0.5"
		}
	}
	return standIns
}

func TestUndergardenGeneratesWithoutItsCarver(t *testing.T) {
	const pack, dimension = "packs/undergarden/src/generated/resources", "undergarden:undergarden"
	l := loadGame(t, "26.3", pack)
	// The expected blocks are read off the pack's surface rule and its final density.
	chunk := generate(t, l, dimension, generator.Carvers, scattered(1))[0]
	for _, y := range []int32{0, 127} {
		if got := chunk.Block(geom.Pos{Y: y}); got != block.MustState("bedrock") {
			t.Errorf("y %d: got %v, want bedrock", y, got)
		}
	}
	names := map[string]bool{}
	eachBlock([]*world.Chunk{chunk}, []*world.Chunk{chunk}, func(_ int, got, _ block.State) { names[got.Block().Name()] = true })
	if !names["undergarden:depthrock"] || !names["minecraft:air"] {
		t.Errorf("got the blocks %v, want depthrock and air among them", names)
	}
}

func TestTectonicLacksOnlyItsModsTypes(t *testing.T) {
	l := loadGame(t, "26.3", "packs/tectonic")
	_, err := l.Terrain(Overworld, generator.Options{})
	wantError(t, err, "erosion_noise.json:2:", "unknown density function type tectonic:config_noise")

	wantNoTerrainFault(t, l.Packs()[1])
	standIns := tectonicConstants(l.Packs()[1])
	chunk := generate(t, loadModded(t, "packs/tectonic", standIns), Overworld, generator.Carvers, scattered(1))[0]
	if bottom, top := chunk.Block(geom.Pos{Y: -64}), chunk.Block(geom.Pos{Y: 319}); bottom != block.MustState("bedrock") || top != block.Air {
		t.Errorf("got %v at the bottom and %v at the top, want bedrock and air", bottom, top)
	}
}

func TestPlacingAFeatureReadsNoDensityFunction(t *testing.T) {
	for _, l := range []*loaded{loadGame(t, "1.21.1"), loadGame(t, "26.3", "packs/tectonic")} {
		_, err := l.Placed("ore_diamond")
		must(t, err)
		_, err = l.Order(Overworld)
		must(t, err)
		if _, ok := l.Home("ore_diamond", ""); !ok {
			t.Fatal("no biome lists it")
		}
		for id, versions := range l.files[Densities] {
			unread := func() *jsontree.Node { return nil }
			if versions[len(versions)-1].original.Get(unread) != nil {
				t.Fatalf("%s was read", id)
			}
		}
	}
}
