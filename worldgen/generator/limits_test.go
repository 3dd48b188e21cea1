package generator_test

import (
	"context"
	"errors"
	"fmt"
	"math"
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

// The limits are hzsh's own, and so are the expected errors. No test here is timed:
// one that would catch work that is not charged expects the budget to run out.

type object = terraintest.Object

// A lab is a low world of solid stone and one biome, for a test to change.
type lab struct {
	pack                    terraintest.Pack
	space, settings, router object
	source                  object
	options                 generator.Options
}

func newLab() *lab {
	l := &lab{pack: terraintest.Pack{}, space: terraintest.Space(0, 32), settings: terraintest.Settings(0, 32)}
	l.router = l.settings["noise_router"].(object)
	l.router["final_density"] = 1
	l.source = object{"type": "fixed", "biome": "test:mild"}
	l.pack.AddBiome("test:mild", 0.8)
	for _, id := range append([]string{"test:noise"}, terraintest.NamedNoises...) {
		l.pack.Add(datapack.Noises, id, `{"base_octave": -3}`)
	}
	return l
}

func (l *lab) bind(t testing.TB) (*generator.Terrain, error) {
	return bindDimension(t, l.pack.Load(t), terraintest.Dimension(l.space, l.settings, l.source), l.options)
}

func (l *lab) mustBind(t testing.TB) *generator.Terrain {
	t.Helper()
	terrain, err := l.bind(t)
	must(t, err)
	return terrain
}

func (l *lab) chunk(t testing.TB) (*world.Chunk, error) {
	terrain, err := l.bind(t)
	if err != nil {
		return nil, err
	}
	return terrain.Chunk(t.Context(), geom.ChunkPos{})
}

func (l *lab) tallest() {
	l.space = terraintest.Space(-2032, 4064)
	l.settings["noise"] = object{"min_y": -2032, "height": 4064}
}

func (l *lab) aquifers(surfaceLevel any) {
	wave := noiseOf("test:noise")
	l.settings["aquifers"] = object{"barrier": wave, "fluid_level_floodedness": wave, "fluid_level_spread": wave, "lava": wave, "exclusion": 0, "surface_level": surfaceLevel}
}

func (l *lab) carvers(carvers ...any) { l.pack.AddBiome("test:mild", 0.8, carvers...) }

// chain adds files that each refer to the one before, and returns the id of the last.
func (l *lab) chain(registry string, length int, first any, link func(before string) any) string {
	id := l.pack.Add(registry, "test:link0", terraintest.Text(first))
	for i := range length {
		id = l.pack.Add(registry, fmt.Sprint("test:link", i+1), terraintest.Text(link(id)))
	}
	return id
}

// doubled returns a function that holds another 2^60 times.
func (l *lab) doubled(f any) string {
	return l.chain(datapack.Densities, 60, f, func(before string) any { return terraintest.Join("add", before, before) })
}

// noises adds so many noises of 64 lattices, and returns their ids.
func (l *lab) noises(count int) (ids []string) {
	for i := range count {
		ids = append(ids, l.pack.Add(datapack.Noises, fmt.Sprint("test:rich", i), `{"base_octave": -31, "octave_count": 32}`))
	}
	return ids
}

// sum adds functions up in a balanced tree.
func sum(count int, term func(i int) any) any {
	var part func(from, to int) any
	part = func(from, to int) any {
		if to-from == 1 {
			return term(from)
		}
		return terraintest.Join("add", part(from, (from+to)/2), part((from+to)/2, to))
	}
	return part(0, count)
}

func noiseOf(id string) object {
	return object{"type": "noise", "noise": id, "xz_scale": 1, "y_scale": 1}
}

func distanceTo(x int) object {
	return object{"type": "distance_to_point", "point": []int{x, 0, 0}, "metric": "manhattan"}
}

// stripes is 0 and 1 in turn up a column.
func stripes() object {
	f := terraintest.Gradient("y", 0, 2, 0, 2)
	f["tiling"] = "repeat"
	return f
}

func topSurface(density, upperBound any) object {
	return object{"type": "find_top_surface", "density": density, "upper_bound": upperBound, "lower_bound": -4064, "cell_height": 1}
}

func cave(count, thickness any) object {
	return object{
		"type": "cave", "probability": 1, "y": object{"absolute": 12}, "count": count, "thickness": thickness, "floor_level": -1,
		"room_vertical_radius_multiplier": 1, "horizontal_radius_multiplier": 1, "vertical_radius_multiplier": 1,
	}
}

func canyon(distanceFactor float32) object {
	return object{"type": "canyon", "probability": 1, "y": object{"absolute": 12}, "vertical_rotation": 0, "shape": object{
		"distance_factor": distanceFactor, "thickness": 1, "horizontal_radius_factor": 1, "y_scale": 1, "width_smoothness": 1,
		"vertical_radius_default_factor": 1, "vertical_radius_center_factor": 0,
	}}
}

// never is a rule that tests a noise at every block, and gives nothing.
func never(noise string) object {
	return terraintest.When(object{"type": "noise_threshold", "noise": noise, "min_threshold": 8, "max_threshold": 9, "is_3d": true}, terraintest.Block("sand"))
}

func repeated(count int, value any) []any { return slices.Repeat([]any{value}, count) }

// offsetEntries are as far from a climate of zeros as one another, yet the boxes around them hold it.
func offsetEntries(count int) (entries []object) {
	for i := range count {
		parameters := object{"offset": 0}
		for axis, key := range terraintest.ParameterKeys {
			parameters[key] = float32(i>>axis&1*2-1) * (1 + float32(i>>6)/10000)
		}
		entries = append(entries, object{"biome": "test:mild", "parameters": parameters})
	}
	return entries
}

// A limitCase changes a lab. Its chunk must then fail with an error that holds want, or be made if that is "".
type limitCase struct {
	name, want string
	change     func(l *lab)
	slow       bool // it is left out under -short
}

func runLimitCases(t *testing.T, cases []limitCase) {
	for _, c := range cases {
		if c.slow && testing.Short() {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			l := newLab()
			l.options.Budget = 1 << 21
			c.change(l)
			_, err := l.chunk(t)
			if (err == nil) != (c.want == "") || err != nil && (!strings.Contains(err.Error(), c.want) || len(err.Error()) > 1<<16) {
				t.Errorf("got %.600v, want %q", err, c.want)
			}
		})
	}
}

