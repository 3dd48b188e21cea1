package render

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/output"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/browsertest"
	"hzsh/testdata/reference"
	"hzsh/worldgen/geom"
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

// The expected blocks are those of the run's worlds.
func TestALargePageInABrowser(t *testing.T) {
	b := browsertest.New(t)
	s := forest(t, "stone", 17*17, workspace.RecordWorlds)
	box := geom.Between(pos(-128, 0, -128), pos(143, 7, 143)) // wide, but quick to draw
	path := filepath.Join(t.TempDir(), "large.html")
	must(t, WriteFile(t.Context(), output.Target{Path: path}, Options{Box: &box, Terrain: TerrainKeep}, s))
	b.Open(path)
	if note := b.Text("#note"); !strings.Contains(note, "too many to replay write by write") {
		t.Errorf("got the note %q", note)
	}

	changes, err := s.Run.Before.DiffBox(t.Context(), s.Run.After, box)
	must(t, err)
	if got := b.Eval(`String(hzsh.viewer.run.length)`); got != fmt.Sprint(len(changes)) {
		t.Errorf("got %s writes, want %d", got, len(changes))
	}
	for _, c := range []world.Change{changes[0], changes[len(changes)/2], changes[len(changes)-1]} {
		got := b.Eval(`{
			const { run } = hzsh.viewer, cell = run.cellAt(run.fromWorld([%d, %d, %d]));
			[run.before, run.blocks].map((blocks) => run.states[blocks[cell]].name).join(" ")
		}`, c.Pos.X, c.Pos.Y, c.Pos.Z)
		if want := fmt.Sprint(c.Before, " ", c.After); got != want {
			t.Errorf("at %v: got %s, want %s", c.Pos, got, want)
		}
	}

	for _, want := range []string{"coarse, with stone in the middle", "fine, with stone in the middle"} {
		got := b.Eval(`{
			const { gl, canvas } = hzsh.viewer.stage, pixel = new Uint8Array(4);
			gl.readPixels(canvas.width >> 1, canvas.height >> 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
			($("coarse").hidden ? "fine" : "coarse") + (pixel[3] === 255 ? ", with stone in the middle" : ", and empty")
		}`)
		if got != want || len(b.Complaints) > 0 {
			t.Errorf("got a picture that is %s and complaints %q, want one that is %s", got, b.Complaints, want)
		}
		b.Eval(`hzsh.viewer.camera.zoom(0.1, 0, 0), hzsh.viewer.redraw()`)
		b.Settle()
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
