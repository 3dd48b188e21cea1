package environment

import "hzsh/worldgen/dated"

// This file holds the ids that the game keeps in code. Tests hold them against its own reports.

// entityTypes counts a mob that waited behind an experiment from the release that registered it.
var entityTypes = catalog{"entity type", []era{
	{dated.Span{}, `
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
	{dated.Span{Until: dated.V1_21_2}, "boat chest_boat"},
	{dated.Span{Until: dated.V1_21_5}, "potion"},
	{dated.Span{Since: dated.V1_20_3}, "breeze wind_charge"},
	{dated.Span{Since: dated.V1_20_5}, "armadillo bogged breeze_wind_charge ominous_item_spawner"},
	{dated.Span{Since: dated.V1_21_2, Until: dated.V1_21_4}, "creaking_transient"},
	{dated.Span{Since: dated.V1_21_2}, `
		acacia_boat acacia_chest_boat bamboo_chest_raft bamboo_raft birch_boat birch_chest_boat cherry_boat
		cherry_chest_boat creaking dark_oak_boat dark_oak_chest_boat jungle_boat jungle_chest_boat mangrove_boat
		mangrove_chest_boat oak_boat oak_chest_boat pale_oak_boat pale_oak_chest_boat spruce_boat spruce_chest_boat`},
	{dated.Span{Since: dated.V1_21_5}, "lingering_potion splash_potion"},
	{dated.Span{Since: dated.V1_21_6}, "happy_ghast"},
	{dated.Span{Since: dated.V1_21_9}, "copper_golem mannequin"},
	{dated.Span{Since: dated.V1_21_11}, "camel_husk nautilus parched zombie_nautilus"},
	{dated.Span{Since: dated.V26_2}, "sulfur_cube"},
	{dated.Span{Since: dated.V26_3}, "cushion poplar_boat poplar_chest_boat"},
}}

// particleTypes does not know when each came, so every version is taken to have all of 26.3's.
var particleTypes = catalog{"particle type", []era{
	{dated.Span{}, `
		angry_villager ash block block_crumble block_marker bubble bubble_column_up bubble_pop campfire_cosy_smoke
		campfire_signal_smoke cherry_leaves cloud composter copper_fire_flame crimson_spore crit current_down
		damage_indicator dolphin dragon_breath dripping_dripstone_lava dripping_dripstone_water dripping_honey
		dripping_lava dripping_obsidian_tear dripping_water dust dust_color_transition dust_pillar dust_plume effect
		egg_crack elder_guardian electric_spark enchant enchanted_hit end_rod entity_effect explosion
		explosion_emitter falling_dripstone_lava falling_dripstone_water falling_dust falling_honey falling_lava
		falling_nectar falling_obsidian_tear falling_spore_blossom falling_water firefly firework fishing flame
		flash geyser geyser_base geyser_plume geyser_poof glow glow_squid_ink gust gust_emitter_large
		gust_emitter_small happy_villager heart infested instant_effect item item_cobweb item_slime item_snowball
		landing_honey landing_lava landing_obsidian_tear large_smoke lava mycelium nautilus note noxious_gas
		noxious_gas_cloud ominous_spawning orange_poplar_leaves pale_oak_leaves pause_mob_growth poof portal
		raid_omen rain red_poplar_leaves reset_mob_growth reverse_portal scrape sculk_charge sculk_charge_pop
		sculk_soul shriek small_flame small_gust smoke sneeze snowflake sonic_boom soul soul_fire_flame spit splash
		spore_blossom_air squid_ink sulfur_bubbles sulfur_cube_goo sweep_attack tinted_leaves totem_of_undying trail
		trial_omen trial_spawner_detection trial_spawner_detection_ominous underwater vault_connection vibration
		warped_spore wax_off wax_on white_ash white_smoke witch yellow_poplar_leaves`},
	{dated.Span{Until: dated.V1_20_5}, "ambient_entity_effect gust_dust gust_emitter"},
}}

// soundscapes is the sounds that are made for biomes. The other two thousand are taken on trust.
var soundscapes = catalog{"sound event", []era{
	{dated.Span{}, `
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
		music.overworld.snowy_slopes music.overworld.sparse_jungle music.overworld.stony_peaks
		music.overworld.sulfur_caves music.overworld.swamp music.under_water`},
}}

// otherSounds is the first word of each sound's id that is not among the soundscapes.
const otherSounds = "block enchant entity event intentionally_empty item music_disc particle ui weather"
