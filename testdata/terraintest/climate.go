package terraintest

// ClimateKeys are the router's functions of the climate, and ParameterKeys the axes that they give.
var (
	ClimateKeys   = []string{"temperature", "vegetation", "continents", "erosion", "depth", "ridges"}
	ParameterKeys = []string{"temperature", "humidity", "continentalness", "erosion", "depth", "weirdness"}
)

// Climate returns a density function for a climate. It is often the same down a
// column, and often in steps, so that biomes tie.
func (in *Inventor) Climate() any {
	var f any = Object{"type": "noise", "noise": in.Noise(), "xz_scale": 2, "y_scale": Pick(in, 0, 0, 0, 0, 0, 0, 0, 2)}
	switch in.IntN(12) {
	case 0:
		return in.Function(1)
	case 1, 2:
		return 0
	case 3, 4, 5:
		return f
	}
	return Object{"type": "round", "input": f, "multiple": 0.25}
}

// Entries returns a list for multi_noise, whose boxes often touch, overlap or repeat.
func (in *Inventor) Entries(count int, biomes []string) (entries []Object) {
	grain := Pick[int32](in, 1, 2, 8)
	for range count {
		parameters := Object{"offset": Pick(in, 0, 0, 0, 0.25)}
		for _, key := range ParameterKeys {
			low := in.Between(-grain, grain)
			high := in.Between(low, grain)
			parameters[key] = []float32{float32(low) / float32(grain), float32(high) / float32(grain)}
		}
		entries = append(entries, Object{"biome": Pick(in, biomes...), "parameters": parameters})
	}
	return entries
}

// BiomeSource returns a source of some of Biomes.
func (in *Inventor) BiomeSource() Object {
	switch in.IntN(5) {
	case 0:
		return Object{"type": "fixed", "biome": Pick(in, Biomes...)}
	case 1:
		return Object{"type": "checkerboard", "biomes": Biomes[in.IntN(len(Biomes)):], "scale": Pick(in, 0, 1, 30, 31)}
	}
	return Object{"type": "multi_noise", "biomes": in.Entries(int(in.Between(1, 30)), Biomes)}
}