const overBudget = "work budget"

func TestLimitsOfGraphs(t *testing.T) {
	negated := func(before string) any { return object{"type": "negate", "input": before} }
	runLimitCases(t, []limitCase{
		{name: "a cycle", want: "test:link0", change: func(l *lab) {
			l.router["final_density"] = l.chain(datapack.Densities, 2, negated("test:link2"), negated)
		}},
		{name: "a cycle of rules", want: "test:link0", change: func(l *lab) {
			l.settings["material_rule"] = l.pack.Add(datapack.MaterialRules, "test:link0", terraintest.Text(terraintest.Sequence("test:link0")))
		}},
		{name: "a cycle shared many ways", want: "test:link0", change: func(l *lab) { l.router["final_density"] = l.doubled(negated("test:link60")) }},
		{name: "a mistake shared many ways", want: "test:missing", change: func(l *lab) { l.router["final_density"] = l.doubled(negated("test:missing")) }},
		{name: "shared many ways, in every role", change: func(l *lab) {
			f := l.doubled(terraintest.Cache(noiseOf("test:noise")))
			l.router["final_density"] = terraintest.Interpolated(f, 4, 8)
			l.router["temperature"] = f
			l.source = object{"type": "multi_noise", "biomes": offsetEntries(2)}
			l.settings["material_rule"] = terraintest.Vein(f, f, f, 0)
			l.aquifers(object{"type": "sign", "input": f})
		}},
		{name: "shared many ways, over a cache that can tell", change: func(l *lab) {
			f := l.doubled(terraintest.Cache(terraintest.Interpolated(noiseOf("test:noise"), 4, 8)))
			l.router["final_density"] = f
			l.aquifers(object{"type": "sign", "input": f})
		}},
		{name: "shared many ways, by slices", want: overBudget, change: func(l *lab) {
			l.router["final_density"] = l.chain(datapack.Densities, 60, distanceTo(0), func(before string) any {
				return terraintest.Join("add", terraintest.Interpolated(before, 2, 2), terraintest.Interpolated(before, 3, 3))
			})
		}},
		{name: "rules shared many ways", want: "limit of 65536 nodes", change: func(l *lab) {
			l.settings["material_rule"] = l.chain(datapack.MaterialRules, 60, terraintest.Block("sand"), func(before string) any {
				return terraintest.Sequence(before, before)
			})
		}},
		{name: "the longest chain", change: func(l *lab) { l.router["final_density"] = l.chain(datapack.Densities, 511, 1, negated) }},
		{name: "a chain one longer", want: "limit of 512 levels", change: func(l *lab) {
			l.router["final_density"] = l.chain(datapack.Densities, 512, 1, negated)
		}},
		{name: "a far longer chain", want: "limit of 512 levels", change: func(l *lab) {
			l.router["final_density"] = l.chain(datapack.Densities, 2000, 1, negated)
		}},
		{name: "a long chain that is cut at a noise", want: "references nest deeper than the limit of 512", change: func(l *lab) {
			ids := l.noises(600)
			l.router["final_density"] = l.chain(datapack.Densities, len(ids), 1, func(before string) any {
				noise := noiseOf(ids[0])
				ids = ids[1:]
				return terraintest.Join("add", noise, before)
			})
		}},
		{name: "many nodes", want: "limit of 131072 nodes", slow: true, change: func(l *lab) {
			large := terraintest.Text(sum(1<<12, func(int) any { return 1 }))
			l.router["final_density"] = sum(17, func(i int) any { return l.pack.Add(datapack.Densities, fmt.Sprint("test:large", i), large) })
		}},
		{name: "many noises", want: "limit of 131072 nodes", slow: true, change: func(l *lab) {
			ids := l.noises(2100)
			l.router["final_density"] = sum(len(ids), func(i int) any { return noiseOf(ids[i]) })
		}},
		{name: "many caches", want: "limit of 67108864 values", slow: true, change: func(l *lab) {
			l.tallest()
			l.options.Budget = 0
			l.router["final_density"] = sum(100, func(i int) any { return terraintest.Cache(terraintest.Join("add", i, object{"type": "beardifier"})) })
		}},
		{name: "many short runs", want: "limit of 67108864 values", slow: true, change: func(l *lab) {
			l.tallest()
			l.options.Budget = 0
			l.router["final_density"] = l.chain(datapack.Densities, 20, distanceTo(0), func(before string) any {
				return object{"type": "lerp", "alpha": terraintest.Join("mul", stripes(), 0.5), "first": before, "second": 0}
			})
		}},
	})
}

