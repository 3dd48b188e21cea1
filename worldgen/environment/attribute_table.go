package environment

import (
	"slices"
	"strings"

	"hzsh/worldgen/dated"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A kind is a type of attribute: its value, and its modifiers other than override.
type kind struct {
	value     form
	modifiers []modifier
}

type modifier struct {
	names    string // between spaces
	since    upgrade.Format
	argument form
}

var (
	booleanKind = kind{as[bool], []modifier{{"and nand or nor xor xnor", 0, as[bool]}}}
	rgbKind     = kind{as[RGB], colorModifiers}
	argbKind    = kind{as[ARGB], colorModifiers}

	numberModifiers = []modifier{
		{"add subtract multiply minimum maximum", 0, as[float32]},
		{"alpha_blend", 0, either(as[float32], as[blendedNumber])},
	}
	colorModifiers = []modifier{
		{"add subtract multiply alpha_blend", 0, either(as[ARGB], as[RGB])},
		{"blend_to_gray", 0, as[grayBlend]},
	}
)

// numberKind takes its range from the only field of R.
func numberKind[R any]() kind { return kind{asField[R, float32], numberModifiers} }

type (
	anyNumber struct{ Value float32 }
	fraction  struct {
		Value float32 `range:"0..1"`
	}
	distance struct {
		Value float32 `range:"0.."`
	}
	lightLevel struct {
		Value float32 `range:"0..15"`
	}
)

type attributeGroup struct {
	kind  kind
	names string
}

var attributeGroups = []attributeGroup{
	{booleanKind, `audio/firefly_bush_sounds gameplay/bees_stay_in_hive gameplay/can_pillager_patrol_spawn
		gameplay/can_start_raid gameplay/creaking_active gameplay/fast_lava gameplay/increased_fire_burnout
		gameplay/monsters_burn gameplay/nether_portal_spawns_piglin gameplay/piglins_zombify
		gameplay/respawn_anchor_works gameplay/snow_golem_melts gameplay/water_evaporates`},
	{numberKind[anyNumber](), `visual/cloud_height visual/fog_start_distance visual/water_fog_start_distance
		visual/moon_angle visual/star_angle visual/sun_angle`},
	{numberKind[distance](), `visual/cloud_fog_end_distance visual/fog_end_distance visual/sky_fog_end_distance
		visual/water_fog_end_distance`},
	{numberKind[fraction](), `audio/music_volume gameplay/cat_waking_up_gift_chance gameplay/surface_slime_spawn_chance
		gameplay/creature_world_gen_spawn_probability gameplay/turtle_egg_hatch_chance
		visual/sky_light_factor visual/star_brightness`},
	{numberKind[lightLevel](), "gameplay/sky_light_level"},
	{rgbKind, `visual/fog_color visual/sky_color visual/sky_light_color visual/water_fog_color
		visual/ambient_light_color visual/block_light_tint visual/night_vision_color`},
	{argbKind, "visual/cloud_color visual/sunrise_sunset_color"},
	{kind{value: as[ambientSounds]}, "audio/ambient_sounds"},
	{kind{value: as[backgroundMusic]}, "audio/background_music"},
	{kind{value: as[dated.Name]}, "gameplay/baby_villager_activity gameplay/villager_activity"},
	{kind{value: as[dated.Record[bedRule]]}, "gameplay/bed_rule gameplay/straw_bed_rule"},
	{kind{value: either(as[bool], as[triState])}, "gameplay/eyeblossom_open"},
	{kind{value: as[moonPhase]}, "visual/moon_phase"},
	{kind{value: as[Particle]}, "visual/default_dripstone_particle"},
	{kind{as[[]ambientParticle], []modifier{{"append", dated.V26_3, as[[]ambientParticle]}}}, "visual/ambient_particles"},
	{kind{as[mobSpawns], []modifier{{"overlay", 0, as[mobSpawns]}}}, "gameplay/natural_mob_spawns"},
}

// dimensionWide is the attributes that cannot differ from place to place.
var dimensionWide = []string{"gameplay/fast_lava", "gameplay/sky_light_level"}

var attributeIDs = func() catalog {
	c := catalog{noun: "attribute"}
	for _, group := range attributeGroups {
		for name := range strings.FieldsSeq(group.names) {
			c.eras = append(c.eras, upgrade.Era{Since: upgrade.AttributeArrival(name), Names: name})
		}
	}
	return c
}()

// kindOf takes one of the attributeIDs.
func kindOf(id string) kind {
	has := func(g attributeGroup) bool { return slices.Contains(strings.Fields(g.names), resource.Short(id)) }
	return attributeGroups[slices.IndexFunc(attributeGroups, has)].kind
}

type blendedNumber struct {
	Value float32 `doc:"What the attribute moves toward."`
	Alpha float32 `default:"1.0" range:"0..1" doc:"How far."`
}

type grayBlend struct {
	Brightness float32 `range:"0..1" doc:"Of the grey."`
	Factor     float32 `range:"0..1" doc:"How far the colour moves toward it."`
}

type bedRule struct {
	CanSleep       bedTime     `doc:"When a player may sleep."`
	CanSetSpawn    bedTime     `doc:"When a bed sets the spawn point."`
	DestroyOnUse   bool        `default:"false" doc:"Whether a bed is destroyed when it is used."`
	DestroyOnLeave bool        `default:"false" doc:"Whether it is when the player gets up."`
	Explodes       bool        `default:"false" doc:"What destroy_on_use was called before 26.3."`
	ErrorMessage   *dated.Kept `default:"null" doc:"The text for a player who may not sleep."`
}

func (bedRule) Keys() dated.Keys {
	return dated.Keys{
		{Name: "explodes", Until: dated.V26_3, Successor: "destroy_on_use", Lost: "beds do not explode", Harmless: "false"},
		{Name: "destroy_on_use", Since: dated.V26_3, Harmless: "false"},
		{Name: "destroy_on_leave", Since: dated.V26_3, Harmless: "false"},
	}
}

type (
	bedTime   uint8
	triState  uint8
	moonPhase uint8
)

func (bedTime) Names() []string  { return []string{"always", "when_dark", "never"} }
func (triState) Names() []string { return []string{"true", "false", "default"} }

func (moonPhase) Names() []string {
	return []string{
		"full_moon", "waning_gibbous", "third_quarter", "waning_crescent",
		"new_moon", "waxing_crescent", "first_quarter", "waxing_gibbous",
	}
}
