package upgrade

import "hzsh/worldgen/geom"

// FarQueriesCrash is the first format whose game is known to crash on a biome
// query beyond the 3 by 3 chunks.
const FarQueriesCrash = v1_21

// LakesOffCentre is the last format that is known to place a lake east and south of its
// origin. 26.2 centres it there; which of the two 26.1 does is not known.
const LakesOffCentre = v1_21_11

// FormerBiomeArea returns where a type of feature asked for biomes at a format, from its
// origin. It reports false if that is where it asks now.
func FormerBiomeArea(featureType string, format Format) (geom.Box, bool) {
	if shorten(featureType) != "lake" || format >= v26_2 {
		return geom.Box{}, false
	}
	return geom.Box{Max: geom.Pos{X: 15, Z: 15}}, true
}
