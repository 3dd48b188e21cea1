package workspace

import (
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/datapack"
)

// vanillaIDs returns a workspace on the game's data that fails the test on any
// warning, such as that of a skipped feature, and the ids of one registry.
func vanillaIDs(t *testing.T, registry string) (*Workspace, []string) {
	ws := New(Options{Vanilla: reference.Path(t, "vanilla/26.3"), Warn: func(err error) { t.Errorf("warning: %v", err) }})
	r, err := ws.Registry()
	if err != nil {
		t.Fatal(err)
	}
	return ws, r.IDs(registry)
}

func TestEveryVanillaBiomeDecoratesItsTerrain(t *testing.T) {
	t.Parallel()
	ws, ids := vanillaIDs(t, datapack.Biomes)
	if len(ids) != 67 {
		t.Errorf("got %d biomes, want 67", len(ids))
	}
	for _, id := range ids {
		s, err := ws.SuitDecoration(WorldSpec{Biome: id}, nil)
		if err != nil {
			t.Fatal(err)
		}
		options := DecorateOptions{RunOptions: RunOptions{Unrecorded: true}}
		run, err := s.World.Decorate(t.Context(), slices.Collect(Square(s.Chunk, 64).All()), options)
		if err != nil {
			t.Fatal(err)
		}
		if run.Err != nil {
			t.Errorf("%s on %s: %v", id, s.Spec.Preset, run.Err)
		}
		if changed := len(s.World.Blocks().Changed()) > 0; changed == slices.Contains(quietBiomes, id) {
			t.Errorf("%s on %s: got changed = %t", id, s.Spec.Preset, changed)
		}
	}
}

// quietBiomes list no features.
var quietBiomes = []string{"minecraft:end_barrens", "minecraft:end_midlands"}

func TestEveryVanillaPlacedFeatureWritesBlocks(t *testing.T) {
	t.Parallel()
	checkAllWrite(t, datapack.PlacedFeatures)
}

func TestEveryVanillaFeatureWritesBlocks(t *testing.T) {
	t.Parallel()
	checkAllWrite(t, datapack.Features)
}

// checkAllWrite checks that each id of a registry changes a block in the setting
// that Suit finds when given nothing else.
func checkAllWrite(t *testing.T, registry string) {
	ws, ids := vanillaIDs(t, registry)
	for _, id := range ids {
		s, err := ws.Suit(t.Context(), Request{ID: id, Feature: registry == datapack.Features})
		if err != nil {
			t.Errorf("%s: %v", id, err)
			continue
		}
		run, err := s.World.Place(t.Context(), s.What, s.PlaceOptions())
		if err != nil {
			t.Fatal(err)
		}
		if run.Err != nil || len(run.Changes()) == 0 {
			t.Errorf("%s: got %d changes and error %v; %s", id, len(run.Changes()), run.Err, s.Assumed())
		}
	}
}
