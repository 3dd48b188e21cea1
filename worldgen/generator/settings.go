package generator

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/material"
)

// NoiseSettings is the family of noise settings.
var NoiseSettings = codec.NewFamily[*Settings](codec.Family{
	Name:     "noise settings",
	Module:   "noise_settings",
	Doc:      "Noise settings give a dimension's terrain its shape, its seas and its materials. Their records are dicts, so `settings.replace(noise_router = settings.noise_router | {\"final_density\": f})` changes one function.",
	Registry: "worldgen/noise_settings",
	Shared:   true,
	Types:    []*codec.Type{codec.Declare[Settings]("noise_settings", "All that shapes terrain, but for its biomes and their carvers.")},
})

// Settings are noise settings.
type Settings struct {
	codec.Def
	Noise                bounds                `doc:"The heights at which terrain is made."`
	DefaultBlock         block.State           `doc:"The rock."`
	DefaultFluid         block.State           `doc:"What fills the seas."`
	SeaLevel             int32                 `doc:"The first y above the seas."`
	LegacyRandomSource   bool                  `doc:"Whether noises are seeded as before 1.18, as the Nether's and the End's are."`
	NoiseRouter          router                `detail:"true" doc:"The density functions of the climate and the ground."`
	MaterialRule         material.Rule         `detail:"true" doc:"What the rock becomes."`
	DisableMobGeneration bool                  `detail:"true" doc:"Whether new chunks come without animals."`
	SpawnTarget          []byID[climate.Range] `detail:"true" doc:"Where players may first appear, by the values of density functions. It shapes no terrain."`
	Aquifers             *aquiferFunctions     `detail:"true" default:"null" doc:"What fills caves. Without it, all that is below the sea level is flooded."`
	DebugFunctions       []debugFunction       `detail:"true" default:"[]" doc:"What the game's debug screen shows."`
}

type bounds struct {
	MinY   int32 `range:"-2032..2031" doc:"The lowest block; a multiple of 16."`
	Height int32 `range:"0..4064" doc:"The number of blocks from there up; a multiple of 16."`
}

func (b *bounds) Prepare(d *codec.Decoder) { checkHeights(d, b.MinY, b.Height) }

type router struct {
	climate.Router
	ChunkSurfaceLevel density.Function `doc:"Roughly the y of the ground, for above_preliminary_surface."`
	FinalDensity      density.Function `doc:"There is rock where this is above 0."`
}

type aquiferFunctions struct {
	Barrier               density.Function `doc:"Thickens the walls between aquifers."`
	FluidLevelFloodedness density.Function `doc:"Whether an aquifer is dry, part full or as full as the sea."`
	FluidLevelSpread      density.Function `doc:"The level of one that is part full."`
	Lava                  density.Function `doc:"A deep aquifer is of lava where this is beyond 0.3 either way."`
	Exclusion             density.Function `doc:"An aquifer is dry where this is above 0."`
	SurfaceLevel          density.Function `doc:"Roughly the y of the ground."`
}

type debugFunction struct {
	Label    string           `doc:"Its name on the screen."`
	Function density.Function `doc:"What is shown."`
}
