package upgrade

import (
	"slices"
	"strings"
)

// This file holds the ids that the game keeps in code, and that biomes name. Tests in
// package environment hold them against the game's own reports.

// An Era is the ids that the same versions have. Zero leaves an end open.
type Era struct {
	Since Format // the first format with them
	Until Format // the first format without them
	Names string // without the namespace, between spaces
}

// Eras is a whole registry.
type Eras []Era

// Of returns the era of an id, and reports whether any version has it.
func (eras Eras) Of(id string) (Era, bool) {
	name := shorten(id)
	for _, era := range eras {
		if hasWord(era.Names, name) {
			return era, true
		}
	}
	return Era{}, false
}

func hasWord(words, word string) bool {
	for w := range strings.FieldsSeq(words) {
		if w == word {
			return true
		}
	}
	return false
}

// EntityTypes counts a mob that waited behind an experiment from the release that registered it.
var EntityTypes = Eras{
	{0, 0, `
		allay area_effect_cloud armor_stand arrow axolotl bat bee blaze block_display camel cat cave_spider
		chest_minecart chicken cod command_block_minecart cow creeper dolphin donkey dragon_fireball drowned egg
		elder_guardian end_crystal ender_dragon ender_pearl enderman endermite evoker evoker_fangs experience_bottle
		experience_orb eye_of_ender falling_block fireball firework_rocket fishing_bobber fox frog furnace_minecart
		ghast giant glow_item_frame glow_squid goat guardian hoglin hopper_minecart horse husk illusioner
		interaction iron_golem item item_display item_frame leash_knot lightning_bolt llama llama_spit magma_cube
		marker minecart mooshroom mule ocelot painting panda parrot phantom pig piglin piglin_brute pillager player
		polar_bear pufferfish rabbit ravager salmon sheep shulker shulker_bullet silverfish skeleton skeleton_horse
		slime small_fireball sniffer snow_golem snowball spawner_minecart spectral_arrow spider squid stray strider
		tadpole text_display tnt tnt_minecart trader_llama trident tropical_fish turtle vex villager vindicator
		wandering_trader warden witch wither wither_skeleton wither_skull wolf zoglin zombie zombie_horse
		zombie_villager zombified_piglin`},
	{0, v1_21_2, "boat chest_boat"},
	{0, v1_21_5, "potion"},
	{v1_20_3, 0, "breeze wind_charge"},
	{v1_20_5, 0, "armadillo bogged breeze_wind_charge ominous_item_spawner"},
	{v1_21_2, v1_21_4, "creaking_transient"},
	{v1_21_2, 0, `
		acacia_boat acacia_chest_boat bamboo_chest_raft bamboo_raft birch_boat birch_chest_boat cherry_boat
		cherry_chest_boat creaking dark_oak_boat dark_oak_chest_boat jungle_boat jungle_chest_boat mangrove_boat
		mangrove_chest_boat oak_boat oak_chest_boat pale_oak_boat pale_oak_chest_boat spruce_boat spruce_chest_boat`},
	{v1_21_5, 0, "lingering_potion splash_potion"},
	{v1_21_6, 0, "happy_ghast"},
	{v1_21_9, 0, "copper_golem mannequin"},
	{v1_21_11, 0, "camel_husk nautilus parched zombie_nautilus"},
	{v26_2, 0, "sulfur_cube"},
	{v26_3, 0, "cushion poplar_boat poplar_chest_boat"},
}

// ParticleTypes has 26.3's from its report. When each came is a model's memory of the game.
var ParticleTypes = Eras{
	{0, 0, `
		angry_villager ash block block_marker bubble bubble_column_up bubble_pop campfire_cosy_smoke
		campfire_signal_smoke cherry_leaves cloud composter crimson_spore crit current_down damage_indicator dolphin
		dragon_breath dripping_dripstone_lava dripping_dripstone_water dripping_honey dripping_lava
		dripping_obsidian_tear dripping_water dust dust_color_transition effect egg_crack elder_guardian
		electric_spark enchant enchanted_hit end_rod entity_effect explosion explosion_emitter
		falling_dripstone_lava falling_dripstone_water falling_dust falling_honey falling_lava falling_nectar
		falling_obsidian_tear falling_spore_blossom falling_water firework fishing flame flash glow glow_squid_ink
		happy_villager heart instant_effect item item_slime item_snowball landing_honey landing_lava
		landing_obsidian_tear large_smoke lava mycelium nautilus note poof portal rain reverse_portal scrape
		sculk_charge sculk_charge_pop sculk_soul shriek small_flame smoke sneeze snowflake sonic_boom soul
		soul_fire_flame spit splash spore_blossom_air squid_ink sweep_attack totem_of_undying underwater vibration
		warped_spore wax_off wax_on white_ash witch`},
	{0, v1_20_5, "ambient_entity_effect"},
	{v1_20_3, v1_20_5, "gust_dust gust_emitter"},
	{v1_20_3, 0, "dust_plume gust trial_spawner_detection white_smoke"},
	{v1_20_5, 0, `
		dust_pillar gust_emitter_large gust_emitter_small infested item_cobweb ominous_spawning raid_omen small_gust
		trial_omen trial_spawner_detection_ominous vault_connection`},
	{v1_21_2, 0, "block_crumble trail"},
	{v1_21_4, 0, "pale_oak_leaves"},
	{v1_21_5, 0, "firefly tinted_leaves"},
	{v1_21_9, 0, "copper_fire_flame"},
	{v26_1, 0, "pause_mob_growth reset_mob_growth"},
	{v26_2, 0, `
		geyser geyser_base geyser_plume geyser_poof noxious_gas noxious_gas_cloud sulfur_bubbles sulfur_cube_goo`},
	{v26_3, 0, "orange_poplar_leaves red_poplar_leaves yellow_poplar_leaves"},
}

