package atlas

import (
	"crypto/sha256"
	"image/color"
	"math"
	"slices"

	"hzsh/runtime/chart"
	"hzsh/worldgen/resource"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// knownColors are hzsh's own colours for the game's biomes. Seas go from teal to violet as
// they cool, and darken with depth. A test keeps any two of one dimension apart.
var knownColors = map[string]uint32{
	"warm_ocean":          0x3fc4d0,
	"lukewarm_ocean":      0x3aa3cc,
	"deep_lukewarm_ocean": 0x227ca6,
	"ocean":               0x3a7bcb,
	"deep_ocean":          0x23559e,
	"cold_ocean":          0x5c78bb,
	"deep_cold_ocean":     0x38468a,
	"frozen_ocean":        0x9db2e0,
	"deep_frozen_ocean":   0x7c89b8,
	"river":               0x5aa9f5,
	"frozen_river":        0xb2d4fa,

	"beach":           0xf3e6ac,
	"snowy_beach":     0xeae5d0,
	"stony_shore":     0x8e8f94,
	"mushroom_fields": 0xa874b8,

	"plains":           0xa3c968,
	"sunflower_plains": 0xd0d957,
	"meadow":           0x8cd49b,
	"cherry_grove":     0xf3a9cb,
	"swamp":            0x5f7552,
	"mangrove_swamp":   0x3f6e62,

	"forest":                  0x4c9445,
	"flower_forest":           0xc98f9a,
	"birch_forest":            0x7fb360,
	"old_growth_birch_forest": 0x6ba178,
	"dark_forest":             0x2a5628,
	"pale_garden":             0xa4b49a,
	"dappled_forest":          0xc9882f,
	"taiga":                   0x3a8268,
	"old_growth_pine_taiga":   0x6e6a38,
	"old_growth_spruce_taiga": 0x485c42,

	"jungle":        0x1f8c22,
	"sparse_jungle": 0x62b52f,
	"bamboo_jungle": 0x8ca51c,

	"desert":            0xedcf7c,
	"savanna":           0xc4b45a,
	"savanna_plateau":   0xa69546,
	"windswept_savanna": 0xcbb386,
	"badlands":          0xcf6b35,
	"eroded_badlands":   0xf08a4e,
	"wooded_badlands":   0xa05f36,

	"windswept_hills":          0x7d9482,
	"windswept_gravelly_hills": 0xa5a2a6,
	"windswept_forest":         0x587f6c,
	"stony_peaks":              0xbfb6ad,

	"snowy_plains": 0xf4f7fa,
	"ice_spikes":   0xa6ecee,
	"snowy_taiga":  0x98bfb9,
	"grove":        0xbcd9c8,
	"snowy_slopes": 0xd9e6ee,
	"frozen_peaks": 0xbdc4ee,
	"jagged_peaks": 0xe8d4f8,

	"lush_caves":      0x3fd069,
	"dripstone_caves": 0x8b6b55,
	"sulfur_caves":    0xf0dc28,
	"deep_dark":       0x12303c,

	"nether_wastes":    0xb5604c,
	"crimson_forest":   0x961b30,
	"warped_forest":    0x219a8f,
	"soul_sand_valley": 0x7a624a,
	"basalt_deltas":    0x4e4a58,

	"the_end":           0xe6e4a8,
	"end_highlands":     0xd2c577,
	"end_midlands":      0xb59f8c,
	"end_barrens":       0x8a74a0,
	"small_end_islands": 0x54427a,
	"the_void":          0x16141c,
}

// distinct is the least difference at which two colours can be told apart side by side.
const distinct = 40 * 40

// difference weighs the channels roughly as the eye does.
func difference(a, b color.RGBA) int {
	r, g, bl := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 2*r*r + 4*g*g + 3*bl*bl
}

// biomeColors gives a colour to each of a world's biomes. A pack's biome takes one from a hash
// of its id, and so keeps it under any seed and on any map, unless another biome has one too like it.
func biomeColors(ids []string) map[string]color.RGBA {
	colors := map[string]color.RGBA{}
	var taken []color.RGBA
	var others []string
	for _, id := range resource.Distinct(ids) {
		if hex, ok := knownColors[resource.Short(id)]; ok {
			colors[id] = rgb(hex)
			taken = append(taken, colors[id])
		} else {
			others = append(others, id)
		}
	}
	slices.Sort(others)
	for _, id := range others {
		colors[id] = freeColor(id, taken)
		taken = append(taken, colors[id])
	}
	return colors
}

// freeColor returns the first of an id's colours that is unlike those taken, or else the least like them.
func freeColor(id string, taken []color.RGBA) (best color.RGBA) {
	const tries = 64
	mute := func(channel byte) uint8 { return 40 + uint8(int(channel)*190/255) }
	hash := sha256.Sum256([]byte(id))
	widest := -1
	for range tries {
		c := color.RGBA{mute(hash[0]), mute(hash[1]), mute(hash[2]), 255}
		gap := math.MaxInt
		for _, other := range taken {
			gap = min(gap, difference(c, other))
		}
		if gap >= 2*distinct {
			return c
		}
		if gap > widest {
			widest = gap
			best = c
		}
		hash = sha256.Sum256(hash[:])
	}
	return best
}

// A ramp is colours at equal steps.
type ramp []uint32

var (
	depths    = ramp{0xa9d6ee, 0x4f94cd, 0x1f4a8c, 0x14285a}                     // from the shore down
	lavas     = ramp{0xff9a2e, 0xd9480f, 0x7a1608}                               // likewise
	altitudes = ramp{0x5a9e5c, 0xb5cc78, 0xe2cf8a, 0xc2935c, 0x96705c, 0xfafafa} // from the shore up
	below     = ramp{0xf5f3ee, 0x92bfdc, 0x3579b5, 0x12335f}                     // from 0 down
	above     = ramp{0xf5f3ee, 0xf2b482, 0xcf5a3c, 0x6e1423}                     // from 0 up
)

// at returns the colour for some part of a whole, which must not be negative.
func (r ramp) at(part, whole float64) color.RGBA {
	const fine = 256
	if whole <= 0 {
		return rgb(r[0])
	}
	steps := int(min(max(part/whole, 0), 1) * float64((len(r)-1)*fine))
	i := min(steps/fine, len(r)-2)
	return chart.Blend(rgb(r[i]), rgb(r[i+1]), steps-i*fine, fine)
}
