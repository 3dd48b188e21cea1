package synthetic

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/world"
)

const (
	overworldDimension = "minecraft:overworld"
	netherDimension    = "minecraft:the_nether"
	endDimension       = "minecraft:the_end"
)

// A Preset is a kind of synthetic terrain. It is made for features to grow on,
// and is not what the game would generate.
type Preset struct {
	Name      string
	Doc       string
	Dimension string // the one that it belongs in

	body  body
	rise  int32         // how far the usual ground is above sea level
	level bool          // the relief is the same in every chunk
	draw  func(*canvas) // nil if the body is all there is
}

// A body is what a preset's chunks hold before they are drawn on.
type body uint8

const (
	grounded body = iota // bedrock, rock up to the usual ground, and sea up to sea level
	solid                // rock from bottom to top
	empty                // air
)

var presets = []Preset{
	{
		Name: "hills", Doc: "Rolling land with a few ponds.",
		rise: 5, draw: rolling(hillOctaves...),
	}, {
		Name: "mountains", Doc: "Steep slopes with crags, some 70 blocks above the sea.",
		rise: 70, draw: drawMountains,
	}, {
		Name: "overhang", Doc: "Tables of rock that jut out over low hills.",
		rise: 4, draw: drawOverhang,
	}, {
		Name: "swamp", Doc: "Low islands in shallow water.",
		draw: rolling(octave{22, 4}, octave{8, 1}),
	}, {
		Name: "shore", Doc: "Coasts that slope into shallow sea. One crosses chunk (0, 0).",
		draw: drawShore,
	}, {
		Name: "ocean", Doc: "Open sea, about 18 blocks deep.",
		rise: -18, draw: rolling(octave{48, 10}, octave{14, 3}),
	}, {
		Name: "caves", Doc: "Hills over storeys of caverns: one with lava, one with water, two dry.",
		rise: 5, draw: drawCaves,
	}, {
		Name: "nether", Doc: "A roofed hall of netherrack, with shelves and lava lakes.",
		Dimension: netherDimension, rise: 5, draw: drawNether,
	}, {
		Name: "end", Doc: "Floating islands of end stone, with a large one at the origin.",
		Dimension: endDimension, body: empty, draw: drawEnd,
	}, {
		Name: "flat", Doc: "Level ground, 7 blocks above the sea.",
		rise: 7, level: true, draw: rolling(),
	}, {
		Name: "stone", Doc: "Solid rock from bottom to top, deepslate below y 0: for measuring ores.",
		body: solid,
	}, {
		Name: "void", Doc: "Nothing but air.",
		body: empty,
	},
}

// Presets lists the presets.
func Presets() []Preset {
	all := slices.Clone(presets)
	for i := range all {
		if all[i].Dimension == "" {
			all[i].Dimension = overworldDimension
		}
	}
	return all
}

// PresetNames lists their names.
func PresetNames() (names []string) {
	for _, p := range presets {
		names = append(names, p.Name)
	}
	return names
}

// Lookup returns the preset with the given name.
func Lookup(name string) (Preset, error) {
	i := slices.Index(PresetNames(), name)
	if i < 0 {
		return Preset{}, fmt.Errorf("got %q, want a preset (%s)", name, strings.Join(PresetNames(), ", "))
	}
	return Presets()[i], nil
}

// Seeded reports whether the seed shapes the preset's terrain.
func (p Preset) Seeded() bool { return p.draw != nil && !p.level }

// Options say which of a preset's many terrains is wanted.
type Options struct {
	Seed   int64
	Biomes Layout // unset means world.AnyBiome

	// Climate helps to choose the surface of a biome whose name says nothing.
	// Nil makes every biome temperate.
	Climate func(world.Biome) world.Climate
}

// Source returns the preset's terrain in a dimension.
func (p Preset) Source(d world.Dimension, o Options) (world.Source, error) {
	return p.source(d, o.Seed, o.Biomes, func(b world.Biome) *surface {
		climate := world.Temperate
		if o.Climate != nil {
			climate = o.Climate(b)
		}
		return surfaceOf(b, climate, p.material(d))
	})
}

// material returns the dimension whose rock and fluid the preset has in d.
func (p Preset) material(d world.Dimension) string {
	if p.Dimension != overworldDimension {
		return p.Dimension
	}
	return d.Name
}
