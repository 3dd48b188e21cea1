package ice

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

// Freezes reports whether p holds still water that is cold enough to turn to ice.
// Light would stop that, but nothing glows yet while features are placed.
func Freezes(r *world.Region, climate world.Climate, p geom.Pos) bool {
	return freezes(r, climate.LowlandTemperature(p), p)
}

func freezes(r *world.Region, temperature float32, p geom.Pos) bool {
	return world.IsCold(temperature, p, r.SeaLevel()) && !r.Outside(p) && r.Block(p) == block.Water
}

// snows reports whether snow that falls on p settles there.
func snows(r *world.Region, temperature float32, p geom.Pos) bool {
	if !world.IsCold(temperature, p, r.SeaLevel()) || r.Outside(p) {
		return false
	}
	s := r.Block(p)
	return (s.IsAir() || s.Is(snowLayer)) && survival.Survives(r, snowLayer.Default(), p)
}
