package ice

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

const (
	freezingPoint = 0.15
	thawed        = 0.2 // the temperature of the open patches of a frozen biome
	lowlandHeight = 17  // above sea level; higher up the air cools
)

// Freezes reports whether p holds still water that is cold enough to turn to ice.
// Light would stop that, but nothing glows yet while features are placed.
func Freezes(r *world.Region, climate world.Climate, p geom.Pos) bool {
	return freezes(r, lowlandTemperature(climate, p), p)
}

func freezes(r *world.Region, temperature float32, p geom.Pos) bool {
	return isCold(temperature, p, r.SeaLevel()) && !r.Outside(p) && r.Block(p) == block.Water
}

// snows reports whether snow that falls on p settles there.
func snows(r *world.Region, temperature float32, p geom.Pos) bool {
	if !isCold(temperature, p, r.SeaLevel()) || r.Outside(p) {
		return false
	}
	s := r.Block(p)
	return (s.IsAir() || s.Is(snowLayer)) && survival.Survives(r, snowLayer.Default(), p)
}

// lowlandTemperature returns the temperature of p's column before height cools it.
func lowlandTemperature(climate world.Climate, p geom.Pos) float32 {
	if climate.Frozen && isThawed(float64(p.X), float64(p.Z)) {
		return thawed
	}
	return climate.Temperature
}

// isCold reports whether a column of that lowland temperature is freezing at p's height.
func isCold(temperature float32, p geom.Pos, seaLevel int32) bool {
	lowland := seaLevel + lowlandHeight
	if p.Y <= lowland {
		return temperature < freezingPoint
	}
	coldWith := func(sample float32) bool {
		return temperature-(float32(sample*8)+float32(p.Y)-float32(lowland))*0.05/40 < freezingPoint
	}
	// The noise lies within ±1, so it only matters near the snow line.
	return coldWith(1) && (coldWith(-1) || coldWith(noise.Temperature(float64(float32(p.X)/8), float64(float32(p.Z)/8))))
}

func isThawed(x, z float64) bool {
	broad := float32(noise.FrozenTemperature(float64(x*0.05), float64(z*0.05)) * 7)
	return float64(broad)+float64(noise.BiomeInfo(float64(x*0.2), float64(z*0.2))) < 0.3 &&
		float64(noise.BiomeInfo(float64(x*0.09), float64(z*0.09))) < 0.8
}
