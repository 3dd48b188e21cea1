// Package biome is what features need of a biome: its climate, its lists of
// placed features, and the test that the biome filter makes.
package biome

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// Family declares biomes. Their other keys, such as effects and carvers, are
// kept as they were written.
var Family = codec.NewFamily[*Biome](codec.Family{
	Name:     "biome",
	Module:   "biomes",
	Doc:      "A biome lists the placed features that decorate it.",
	Registry: codec.BiomeRegistry,
	Open:     true,
	Types:    []*codec.Type{codec.Declare[Biome]("biome", "A climate, and the placed features of each decoration step.")},
})

// A Biome is a decoded biome, with all its features decoded too.
type Biome struct {
	codec.Def
	Features            []codec.Set[*placement.Placed] `doc:"The placed features of each step, in the order that they run."`
	Temperature         float32                        `doc:"Below 0.15, water freezes and snow settles."`
	Downfall            float32                        `doc:"How humid it is. Features do not read it."`
	HasPrecipitation    bool                           `doc:"Whether it rains or snows."`
	TemperatureModifier TemperatureModifier            `default:"'none'" doc:"With frozen, noise makes warmer patches, as in frozen oceans."`
}

// A TemperatureModifier varies a biome's temperature from place to place.
type TemperatureModifier uint8

// The temperature modifiers.
const (
	Unmodified TemperatureModifier = iota
	Frozen
)

// Names lists the modifiers' JSON names, by number.
func (TemperatureModifier) Names() []string { return []string{"none", "frozen"} }

// Climate returns what snow and ice need to know about b.
func (b *Biome) Climate() world.Climate {
	return world.Climate{Temperature: b.Temperature, Frozen: b.TemperatureModifier == Frozen, Precipitation: b.HasPrecipitation}
}
