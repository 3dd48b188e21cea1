package render

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/world"
)

// forest decorates and settles some chunks of the game's forest, on a preset.
func forest(t testing.TB, preset string, chunks int32, record workspace.Record) Subject {
	data := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	request := scenario.Request{Workspace: data, Spec: worldspec.Spec{Biome: "minecraft:forest", Preset: preset}}
	chosen, err := scenario.Choose(t.Context(), request, scenario.Goal{})
	must(t, err)
	options := survey.DecorateOptions{RunOptions: workspace.RunOptions{Record: record, Settle: true}}
	run, err := survey.Decorate(t.Context(), chosen.World, slices.Collect(survey.Square(chosen.Chunk, chunks).All()), options)
	must(t, err)
	must(t, run.Err)
	return OfRun(run)
}

// The expected changes are the journal's.
func TestChangesAreFoundWithoutAJournal(t *testing.T) {
	run := forest(t, "hills", 4, workspace.RecordWrites).Run
	found, err := scene.Between(t.Context(), run.Before, run.After, 3)
	must(t, err)
	missing := map[world.Change]bool{}
	for _, c := range run.Changes() {
		missing[c] = true
	}
	for c := range found.All {
		if !missing[c] {
			t.Fatalf("got %v, which is not in the journal or came before", c)
		}
		delete(missing, c)
	}
	listed, err := scene.Listed(t.Context(), run.Before, run.Changes())
	must(t, err)
	if len(missing) > 0 || found.Count() == 0 || found.Count() != listed.Count() || found.Bounds() != listed.Bounds() {
		t.Errorf("got %d changes in %v, want %d in %v; %d are missing", found.Count(), found.Bounds(), listed.Count(), listed.Bounds(), len(missing))
	}
}

// The expected bytes are those of one job, from a run that kept its journal.
func TestPicturesAreTheSameForAnyJobsAndRecord(t *testing.T) {
	files := func(s Subject, jobs int) (picture, page string) {
		var png bytes.Buffer
		must(t, writePNG(t.Context(), &png, Options{Size: 400, Jobs: jobs}, s))
		page, err := PageData(t.Context(), Options{Jobs: jobs}, s)
		must(t, err)
		return png.String(), page
	}
	wantPicture, wantPage := files(forest(t, "hills", 9, workspace.RecordWrites), 1)
	picture, page := files(forest(t, "hills", 9, workspace.RecordWorlds), 5)
	if picture != wantPicture {
		t.Error("the PNG differs")
	}
	if page != wantPage {
		t.Error("the page differs")
	}
}

// BenchmarkForest draws and encodes 8 by 8 chunks.
func BenchmarkForest(b *testing.B) {
	s := forest(b, "", 64, workspace.RecordWorlds)
	for b.Loop() {
		must(b, writePNG(b.Context(), io.Discard, Options{}, s))
	}
}

// BenchmarkLandscape draws and encodes 1,000 chunks.
func BenchmarkLandscape(b *testing.B) {
	s := forest(b, "hills", 1000, workspace.RecordWorlds)
	b.Run("png", func(b *testing.B) {
		for b.Loop() {
			must(b, writePNG(b.Context(), io.Discard, Options{}, s))
		}
	})
	b.Run("page", func(b *testing.B) {
		for b.Loop() {
			must(b, writePage(b.Context(), io.Discard, Options{}, s))
		}
	})
}
