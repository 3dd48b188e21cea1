package stats

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"hzsh/runtime/census"
	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// These tests use low hills that are quick to make, with biomes that follow their height. The
// features try 16 columns at one level, and leave gold where that is stone. So the true rate
// follows from the share of columns that reach the level, which is counted without any plot.

type object = terraintest.Object

const tries = 16

var levels = map[string]int32{"test:low": 14, "test:high": 23}

func hills(tb testing.TB) *workspace.Workspace {
	p := terraintest.Pack{}
	for _, id := range append([]string{"test:hills"}, terraintest.NamedNoises...) {
		p.Add(datapack.Noises, id, terraintest.Text(object{"base_octave": -8, "octave_count": 2}))
	}
	relief := object{"type": "noise", "noise": "test:hills", "xz_scale": 1, "y_scale": 0}
	settings := terraintest.Settings(0, 32)
	router := settings["noise_router"].(object)
	router["temperature"] = relief
	height := terraintest.Join("add", terraintest.Join("mul", relief, 14), terraintest.Gradient("y", 0, 32, 14, -18))
	router["final_density"] = terraintest.Interpolated(height, 16, 16)
	var entries []object
	for i, id := range []string{"test:valley", "test:ridge"} {
		p.AddBiome(id, 0.5)
		parameters := object{"offset": 0}
		for _, axis := range terraintest.ParameterKeys {
			parameters[axis] = 0
		}
		parameters["temperature"] = [][]float32{{-2, 0.3}, {0.31, 2}}[i]
		entries = append(entries, object{"biome": id, "parameters": parameters})
	}
	biomes := object{"type": "multi_noise", "biomes": entries}
	p.Add(datapack.Dimensions, "test:hills", terraintest.Text(terraintest.Dimension(terraintest.Space(0, 32), settings, biomes)))
	for id, y := range levels {
		p.Add(datapack.PlacedFeatures, id, terraintest.Text(object{
			"feature": object{"type": "simple_block", "to_place": object{"id": "gold_block"}},
			"placement": []object{
				{"type": "count", "count": tries}, {"type": "in_square"}, {"type": "height_range", "height": object{"absolute": y}},
				{"type": "block_predicate_filter", "predicate": object{"type": "matching_blocks", "blocks": "stone"}},
			},
		}))
	}
	draft := datapack.Draft{Name: "test", Zip: p.Zip(tb), Format: upgrade.Current}
	return workspace.New(workspace.Options{Vanilla: "none", Drafts: []datapack.Draft{draft}})
}

func sampleOf(tb testing.TB, ws *workspace.Workspace, seed int64, id string, biomes []string) Sample {
	w := must(worldspec.Spec{Generated: &worldspec.Generated{}, Dimension: "test:hills", Seed: seed}.Build(ws))(tb)
	task := survey.Task{Amid: true, Features: []survey.Feature{{What: must(w.Registry().Placed(id))(tb)}}}
	return Sample{
		Runs:   []Run{{World: w, Task: task, Subjects: []Subject{{}}}},
		Ground: sampling.Ground{Terrain: w.Terrain(), Biomes: biomes},
		Work:   UsualWork,
	}
}

// trueRate tries a column in each of many chunks of a ground, in many worlds.
func trueRate(tb testing.TB, ws *workspace.Workspace, id string, biomes []string) float64 {
	random := rand.New(rand.NewPCG(1, 2))
	var columns, reaching float64
	for seed := range int64(20) {
		ground := sampleOf(tb, ws, seed, id, biomes).Ground
		for range 4000 {
			p := geom.Pos{X: random.Int32N(1 << 17), Z: random.Int32N(1 << 17)}
			if !must(ground.Has(tb.Context(), p.Chunk()))(tb) {
				continue
			}
			columns++
			if must(ground.Terrain.Height(tb.Context(), world.OceanFloorWG, p.X, p.Z))(tb) > levels[id] {
				reaching++
			}
		}
	}
	return 256 * (1 - math.Pow(255.0/256, tries)) * reaching / columns
}

func TestTheIntervalCoversTheTrueRate(t *testing.T) {
	if testing.Short() {
		t.Skip("it measures in hundreds of worlds")
	}
	t.Parallel()
	const seeds = 100
	ws := hills(t)
	cases := []struct {
		name, id string
		biomes   []string
		results  []census.Blocks
	}{
		{name: "half of the world", id: "test:low"},
		{name: "only the peaks", id: "test:high"},
		{name: "in one biome", id: "test:high", biomes: []string{"test:ridge"}},
	}
	// The cases take each seed together, while the workspace still has its terrain.
	for seed := range int64(seeds) {
		for i, c := range cases {
			report := must(sampleOf(t, ws, seed, c.id, c.biomes).Measure(t.Context()))(t)[0]
			cases[i].results = append(c.results, report.All)
		}
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			want := trueRate(t, ws, c.id, c.biomes)
			var covered int
			var means, margins float64
			for _, all := range c.results {
				if math.Abs(all.PerChunk-want) <= all.Margin {
					covered++
				}
				means += all.PerChunk / seeds
				margins += all.Margin / seeds
			}
			t.Logf("want %.3f; got %.3f ± %.3f on average, which covers it for %d of %d seeds", want, means, margins, covered, seeds)
			// An honest 95% interval covers fewer than 89 of 100 less than once in two hundred times.
			if covered < 89 || math.Abs(means-want) > margins/3 || margins > want {
				t.Errorf("got %.3f ± %.3f on average, and %d covered; want %.3f, and at least 89", means, margins, covered, want)
			}
		})
	}
}

func TestScatteredPlotsAreTheSameForAnyJobs(t *testing.T) {
	sample := sampleOf(t, hills(t), 4, "test:high", nil)
	sample.Chunks = 301
	sample.Jobs = 1
	want := must(sample.Measure(t.Context()))(t)[0]
	sample.Jobs = 7
	if got := must(sample.Measure(t.Context()))(t)[0]; !reflect.DeepEqual(got, want) {
		t.Error("seven jobs give another report than one")
	}
	if attempts := want.Features[0].Attempts; want.Chunks != 301 || attempts != tries*301 || want.All.Total == 0 {
		t.Errorf("got %d attempts and %d blocks in %d chunks, want %d in each of 301", attempts, want.All.Total, want.Chunks, tries)
	}
}

func TestASampleGrowsToItsPrecision(t *testing.T) {
	sample := sampleOf(t, hills(t), 4, "test:low", nil)
	usual := must(sample.Measure(t.Context()))(t)[0]
	sample.Precision = 0.04
	got := must(sample.Measure(t.Context()))(t)[0]
	if usual.All.Margin <= 0.04*usual.All.PerChunk || got.All.Margin > 0.04*got.All.PerChunk || got.All.Margin < 0.02*got.All.PerChunk {
		t.Errorf("got %v ± %v, and without a precision ± %v; want just under 4%%", got.All.PerChunk, got.All.Margin, usual.All.Margin)
	}
	sample.Chunks = 500
	if got := must(sample.Measure(t.Context()))(t)[0]; got.Chunks != 500 {
		t.Errorf("got %d chunks, want the most that were allowed, 500", got.Chunks)
	}
}
