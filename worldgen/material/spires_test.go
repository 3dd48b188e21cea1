package material_test

import (
	"math"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// spireNoises gives a site lively noises for one kind of spire, and returns its strength and its roof.
func (s *site) spireNoises(t *testing.T, prefix string, pillarScale, roofScale float64) func(p geom.Pos) (strength, roof float64) {
	for _, part := range []string{"_surface", "_pillar", "_pillar_roof"} {
		s.pack.Add(datapack.Noises, prefix+part, `{"base_octave": -1, "base_amplitude": 1.5}`)
	}
	surface, pillar, roof := s.sampler(t, prefix+"_surface"), s.sampler(t, prefix+"_pillar"), s.sampler(t, prefix+"_pillar_roof")
	return func(p geom.Pos) (float64, float64) {
		x, z := float64(p.X), float64(p.Z)
		return min(math.Abs(float64(surface(x, 0, z))*8.25), float64(pillar(float64(x*pillarScale), 0, float64(z*pillarScale))*15)),
			math.Abs(float64(roof(float64(x*roofScale), 0, float64(z*roofScale))) * 1.5)
	}
}

// A pillar rises from dry rock, is stopped by water, and then gets its materials.
func TestPillars(t *testing.T) {
	s := newSite("")
	s.biome, s.minY, s.height = "minecraft:eroded_badlands", 48, 256
	ground := func(z int32) string { return []string{"##", "#~", strings.Repeat("#", 24)}[z%3] }
	s.column = func(_, z int32) string { return ground(z) }
	noises := s.spireNoises(t, "badlands", 0.2, 0.75)
	w, raised := s.walk(t, terraintest.Block("sand")), 0
	for _, p := range columns() {
		strength, roof := noises(p)
		want := strings.ReplaceAll(ground(p.Z), "#", "S")
		top := int(math.Floor(64 + min(float64(strength*strength*2.5), math.Ceil(roof*50)+24)))
		if strength > 0 && !strings.Contains(want, "~") && top >= 48+len(want) {
			want = strings.Repeat("S", top-48+1)
			raised++
		}
		if got := w.spell(p); got != want {
			t.Fatalf("at %v: got %s, want %s", p, got, want)
		}
	}
	if raised < 10 {
		t.Errorf("got %d pillars, want enough to test", raised)
	}
}

func TestIcebergs(t *testing.T) {
	const sea, base = 32, 10
	ocean := "#" + strings.Repeat("~", sea-1)
	for temperature, melt := range map[float32]float64{0.1: 0, 0.11: 2} {
		s := newSite(ocean)
		s.biome, s.height, s.seaLevel, s.climate.Temperature = "minecraft:deep_frozen_ocean", 160, sea, temperature
		s.surfaceLevel = base + 8 - 3
		noises := s.spireNoises(t, "iceberg", 1.28, 1.17)
		w, snowy := s.walk(t, terraintest.Sequence()), 0
		for _, p := range columns() {
			want := []byte(ocean + strings.Repeat(".", 128))
			strength, roof := noises(p)
			if height := min(float64(strength*strength*1.2), math.Ceil(roof*40)+14) - melt; strength > 1.8 && height > 2 {
				r := random.Root(0, false).At(p)
				snowLeft := 3 + r.IntN(4)
				snowLine := sea + 18 + r.IntN(10)
				for y := int32(height+sea) - 1; y >= base && y > int32(sea-height-7); y-- {
					switch draw := r.Double(); {
					case draw <= 0.01, y < sea && draw <= 0.15:
					case y > snowLine && snowLeft > 0:
						want[y] = '*'
						snowLeft--
						snowy++
					default:
						want[y] = 'P'
					}
				}
			}
			if got := w.spell(p); got != strings.TrimRight(string(want), ".") {
				t.Fatalf("at %v: got %s, want %s", p, got, want)
			}
		}
		if snowy == 0 {
			t.Error("got no snow, want an iceberg tall enough to test it")
		}
	}
}
