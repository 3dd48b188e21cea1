package check

import (
	"slices"
	"testing"
)

func TestFarQueries(t *testing.T) {
	const noOp = `{'type': 'no_op'}`
	east := offset("16", "0", "0")
	eightEast := slices.Concat([]string{square, surface, inBiome}, slices.Repeat([]string{east}, 8))
	testVariants(t, "none",
		one("some attempts", lab(poppy, square, east, surface, inBiome),
			"error far-query asks for a biome | x reaches 16..31 | safe -14..29 | seed | hzsh place lab:thing | before the offsets"),
		one("every attempt", lab(poppy, square, east, east, offset("2", "0", "0"), surface, inBiome), "error far-query x reaches 34..49"),
		one("at the edge", lab(poppy, square, offset("14", "0", "-14"), surface, inBiome)),
		one("the filter first", lab(poppy, square, surface, inBiome, east, surface)),
		one("a predicate", lab(poppy, square, east, surface, filter(`{'type': 'matching_biomes', 'biomes': 'lab:heath'}`)),
			"error far-query at block_predicate_filter"),
		one("a predicate's box", lab(poppy, square, surface, inBiome, offset("8", "0", "0"),
			filter(`{'type': 'volume_match', 'min': [0, 0, 0], 'max': [16, 0, 0], 'match': {'type': 'matching_biomes', 'biomes': 'lab:heath'}}`)),
			"error far-query x reaches 8..39 | seed"),
		one("a predicate's offset", lab(noOp, slices.Concat(eightEast, []string{filter(`{'type': 'solid', 'offset': [16, 0, 0]}`)})...),
			"error far-query asks for a block | 128..159 | seed"),
		one("before a feature that is off", lab(noOp, square, east, east, inBiome), "error far-query seed"),
		one("after a count of 0", lab(poppy, count(0), square, east, east, inBiome)),
		one("in a distant chunk", lab(noOp, `{'type': 'fixed_placement', 'positions': [[1000, 70, 1000]]}`, east, east, inBiome),
			"error far-query --chunk 62,62"),
		one("a height eight chunks away", lab(poppy, slices.Concat(eightEast, []string{surface})...), "warning far-write"),
		one("and nine", lab(poppy, slices.Concat(eightEast, []string{east, surface})...),
			"error far-query asks for a block | at heightmap | safe -128..143 | asks about chunk (9, "),
	)
}