func TestLimitsOfNumbers(t *testing.T) {
	cases := []limitCase{
		{name: "the largest cells", change: func(l *lab) { l.router["final_density"] = terraintest.Interpolated(distanceTo(0), 4096, 4096) }},
		{name: "larger cells", want: "limit of 4096", change: func(l *lab) {
			l.router["final_density"] = terraintest.Interpolated(distanceTo(0), 4, math.MaxInt32)
		}},
		{name: "small cells in large ones", want: "limit of 4194304 corners", change: func(l *lab) {
			l.router["final_density"] = terraintest.Interpolated(terraintest.Interpolated(distanceTo(0), 1, 1), 4096, 4096)
		}},
		{name: "a search from far above", want: overBudget, change: func(l *lab) {
			l.router["final_density"] = topSurface(distanceBelow(), terraintest.Join("mul", 1e6, 1e6))
		}},
		{name: "a search from NaN", change: func(l *lab) { l.router["final_density"] = topSurface(1, object{"type": "sqrt", "input": -1}) }},
		{name: "too tall a world", want: "4064", change: func(l *lab) { l.space = terraintest.Space(0, 1<<30) }},
		{name: "terrain of no height", change: func(l *lab) { l.settings["noise"] = object{"min_y": 0, "height": 0} }},
		{name: "terrain beside the world", change: func(l *lab) {
			l.settings["noise"] = object{"min_y": 1024, "height": 64}
			l.carvers(cave(1, 2))
		}},
		{name: "the tallest world", slow: true, change: func(l *lab) {
			l.tallest()
			l.options.Budget = 0
			l.router["final_density"] = terraintest.Interpolated(noiseOf("test:noise"), 4, 8)
			l.aquifers(2000)
			l.carvers(canyon(1))
		}},
		{name: "an iceberg far above", want: overBudget, change: func(l *lab) {
			l.frozenOcean()
			l.settings["sea_level"] = 1 << 30
		}},
		{name: "many caves", want: "limit of 262144 steps", change: func(l *lab) { l.carvers(cave(math.MaxInt32, 2)) }},
		{name: "a long canyon", want: "limit of 262144 steps", change: func(l *lab) { l.carvers(canyon(1e30)) }},
		{name: "wide caves", want: overBudget, change: func(l *lab) { l.carvers(cave(3, 3e38)) }},
		{name: "many veins", want: "limit of 64 ore veins", change: func(l *lab) {
			l.settings["material_rule"] = terraintest.Sequence(repeated(65, terraintest.Vein(0, 0, 0, 0))...)
		}},
		{name: "many tall veins", want: "limit of 67108864 values", slow: true, change: func(l *lab) {
			l.tallest()
			l.options.Budget = 0
			l.settings["material_rule"] = terraintest.Sequence(repeated(64, terraintest.Vein(0, 0, 0, 0))...)
		}},
	}
	for _, level := range []int{math.MinInt32, math.MaxInt32} {
		cases = append(cases, limitCase{name: fmt.Sprint("a sea and a surface at ", level), change: func(l *lab) {
			l.settings["sea_level"] = level
			l.router["final_density"] = noiseOf("test:noise")
			l.settings["material_rule"] = terraintest.When(object{"type": "temperature"}, terraintest.Block("sand"))
			l.aquifers(terraintest.Join("mul", 1e6, level/1e4))
		}})
	}
	runLimitCases(t, cases)
}

