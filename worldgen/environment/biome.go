// Package environment declares what biomes and dimension types say about play rather than
// terrain: colours, sounds, particles, mobs and attributes, as every version from 1.20 writes them.
//
// Packages biome and generator declare the keys that worlds are made from, and
// keep the others as written. So a run never fails for a fault in what is here.
package environment

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/value"
)

// A Biome is a biome's file.
type Biome struct {
	// Package biome judges these.
	Features, Temperature, Downfall, HasPrecipitation, TemperatureModifier *dated.Kept `default:"null"`

	Carvers    carvers               `doc:"What cuts caves in it."`
	Effects    dated.Record[Effects] `doc:"Its colours."`
	Attributes *BiomeAttributes      `default:"null" doc:"Its sky, sounds, mobs and rules, over those of the dimension."`

	Spawners                 *Table[Category, []biomeSpawn] `default:"null" doc:"Its mobs, before 26.3."`
	SpawnCosts               *Table[EntityType, SpawnCost]  `default:"null" doc:"The mobs that keep apart, before 26.3."`
	CreatureSpawnProbability *float32                       `default:"null" range:"0..0.9999999" doc:"The chance of animals in a new chunk, before 26.3."`
}

// Keys implements dated.Keyed.
func (Biome) Keys() dated.Keys {
	const spawns = "gameplay/natural_mob_spawns"
	return dated.Keys{
		{Name: "attributes", Since: dated.V1_21_11},
		{Name: "spawners", Until: dated.V26_3, RequiredUntil: dated.Always,
			Successor: spawns, Lost: "the biome has no mobs of its own"},
		{Name: "spawn_costs", Until: dated.V26_3, RequiredUntil: dated.Always,
			Successor: spawns, Lost: "its mobs are not spaced out"},
		{Name: "creature_spawn_probability", Until: dated.V26_3, LenientUntil: dated.V1_20_5, Harmless: "0.1",
			Successor: "gameplay/creature_world_gen_spawn_probability", Lost: "new chunks get the usual share of animals"},
	}
}

// Effects is a biome's colours and, before 1.21.11, its sky, sounds and particles.
type Effects struct {
	WaterColor         RGB           `doc:"The colour of water."`
	GrassColor         *RGB          `default:"null" doc:"In place of that which the climate gives."`
	FoliageColor       *RGB          `default:"null" doc:"In place of that which the climate gives."`
	DryFoliageColor    *RGB          `default:"null" doc:"The colour of leaf litter."`
	GrassColorModifier grassModifier `default:"'none'" doc:"A change to the colour of grass."`

	SkyColor       *RGB           `default:"null" doc:"The colour of the sky."`
	FogColor       *RGB           `default:"null" doc:"The colour of fog."`
	WaterFogColor  *RGB           `default:"null" doc:"The colour of fog under water."`
	Particle       *biomeParticle `default:"null" doc:"What floats in the air."`
	AmbientSound   *Sound         `default:"null" doc:"What plays all the time."`
	MoodSound      *Mood          `default:"null" doc:"What plays in the dark."`
	AdditionsSound *Addition      `default:"null" doc:"What plays now and then."`
	Music          *playlist      `default:"null" doc:"Its music."`
	MusicVolume    *float32       `default:"null" doc:"How loud that is."`
}

// Keys implements dated.Keyed.
func (Effects) Keys() dated.Keys { return effectKeys }

var effectKeys = dated.Keys{
	{Name: "grass_color", LenientUntil: dated.V1_20_5},
	{Name: "foliage_color", LenientUntil: dated.V1_20_5},
	{Name: "grass_color_modifier", LenientUntil: dated.V1_20_5},
	{Name: "dry_foliage_color", Since: dated.V1_21_5},

	{Name: "sky_color", Until: dated.V1_21_11, RequiredUntil: dated.Always,
		Successor: "visual/sky_color", Lost: "the sky has the dimension's colour"},
	{Name: "fog_color", Until: dated.V1_21_11, RequiredUntil: dated.Always, Harmless: "12638463",
		Successor: "visual/fog_color", Lost: "fog has the dimension's colour"},
	{Name: "water_fog_color", Until: dated.V1_21_11, RequiredUntil: dated.Always, Harmless: "329011",
		Successor: "visual/water_fog_color", Lost: "fog under water has the dimension's colour"},
	{Name: "particle", Until: dated.V1_21_11, LenientUntil: dated.V1_20_5,
		Successor: "visual/ambient_particles", Lost: "the biome has no particles of its own"},
	{Name: "ambient_sound", Until: dated.V1_21_11, LenientUntil: dated.V1_20_5,
		Successor: "audio/ambient_sounds", Lost: noSounds},
	{Name: "mood_sound", Until: dated.V1_21_11, LenientUntil: dated.V1_20_5,
		Successor: "audio/ambient_sounds", Lost: noSounds},
	{Name: "additions_sound", Until: dated.V1_21_11, LenientUntil: dated.V1_20_5,
		Successor: "audio/ambient_sounds", Lost: noSounds},
	{Name: "music", Until: dated.V1_21_11, LenientUntil: dated.V1_20_5,
		Successor: "audio/background_music", Lost: "the biome has no music of its own"},
	{Name: "music_volume", Since: dated.V1_21_4, Until: dated.V1_21_11, Harmless: "1.0",
		Successor: "audio/music_volume", Lost: "music plays at the dimension's volume"},
}

const noSounds = "the biome has no sounds of its own"

type biomeParticle struct {
	Options     Particle `doc:"What floats in the air."`
	Probability float32  `doc:"The chance for each block that is tried."`
}

type grassModifier string

var grassModifiers = []string{"none", "dark_forest", "swamp"}

func (m *grassModifier) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	*m = grassModifier(decodeOpenName(d, n, grassModifiers))
}

func (m *grassModifier) Encode(*codec.Encoder) *jsontree.Node { return jsontree.NewString(string(*m)) }

func (*grassModifier) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "grass colour modifier", Names: grassModifiers}
}

// A playlist is a weighted list of music. Before 1.21.4 it was one track.
type playlist struct {
	value.Weighted[dated.Record[Music]]
}

func (p *playlist) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	switch isList, wantsList := n.Kind == jsontree.Array, !dated.Before(d, dated.V1_21_4); {
	case isList && !wantsList:
		d.Want(n, "one track: a list of music is new in 1.21.4")
	case isList:
		p.Weighted.Decode(d, n, f)
	case wantsList:
		d.Fail(n, &codec.Problem{
			Code: codec.InvalidValue, Message: "music became a weighted list in 1.21.4",
			Fix: `write [{"data": ..., "weight": 1}]`,
		})
	default:
		only := jsontree.NewObject().Set("data", n).Set("weight", jsontree.NewInt(1))
		p.Weighted.Decode(d, jsontree.NewArray(only), f)
	}
}

// carvers is judged for the form that it had before 1.21.2. The carvers themselves are decoded with the terrain.
type carvers struct{ dated.Kept }

func (c *carvers) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	c.Node = n
	if !dated.Before(d, dated.V1_21_2) {
		return
	}
	if n.Kind != jsontree.Object {
		d.Want(n, `carvers by step, as in {"air": [...]}: they stand alone only from 1.21.2`)
	}
	for _, m := range n.Members {
		if !slices.Contains([]string{"air", "liquid"}, m.Key) {
			d.Want(dated.KeyOf(m), "the carving step air or liquid")
		}
	}
}

func (*carvers) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "set of carvers, which may be empty"}
}
