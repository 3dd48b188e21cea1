package explain

import (
	"reflect"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

// The expected values are those of the same run with no observer.
func TestWatchingChangesNoBlockAndNoDraw(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	registry, err := ws.Registry()
	if err != nil {
		t.Fatal(err)
	}
	ids, placing := registry.IDs(datapack.PlacedFeatures), 0
	for _, id := range ids {
		what, err := registry.Placed(id)
		if err != nil {
			t.Fatal(err)
		}
		s, err := scenario.Choose(t.Context(), scenario.Request{Workspace: ws}, scenario.Goal{Features: []codec.Definition{what}})
		if err != nil {
			t.Fatal(err)
		}
		place := func(record workspace.Record) (*workspace.World, *workspace.Run) {
			w, options := s.World.Fork(), workspace.RunOptions{Record: record}
			Watch(w, &options, false)
			run, err := s.Place(t.Context(), w, workspace.PlaceOptions{RunOptions: options})
			if err != nil || run.Err != nil {
				t.Fatal(id, err, run.Err)
			}
			return w, run
		}
		plainWorld, plain := place(workspace.RecordNothing)
		watchedWorld, watched := place(workspace.RecordEvents)
		if changes, err := plainWorld.Blocks().Diff(t.Context(), watchedWorld.Blocks()); err != nil || len(changes) > 0 {
			t.Errorf("%s: watching changed %d blocks (error %v)", id, len(changes), err)
		}
		if plain.Placed != watched.Placed || plain.Stream.Draws() != watched.Stream.Draws() || plain.Stream.Long() != watched.Stream.Long() {
			t.Errorf("%s: watching changed the result or the stream", id)
		}
		checkAccounts(t, id, watched)
		_, unwatched := place(workspace.RecordWrites)
		replayed, err := Of(t.Context(), unwatched)
		if live, _ := Of(t.Context(), watched); err != nil || !reflect.DeepEqual(replayed, live) {
			t.Errorf("%s: a replay gives another funnel (error %v)", id, err)
		}
		placing += min(len(watched.Changes()), 1)
	}
	if placing*10 < len(ids)*9 {
		t.Errorf("only %d of %d placed features changed a block, which shows little", placing, len(ids))
	}
}

// hzsh check warns of nothing in the game's own data. Many of its placed features are
// meant for nesting, and keep to the corner when they are run alone.
func TestVanillaRunFromTheCornerGetsNoWarning(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	plains, err := worldspec.Spec{Preset: "hills", Biome: "minecraft:plains"}.Build(ws)
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range plains.Registry().IDs(datapack.PlacedFeatures) {
		what, err := plains.Registry().Placed(id)
		if err != nil {
			t.Fatal(err)
		}
		options := workspace.PlaceOptions{RunOptions: workspace.RunOptions{Record: workspace.RecordWrites}}
		run, err := plains.Fork().Place(t.Context(), what, options)
		if err != nil {
			t.Fatal(err)
		}
		funnel, err := Of(t.Context(), run)
		if err != nil {
			t.Fatal(err)
		}
		if warnings := funnel.Features[0].Warnings; len(warnings) > 0 {
			t.Errorf("%s: %q", id, warnings)
		}
	}
}

// checkAccounts holds the funnel and the tree against the journal.
func checkAccounts(t *testing.T, id string, run *workspace.Run) {
	f, err := Of(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	changed := map[geom.Pos]bool{}
	for _, w := range run.Journal.Writes {
		if w.Before != w.After {
			changed[w.Pos] = true
		}
	}
	if got := f.Features[0]; got.Blocks != int64(len(changed)) || len(got.Warnings) > 0 {
		t.Errorf("%s: got %d blocks and warnings %q, want %d and none", id, got.Blocks, got.Warnings, len(changed))
	}
	if text := f.Render(console.Screen{}); strings.HasPrefix(text[strings.LastIndex(text[:len(text)-1], "\n")+1:], "Nothing") != (len(changed) == 0) {
		t.Errorf("%s changed %d blocks, and yet:\n%s", id, len(changed), text)
	}
	if tree := run.Log.Tree(); len(tree.Roots) != 1 || tree.Dropped == 0 && *tree.Roots[0].Result != run.Placed {
		t.Errorf("%s: the tree's roots are not the run", id)
	}
}