// distanceBelow is never above 0, and depends on every axis.
func distanceBelow() object { return object{"type": "negate", "input": distanceTo(0)} }

// frozenOcean covers the lab in icebergs.
func (l *lab) frozenOcean() {
	l.pack.AddBiome("minecraft:frozen_ocean", 0)
	l.source["biome"] = "frozen_ocean"
	for _, id := range []string{"iceberg_surface", "iceberg_pillar"} {
		l.pack.Add(datapack.Noises, id, `{"base_octave": -3, "base_amplitude": 100}`)
	}
}

// Each case does far more work than its budget, in a place that is easy to leave uncharged.
func TestAllWorkIsCharged(t *testing.T) {
	runLimitCases(t, []limitCase{
		{name: "searching for biomes", want: overBudget, change: func(l *lab) {
			l.options.Budget = 1 << 14
			l.router["temperature"] = terraintest.Gradient("y", 0, 32, 0, 0.01)
			l.source = object{"type": "multi_noise", "biomes": offsetEntries(1024)}
		}},
		{name: "the biomes of carvers", want: overBudget, change: func(l *lab) {
			l.options.Budget = 1 << 19
			l.router["temperature"] = topSurface(distanceBelow(), 0)
			l.pack.AddBiome("test:other", 0, canyon(0))
			entries := offsetEntries(2)
			entries[1]["biome"] = "test:other"
			l.source = object{"type": "multi_noise", "biomes": entries}
		}},
		{name: "corners that are not wanted", want: overBudget, change: func(l *lab) {
			l.router["final_density"] = topSurface(terraintest.Interpolated(terraintest.Interpolated(distanceBelow(), 1, 4), 100, 4), -4060)
		}},
		{name: "heights that are not wanted", want: overBudget, change: func(l *lab) {
			fine := terraintest.Interpolated(noiseOf(l.noises(1)[0]), 16, 1)
			l.router["final_density"] = terraintest.Interpolated(lowestOnly(fine), 16, 4096)
			l.options.Budget = 1 << 18
		}},
		{name: "climbing through tall cells", want: overBudget, change: func(l *lab) {
			l.options.Budget = 1 << 18
			l.router["final_density"] = terraintest.Join("mul", 1, object{
				"type": "lerp", "alpha": stripes(), "first": 0, "second": terraintest.Interpolated(distanceTo(0), 16, 4096),
			})
		}},
		{name: "thresholds that are not reached", want: overBudget, change: func(l *lab) {
			choice := object{"type": "interval_select", "input": distanceBelow(), "thresholds": repeated(999, 1), "functions": repeated(1000, 0)}
			l.router["final_density"] = topSurface(terraintest.Interpolated(choice, 4, 4), -4050)
		}},
	})
}

// lowestOnly asks a function only at y 0.
func lowestOnly(f any) object {
	return object{"type": "lerp", "alpha": terraintest.Gradient("y", 0, 1, 0, 1), "first": f, "second": 0}
}

