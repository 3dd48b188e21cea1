package geode

import (
	"maps"
	"math"
	"testing"

	"hzsh/testdata/scenetest"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// The survey is a short cut: it must give every cell the layer that the game's
// own sums give it, for any settings and anywhere.
func TestSurveyAgreesWithSampling(t *testing.T) {
	r := random.NewXoroshiro(1)
	region := scenetest.Region(t, "", world.Options{})
	lumps := noise.NewNormal(random.NewLegacy(region.Seed()), noiseParams)
	seen := map[layer]bool{}
	for range 150 {
		origin := geom.Pos{X: r.Int() >> r.Between(1, 31), Y: r.Between(-64, 320), Z: r.Int() >> r.Between(1, 31)}
		l, box := randomLayout(r, origin), geom.Box{Min: origin, Max: origin}.Grow(12, 10, 10)
		got := maps.Collect(l.layers(region, box))
		for p := range box.All() {
			want := l.layerAt(p, lumps)
			if seen[want] = true; got[p] != want {
				t.Fatalf("%+v at %v: got layer %d, want %d", l, p, got[p], want)
			}
		}
	}
	if len(seen) != int(crackLayer)+1 {
		t.Errorf("met only the layers %v", seen)
	}
}

func randomLayout(r *random.Stream, origin geom.Pos) *layout {
	sources := func(count int32) (list []source) {
		for range count {
			list = append(list, source{origin.Offset(r.IntN(9), r.IntN(9), r.IntN(9)), r.IntN(3)})
		}
		return list
	}
	// Whole sizes put cells exactly on a boundary when there is no noise.
	threshold := func() float64 { return inverseRoot(float64(r.Between(1, 16))) }
	l := &layout{
		body:      sources(r.Between(1, 6)),
		roughness: random.Pick(r, []float64{0, 1e-12, 0.05, 0.05, 1}),
		filling:   threshold(), inner: threshold(), middle: threshold(), outer: threshold(), crack: math.Inf(1),
	}
	if r.Bool() {
		l.fissure, l.crack = sources(3), threshold()
	}
	return l
}
