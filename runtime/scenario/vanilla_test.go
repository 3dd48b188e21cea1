package scenario

import (
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/cache"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
)

// sharedTerrain does the work of a command's disk cache: the features of one biome are tried in the same chunks.
var sharedTerrain = cache.NewMemory(nil)

// vanillaIDs returns a workspace on the game's data that fails the test on any
// warning, such as that of a skipped feature, and the ids of one registry.
func vanillaIDs(t *testing.T, registry string) (*workspace.Workspace, []string) {
	ws := workspace.New(workspace.Options{
		Vanilla: reference.Path(t, "vanilla/26.3"),
		Terrain: sharedTerrain,
		Warn:    func(err error) { t.Errorf("warning: %v", err) },
	})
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
		s, err := Choose(t.Context(), Request{Workspace: ws, Spec: worldspec.Spec{Biome: id}}, Goal{})
		if err != nil {
			t.Fatal(err)
		}
		run, err := survey.Decorate(t.Context(), s.World, slices.Collect(survey.Square(s.Chunk, 64).All()), survey.DecorateOptions{})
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

// checkAllWrite checks that each id of a registry changes a block in the scenario
// that Choose finds when given nothing else.
func checkAllWrite(t *testing.T, registry string) {
	ws, ids := vanillaIDs(t, registry)
	var unseen []string
	for _, id := range ids {
		what, err := workspace.Resolver(ws.Registry).Definition(datapack.Schema.FamilyIn(registry), id)
		if err != nil {
			t.Fatal(err)
		}
		s, err := Choose(t.Context(), Request{Workspace: ws}, Goal{Purpose: Showing, Features: []codec.Definition{what}})
		if err != nil {
			t.Errorf("%s: %v", id, err)
			continue
		}
		if strings.Contains(string(s.whySynthetic), "placed nothing") {
			unseen = append(unseen, id)
		}
		s.LeadUp(t.Context(), s.World, s.Chunk)
		run, err := s.Place(t.Context(), s.World, workspace.PlaceOptions{RunOptions: workspace.RunOptions{Record: workspace.RecordWrites}})
		if err != nil {
			t.Fatal(err)
		}
		if run.Err != nil || len(run.Changes()) == 0 {
			t.Errorf("%s: got %d changes and error %v; %s", id, len(run.Changes()), run.Err, s.Assumed())
		}
	}
	if len(unseen) > 2 {
		t.Errorf("got no real spot for %v, want one for all but the two rarest", unseen)
	}
}
