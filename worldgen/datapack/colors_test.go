package datapack

import (
	"image/color"
	"testing"

	"hzsh/worldgen/world"
)

func wantColors(t *testing.T, l *loaded, id string, want world.Colors) {
	t.Helper()
	if got, defined := l.Rules().Colors(world.BiomeNamed(id)); got != want || !defined {
		t.Errorf("%s: got %+v, defined %v, want %+v", id, got, defined, want)
	}
}

// Specified: the colours are those of the files.
func TestColorsAreReadOneByOne(t *testing.T) {
	l := load(t, lab(files{
		"biome/sound": quoted(`{'temperature': 0.5, 'downfall': 0.25, 'effects': {'grass_color': '#df6827', 'foliage_color': 66051,
			'dry_foliage_color': [1, 0, 1], 'water_color': '#000000', 'grass_color_modifier': 'swamp'}}`),
		"biome/faulty": quoted(`{'temperature': 'hot', 'downfall': [], 'features': 3,
			'effects': {'grass_color': 'orange', 'foliage_color': {}, 'water_color': '#010203', 'grass_color_modifier': {}}}`),
		"biome/bare":   quoted(`{'temperature': 2, 'downfall': 1, 'effects': 7}`),
		"biome/broken": `{"effects": `,
	}))
	wantColors(t, l, "lab:sound", world.Colors{
		Grass: color.RGBA{0xdf, 0x68, 0x27, 255}, Foliage: color.RGBA{1, 2, 3, 255}, DryFoliage: color.RGBA{255, 0, 255, 255},
		Water: color.RGBA{0, 0, 0, 255}, GrassModifier: world.SwampGrass, Temperature: 0.5, Downfall: 0.25,
	})
	wantColors(t, l, "lab:faulty", world.Colors{Water: color.RGBA{1, 2, 3, 255}, Temperature: world.Temperate.Temperature})
	wantColors(t, l, "lab:bare", world.Colors{Temperature: 2, Downfall: 1})
	wantColors(t, l, "hzsh:any", world.Colors{Temperature: 0.8, Downfall: 0.4})
	for _, id := range []string{"lab:broken", "mod:unknown"} {
		if got, defined := l.Rules().Colors(world.BiomeNamed(id)); defined {
			t.Errorf("%s: got %+v, want no colours", id, got)
		}
	}
	if len(l.warnings) > 0 {
		t.Errorf("got the warnings %q, want none", l.warnings)
	}
}

func TestColorsOfAnOlderPack(t *testing.T) {
	l := load(t, files{
		metaFile: `{"pack": {"description": "", "pack_format": 15}}`,
		"data/lab/worldgen/biome/old.json": quoted(`{'temperature': 1, 'downfall': 0.5, 'has_precipitation': true,
			'carvers': {}, 'features': [], 'spawners': {}, 'spawn_costs': {},
			'effects': {'sky_color': 1, 'fog_color': 2, 'water_fog_color': 3, 'water_color': 255, 'grass_color': -65536, 'grass_color_modifier': 'dark_forest'}}`),
	})
	wantColors(t, l, "lab:old", world.Colors{
		Grass: color.RGBA{255, 0, 0, 255}, Water: color.RGBA{0, 0, 255, 255}, GrassModifier: world.DarkForestGrass, Temperature: 1, Downfall: 0.5,
	})
}

func TestColorsFollowAModifiedClimate(t *testing.T) {
	l := load(t, neoMod(withModifiers(files{
		"lab/lithostitched/worldgen_modifier/cold": `{'type': 'lithostitched:replace_climate', 'biomes': 'lab:fen',
			'climate': {'temperature': -1, 'downfall': 1, 'has_precipitation': true}}`,
	})))
	wantColors(t, l, "lab:fen", world.Colors{Temperature: -1, Downfall: 1})
	wantColors(t, l, "lab:heath", world.Colors{Temperature: 1})
}
