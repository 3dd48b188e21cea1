package worldfile

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"hzsh/runtime/output"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

var (
	testDimension = world.Dimension{Name: "lab:small", MinY: -16, Height: 64, GenMinY: -16, GenHeight: 48, SeaLevel: 3, LegacyRandom: true, Sky: true, Light: 7}
	testRecipe    = world.Recipe{Kind: "floor", Settings: map[string]string{"block": "stone"}}

	chestPos  = geom.Pos{X: -1, Y: 2, Z: 3}
	chestData = nbt.Compound{"id": nbt.String("minecraft:chest"), "LootTable": nbt.String("lab:loot")}
	crystal   = world.Entity{X: 0.25, Y: 2, Z: 3.5, Data: nbt.Compound{
		"id": nbt.String("minecraft:end_crystal"), "Rotation": nbt.ListOf[nbt.Float](10, 0),
	}}
)

func floor(recipe world.Recipe, d world.Dimension) (world.Source, error) {
	return world.Repeat(world.FlatChunk(d, []block.State{block.MustState(recipe.Settings["block"])}), recipe), nil
}

func to(path string) output.Target { return output.Target{Path: path} }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func emptyWorld() *world.World {
	return world.New(testDimension, -5, must(floor(testRecipe, testDimension)))
}

// furnishedWorld has a chest, a mod's block and an entity, across a chunk border.
func furnishedWorld() *world.World {
	w := emptyWorld()
	check(w.Set(context.Background(), chestPos, block.MustState("chest", "facing", "north")))
	check(w.Set(context.Background(), geom.Pos{X: 1, Y: 3, Z: 4}, must(block.Placeholder("lab:gizmo", map[string]string{"on": "yes"}))))
	must(w.EditChunk(context.Background(), chestPos.Chunk())).SetBlockEntity(chestPos, chestData)
	must(w.EditChunk(context.Background(), crystal.Pos().Chunk())).AddEntity(crystal)
	return w
}

func TestChangesSurviveBothFormats(t *testing.T) {
	for _, name := range []string{"ünï.nbt", "ünï.SCHEM"} {
		w, path := furnishedWorld(), filepath.Join(t.TempDir(), name)
		copied, corner, err := copyChanges(t.Context(), w, must(emptyWorld().Diff(t.Context(), w)))
		check(err)
		check(WriteTemplate(to(path), copied))

		// A cell that did not change must be left alone.
		pasted, between := emptyWorld(), geom.Pos{Y: 2, Z: 4}
		check(pasted.Set(t.Context(), between, block.Water))
		check(w.Set(t.Context(), between, block.Water))
		check(Paste(t.Context(), pasted, must(readTemplate(hostfs.Disk, path)), structure.Placement{Origin: corner}))
		if changes := must(pasted.Diff(t.Context(), w)); len(changes) > 0 {
			t.Errorf("%s: got differences %v", name, changes)
		}
		if got := must(pasted.Chunk(t.Context(), chestPos.Chunk())).BlockEntity(chestPos); !reflect.DeepEqual(got, chestData) {
			t.Errorf("%s: got chest %v, want %v", name, got, chestData)
		}
		if got := must(pasted.Chunk(t.Context(), geom.ChunkPos{})).Entities(); !reflect.DeepEqual(got, []world.Entity{crystal}) {
			t.Errorf("%s: got entities %v, want %v", name, got, crystal)
		}
	}
}

// Specified: a quarter turn takes the cell (x, z) to (-z, x).
func TestPasteTurns(t *testing.T) {
	copied := must(Copy(t.Context(), furnishedWorld(), geom.Between(geom.Pos{X: -2, Y: 2}, geom.Pos{X: 2, Y: 900, Z: 4})))
	if want := (geom.Pos{X: 5, Y: 46, Z: 5}); copied.Size != want || len(copied.Blocks) != 5*46*5 {
		t.Errorf("got size %v and %d blocks, want all of %v", copied.Size, len(copied.Blocks), want)
	}
	w := emptyWorld()
	check(Paste(t.Context(), w, copied, structure.Placement{Origin: geom.Pos{X: 8, Z: 8}, Rotation: geom.Clockwise90}))
	if got, want := must(w.Block(t.Context(), geom.Pos{X: 5, Z: 9})), block.MustState("chest", "facing", "east"); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	e := must(w.Chunk(t.Context(), geom.ChunkPos{})).Entities()[0]
	if yaw := nbt.Items[nbt.Float](e.Data, "Rotation")[0]; e.X != 5.5 || e.Z != 10.25 || yaw != 100 {
		t.Errorf("got entity %v, want it at 5.5, 10.25 with yaw 100", e)
	}
}

func TestRefusals(t *testing.T) {
	w, folder := emptyWorld(), t.TempDir()
	tower := must(Copy(t.Context(), w, geom.Box{Max: geom.Pos{Y: 9}}))
	wantError(t, Paste(t.Context(), w, tower, structure.Placement{Origin: geom.Pos{Y: 40}}), "reaches y 48")
	if changed := w.Changed(); len(changed) > 0 {
		t.Errorf("a failed paste changed chunks %v", changed)
	}
	_, err := Copy(t.Context(), w, geom.Box{Max: geom.Pos{X: 1 << 20, Z: 1 << 20}})
	wantError(t, err, "past the limit")
	_, _, err = copyChanges(t.Context(), w, nil)
	wantError(t, err, "nothing to save")
	wantError(t, WriteTemplate(to(filepath.Join(folder, "a.litematic")), tower), "want .nbt or .schem")

	check(os.WriteFile(filepath.Join(folder, "level.dat"), nil, 0o666))
	wantError(t, WriteTemplate(to(filepath.Join(folder, "generated", "a.nbt")), tower), "inside the save")
	if entries := must(os.ReadDir(folder)); len(entries) != 1 {
		t.Errorf("got %v in the save, want only level.dat", entries)
	}
}

func TestRealTemplatesPaste(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(reference.Path(t, "files"), "s*", "*")))
	if len(paths) < 6 {
		t.Fatalf("got files %v, want three structures and three schematics", paths)
	}
	for _, path := range paths {
		template, w := must(readTemplate(hostfs.Disk, path)), emptyWorld()
		check(Paste(t.Context(), w, template, structure.Placement{}))
		for _, b := range template.Blocks {
			if got, want := must(w.Block(t.Context(), b.Pos)), template.Palettes[0][b.Index]; got != want || got.Block().IsPlaceholder() {
				t.Fatalf("%s: got %v at %v, want the known block %v", path, got, b.Pos, want)
			}
		}
	}
}
