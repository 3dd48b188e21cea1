package codec

// The registries that hold no definitions, or that sets of ids draw on.
const (
	BlockRegistry = "block"
	FluidRegistry = "fluid"
	BiomeRegistry = "worldgen/biome"
)
