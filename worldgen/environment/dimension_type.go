package environment

import (
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
)

// The registries that only dimension types name.
const (
	Timelines   = "timeline"
	WorldClocks = "world_clock"
)

type (
	timelines struct{}
	clocks    struct{}
)

func (timelines) Folder() string { return Timelines }
func (clocks) Folder() string    { return WorldClocks }

// A DimensionType is a dimension type's file.
type DimensionType struct {
	// Package generator judges these.
	MinY, Height, LogicalHeight, HasSkylight, HasCeiling, HasEnderDragonFight          *dated.Kept `default:"null"`
	CoordinateScale, AmbientLight, MonsterSpawnLightLevel, MonsterSpawnBlockLightLimit *dated.Kept `default:"null"`

	Infiniburn    *infiniburn           `default:"null" doc:"The blocks on which fire burns for ever."`
	Attributes    *Attributes           `default:"null" doc:"Its sky, sounds and rules."`
	HasFixedTime  bool                  `default:"false" doc:"Whether it has no day and night."`
	Skybox        Skybox                `default:"'overworld'" doc:"What is drawn as the sky."`
	CardinalLight CardinalLight         `default:"'default'" doc:"How the sides of blocks are shaded."`
	Timelines     *dated.Set[timelines] `default:"null" doc:"What changes its attributes as time passes."`
	DefaultClock  *dated.Ref[clocks]    `default:"null" doc:"The clock that the time command sets."`

	Ultrawarm          *dated.Flag `default:"null" doc:"Whether water evaporates and lava runs fast."`
	Natural            *dated.Flag `default:"null" doc:"Whether portals spawn piglins, and compasses work."`
	PiglinSafe         *dated.Flag `default:"null" doc:"Whether piglins stay as they are."`
	BedWorks           *dated.Flag `default:"null" doc:"Whether beds do not explode."`
	RespawnAnchorWorks *dated.Flag `default:"null" doc:"Whether respawn anchors do not."`
	HasRaids           *dated.Flag `default:"null" doc:"Whether raids can start."`
	FixedTime          *int64      `default:"null" doc:"The time of day, if that never changes."`
	Effects            *dated.Name `default:"null" doc:"Whose sky and fog it has."`
	CloudHeight        *int32      `default:"null" range:"-2032..2031" doc:"Without it there are no clouds."`
}

// Keys implements dated.Keyed.
func (DimensionType) Keys() dated.Keys { return dimensionTypeKeys }

var dimensionTypeKeys = dated.Keys{
	{Name: "attributes", Since: dated.V1_21_11},
	{Name: "has_fixed_time", Since: dated.V1_21_11, Harmless: "false"},
	{Name: "skybox", Since: dated.V1_21_11, Harmless: "overworld"},
	{Name: "cardinal_light", Since: dated.V1_21_11, Harmless: "default"},
	{Name: "timelines", Since: dated.V1_21_11},
	{Name: "has_ender_dragon_fight", Since: dated.V26_1, Harmless: "false"},
	{Name: "default_clock", Since: dated.V26_1},

	oldRule("ultrawarm", "false", "gameplay/water_evaporates", "water does not evaporate, and lava is slow"),
	oldRule("natural", "false", "gameplay/nether_portal_spawns_piglin", "portals spawn no piglins"),
	oldRule("piglin_safe", "false", "gameplay/piglins_zombify", "piglins turn into zombies"),
	oldRule("bed_works", "true", "gameplay/bed_rule", "beds work"),
	oldRule("respawn_anchor_works", "false", "gameplay/respawn_anchor_works", "respawn anchors explode"),
	oldRule("has_raids", "true", "gameplay/can_start_raid", "raids can start"),
	// A bad fixed_time, most often false, was forgiven to the last.
	{Name: "fixed_time", Until: dated.V1_21_11, LenientUntil: dated.V1_21_11, Harmless: "false",
		Successor: "has_fixed_time", Lost: "it does not fix the time"},
	{Name: "effects", Until: dated.V1_21_11, LenientUntil: dated.V1_21_11,
		Successor: "attributes", Lost: "the sky and the fog are black, unless a biome gives them a colour"},
	{Name: "cloud_height", Since: dated.V1_21_6, Until: dated.V1_21_11,
		Successor: "visual/cloud_height", Lost: "it gives the dimension no clouds"},
}

// oldRule is one of the required booleans that became attributes. The harmless value is the attribute's default.
func oldRule(name, harmless, attribute, lost string) dated.Key {
	return dated.Key{
		Name: name, Until: dated.V1_21_11, RequiredUntil: dated.Always, Harmless: harmless, Successor: attribute, Lost: lost,
	}
}

// A Skybox is what a dimension draws as its sky.
type Skybox uint8

// Names lists the skyboxes as files spell them.
func (Skybox) Names() []string { return []string{"overworld", "none", "end"} }

// A CardinalLight is how a dimension shades the sides of blocks.
type CardinalLight uint8

// Names lists the shadings as files spell them.
func (CardinalLight) Names() []string { return []string{"default", "nether"} }

// infiniburn is a set of blocks. Before 26.2 it had to be a tag, which need not exist.
type infiniburn struct{ codec.BlockSet }

func (s *infiniburn) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	tag, isTag := strings.CutPrefix(n.Text, "#")
	switch {
	case !dated.Before(d, dated.V26_2):
		s.BlockSet.Decode(d, n, f)
	case isTag:
		s.Tag, _ = d.ID(&jsontree.Node{Kind: jsontree.String, Text: tag, Place: n.Place})
	default:
		d.Want(n, "a #tag: other sets of blocks are new in 26.2")
	}
}
