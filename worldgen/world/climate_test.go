package world

import (
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// Specified: where a climate is warm up to a height, no place below that is cold.
func TestWarmUpToAgreesWithIsCold(t *testing.T) {
	const seaLevel = 63
	r, warm := random.NewLegacy(1), 0
	for range 20_000 {
		c, ceiling := Climate{Temperature: float32(r.Between(0, 40)) / 100, Frozen: r.Bool()}, r.Between(60, 200)
		if !c.WarmUpTo(ceiling, seaLevel) {
			continue
		}
		warm++
		p := geom.Pos{X: r.IntN(5000), Y: ceiling - r.IntN(3), Z: r.IntN(5000)}
		if IsCold(c.LowlandTemperature(p), p, seaLevel) {
			t.Fatalf("%+v is cold at %v, and yet warm up to %d", c, p, ceiling)
		}
	}
	if warm < 5_000 {
		t.Errorf("got %d warm cases, which shows little", warm)
	}
}