// A fuse is a context that is done once it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.Canceled
	}
	return nil
}

// stageWork gives one stage of a lab much work, and leaves the others little.
var stageWork = map[generator.Stage]func(l *lab){
	generator.Biomes: func(l *lab) {
		l.router["erosion"] = topSurface(distanceBelow(), 0)
		l.source = object{"type": "multi_noise", "biomes": offsetEntries(2)}
	},
	generator.Fill:      func(l *lab) { l.router["final_density"] = noiseOf(l.noises(1)[0]) },
	generator.Materials: func(l *lab) { l.settings["material_rule"] = never(l.noises(1)[0]) },
	generator.Carvers:   func(l *lab) { l.carvers(cave(4, 2)) },
}

func TestBudgetReachesEveryStage(t *testing.T) {
	for stage, work := range stageWork {
		l := newLab()
		work(l)
		l.options = generator.Options{Until: stage, Budget: 1 << 16}
		if _, err := l.chunk(t); err == nil || !strings.Contains(err.Error(), "budget of 65536 steps") {
			t.Errorf("%v: got %v, want the budget used up", stage, err)
		}
		if stage != generator.Biomes {
			l.options.Until++
			if _, err := l.chunk(t); err != nil {
				t.Errorf("before %v: %v", stage, err)
			}
		}
	}
}

// The expected chunk is that of a terrain that was never interrupted.
func TestInterruptionReachesEveryStage(t *testing.T) {
	for stage, work := range stageWork {
		l := newLab()
		work(l)
		l.options.Until = stage
		whole := &fuse{Context: context.Background(), left: math.MaxInt}
		want, err := l.mustBind(t).Chunk(whole, geom.ChunkPos{})
		must(t, err)

		// The last look at the context is in the last stage.
		terrain := l.mustBind(t)
		_, err = terrain.Chunk(&fuse{Context: context.Background(), left: math.MaxInt - whole.left - 1}, geom.ChunkPos{})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v, want it interrupted", stage, err)
		}
		if difference := chunkDifference(terrain.Outline().Dimension, chunkOf(t, terrain, geom.ChunkPos{}), want); difference != "" {
			t.Errorf("after %v was interrupted: %s", stage, difference)
		}
	}
}

// One column of a large rule can be minutes of work, so it must not be the unit that is charged.
func TestInterruptionWithinAColumn(t *testing.T) {
	l := newLab()
	l.settings["material_rule"] = terraintest.Sequence(repeated(100, never(l.noises(1)[0]))...)
	l.router["final_density"] = object{"type": "range_choice", "min_inclusive": 0, "max_exclusive": 1, "when_in_range": 1, "when_out_of_range": -1,
		"input": object{"type": "slice", "axis": "y", "coordinate": 0, "input": distanceTo(0)}}
	ctx := &fuse{Context: context.Background(), left: math.MaxInt}
	c, err := l.mustBind(t).Chunk(ctx, geom.ChunkPos{})
	must(t, err)
	if c.RawBlock(geom.Pos{Y: 31}) == block.Air || c.RawBlock(geom.Pos{X: 1}) != block.Air {
		t.Fatal("want one column of stone")
	}
	if looks := math.MaxInt - ctx.left; looks < 32 {
		t.Errorf("got %d looks at the context, want at least one for each of the 32 blocks", looks)
	}
}

func TestFarChunks(t *testing.T) {
	const edge = 1<<27 - 1<<10
	l := newLab()
	l.router["final_density"] = terraintest.Interpolated(noiseOf("test:noise"), 4096, 8)
	l.aquifers(20)
	l.carvers(canyon(0.2))
	terrain := l.mustBind(t)
	chunkOf(t, terrain, geom.ChunkPos{X: edge, Z: -edge})
	_, chunkErr := terrain.Chunk(t.Context(), geom.ChunkPos{X: edge + 1})
	_, columnErr := terrain.Column(t.Context(), 0, math.MinInt32)
	_, biomeErr := terrain.Biome(t.Context(), geom.Pos{X: math.MaxInt32})
	for _, err := range []error{chunkErr, columnErr, biomeErr} {
		if err == nil || !strings.Contains(err.Error(), fmt.Sprint("limit of ", edge)) {
			t.Errorf("got %v, want the limit named", err)
		}
	}
}
