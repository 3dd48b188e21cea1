package survey_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/geom"
)

// The expected values are those of one job, which runs the chunks in place and
// in order, without the scheduler.

// crowded is a placed feature whose every block depends on what was written some
// chunks away: it turns a spot to gold if a probe finds none, and else to iron.
func crowded(chunksAway, direction int, extra string) string {
	move := func(sign int) string {
		return strings.Repeat(fmt.Sprintf(`{"type":"offset","x":%d,"y":0,"z":%d},`, 16*sign, -16*sign), chunksAway)
	}
	gold := `{"type":"matching_blocks","blocks":"gold_block"}`
	return `{"feature":{"type":"simple_block","to_place":{"type":"weighted","entries":[
		{"data":"gold_block","weight":2},{"data":"iron_block","weight":1}]}},
	"placement":[{"type":"count","count":200},{"type":"in_square"},
		{"type":"offset","x":{"type":"uniform","min_inclusive":-16,"max_inclusive":16},"y":0,"z":{"type":"uniform","min_inclusive":-16,"max_inclusive":16}},` +
		move(direction) + `{"type":"block_predicate_filter","predicate":{"type":"not","predicate":` + gold + `}},` + move(-direction) +
		extra + `{"type":"count","count":1}]}`
}

func worldWith(t *testing.T, placed string, resident []geom.ChunkPos) *workspace.World {
	t.Helper()
	pack := filepath.Join(t.TempDir(), "pack")
	err := os.CopyFS(pack, fstest.MapFS{
		"pack.mcmeta": {Data: []byte(`{"pack":{"description":"","min_format":121,"max_format":121}}`)},
		"data/lab/worldgen/placed_feature/thing.json": {Data: []byte(placed)},
		"data/lab/worldgen/biome/heath.json": {Data: []byte(`{"has_precipitation":false,"temperature":0.7,"downfall":0.3,
			"effects":{"water_color":0},"carvers":[],"features":[["lab:thing"]]}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	ws := workspace.New(workspace.Options{Vanilla: "none", Packs: []string{pack}, Warn: func(err error) { t.Log(err) }})
	w, err := worldspec.Spec{Preset: "stone", Biome: "lab:heath", Seed: 5, Resident: resident}.Build(ws)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

var recorded = workspace.RunOptions{Record: workspace.RecordWrites}

func decorated(t *testing.T, w *workspace.World, chunks []geom.ChunkPos, jobs int) *workspace.Run {
	t.Helper()
	run, err := survey.Decorate(t.Context(), w.Fork(), chunks, survey.DecorateOptions{RunOptions: recorded, Pace: survey.Pace{Jobs: jobs}})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func checkSameForAnyJobs(t *testing.T, w *workspace.World, chunks []geom.ChunkPos) *workspace.Run {
	t.Helper()
	want := decorated(t, w, chunks, 1)
	if len(want.Journal.Writes) == 0 {
		t.Fatalf("nothing was written: %v", want.Err)
	}
	for _, jobs := range []int{2, 7} {
		got := decorated(t, w, chunks, jobs)
		if !reflect.DeepEqual(got.Journal.Writes, want.Journal.Writes) || !reflect.DeepEqual(got.Journal.Far, want.Journal.Far) {
			t.Errorf("%d jobs: the journal differs", jobs)
		}
		if changes, err := got.After.Diff(t.Context(), want.After); err != nil || len(changes) > 0 {
			t.Errorf("%d jobs: %d blocks differ, error %v", jobs, len(changes), err)
		}
		outcome := func(r *workspace.Run) string { return fmt.Sprint(r.Placed, r.Done, r.Err, r.Halted, r.Stream.Save()) }
		if outcome(got) != outcome(want) {
			t.Errorf("%d jobs: got %s, want %s", jobs, outcome(got), outcome(want))
		}
	}
	return want
}

func square(count int32) []geom.ChunkPos {
	return slices.Collect(survey.Square(geom.ChunkPos{}, count).All())
}

func TestDecorationIsTheSameForAnyJobs(t *testing.T) {
	for _, away := range []int{0, 1, 2, 5} {
		for _, direction := range []int{-1, 1} {
			t.Run(fmt.Sprintf("reading %d chunks away", away*direction), func(t *testing.T) {
				checkSameForAnyJobs(t, worldWith(t, crowded(away, direction, ""), nil), square(120))
			})
		}
	}
	t.Run("with gaps and repeats", func(t *testing.T) {
		chunks := slices.DeleteFunc(square(400), func(c geom.ChunkPos) bool { return (c.X*7+c.Z*3)%5 == 0 || c.X == 2 })
		checkSameForAnyJobs(t, worldWith(t, crowded(0, 1, ""), nil), append(chunks, square(30)...))
	})
	t.Run("with far writes", func(t *testing.T) {
		run := checkSameForAnyJobs(t, worldWith(t, crowded(0, 1, `{"type":"offset","x":9,"y":0,"z":0},`), nil), square(400))
		if run.Journal.FarCount == 0 {
			t.Error("got no far write")
		}
	})
}

func TestAFailureStopsEveryCoreAtTheSameChunk(t *testing.T) {
	resident := slices.DeleteFunc(square(32*32), func(c geom.ChunkPos) bool { return c == geom.ChunkPos{X: -8, Z: 12} })
	if run := checkSameForAnyJobs(t, worldWith(t, crowded(0, 1, ""), resident), square(24*24)); run.Err == nil {
		t.Error("got no failure")
	}
}

func TestAnInterruptedDecorationKeepsItsWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w := worldWith(t, crowded(0, 1, ""), nil)
	run, err := survey.Decorate(ctx, w, square(400), survey.DecorateOptions{RunOptions: recorded, Pace: survey.Pace{Jobs: 3, Progress: func(done, _ int64) {
		if done == 50 {
			cancel()
		}
	}}})
	if err != nil || !errors.Is(run.Err, context.Canceled) {
		t.Fatalf("got %v and %v, want a cancelled run", err, run.Err)
	}
	if run.Done < 50 || run.Done > 100 {
		t.Errorf("got %d chunks done, want the 50 and those that had begun", run.Done)
	}
	changes, err := run.Before.Diff(t.Context(), w.Blocks())
	if touched := len(w.Blocks().Changed()); err != nil || len(changes) != len(run.Changes()) || touched < 50 || touched > 200 {
		t.Errorf("got %d changes in %d chunks, %d of them recorded, error %v", len(changes), touched, len(run.Changes()), err)
	}
}
