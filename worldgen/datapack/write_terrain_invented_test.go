package datapack_test

import (
	"math"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// The expected values of this file are those that the functions have before they are written for an older version.

const inventedSettings = "test:settings"

func addSettings(pack terraintest.Pack, finalDensity any) {
	settings := terraintest.Settings(-64, 128)
	settings["sea_level"] = 0
	settings["noise_router"].(terraintest.Object)["final_density"] = finalDensity
	pack.Add(datapack.NoiseSettings, inventedSettings, terraintest.Text(settings))
}

// writtenFor returns the registry's pack as a version would load it, or nil if that cannot express it.
func writtenFor(t *testing.T, r *datapack.Registry, version string) (*datapack.Registry, terraintest.Pack) {
	t.Helper()
	format, written := upgrade.FormatOf(version), terraintest.Pack{}
	for _, file := range r.Packs()[0].Files() {
		tree, err := file.Tree()
		if err != nil {
			t.Fatal(err)
		}
		results, notes := r.Target(format).Write(upgrade.Resource{Registry: file.Registry, ID: file.ID, Root: tree})
		if len(notes) > 0 {
			return nil, nil
		}
		if root := results[0].Root; root != nil {
			written[resource.Split(file.ID).File(file.Registry, ".json")] = string(root.Compact())
		}
	}
	older, err := datapack.Load(datapack.Options{Drafts: []datapack.Draft{{Name: "older", Zip: written.Zip(t), Format: format}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range older.Packs()[0].Files() {
		if notes := file.Judge(); len(notes) > 0 {
			t.Errorf("%s: %s: got %v, want no fault", version, file.ID, notes)
		}
	}
	return older, written
}

func finalDensities(t *testing.T, r *datapack.Registry, at []geom.Pos) (values []float64) {
	t.Helper()
	settings, err := r.Definition(generator.NoiseSettings, inventedSettings)
	if err != nil {
		t.Fatal(err)
	}
	sampler, err := density.NewSampler(settings.(*generator.Settings).NoiseRouter.FinalDensity, 7, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, pos := range at {
		value, err := sampler.Point(world.NewMeter(t.Context(), math.MaxInt64), pos)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, float64(value))
	}
	return values
}

func TestInventedFunctionsKeepTheirValuesInOlderVersions(t *testing.T) {
	compared := 0
	terraintest.Cases(t, 150, func(in *terraintest.Inventor) {
		addSettings(in.Pack, in.Function(int(in.Between(1, 3))))
		var at []geom.Pos
		for range 12 {
			at = append(at, geom.Pos{X: in.Between(-99, 99), Y: in.Between(-40, 40), Z: in.Between(-99, 99)})
		}
		today, version := in.Pack.Load(t), terraintest.Pick(in, "1.20.1", "1.21.11", "26.2")
		older, written := writtenFor(t, today, version)
		// Beside these two numbers, what single precision makes of the others depends on the order of the sums.
		if text := in.Pack.String(); older == nil || strings.Contains(text, "1000000") || strings.Contains(text, "142857142") {
			return
		}
		compared++
		got, want := finalDensities(t, older, at), finalDensities(t, today, at)
		for i := range at {
			if !math.IsNaN(want[i]) && !math.IsInf(want[i], 0) && !(math.Abs(got[i]-want[i]) <= 1e-4*max(1, math.Abs(want[i]))) {
				t.Errorf("%s at %v: got %v, want %v, from\n%.2000v", version, at[i], got[i], want[i], written)
				return
			}
		}
	})
	t.Logf("%d functions were written and compared", compared)
	if compared == 0 {
		t.Error("got no function to compare")
	}
}
