// Package biome is what features need of a biome: its climate, its lists of
// placed features, and the test that the biome filter makes.
package biome

import (
	"hzsh/worldgen/carver"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// Family declares biomes. Any other key of a file, such as a mod's, is kept as it was written.
var Family = codec.NewFamily[*Biome](codec.Family{
	Name:     "biome",
	Module:   "biomes",
	Doc:      "A biome lists the placed features that decorate it.",
	Registry: codec.BiomeRegistry,
	Open:     true,
	Types:    []*codec.Type{codec.Declare[Biome]("biome", "A climate, the placed features of each decoration step, and what a player sees, hears and meets.")},
})

// A Biome is a decoded biome, with all its features decoded too.
type Biome struct {
	codec.Def
	Features            []codec.Set[*placement.Placed] `doc:"The placed features of each step, in the order that they run."`
	Temperature         float32                        `doc:"Below 0.15, water freezes and snow settles."`
	Downfall            float32                        `doc:"How humid it is. Features do not read it."`
	HasPrecipitation    bool                           `doc:"Whether it rains or snows."`
	TemperatureModifier TemperatureModifier            `default:"'none'" doc:"With frozen, noise makes warmer patches, as in frozen oceans."`

	Carvers    *codec.Verbatim[codec.Set[carver.Carver]]          `default:"null" doc:"What cuts caves in generated terrain."`
	Effects    *codec.Verbatim[dated.Record[environment.Effects]] `default:"null" doc:"The colours of its water, grass and leaves."`
	Attributes *codec.VerbatimByID[environment.BiomeAttributes]   `default:"null" doc:"Its sky, fog, sounds, mobs and rules, over those of the dimension."`
}

// Prepare implements codec.Preparer.
func (b *Biome) Prepare(d *codec.Decoder) {
	d.RefuseUnknownKeys(b, environment.Biome{}.Keys().SuccessorOf)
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
