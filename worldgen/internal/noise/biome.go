package noise

import (
	"sync"

	"hzsh/worldgen/random"
)

// The biome noises have fixed seeds: they are the same in every world.
var (
	biomeInfo         = lazyOctaves(2345, 1)
	temperature       = lazyOctaves(1234, 1)
	frozenTemperature = lazyOctaves(3456, 3)
)

func lazyOctaves(seed int64, count int) func() []*Simplex {
	return sync.OnceValue(func() []*Simplex {
		s := random.NewLegacy(seed)
		octaves := make([]*Simplex, count)
		for i := range octaves {
			octaves[i] = NewSimplex(s)
		}
		return octaves
	})
}

// BiomeInfo is the noise behind the two noise counts and the patches of frozen oceans.
func BiomeInfo(x, z float64) float32 { return biomeInfo()[0].At(x, z) }

// Temperature is the noise that makes the snow line ragged.
func Temperature(x, z float64) float32 { return temperature()[0].At(x, z) }

// FrozenTemperature is the noise that thaws parts of frozen oceans.
func FrozenTemperature(x, z float64) float32 {
	var sum float32
	frequency, weight := 1.0, float32(1.0/7)
	for _, octave := range frozenTemperature() {
		sum += float32(weight * octave.At(float64(x*frequency), float64(z*frequency)))
		frequency /= 2
		weight *= 2
	}
	return sum
}
