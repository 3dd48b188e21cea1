package upgrade

// A sky is what a dimension type's "effects" stood for before 1.21.11, when the
// game's code drew it. Tests hold these against the game's own dimension types.
type sky struct {
	name                  string // as "effects" has it; also the id of the game's dimension and its type
	skybox, cardinalLight string
	timelines, clock      string
	ambientLight          string
	fixedTime             int64 // 0 if time passes
	hasClouds             bool
	dimsFog               bool // see dimFog
	meltsGolems           bool // in the game's own dimension

	// attributes returns the colours, the light and the sounds that it gave.
	attributes func() *node

	biomeTag string // of the biomes of the game's own dimension
	biomes   string // those of the game's, between spaces, where they are few
}

const netherBiomes = "basalt_deltas crimson_forest nether_wastes soul_sand_valley warped_forest"

var (
	overworldSky = sky{
		name: "overworld", skybox: "overworld", cardinalLight: "default", timelines: "in_overworld", clock: "overworld",
		ambientLight: "#0a0a0a", hasClouds: true, biomeTag: "is_overworld",
		attributes: func() *node {
			return object().Set(skyColor, text("#78a7ff")).Set(fogColor, text("#c0d8ff")).
				Set(ambientSounds, caveSounds()).Set(backgroundMusic, gameMusic())
		},
	}
	netherSky = sky{
		name: "the_nether", skybox: "none", cardinalLight: "nether", timelines: "in_nether",
		ambientLight: "#302821", fixedTime: 18000, meltsGolems: true, biomeTag: "is_nether", biomes: netherBiomes,
		attributes: func() *node {
			return object().Set("visual/fog_start_distance", decimal(10)).Set("visual/fog_end_distance", decimal(96)).
				Set("visual/sky_light_color", text("#7a7aff")).Set("visual/sky_light_factor", decimal(0)).
				Set("gameplay/sky_light_level", decimal(4))
		},
	}
	endSky = sky{
		name: "the_end", skybox: "end", cardinalLight: "default", timelines: "in_end", clock: "the_end",
		ambientLight: "#3f473f", fixedTime: 6000, dimsFog: true,
		biomeTag: "is_end", biomes: "end_barrens end_highlands end_midlands small_end_islands the_end",
		attributes: func() *node {
			music := track("music.end", 6000).Set("replace_current_music", boolean(true))
			return object().Set(skyColor, text("#000000")).Set(fogColor, text("#181318")).
				Set("visual/sky_light_color", text("#ac60cd")).Set("visual/sky_light_factor", decimal(0)).
				Set(ambientSounds, caveSounds()).Set(backgroundMusic, object().Set("default", music))
		},
	}

	skies = []sky{overworldSky, netherSky, endSky}
)

// skyNamed returns the overworld's for an unknown name, as the game did.
func skyNamed(name string) (s sky, isKnown bool) {
	for _, s := range skies {
		if s.name == name {
			return s, true
		}
	}
	return overworldSky, false
}

// skyOf takes a dimension type of any version.
func skyOf(dimensionType *node) sky {
	for _, s := range skies {
		if s.skybox == nameOf(dimensionType.Get("skybox")) {
			return s
		}
	}
	s, _ := skyNamed(nameOf(dimensionType.Get("effects")))
	return s
}

// vanillaAttributes adds to the sky's attributes what only the game's own dimension has, and its biomes with it.
func (s sky) vanillaAttributes() *node {
	if s.meltsGolems {
		return s.attributes().Set(golemsMelt, boolean(true))
	}
	return s.attributes()
}

const usualMusicDelay = 12000

func track(sound string, minDelay int64) *node {
	return object().Set("sound", id(sound)).Set("min_delay", integer(minDelay)).Set("max_delay", integer(24000))
}

func gameMusic() *node {
	return object().Set("default", track("music.game", usualMusicDelay)).
		Set("creative", track("music.creative", usualMusicDelay))
}

func caveSounds() *node {
	mood := object().Set("sound", id("ambient.cave")).Set("tick_delay", integer(6000))
	return object().Set("mood", mood.Set("block_search_extent", integer(8)).Set("offset", decimal(2)))
}

// Under the End's sky the game drew fog at this share of its colour. That is a model's memory,
// which the game's files bear out: it turns the old fog of the End's biomes into today's.
const (
	endFogShare = 0.15
	oldEndFog   = 0xa080a0
)

// dimFog returns the colour that the End's sky showed for a biome's fog.
func dimFog(color uint32) uint32 { return scaleColor(color, endFogShare) }

// brightenFog is the reverse, as far as a colour can be bright enough.
func brightenFog(color uint32) uint32 {
	if color&rgbMask == dimFog(oldEndFog) {
		return oldEndFog
	}
	return scaleColor(color, 1/endFogShare)
}
