package world

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
)

// A Climate is what snow and ice need to know about a biome.
type Climate struct {
	Temperature   float32
	Frozen        bool // it has the frozen temperature modifier
	Precipitation bool
}

// Temperate is the climate of AnyBiome, and of a biome that no pack defines.
var Temperate = Climate{Temperature: 0.8, Precipitation: true}

const (
	freezingPoint = 0.15
	thawed        = 0.2 // the temperature of the open patches of a frozen biome
	lowlandHeight = 17  // above sea level; higher up the air cools
)

// LowlandTemperature returns the temperature of p's column before height cools it.
func (c Climate) LowlandTemperature(p geom.Pos) float32 {
	if c.Frozen && isThawed(float64(p.X), float64(p.Z)) {
		return thawed
	}
	return c.Temperature
}

// IsCold reports whether a column of that lowland temperature is freezing at p's height.
func IsCold(temperature float32, p geom.Pos, seaLevel int32) bool {
	lowland := seaLevel + lowlandHeight
	if p.Y <= lowland {
		return temperature < freezingPoint
	}
	coldWith := func(sample float32) bool { return cooled(temperature, sample, p.Y, lowland) < freezingPoint }
	// The noise lies within ±1, so it only matters near the snow line.
	return coldWith(1) && (coldWith(-1) || coldWith(noise.Temperature(float64(float32(p.X)/8), float64(float32(p.Z)/8))))
}

// cooled returns the temperature at a height above the lowland, where the noise gives a sample.
func cooled(temperature, sample float32, y, lowland int32) float32 {
	return temperature - (float32(sample*8)+float32(y)-float32(lowland))*0.05/40
}

// WarmUpTo reports whether IsCold is false for the climate everywhere up to a height.
func (c Climate) WarmUpTo(y, seaLevel int32) bool {
	lowland, coldest := seaLevel+lowlandHeight, c.Temperature
	if c.Frozen {
		coldest = min(coldest, thawed)
	}
	return coldest >= freezingPoint && (y <= lowland || cooled(coldest, 1, y, lowland) >= freezingPoint)
}

func isThawed(x, z float64) bool {
	broad := float32(noise.FrozenTemperature(float64(x*0.05), float64(z*0.05)) * 7)
	return float64(broad)+float64(noise.BiomeInfo(float64(x*0.2), float64(z*0.2))) < 0.3 &&
		float64(noise.BiomeInfo(float64(x*0.09), float64(z*0.09))) < 0.8
}
