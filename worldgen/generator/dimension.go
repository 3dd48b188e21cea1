// Package generator makes the game's terrain from a seed.
//
// A Dimension, with its Type and its generator's Settings, is a definition. New binds
// one to a seed as a Terrain, which is a world.Source. A chunk of it goes through four
// stages: its biomes are looked up (package climate); it is filled with rock where the
// final density is above 0 (package density), and with the fluids of aquifers elsewhere;
// the rock gets its materials (package material); and carvers cut it (package carver).
//
// Structures are not made. Without them, a chunk depends on the seed and its position alone.
package generator

import (
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/density"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/material"
	"hzsh/worldgen/value"
)

// Families returns every family of definitions that terrain is made from.
func Families() []*codec.Family {
	return []*codec.Family{
		density.Noises, density.Functions, material.Rules, material.Conditions, carver.Carvers, climate.Sources, climate.Presets,
		NoiseSettings, Generators, DimensionTypes, Dimensions, WorldPresets,
	}
}

// Dimensions is the family of dimensions.
var Dimensions = codec.NewFamily[*Dimension](codec.Family{
	Name:     "dimension",
	Module:   "dimensions",
	Doc:      "A dimension is a space and the generator that fills it. worlds.generate makes a world of one.",
	Registry: "dimension",
	Shared:   true,
	Types:    []*codec.Type{codec.Declare[Dimension]("dimension", "A dimension type and a generator.")},
})

// A Dimension is a space, and what fills it.
type Dimension struct {
	codec.Def
	Space     *Type     `key:"type" doc:"Its height and its rules."`
	Generator Generator `doc:"What makes its terrain."`
}

// DimensionTypes is the family of dimension types. Any other key of a file, such as
// a mod's, is kept as it was written.
var DimensionTypes = codec.NewFamily[*Type](codec.Family{
	Name:     "dimension type",
	Module:   "dimension_types",
	Doc:      "A dimension type gives a dimension its height, and rules of play that terrain does not read.",
	Registry: "dimension_type",
	Open:     true,
	Types:    []*codec.Type{codec.Declare[Type]("dimension_type", "The height and the rules of a dimension.")},
})

// A Type is a dimension type.
type Type struct {
	codec.Def
	MinY                        int32     `range:"-2032..2031" doc:"The lowest block; a multiple of 16."`
	Height                      int32     `range:"16..4064" doc:"The number of blocks from there up; a multiple of 16."`
	LogicalHeight               int32     `detail:"true" range:"0..4064" doc:"How high portals and chorus fruit may take a player."`
	HasSkylight                 bool      `doc:"Whether the sky gives light."`
	HasCeiling                  bool      `doc:"Whether it has a roof, as the Nether does."`
	HasEnderDragonFight         bool      `detail:"true" doc:"Whether the dragon lives there."`
	CoordinateScale             float64   `detail:"true" range:"0.000009999999747378752..30000000" doc:"How many blocks of the overworld one block stands for."`
	AmbientLight                float32   `detail:"true" doc:"How bright the dark looks."`
	Infiniburn                  idsAsText `detail:"true" doc:"The blocks on which fire burns for ever."`
	MonsterSpawnLightLevel      value.Int `detail:"true" range:"0..15" doc:"The most light in which monsters spawn."`
	MonsterSpawnBlockLightLimit int32     `detail:"true" range:"0..15" doc:"The most light from blocks in which they do."`

	Attributes    *codec.VerbatimByID[environment.Attributes] `detail:"true" default:"null" doc:"Its sky, fog, sounds and rules."`
	HasFixedTime  *codec.Verbatim[bool]                       `detail:"true" default:"null" doc:"Whether it has no day and night."`
	Skybox        *codec.Verbatim[environment.Skybox]         `detail:"true" default:"null" doc:"What is drawn as the sky."`
	CardinalLight *codec.Verbatim[environment.CardinalLight]  `detail:"true" default:"null" doc:"How the sides of blocks are shaded."`
	Timelines     *codec.Verbatim[idsAsText]                  `detail:"true" default:"null" doc:"What changes its attributes as time passes."`
	DefaultClock  *codec.Verbatim[dated.Name]                 `detail:"true" default:"null" doc:"The clock that the time command sets."`
}

// Prepare implements codec.Preparer.
func (t *Type) Prepare(d *codec.Decoder) {
	checkHeights(d, t.MinY, t.Height)
	d.RefuseUnknownKeys(t, environment.DimensionType{}.Keys().SuccessorOf)
	if t.LogicalHeight > t.Height {
		d.RejectField("logical_height", "got %d, want at most the height, %d", t.LogicalHeight, t.Height)
	}
}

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

// idsAsText is a holder set that terrain never reads. It is kept, and not looked up.
type idsAsText struct {
	one  string // an id or a #tag
	list []string
}

func (s *idsAsText) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if n.Kind == jsontree.Array {
		d.Value(&s.list, n, f)
	} else {
		d.Value(&s.one, n, f)
	}
}

func (s *idsAsText) Encode(e *codec.Encoder) *jsontree.Node {
	if s.list != nil {
		return e.Value(s.list)
	}
	return e.Value(s.one)
}

func (*idsAsText) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "id, list of ids or #tag"}
}
