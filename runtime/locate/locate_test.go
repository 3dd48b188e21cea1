package locate_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"hzsh/runtime/locate"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func under(t testing.TB, version string, spec worldspec.Spec) scenario.Request {
	return scenario.Request{Workspace: workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/"+version)}), Spec: spec}
}

func run(t testing.TB, r locate.Request, jobs int) (locate.Report, *world.World) {
	t.Helper()
	plan, err := r.Plan()
	must(t, err)
	report, err := plan.Run(t.Context(), survey.Pace{Jobs: jobs})
	must(t, err)
	return report, plan.World.Blocks()
}

func posOf(m *locate.Match) geom.Pos { return geom.Pos{X: m.Pos[0], Y: m.Pos[1], Z: m.Pos[2]} }

func apart(a, b geom.Pos) float64 { return math.Sqrt(a.AtY(0).DistanceSquared(b.AtY(0))) }

// nearestCells returns how far each biome is, from every cell that whole chunks store.
func nearestCells(t *testing.T, w *workspace.World, near geom.Pos, radius int32) map[string]float64 {
	nearest := map[string]float64{}
	d := w.Blocks().Dimension()
	for chunk := range survey.Rectangle(near.Offset(-radius, 0, -radius).Chunk(), near.Offset(radius, 0, radius).Chunk()).All() {
		for i := range int32(16) {
			middle := chunk.Corner(0).Offset(i%4*4+2, 0, i/4*4+2)
			distance := apart(middle, near)
			for y := d.MinY; y <= d.MaxY() && distance <= float64(radius); y += 4 {
				b, err := w.Terrain().Biome(t.Context(), middle.AtY(y).BiomeCell())
				must(t, err)
				if known, ok := nearest[b.String()]; !ok || distance < known {
					nearest[b.String()] = distance
				}
			}
		}
	}
	return nearest
}

// At the finest spacing, a match must be as near as a scan of all cells says: to within
// a cell's diagonal, and the detour if it may have gone on for a floor.
func TestMatchesAreNearestAndTrue(t *testing.T) {
	t.Parallel()
	near := geom.Pos{X: -250, Z: 601}
	for _, dimension := range []string{"overworld", "the_nether"} {
		where := under(t, "26.3", worldspec.Spec{Dimension: dimension}.WithSeed(12345))
		w, _, err := locate.Open(where, nil)
		must(t, err)
		nearest := nearestCells(t, w, near, 300)
		if len(nearest) < 4 {
			t.Fatalf("got only the biomes %v to look for", nearest)
		}
		for biome, want := range nearest {
			r := locate.Request{Where: where, Biomes: []string{biome}, Near: near, Spacing: new(int32(4)), Radius: new(int32(400))}
			report, blocks := run(t, r, 0)
			if report.Match == nil {
				t.Errorf("got no %s, want one %.0f blocks away", biome, want)
				continue
			}
			pos := posOf(report.Match)
			slack := 6.0
			if report.Match.Setting != locate.Surface {
				slack += 32
			}
			t.Logf("%s: %.0f blocks by the scan, %d by the search, %s", biome, want, report.Match.Distance, report.Match.Setting)
			if got := apart(pos, near); got < want-6 || got > want+slack {
				t.Errorf("got %s at %v, %.0f blocks away, want %.0f", biome, pos, got, want)
			}
			got, err := blocks.Biome(t.Context(), pos)
			must(t, err)
			if got.String() != biome {
				t.Errorf("got %v for %s, but it has %s", pos, biome, got)
			}
			top, err := blocks.Height(t.Context(), world.MotionBlocking, pos.X, pos.Z)
			must(t, err)
			if (report.Match.Setting == locate.Surface) != (pos.Y == top) {
				t.Errorf("got %s at %v as %q, where the surface is at %d", biome, pos, report.Match.Setting, top)
			}
		}
	}
}

func TestJobsChangeNothing(t *testing.T) {
	t.Parallel()
	where := under(t, "26.3", worldspec.Spec{}.WithSeed(12345))
	for _, biome := range []string{"cherry_grove", "deep_dark", "small_end_islands"} {
		r := locate.Request{Where: where, Biomes: []string{biome}}
		want, _ := run(t, r, 1)
		if got, _ := run(t, r, 7); want.Match == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v on 7 jobs and %+v on one", biome, got.Match, want.Match)
		}
	}
}

// Recorded: the game wrote these biomes. Each is looked for from a chunk that has it, in
// the terrain that the save's seed generates, and in the saved chunks themselves.
func TestAgreesWithARecordedSave(t *testing.T) {
	t.Parallel()
	for _, dimension := range []string{"overworld", "the_nether"} {
		where := under(t, "26.2", worldspec.Spec{Path: reference.Path(t, "recorded/save-26.2"), Dimension: dimension})
		saved, err := where.Spec.Build(where.Workspace)
		must(t, err)
		save := saved.Blocks().Source().(*anvil.Save)
		var tried []world.Biome
		for pos := range save.Chunks() {
			chunk, err := save.Chunk(t.Context(), pos)
			must(t, err)
			i := slices.IndexFunc(chunk.Biomes(), func(b world.Biome) bool { return !slices.Contains(tried, b) })
			if i < 0 || !survey.Ready(t.Context(), saved.Blocks(), pos) {
				continue
			}
			biome := chunk.Biomes()[i]
			tried = append(tried, biome)
			for _, in := range []scenario.Request{where, {World: saved}} {
				r := locate.Request{Where: in, Biomes: []string{biome.String()}, Near: pos.Corner(0).Offset(8, 0, 8), Radius: new(int32(16))}
				report, _ := run(t, r, 0)
				if report.Match == nil {
					t.Errorf("got no %s in chunk %v, where the save has it", biome, pos)
					continue
				}
				if got, err := saved.Blocks().Biome(t.Context(), posOf(report.Match)); got != biome {
					t.Errorf("got %v for %s, where the save has %s (%v)", report.Match.Pos, biome, got, err)
				}
			}
		}
		t.Logf("%s: %d biomes", dimension, len(tried))
		if len(tried) < 2 {
			t.Errorf("%s: got only %v to look for", dimension, tried)
		}
	}
}

// BenchmarkNothingFound searches the whole default radius.
func BenchmarkNothingFound(b *testing.B) {
	spec := worldspec.Spec{Generated: &worldspec.Generated{WorldPreset: "large_biomes"}}.WithSeed(12345)
	r := locate.Request{Where: under(b, "26.3", spec), Biomes: []string{"eroded_badlands"}}
	for b.Loop() {
		run(b, r, 1)
	}
}
