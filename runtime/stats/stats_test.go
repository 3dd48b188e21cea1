package stats

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func vanillaWorld(tb testing.TB, preset, biome string) *workspace.World {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(tb, "vanilla/26.3")})
	return must(worldspec.Spec{Preset: preset, Biome: biome, Seed: 3}.Build(ws))(tb)
}

func diamonds(tb testing.TB, chunks int32) (*workspace.World, Options) {
	w := vanillaWorld(tb, "stone", "plains")
	ore := must(w.Registry().Placed("ore_diamond"))(tb)
	s := must(scenario.Choose(tb.Context(), scenario.Request{World: w}, scenario.Goal{Features: []codec.Definition{ore}}))(tb)
	return w, Options{Task: s.Task(tb.Context()), Area: survey.Square(geom.ChunkPos{}, chunks)}
}

// The expected counts are those of the world that Decorate leaves, once settled.
func TestTotalsAreWhatDecorationLeaves(t *testing.T) {
	w, area := vanillaWorld(t, "hills", "dark_forest"), survey.Square(geom.ChunkPos{}, 40)
	report := must(Measure(t.Context(), w, Options{Area: area, Pace: survey.Pace{Jobs: 3}}))(t)

	decorated := w.Fork()
	must(survey.Decorate(t.Context(), decorated, slices.Collect(area.All()), survey.DecorateOptions{RunOptions: workspace.RunOptions{Settle: true}}))(t)
	want := map[string]map[int32]int64{}
	for _, c := range must(w.Blocks().Diff(t.Context(), decorated.Blocks()))(t) {
		id := c.After.Block().Name()
		if want[id] == nil {
			want[id] = map[int32]int64{}
		}
		want[id][c.Pos.Y]++
	}
	if len(want) < 10 || len(report.Blocks) != len(want) {
		t.Fatalf("got %d kinds of block, want %d and at least 10", len(report.Blocks), len(want))
	}
	for id, byY := range want {
		if got := report.Blocks[id].ByY; !reflect.DeepEqual(got, byY) {
			t.Errorf("%s: got %v, want %v", id, got, byY)
		}
	}
}

func TestPlotsCoverALargeAreaOnceForAnyJobs(t *testing.T) {
	const chunks = 131*131 - 5
	w, options := diamonds(t, chunks)
	options.Jobs = 1
	want := must(Measure(t.Context(), w, options))(t)
	options.Jobs = 7
	if got := must(Measure(t.Context(), w, options))(t); !reflect.DeepEqual(got, want) {
		t.Error("seven jobs give another report than one")
	}
	if attempts := want.Features[0].Attempts; want.Chunks != chunks || attempts != 7*chunks { // its count is 7
		t.Errorf("got %d attempts in %d chunks, want 7 in each of %d", attempts, want.Chunks, chunks)
	}
}

func TestAnInterruptionKeepsWholeChunks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w, options := diamonds(t, math.MaxInt32)
	options.Progress = func(done, _ int64) {
		if done == 100 {
			cancel()
		}
	}
	report, err := Measure(ctx, w, options)
	if !errors.Is(err, context.Canceled) || report == nil {
		t.Fatalf("got %v, want a report and a cancellation", err)
	}
	if attempts := report.Features[0].Attempts; report.Chunks < 100 || attempts != 7*report.Chunks || report.Stopped == "" {
		t.Errorf("got %d attempts in %d chunks, stopped by %q", attempts, report.Chunks, report.Stopped)
	}
}

// BenchmarkDiamonds is hzsh stats ore_diamond --world stone, without the loading.
func BenchmarkDiamonds(b *testing.B) {
	for _, size := range []struct{ chunks, jobs int32 }{{10_000, 2}, {100_000, 2}, {100_000, 1}} {
		b.Run(fmt.Sprintf("chunks=%d/jobs=%d", size.chunks, size.jobs), func(b *testing.B) {
			w, options := diamonds(b, size.chunks)
			options.Jobs = int(size.jobs)
			for b.Loop() {
				must(Measure(b.Context(), w, options))(b)
			}
		})
	}
}

// The expected total is that of the world that Decorate leaves.
func TestListedChunksLeaveGaps(t *testing.T) {
	w := vanillaWorld(t, "hills", "forest")
	var chunks []geom.ChunkPos
	for chunk := range survey.Square(geom.ChunkPos{}, 81).All() {
		if (chunk.X*3+chunk.Z*chunk.Z)%4 == 0 {
			chunks = append(chunks, chunk)
		}
	}
	chunks = append(chunks, geom.ChunkPos{X: -5000, Z: 900})
	decorated := w.Fork()
	must(survey.Decorate(t.Context(), decorated, chunks, survey.DecorateOptions{RunOptions: workspace.RunOptions{Settle: true}}))(t)
	want := len(must(w.Blocks().Diff(t.Context(), decorated.Blocks()))(t))

	twice := survey.Listed(slices.Concat(chunks, chunks))
	report := must(Measure(t.Context(), w, Options{Area: twice, Pace: survey.Pace{Jobs: 3}}))(t)
	if report.Chunks != int64(len(chunks)) || report.All.Total != int64(want) || want == 0 {
		t.Errorf("got %d blocks in %d chunks, want %d in %d", report.All.Total, report.Chunks, want, len(chunks))
	}
}