// Soundscapes is the sounds that are made for biomes. The other two thousand are taken on trust.
var Soundscapes = Eras{
	{0, 0, `
		ambient.basalt_deltas.additions ambient.basalt_deltas.loop ambient.basalt_deltas.mood ambient.cave
		ambient.crimson_forest.additions ambient.crimson_forest.loop ambient.crimson_forest.mood
		ambient.nether_wastes.additions ambient.nether_wastes.loop ambient.nether_wastes.mood
		ambient.soul_sand_valley.additions ambient.soul_sand_valley.loop ambient.soul_sand_valley.mood
		ambient.underwater.enter ambient.underwater.exit ambient.underwater.loop ambient.underwater.loop.additions
		ambient.underwater.loop.additions.rare ambient.underwater.loop.additions.ultra_rare
		ambient.warped_forest.additions ambient.warped_forest.loop ambient.warped_forest.mood music.creative
		music.credits music.dragon music.end music.game music.menu music.nether.basalt_deltas
		music.nether.crimson_forest music.nether.nether_wastes music.nether.soul_sand_valley
		music.nether.warped_forest music.overworld.badlands music.overworld.bamboo_jungle
		music.overworld.cherry_grove music.overworld.deep_dark music.overworld.desert
		music.overworld.dripstone_caves music.overworld.flower_forest music.overworld.forest
		music.overworld.frozen_peaks music.overworld.grove music.overworld.jagged_peaks music.overworld.jungle
		music.overworld.lush_caves music.overworld.meadow music.overworld.old_growth_taiga
		music.overworld.snowy_slopes music.overworld.sparse_jungle music.overworld.stony_peaks music.overworld.swamp
		music.under_water`},
	{v26_2, 0, "music.overworld.sulfur_caves"},
}

// IsOtherSound reports whether an id of the game's starts as those do that are not among the Soundscapes.
func IsOtherSound(id string) bool {
	group, _, _ := strings.Cut(shorten(id), ".")
	return hasWord("block enchant entity event intentionally_empty item music_disc particle ui weather", group)
}

// newerAttributes is those that came after attributes did, in 1.21.11.
var newerAttributes = Eras{
	{v26_1, 0, "visual/ambient_light_color visual/block_light_tint visual/night_vision_color"},
	{v26_3, 0, "gameplay/creature_world_gen_spawn_probability gameplay/natural_mob_spawns gameplay/straw_bed_rule"},
}

// AttributeArrival returns the first format with an environment attribute, or 0 if it is among the first.
func AttributeArrival(id string) Format {
	era, _ := newerAttributes.Of(id)
	return era.Since
}

// experimentalMobs gives the release for those that waited behind an experiment. It is a model's memory of the game.
var experimentalMobs = Eras{
	{v1_21, 0, "bogged breeze breeze_wind_charge ominous_item_spawner wind_charge"},
	{v1_21_4, 0, "creaking pale_oak_boat pale_oak_chest_boat"},
}

// mobRelease returns the first format in which a mob can spawn.
func mobRelease(id string) Format {
	era, _ := slices.Concat(experimentalMobs, EntityTypes).Of(id)
	return era.Since
}

// soundArrival dates the sounds of a mob or a block by that mob or block.
func soundArrival(id string) Format {
	group, rest, _ := strings.Cut(shorten(id), ".")
	owner, _, _ := strings.Cut(rest, ".")
	switch group {
	case "entity":
		era, _ := EntityTypes.Of(owner)
		return era.Since
	case "block":
		return Arrival(blockRegistry, owner)
	}
	era, _ := Soundscapes.Of(id)
	return era.Since
}
