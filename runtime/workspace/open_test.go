package workspace

import (
	"slices"
	"testing"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

func TestOpenLoadsTheSavesPacksOnce(t *testing.T) {
	save := saveWithPack(t, t.TempDir())
	ws := New(Options{Vanilla: "none"})
	for _, step := range []struct {
		spec             WorldSpec
		withPacks, opens bool
		packs            int
	}{
		{WorldSpec{Path: save}, false, true, 0},
		{WorldSpec{Path: save, Dimension: "lab:missing"}, true, false, 0},
		{WorldSpec{Path: save}, true, true, 1},
		{WorldSpec{Path: save, Dimension: "nether"}, true, true, 1},
	} {
		_, err := ws.Open(step.spec, step.withPacks)
		registry, _ := ws.Registry()
		loaded := registry.Has(datapack.Features, "lab:nothing")
		if (err == nil) != step.opens || len(ws.Options().Packs) != step.packs || loaded != (step.packs > 0) {
			t.Errorf("%+v: got error %v and packs %q", step, err, ws.Options().Packs)
		}
	}
}

func TestSpiralFillsSquares(t *testing.T) {
	var seen []geom.ChunkPos
	for i := range 15 * 15 {
		seen = append(seen, spiral(i))
	}
	for pos := range Square(geom.ChunkPos{}, 15*15).All() {
		if !slices.Contains(seen, pos) {
			t.Errorf("chunk %v is missed", pos)
		}
	}
}
