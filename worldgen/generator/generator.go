package generator

import (
	"errors"

	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/material"
	"hzsh/worldgen/world"
)

// A Generator is a way to fill a dimension.
type Generator interface {
	codec.Definition
	// outline adds what the generator decides. It reads no field that has the detail tag.
	outline(o *Outline, e climate.Edition)
	bind(t *Terrain) (maker, error)
}

// Generators is the family of chunk generators.
var Generators = codec.NewFamily[Generator](codec.Family{
	Name:    "generator",
	Module:  "generators",
	Doc:     "A generator makes a dimension's terrain.",
	TypeKey: "type",
	Types: []*codec.Type{
		codec.Declare[noiseGenerator]("noise", "Terrain from density functions, as in a normal world."),
		codec.Declare[flatGenerator]("flat", "Even layers of blocks, as in a superflat world."),
		codec.Declare[debugGenerator]("debug", "The game's display of all block states. hzsh does not generate it."),
	},
})

// An Outline is what features can tell of a dimension. It can be had from a Dimension
// that was decoded as an outline, and so even if its terrain cannot be made.
type Outline struct {
	world.Dimension
	Ceiling      bool
	DefaultBlock block.State
	DefaultFluid block.State
	Biomes       []string // each once, in the order that fixes feature indices
	Flat         *Flat    // nil unless the generator is superflat
}

// Outline describes the dimension under a name, with the biomes of an edition of the game.
func (d *Dimension) Outline(name string, e climate.Edition) Outline {
	o := Outline{
		Dimension: world.Dimension{
			Name: name, MinY: d.Space.MinY, Height: d.Space.Height, Sky: d.Space.HasSkylight,
			// Generators other than noise give these bounds, whatever the world's height.
			GenHeight: 384, SeaLevel: 63,
		},
		Ceiling:      d.Space.HasCeiling,
		DefaultBlock: block.MustState("stone"),
		DefaultFluid: block.Water,
	}
	d.Generator.outline(&o, e)
	return o
}

type noiseGenerator struct {
	codec.Def
	Settings    *Settings      `doc:"The shape and the materials of the terrain."`
	BiomeSource climate.Source `doc:"Which biome is where."`
}

func (g *noiseGenerator) outline(o *Outline, e climate.Edition) {
	s := g.Settings
	o.GenMinY = s.Noise.MinY
	o.GenHeight = s.Noise.Height
	o.SeaLevel = s.SeaLevel
	o.LegacyRandom = s.LegacyRandomSource
	o.DefaultBlock = s.DefaultBlock
	o.DefaultFluid = s.DefaultFluid
	o.Biomes = g.BiomeSource.Biomes(e)
}

type debugGenerator struct{ codec.Def }

func (*debugGenerator) outline(*Outline, climate.Edition) {}

func (*debugGenerator) bind(*Terrain) (maker, error) {
	return nil, errors.New("its generator is the debug display of block states, which hzsh does not make")
}

// MaterialRule returns what the dimension's rock becomes, or nil if its generator has no such rule.
func (d *Dimension) MaterialRule() material.Rule {
	if g, ok := d.Generator.(*noiseGenerator); ok {
		return g.Settings.MaterialRule
	}
	return nil
}
