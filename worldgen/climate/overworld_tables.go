package climate

// The overworld's biomes are laid out on a grid of bands, in units of 1/10,000.
// Band i of an axis runs from edge i to edge i+1.
var (
	temperatureEdges     = edges{-10000, -4500, -1500, 2000, 5500, 10000}
	humidityEdges        = edges{-10000, -3500, -1000, 1000, 3000, 10000}
	continentalnessEdges = edges{-12000, -10500, -4550, -1900, -1100, 300, 3000, 10000}
	// The game writes -0.78, which a float32 puts just above -7800.
	erosionEdges   = edges{-10000, -7799, -3750, -2225, 500, 4500, 5500, 10000}
	weirdnessEdges = edges{-10000, -9333, -7666, -5666, -4000, -2666, -500, 500, 2666, 4000, 5666, 7666, 9333, 10000}
)

// The bands of continentalness. The last three are inland.
const (
	mushroom = iota
	deepOcean
	ocean
	coast
	near
	mid
	far
)

// The oceans, from the coldest band to the hottest.
var (
	deepOceans = [5]string{"deep_frozen_ocean", "deep_cold_ocean", "deep_ocean", "deep_lukewarm_ocean", "warm_ocean"}
	oceans     = [5]string{"frozen_ocean", "cold_ocean", "ocean", "lukewarm_ocean", "warm_ocean"}
)

// The tables of land have a row for each band of temperature, and a column for each
// of humidity. After a slash comes the biome for weirdness from the valley upward.
var (
	middleBiomes = [5][5]string{
		{"snowy_plains/ice_spikes", "snowy_plains", "snowy_plains/snowy_taiga", "snowy_taiga", "taiga"},
		{"plains/dappled_forest", "plains", "forest", "taiga", "old_growth_spruce_taiga/old_growth_pine_taiga"},
		{"flower_forest/sunflower_plains", "plains", "forest", "birch_forest/old_growth_birch_forest", "dark_forest"},
		{"savanna", "savanna", "forest/plains", "jungle/sparse_jungle", "jungle/bamboo_jungle"},
		{"desert", "desert", "desert", "desert", "desert"},
	}
	plateauBiomes = [5][5]string{
		{"snowy_plains/ice_spikes", "snowy_plains", "snowy_plains", "snowy_taiga", "snowy_taiga"},
		{"meadow/cherry_grove", "meadow", "forest/meadow", "taiga/meadow", "old_growth_spruce_taiga/old_growth_pine_taiga"},
		{"meadow/cherry_grove", "meadow/cherry_grove", "meadow/forest", "meadow/birch_forest", "pale_garden"},
		{"savanna_plateau", "savanna_plateau", "forest", "forest", "jungle"},
		{"badlands/eroded_badlands", "badlands/eroded_badlands", "badlands", "wooded_badlands", "wooded_badlands"},
	}
)

// formerCells gives what older editions have in a cell of those tables.
var formerCells = map[string]map[Edition]string{
	"plains/dappled_forest": {Edition26_2: "plains", Edition1_21_5: "plains", Edition1_21_4: "plains", Edition1_20: "plains"},
	"pale_garden":           {Edition1_21_4: "dark_forest/pale_garden", Edition1_20: "dark_forest"},
}

// landforms gives the landform of each band of weirdness. The land rises to a peak
// on either side of the valley, and falls again.
var landforms = []*landform{
	&slopes, &highGround, &peaks, &highGround, &slopes, &lowGround,
	&valleys,
	&lowGround, &slopes, &highGround, &peaks, &highGround, &slopes,
}

// valleyBand is the band of weirdness where rivers run.
const valleyBand = 6

var peaks = landform{
	// continentalness, erosion, biome
	picks: []pickRow{
		{band{coast, far}, band{0, 0}, site.peak},
		{band{coast, near}, band{1, 1}, site.cold},
		{band{mid, far}, band{1, 1}, site.peak},
		{band{coast, near}, band{2, 3}, site.middle},
		{band{mid, far}, band{2, 2}, site.plateau},
		{band{mid, mid}, band{3, 3}, site.hot},
		{band{far, far}, band{3, 3}, site.plateau},
		{band{coast, far}, band{4, 4}, site.middle},
		{band{coast, near}, band{5, 5}, windy(site.rough)},
		{band{mid, far}, band{5, 5}, site.rough},
		{band{coast, far}, band{6, 6}, site.middle},
	},
}

