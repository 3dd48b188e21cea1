package atlas

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requestFor(t testing.TB, version, what string, spec worldspec.Spec) Request {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/"+version)})
	subject, err := SubjectNamed(workspace.Resolver(ws.Registry), what)
	must(t, err)
	return Request{Where: scenario.Request{Workspace: ws, Spec: spec}, What: subject}
}

func run(t testing.TB, r Request, jobs int) (*Report, *workspace.World) {
	t.Helper()
	plan, err := r.Plan(t.Context(), jobs)
	must(t, err)
	report, err := plan.Run(t.Context(), survey.Pace{Jobs: jobs})
	must(t, err)
	return report, plan.world
}

// Recorded: a map of a save's seed must have the biomes that the game stored, at the surface and in the caves.
func TestBiomesAreThoseOfARecordedSave(t *testing.T) {
	t.Parallel()
	r := requestFor(t, "26.2", "biomes", worldspec.Spec{Path: reference.Path(t, "recorded/save-26.2")})
	saved, err := r.Where.Spec.Build(r.Where.Workspace)
	must(t, err)
	r.Radius = new(int32(8))
	r.Spacing = new(int32(4))
	var samples, same int
	seen := map[string]bool{}
	for chunk := range saved.Blocks().Source().(*anvil.Save).Chunks() {
		if (chunk.X+3*chunk.Z)%5 != 0 || !survey.Ready(t.Context(), saved.Blocks(), chunk) {
			continue
		}
		r.Near = new(chunk.Corner(0).Offset(8, 0, 8))
		for _, y := range []*int32{nil, new(int32(-20))} {
			r.Y = y
			report, _ := run(t, r, 1)
			for i := range int32(16) {
				pos := report.frame.at(i%4, i/4)
				if r.Y != nil {
					pos.Y = *r.Y
				} else {
					pos.Y, err = saved.Blocks().Height(t.Context(), world.MotionBlockingNoLeaves, pos.X, pos.Z)
					must(t, err)
				}
				want, err := saved.Blocks().Biome(t.Context(), pos)
				must(t, err)
				samples++
				seen[want.String()] = true
				if report.Biomes[report.BiomeRows[i/4][i%4]].ID == want.String() {
					same++
				}
			}
		}
	}
	t.Logf("%d of %d samples agree, in %d biomes", same, samples, len(seen))
	// Two biomes can tie, and a carver or a trunk can move the surface to another cell.
	if len(seen) < 10 || same < samples*99/100 {
		t.Errorf("got %d of %d samples as the save has them, in %d biomes", same, samples, len(seen))
	}
}

// The expected heights are those of whole chunks.
func TestHeightsAreThoseOfTheChunks(t *testing.T) {
	t.Parallel()
	r := requestFor(t, "26.3", "heights", worldspec.Spec{}.WithSeed(12345))
	r.Near = &geom.Pos{X: 70, Z: -90}
	r.Radius = new(int32(48))
	r.Spacing = new(int32(3))
	report, w := run(t, r, 0)
	same := 0
	for i := range report.Side * report.Side {
		row, column := i/report.Side, i%report.Side
		want, err := w.Blocks().Height(t.Context(), world.OceanFloorWG, report.Corner[0]+3*column, report.Corner[1]+3*row)
		must(t, err)
		if *report.Values[row][column] == float64(want) {
			same++
		}
	}
	t.Logf("%d of %d agree", same, report.Side*report.Side)
	if same < 1024*95/100 || report.Range.Max-report.Range.Min < 50 { // carvers are left out
		t.Errorf("got %d of 1024 heights right, in the range %+v", same, report.Range)
	}
}

// lastingByJournal works out what a placed feature leaves from a run's record of every write.
func lastingByJournal(t *testing.T, w *workspace.World, id string, order []geom.ChunkPos) map[geom.Pos]block.Block {
	options := survey.DecorateOptions{Ordered: true, RunOptions: workspace.RunOptions{Record: workspace.RecordWrites, Settle: true}}
	run, err := survey.Decorate(t.Context(), w.Fork(), order, options)
	must(t, err)
	must(t, run.Err)
	left := map[geom.Pos]block.Block{}
	for _, write := range run.Journal.Writes {
		if write.Before.Block() == write.After.Block() {
			continue
		}
		delete(left, write.Pos)
		for by := write.By; by != nil; by = by.Parent {
			if by.Parent == nil && by.Def.Meta().ID() == id {
				left[write.Pos] = write.After.Block()
			}
		}
	}
	return left
}

