package density_test

import (
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/world"
)

// A script can hold two functions that had one id, each from its own packs. The expected value is worked from the rule.
func TestSplineCoordinatesWithOneID(t *testing.T) {
	registry := terraintest.Pack{}.Load(t)
	spline := terraintest.Object{"type": "spline", "spline": terraintest.Curve("-1", terraintest.Curve("1", 5, 6), 7)}
	tree, err := jsontree.Parse("test", []byte(terraintest.Text(spline)))
	must(t, err)
	for n := range tree.All() {
		if coordinate := n.Get("coordinate"); coordinate != nil {
			constant := terraintest.MustDecode[density.Function](t, registry, density.Functions, coordinate.Text)
			*coordinate = *jsontree.Embed(codec.Named(constant, "test:same"))
		}
	}
	def, err := registry.Codec().Decode(density.Functions, tree)
	must(t, err)
	sampler, err := density.NewSampler(def.(density.Function), 0, false)
	must(t, err)
	if got, err := sampler.Point(world.NewMeter(t.Context(), 0), geom.Pos{}); got != 6 || err != nil {
		t.Errorf("got %v and %v, want 6", got, err)
	}
}
