package datapack

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/world"
)

// dimensionSchema declares the files behind a Dimension, as far as features need
// them. It is apart from Schema, since scripts do not build these.
var dimensionSchema = codec.NewSchema(
	dimensionFamily,
	partial[dimensionType]("dimension type", DimensionTypes),
	partial[noiseSettings]("noise settings", NoiseSettings),
	partial[noiseBounds]("noise bounds", ""),
	partial[flatSettings]("superflat settings", ""),
	partial[biomePreset]("biome preset", biomeLists),
	codec.NewFamily[generator](codec.Family{Name: "generator", TypeKey: "type", Open: true, Types: []*codec.Type{
		codec.Declare[noiseGenerator]("noise", "Terrain from noise."),
		codec.Declare[flatGenerator]("flat", "Layers."),
		codec.Declare[debugGenerator]("debug", "A grid of all block states."),
	}}),
	codec.NewFamily[biomeSource](codec.Family{Name: "biome source", TypeKey: "type", Open: true, Types: []*codec.Type{
		codec.Declare[fixedSource]("fixed", "One biome."),
		codec.Declare[checkerboardSource]("checkerboard", "Squares of biomes."),
		codec.Declare[multiNoiseSource]("multi_noise", "Biomes by climate."),
		codec.Declare[endSource]("the_end", "The End's rings."),
	}}),
)

var dimensionFamily = partial[levelStem]("dimension", "")

// partial declares a family of one type, which has keys that we pass over.
func partial[T any, P interface {
	*T
	codec.Definition
}](name, registry string) *codec.Family {
	return codec.NewFamily[P](codec.Family{Name: name, Registry: registry, Open: true, Types: []*codec.Type{codec.Declare[T, P](name, "")}})
}

type levelStem struct {
	codec.Def
	Type      *dimensionType
	Generator generator
}

func (s *levelStem) describe() *Dimension {
	d := &Dimension{
		// Generators other than noise give these bounds, whatever the world's height.
		Dimension:    world.Dimension{MinY: s.Type.MinY, Height: s.Type.Height, Sky: s.Type.HasSkylight, GenHeight: 384, SeaLevel: 63},
		Ceiling:      s.Type.HasCeiling,
		DefaultBlock: block.MustState("stone"), DefaultFluid: block.MustState("water"),
	}
	s.Generator.describe(d)
	return d
}

type dimensionType struct {
	codec.Def
	MinY        int32 `range:"-2032..2031"`
	Height      int32 `range:"16..4064"`
	HasSkylight bool
	HasCeiling  bool
}

func (t *dimensionType) Prepare(d *codec.Decoder) { checkHeights(d, t.MinY, t.Height) }

func checkHeights(d *codec.Decoder, minY, height int32) {
	const top = 2032
	switch {
	case minY%16 != 0:
		d.RejectField("min_y", "got %d, want a multiple of 16", minY)
	case height%16 != 0:
		d.RejectField("height", "got %d, want a multiple of 16", height)
	case minY+height > top:
		d.RejectField("height", "got min_y + height = %d, want at most %d", minY+height, top)
	}
}

type generator interface {
	codec.Definition
	describe(*Dimension)
}

type noiseGenerator struct {
	codec.Def
	Settings    *noiseSettings
	BiomeSource biomeSource
}

type noiseSettings struct {
	codec.Def
	Noise              *noiseBounds
	SeaLevel           int32
	LegacyRandomSource bool        `default:"false"`
	DefaultBlock       block.State `default:"'minecraft:stone'"`
	DefaultFluid       block.State `default:"'minecraft:water'"`
}

type noiseBounds struct {
	codec.Def
	MinY   int32 `range:"-2032..2031"`
	Height int32 `range:"0..4064"`
}

func (b *noiseBounds) Prepare(d *codec.Decoder) { checkHeights(d, b.MinY, b.Height) }

func (g *noiseGenerator) describe(d *Dimension) {
	s := g.Settings
	d.GenMinY, d.GenHeight, d.LegacyRandom = s.Noise.MinY, s.Noise.Height, s.LegacyRandomSource
	d.SeaLevel, d.DefaultBlock, d.DefaultFluid = s.SeaLevel, s.DefaultBlock, s.DefaultFluid
	d.Biomes = distinct(g.BiomeSource.biomes())
}

type flatGenerator struct {
	codec.Def
	Settings *flatSettings
}

type flatSettings struct {
	codec.Def
	Flat
	Biome *biomeID `default:"null"`
}

func (g *flatGenerator) describe(d *Dimension) {
	d.SeaLevel, d.Flat, d.Biomes = -63, &g.Settings.Flat, []string{plains}
	if g.Settings.Biome != nil {
		d.Biomes = slices.Clone(g.Settings.Biome.IDs)
	}
}

type debugGenerator struct{ codec.Def }

func (*debugGenerator) describe(*Dimension) {}