func TestAFeaturesBlocksAreThoseOfTheJournal(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"minecraft:trees_birch", "minecraft:ore_iron_middle"} {
		r := requestFor(t, "26.3", id, worldspec.Spec{}.WithSeed(12345))
		r.Near = &geom.Pos{X: -464, Z: -384}
		r.Radius = new(int32(16))
		report, w := run(t, r, 0)

		var lasting []map[geom.Pos]block.Block
		for _, order := range survey.Orders(survey.Rectangle(geom.ChunkPos{X: -31, Z: -26}, geom.ChunkPos{X: -28, Z: -23})) {
			lasting = append(lasting, lastingByJournal(t, w, id, order))
		}
		holds := func(pos geom.Pos) bool {
			for _, other := range lasting {
				if other[pos] != lasting[0][pos] {
					return false
				}
			}
			return true
		}
		var total, held int
		for pos := range lasting[0] {
			if pos.X >= -480 && pos.X < -448 && pos.Z >= -400 && pos.Z < -368 {
				total++
				if holds(pos) {
					held++
				}
			}
		}
		f := report.Feature
		t.Logf("%s: %d of %d blocks held", id, held, total)
		if f.Total != total || f.Held != held || held == 0 || (held == total && id == "minecraft:trees_birch") {
			t.Errorf("%s: got %d blocks of which %d held, want %d and %d", id, f.Total, f.Held, total, held)
		}
		for _, site := range f.Sites {
			pos := geom.Pos{X: site.Pos[0], Y: site.Pos[1], Z: site.Pos[2]}
			if site.Block != lasting[0][pos].Name() || site.Held != holds(pos) {
				t.Errorf("%s: got the site %+v, want %v and %v", id, site, lasting[0][pos], holds(pos))
			}
		}
		if len(w.Blocks().Changed()) > 0 {
			t.Errorf("%s: the map changed its world", id)
		}
	}
}

func TestJobsChangeNothing(t *testing.T) {
	t.Parallel()
	for _, what := range []string{"biomes", "heights", "overworld/erosion", "birch_bees_0002"} {
		r := requestFor(t, "26.3", what, worldspec.Spec{}.WithSeed(12345))
		r.Radius = new(int32(20))
		everything := func(jobs int) string {
			report, _ := run(t, r, jobs)
			text, err := request.JSON(report)
			must(t, err)
			all := bytes.NewBuffer(text)
			must(t, report.WritePNG(all))
			return all.String() + report.Render(console.Screen{Color: true})
		}
		if one := everything(1); one != everything(7) {
			t.Errorf("%s: 7 jobs made another map than one", what)
		}
	}
}

// Specified: whatever a density function gives, it is drawn, and every sample is in one row of the legend.
func TestAnyNumbersAreDrawn(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, values := range [][4]float64{
		{0, 0, 0, 0}, {nan, inf, -inf, nan}, {-1e6, 0.001, nan, 1}, {-3, -2, -2, -1}, {1e-45, 0, 0, 0},
		{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, {-math.MaxFloat32, 0, 1, math.MaxFloat32},
		{1e30, 1.0000001e30, 1e30, 1e30}, {0.1, 0.3, 0.6, 0.9},
	} {
		r := &Report{Of: Density, Y: new(int32), Side: 2, Spacing: 1, frame: frameOf(geom.Pos{}, 1, 2)}
		r.addValues([][]float64{values[:2], values[2:]})
		must(t, r.WritePNG(io.Discard))
		_, err := request.JSON(r)
		must(t, err)
		m := r.chart()
		for _, spot := range m.Spots {
			keys := 0
			for _, key := range m.Keys {
				if key.Letter == spot.Letter {
					keys++
				}
			}
			if keys != 1 {
				t.Errorf("%v: got %d keys for %q in\n%s", values, keys, spot.Letter, r.Render(console.Screen{}))
			}
		}
	}
}

// Specified: north is up and west is left, in the picture and in text.
func TestNorthIsUp(t *testing.T) {
	names := []string{"minecraft:desert", "minecraft:jungle", "minecraft:badlands", "minecraft:ocean"}
	r := &Report{Of: Biomes, Y: new(int32), Side: 2, Spacing: 1, frame: frameOf(geom.Pos{}, 1, 2)}
	r.patches = [][]patch{
		{{biome: world.BiomeNamed(names[0])}, {biome: world.BiomeNamed(names[1])}},
		{{biome: world.BiomeNamed(names[2])}, {biome: world.BiomeNamed(names[3])}},
	}
	r.addBiomes(nil)
	if text := r.Render(console.Screen{}); !strings.Contains(text, "0 ddjj") || !strings.Contains(text, "  bboo") {
		t.Errorf("got\n%s", text)
	}
	var file bytes.Buffer
	must(t, r.WritePNG(&file))
	picture, err := png.Decode(&file)
	must(t, err)
	for i, name := range names {
		got := color.RGBAModel.Convert(picture.At(150+i%2*500, 150+i/2*500))
		if want := biomeColors(names)[name]; got != want {
			t.Errorf("got %v in quarter %d, want %v for %s", got, i, want, name)
		}
	}
}

func BenchmarkDefaultMaps(b *testing.B) {
	for _, what := range []string{"biomes", "overworld/continents", "ore_diamond"} {
		b.Run(what, func(b *testing.B) {
			for b.Loop() {
				run(b, requestFor(b, "26.3", what, worldspec.Spec{}.WithSeed(12345)), 1)
			}
		})
	}
}
