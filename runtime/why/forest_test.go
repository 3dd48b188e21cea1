package why

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/replay"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/testdata/savetest"
	"hzsh/worldgen/geom"
)

// Specified: hzsh decorates a dense forest in an order like the game's, so
// what wrote each block is known. Logs and ores of the middle chunk are then asked about.

var (
	forestSeeds = flag.Int64("why.forests", 1, "measure each dense biome on so many seeds")
	firstSeed   = flag.Int64("why.seed", 1, "the first of those seeds")
	denseBiomes = flag.String("why.biomes", "jungle", "those biomes, with commas between them")
)

// A score counts answers by how they were reached, and whether they were right.
type score struct {
	asked, reproduced, retraced, guessed int // the last three with the right outermost feature
	wrongAttempt                         int // retraced, but to another origin or inner feature
}

// findForest returns a chunk that has a biome above it, and three chunks away on each diagonal.
func findForest(t *testing.T, w *workspace.World, biome string, rng *rand.Rand) geom.ChunkPos {
	for {
		x := rng.Int32N(2000)
		centre := geom.ChunkPos{X: x, Z: rng.Int32N(2000)}
		isOther := func(offset [2]int32) bool {
			b, err := w.Terrain().SampleBiome(t.Context(), geom.Pos{X: (centre.X + offset[0]) * 4, Y: 50, Z: (centre.Z + offset[1]) * 4})
			check(t, err)
			return b.String() != biome
		}
		if !slices.ContainsFunc([][2]int32{{0, 0}, {3, 3}, {-3, 3}, {3, -3}, {-3, -3}}, isOther) {
			return centre
		}
	}
}

// A forest is a save, and the world that it was written from.
type forest struct {
	scene
	played *workspace.World
	biome  string
	rng    *rand.Rand
	tried  map[int32]attempt // by the effort's reach, since all the chunk's blocks get the same searches
}

func growForest(t *testing.T, ws *workspace.Workspace, biome string, seed int64, radius int32) *forest {
	played, err := worldspec.Spec{Generated: new(worldspec.Generated)}.WithSeed(seed).Build(ws)
	check(t, err)
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	centre := findForest(t, played, biome, rng)
	players := slices.Collect(replay.Around(centre, 16).All())
	order := savetest.GameOrder(replay.Around(centre, radius), players[rng.IntN(len(players))], rng)
	_, err = replay.Decorate(t.Context(), played, order, workspace.RecordWrites)
	check(t, err)
	f := &forest{played: played, biome: biome, rng: rng, tried: map[int32]attempt{}}
	f.save, err = replay.Open(ws, worldspec.Spec{Path: savetest.Write(t, played.Blocks(), order, nil)})
	check(t, err)
	f.records = f.save.Records()
	f.pos = centre.Corner(0)
	f.record, err = f.records.Of(centre)
	check(t, err)
	f.saved, err = f.save.Chunk(t.Context(), centre)
	check(t, err)
	return f
}

// ask judges the answers for a sample of the chunk's blocks whose ids have a suffix.
func (f *forest) ask(t *testing.T, suffix string, most int, into *score) {
	chunk, d := f.pos.Chunk(), f.save.Dimension()
	var places []geom.Pos
	for p := range geom.Between(chunk.Corner(d.MinY), chunk.Corner(d.MaxY()).Offset(15, 0, 15)).All() {
		if strings.HasSuffix(f.saved.RawBlock(p).Block().Name(), suffix) {
			places = append(places, p)
		}
	}
	f.rng.Shuffle(len(places), reflect.Swapper(places))
	for _, p := range places[:min(len(places), most)] {
		f.pos = p
		f.judge(t, into)
	}
}

func (f *forest) judge(t *testing.T, into *score) {
	truth, err := f.played.Why(t.Context(), f.pos)
	check(t, err)
	if len(truth.Entries) == 0 {
		return // an ore of the terrain's own veins
	}
	want := truth.Entries[len(truth.Entries)-1]
	into.asked++
	check(t, f.search(func(effort replay.Effort) (a attempt, err error) {
		if f.tried[effort.Reach()].world == nil {
			f.tried[effort.Reach()], err = f.try(t.Context(), effort, survey.Pace{})
		}
		return f.tried[effort.Reach()], err
	}))
	if f.matches() {
		r := Report{Pos: truth.Pos}
		check(t, r.addWrites(t.Context(), f.world))
		if r.feature() == want.Feature {
			into.reproduced++
		}
		return
	}
	got, err := f.infer(t.Context(), f.candidates(f.biome), f.biome, 0)
	check(t, err)
	switch {
	case got == nil || got.Feature != want.Feature:
		t.Logf("%v: got %+v, want %s", f.pos, got, want.Feature)
	case got.Evidence != Retraced:
		into.guessed++
	default:
		into.retraced++
		if !slices.Equal(got.Path, want.Path) || *got.Origin != *want.Origin || *got.Chunk != *want.Chunk {
			into.wrongAttempt++
		}
	}
}

func (s score) check(t *testing.T, what string, percent int) {
	t.Logf("%s: %+v", what, s)
	if right := s.reproduced + s.retraced + s.guessed; s.asked == 0 || 100*right < percent*s.asked {
		t.Errorf("%s: got the right feature for %d of %d, want at least %d%%", what, right, s.asked, percent)
	}
}

// A plain sweep stands in for the search, which takes long and finds few of these trees.
func TestTreesThatNoOrderGivesAreRetraced(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	f := growForest(t, ws, "minecraft:dark_forest", 1, 4)
	sweep, err := f.runOrder(t.Context(), slices.Collect(replay.Around(f.pos.Chunk(), 1).All()))
	check(t, err)
	f.tried[replay.Usual.Reach()] = sweep
	f.tried[replay.Wider(nil).Reach()] = sweep
	var logs score
	f.ask(t, "_log", 5, &logs)
	if logs.retraced == 0 || logs.reproduced+logs.retraced < logs.asked || logs.wrongAttempt > 0 {
		t.Errorf("got %+v, want some logs that the sweep does not give, each retraced to its own tree", logs)
	}
}

func TestDenseForests(t *testing.T) {
	t.Parallel()
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	for biome := range strings.SplitSeq(*denseBiomes, ",") {
		var logs, ores score
		for seed := *firstSeed; seed < *firstSeed+*forestSeeds; seed++ {
			f := growForest(t, ws, "minecraft:"+biome, seed, 10)
			f.ask(t, "_log", 20, &logs)
			f.ask(t, "_ore", 100, &ores)
		}
		logs.check(t, biome+" logs", 95)
		ores.check(t, biome+" ores", 99)
	}
}
