package render

import (
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// ground is the y of the grass in the tests' world, which is stone below.
const ground = 64

func pos(x, y, z int32) geom.Pos { return geom.Pos{X: x, Y: y, Z: z} }

func meadow(t *testing.T) *workspace.World {
	w, err := worldspec.Spec{}.Build(workspace.New(workspace.Options{Vanilla: "none"}))
	must(t, err)
	fill(t, w, geom.Between(pos(-16, 0, -16), pos(31, 100, 31)), "air")
	fill(t, w, geom.Between(pos(-16, 0, -16), pos(31, ground-1, 31)), "stone")
	fill(t, w, geom.Between(pos(-16, ground, -16), pos(31, ground, 31)), "grass_block")
	return w
}

func fill(t *testing.T, w *workspace.World, box geom.Box, id string) {
	_, err := w.Edit(t.Context(), "fill", box, func(block.State) block.State { return block.MustState(id) })
	must(t, err)
}

// place runs a placed feature that is given as JSON.
func place(t *testing.T, w *workspace.World, at geom.Pos, text string) Subject {
	t.Helper()
	tree, err := jsontree.Parse("test", []byte(text))
	must(t, err)
	def, err := workspace.Resolver(w.Workspace().Registry).Codec().Decode(placement.PlacedFeatures, tree)
	must(t, err)
	run, err := w.Place(t.Context(), def, workspace.PlaceOptions{RunOptions: workspace.RunOptions{Record: workspace.RecordEvents}, At: &at})
	must(t, err)
	must(t, run.Err)
	return OfRun(run)
}

// totem is two logs under one block of gold.
const totem = `{"placement": [], "feature": {"type": "block_column", "direction": "up", "prioritize_tip": false,
	"allowed_placement": {"type": "true"},
	"layers": [{"height": 2, "provider": {"id": "oak_log"}}, {"height": 1, "provider": {"id": "gold_block"}}]}}`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