var highGround = landform{
	picks: []pickRow{
		{band{coast, coast}, band{0, 1}, site.middle},
		{band{near, near}, band{0, 0}, site.slope},
		{band{mid, far}, band{0, 0}, site.peak},
		{band{near, near}, band{1, 1}, site.cold},
		{band{mid, far}, band{1, 1}, site.slope},
		{band{coast, near}, band{2, 3}, site.middle},
		{band{mid, far}, band{2, 2}, site.plateau},
		{band{mid, mid}, band{3, 3}, site.hot},
		{band{far, far}, band{3, 3}, site.plateau},
		{band{coast, far}, band{4, 4}, site.middle},
		{band{coast, near}, band{5, 5}, windy(site.middle)},
		{band{mid, far}, band{5, 5}, site.rough},
		{band{coast, far}, band{6, 6}, site.middle},
	},
}

// temperature, continentalness, erosion, biome
var shoresAndSwamps = []fixedRow{
	{band{0, 4}, band{coast, coast}, band{0, 2}, "stony_shore"},
	{band{1, 2}, band{near, far}, band{6, 6}, "swamp"},
	{band{3, 4}, band{near, far}, band{6, 6}, "mangrove_swamp"},
}

var slopes = landform{
	fixed: shoresAndSwamps,
	picks: []pickRow{
		{band{near, far}, band{0, 0}, site.slope},
		{band{near, mid}, band{1, 1}, site.cold},
		{band{far, far}, band{1, 1}, only(site.frozen, site.slope)},
		{band{far, far}, band{1, 1}, only(site.notFrozen, site.plateau)},
		{band{near, near}, band{2, 2}, site.middle},
		{band{mid, mid}, band{2, 2}, site.hot},
		{band{far, far}, band{2, 2}, site.plateau},
		{band{coast, near}, band{3, 3}, site.middle},
		{band{mid, far}, band{3, 3}, site.hot},
		{band{coast, coast}, band{4, 4}, only(site.ordinary, site.beach)},
		{band{near, far}, band{4, 4}, only(site.ordinary, site.middle)},
		{band{coast, far}, band{4, 4}, only(site.weird, site.middle)},
		{band{coast, coast}, band{5, 5}, windy(site.shore)},
		{band{near, near}, band{5, 5}, windy(site.middle)},
		{band{mid, far}, band{5, 5}, site.rough},
		{band{coast, coast}, band{6, 6}, site.shore},
		{band{near, far}, band{6, 6}, only(site.frozen, site.middle)},
	},
}

var lowGround = landform{
	fixed: shoresAndSwamps,
	picks: []pickRow{
		{band{near, near}, band{0, 1}, site.hot},
		{band{mid, far}, band{0, 1}, site.cold},
		{band{near, near}, band{2, 3}, site.middle},
		{band{mid, far}, band{2, 3}, site.hot},
		{band{coast, coast}, band{3, 4}, site.beach},
		{band{near, far}, band{4, 4}, site.middle},
		{band{coast, coast}, band{5, 5}, windy(site.shore)},
		{band{near, near}, band{5, 5}, windy(site.middle)},
		{band{mid, far}, band{5, 5}, site.middle},
		{band{coast, coast}, band{6, 6}, site.beach},
		{band{near, far}, band{6, 6}, only(site.frozen, site.middle)},
	},
}

var valleys = landform{
	fixed: []fixedRow{
		{band{0, 0}, band{coast, coast}, band{0, 1}, "frozen_river"},
		{band{1, 4}, band{coast, coast}, band{0, 1}, "river"},
		{band{0, 0}, band{near, near}, band{0, 1}, "frozen_river"},
		{band{1, 4}, band{near, near}, band{0, 1}, "river"},
		{band{0, 0}, band{coast, far}, band{2, 5}, "frozen_river"},
		{band{1, 4}, band{coast, far}, band{2, 5}, "river"},
		{band{0, 0}, band{coast, coast}, band{6, 6}, "frozen_river"},
		{band{1, 4}, band{coast, coast}, band{6, 6}, "river"},
		{band{1, 2}, band{near, far}, band{6, 6}, "swamp"},
		{band{3, 4}, band{near, far}, band{6, 6}, "mangrove_swamp"},
		{band{0, 0}, band{near, far}, band{6, 6}, "frozen_river"},
	},
	picks: []pickRow{
		{band{mid, far}, band{0, 1}, site.hot},
	},
}

// caves take the whole of each axis that they do not name.
var caves = []struct {
	biome  string
	since  Edition
	limits map[int]span
}{
	{"dripstone_caves", Edition1_20, map[int]span{depth: {2000, 9000}, continentalness: {8000, 10000}}},
	{"lush_caves", Edition1_20, map[int]span{depth: {2000, 9000}, humidity: {7000, 10000}}},
	{"sulfur_caves", Edition26_2, map[int]span{depth: {2000, 9000}, continentalness: {-1900, 5500}, erosion: {4500, 10000}, weirdness: {-11000, -8500}}},
	{"deep_dark", Edition1_20, map[int]span{depth: {11000, 11000}, erosion: {-10000, -3750}}},
}
