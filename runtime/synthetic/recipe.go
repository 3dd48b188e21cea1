package synthetic

import (
	"encoding/json"
	"fmt"

	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

const (
	presetKind = "preset"
	flatKind   = "flat"
	recipeKey  = "json" // the one setting of a recipe that is made here
)

type presetRecipe struct {
	Name   string       `json:"name"`
	Seed   int64        `json:"seed,string"`
	Layout layoutRecipe `json:"layout"`

	// Surfaces is by biome. It is kept because climates change with the packs.
	Surfaces map[string]string `json:"surfaces"`
}

type flatRecipe struct {
	Layers []layerRecipe `json:"layers"`
	Layout layoutRecipe  `json:"layout"`
}

type layerRecipe struct {
	Height uint16 `json:"height"`
	State  string `json:"state"`
}

type layoutRecipe struct {
	Pattern pattern  `json:"pattern"`
	Biomes  []string `json:"biomes"`
	Numbers []int32  `json:"numbers,omitempty"`
}

func (l Layout) recipe() layoutRecipe {
	r := layoutRecipe{Pattern: l.pattern, Numbers: l.numbers}
	for _, b := range l.biomes {
		r.Biomes = append(r.Biomes, b.String())
	}
	return r
}

func (r layoutRecipe) layout() (Layout, error) {
	l := Layout{pattern: r.Pattern, numbers: r.Numbers}
	for _, id := range r.Biomes {
		l.biomes = append(l.biomes, world.BiomeNamed(id))
	}
	return l, l.check()
}

// newRecipe stores the settings as JSON. A function cannot be stored, so terrain
// with such a layout gets the zero Recipe.
func newRecipe(kind string, l Layout, settings any) world.Recipe {
	text, err := json.Marshal(settings)
	if err != nil || l.pattern == function {
		return world.Recipe{}
	}
	return world.Recipe{Kind: kind, Settings: map[string]string{recipeKey: string(text)}}
}

// Recipe implements [world.Source].
func (g *generator) Recipe() world.Recipe {
	r := presetRecipe{
		Name: g.preset.Name, Seed: g.worldSeed, Layout: g.layout.recipe(), Surfaces: map[string]string{},
	}
	for _, b := range g.layout.biomes {
		r.Surfaces[b.String()] = g.surfaces[b].name
	}
	return newRecipe(presetKind, g.layout, r)
}

// Rebuild makes the source that a recipe describes, be it a preset or superflat layers.
func Rebuild(r world.Recipe, d world.Dimension) (world.Source, error) {
	switch r.Kind {
	case presetKind:
		return rebuildPreset(r.Settings[recipeKey], d)
	case flatKind:
		return rebuildFlat(r.Settings[recipeKey], d)
	}
	return nil, fmt.Errorf("got terrain of the kind %q, which this hzsh does not make", r.Kind)
}

func rebuildPreset(text string, d world.Dimension) (world.Source, error) {
	var r presetRecipe
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, err
	}
	p, err := Lookup(r.Name)
	if err != nil {
		return nil, err
	}
	layout, err := r.Layout.layout()
	if err != nil {
		return nil, err
	}
	for _, id := range r.Layout.Biomes {
		if surfaceNamed(r.Surfaces[id]) == nil {
			return nil, fmt.Errorf("got surface %q for %s, which this hzsh does not make", r.Surfaces[id], id)
		}
	}
	return p.source(d, r.Seed, layout, func(b world.Biome) *surface { return surfaceNamed(r.Surfaces[b.String()]) })
}

func newFlatRecipe(layers []Layer, l Layout) world.Recipe {
	r := flatRecipe{Layout: l.recipe()}
	for _, layer := range layers {
		r.Layers = append(r.Layers, layerRecipe{uint16(layer.Height), layer.State.String()})
	}
	return newRecipe(flatKind, l, r)
}

func rebuildFlat(text string, d world.Dimension) (world.Source, error) {
	var r flatRecipe
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, err
	}
	layout, err := r.Layout.layout()
	if err != nil {
		return nil, err
	}
	var layers []Layer
	for _, layer := range r.Layers {
		state, err := savedata.Current.ParseState(layer.State)
		if err != nil {
			return nil, err
		}
		layers = append(layers, Layer{int32(layer.Height), state})
	}
	return Flat(d, layers, layout)
}
