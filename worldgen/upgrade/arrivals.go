package upgrade

import (
	"strings"
	"sync"
)

// This file says which release brought each of the game's ids. One that is not here
// was in 1.20. Braces stand for each of the words in them, as in a shell.

const (
	colours = "{white,orange,magenta,light_blue,yellow,lime,pink,gray,light_gray,cyan,purple,blue,brown,green,red,black}"
	coppers = "{,waxed_}{,exposed_,weathered_,oxidized_}"
	ofWood  = `{button,door,fence,fence_gate,hanging_sign,log,planks,pressure_plate,sapling,sign,slab,stairs,trapdoor,` +
		`wall_hanging_sign,wall_sign,wood}`

	// These came as features and as placed features alike.
	springTrees = `{birch,birch_bees_0002,dark_oak,fancy_oak,fancy_oak_bees_0002,oak,oak_bees_0002}_leaf_litter
		trees_birch_and_oak_leaf_litter fallen_{birch,jungle,oak,spruce,super_birch}_tree
		patch_{bush,grass_meadow,leaf_litter} wildflowers_{birch_forest,meadow}`
	sulfurCaves = "rooted_sulfur_spring sulfur_{pool,spike,spike_cluster}"
	poplars     = "{orange,red,yellow}_poplar{,_leaf_litter} fallen_poplar_tree trees_dappled_forest"
)

var arrivals = map[string]map[Format]string{
	blockRegistry: {
		v1_20_3: coppers + "{chiseled_copper,copper_bulb,copper_door,copper_grate,copper_trapdoor}" + `
			{tuff,polished_tuff,tuff_brick}_{slab,stairs,wall} {chiseled,polished}_tuff {,chiseled_}tuff_bricks
			crafter trial_spawner short_grass`,
		v1_20_5: "heavy_core vault",
		v1_21_2: "pale_oak_" + ofWood + ` pale_oak_leaves potted_pale_oak_sapling stripped_pale_oak_{log,wood}
			pale_hanging_moss pale_moss_{block,carpet} creaking_heart`,
		v1_21_4: `{,potted_}{closed,open}_eyeblossom
			resin_{block,bricks,clump} resin_brick_{slab,stairs,wall} chiseled_resin_bricks`,
		v1_21_5: "{,firefly_}bush cactus_flower leaf_litter {short,tall}_dry_grass test_{,instance_}block wildflowers",
		v1_21_6: "dried_ghast",
		v1_21_9: coppers + "copper_{bars,chain,chest,golem_statue,lantern}" + ` copper_{,wall_}torch iron_chain
			{,waxed_}{exposed,weathered,oxidized}_lightning_rod waxed_lightning_rod
			{acacia,bamboo,birch,cherry,crimson,dark_oak,jungle,mangrove,oak,pale_oak,spruce,warped}_shelf`,
		v26_1: "{,potted_}golden_dandelion",
		v26_2: `{,polished_}{cinnabar,sulfur}{,_slab,_stairs,_wall} {cinnabar,sulfur}_brick{s,_slab,_stairs,_wall}
			chiseled_{cinnabar,sulfur} potent_sulfur sulfur_spike`,
		v26_3: colours + "_{concrete,wool}_{slab,stairs} poplar_" + ofWood + ` poplar_shelf potted_poplar_sapling
			{orange,red,yellow}_poplar_leaves stripped_poplar_{log,wood} red_shrub shelf_mushroom straw_bed`,
	},
	blockTagRegistry: {
		v1_20_2: "camel_sand_step_sound_blocks concrete_powder",
		v1_20_5: `armadillo_spawnable_on badlands_terracotta does_not_block_hoppers
			incorrect_for_{diamond,gold,iron,netherite,stone,wooden}_tool`,
		v1_21:   "air blocks_wind_charge_explosions mob_interactable_doors",
		v1_21_2: "bats_spawnable_on",
		v1_21_4: "bee_attractive pale_oak_logs",
		v1_21_5: `camels_spawnable_on dry_vegetation_may_place_on edible_for_sheep plays_ambient_desert_block_sounds
			replaceable_by_mushrooms sword_instantly_mines`,
		v1_21_6: "happy_ghast_avoids triggers_ambient_{desert_dry_vegetation,desert_sand,dried_ghast}_block_sounds",
		v1_21_9: `bars chains copper{,_chests,_golem_statues} incorrect_for_copper_tool lanterns lightning_rods
			wooden_shelves`,
		v1_21_11: "can_glide_through",
		v26_1: `beneath_{bamboo,tree}_podzol_replaceable cannot_replace_below_tree_trunk
			cannot_support_{kelp,seagrass,snow_layer} enables_bubble_column_{drag_down,push_up}
			{forest_rock,huge_brown_mushroom,huge_red_mushroom}_can_place_on ice_spike_replaceable
			grass_blocks moss_blocks mud substrate_overworld grows_crops
			overrides_mushroom_light_requirement prevents_nearby_leaf_decay support_override_{cactus_flower,snow_layer}
			supports_{azalea,bamboo,cactus,cocoa,crops,frogspawn,lily_pad,wither_rose} supports_{,dry_}vegetation
			supports_{big,small}_dripleaf supports_chorus_{flower,plant} supports_{crimson,warped}_{fungus,roots}
			supports_{,hanging_}mangrove_propagule supports_{melon,pumpkin}_stem{,_fruit} supports_stem_{crops,fruit}
			supports_nether_{sprouts,wart} supports_sugar_cane{,_adjacently}`,
		v26_2: `causes_{continuous,periodic}_geyser_eruptions concrete{,_powders} glazed_terracotta
			{default,fox,polar_bear,snow_golem,stray,wither,wither_skeleton}_immune_to
			shears_{extreme,major,minor}_breaking_speed speleothems sulfur_spike_replaceable_blocks suppresses_bounce`,
		v26_3: `blocks_{dolphin_jump,fluid_flow,lava_fire_spread} blocks_motion{,_in_heightmap}{,_no_leaves}
			cannot_place_basalt_pillar_on {cat,enderman,shulker}_does_not_teleport_to cats_can_{lie,sit}_on
			causes_suffocation {concrete,wool}_{slabs,stairs} conduit_effect_block convertible_to_mud
			cushion_uses_collision_shape dangerous_for_teleportation entities_can_teleport_to
			height_specific_ore_replaceables ice_melts_when_destroyed_above nether_portal_frame ores poplar_logs
			required_for_poplar_leaf_ambience sculk_growth_inhibitors skulls speeds_up_zombie_villager_curing
			turns_into_{dirt_path,farmland} uncarvable villager_babies_can_jump_on_bed villagers_can_sleep_on_bed
			washed_away_by_fluids`,
	},
	fluidTagRegistry: {
		v26_1: "bubble_column_can_occupy supports_{frogspawn,lily_pad,sugar_cane_adjacently}",
		v26_3: "{axolotl,dolphin}_tries_to_find entity_floatable frog_tries_to_find_land_near",
	},
	biomeRegistry: {v1_21_4: "pale_garden", v26_2: "sulfur_caves", v26_3: "dappled_forest"},
	tagRegistryPrefix + biomeRegistry: {
		v1_21:    "has_structure/trial_chambers",
		v1_21_5:  "spawns_{cold,warm}_variant_farm_animals",
		v1_21_11: "spawns_coral_variant_zombie_nautilus",
		v26_3: `has_structure/abandoned_camp_{,birch_,dappled_,flower_,old_growth_birch_,windswept_}forest
			has_structure/abandoned_camp_{,old_growth_pine_,old_growth_spruce_,snowy_}taiga
			has_structure/abandoned_camp_{bamboo,sparse}_jungle
			has_structure/abandoned_camp_{cherry_grove,meadow,pale_garden,savanna,swamp,wooded_badlands}`,
	},
	featureRegistry: {
		v1_20_2: "ore_diamond_medium",
		v1_21:   "end_platform",
		v1_21_2: "pale_garden_vegetation pale_moss_{patch_bonemeal,vegetation} pale_oak{,_creaking}",
		v1_21_4: "flower_pale_garden pale_forest_flowers pale_moss_patch pale_oak_bonemeal",
		v1_21_5: springTrees + " patch_{dry_grass,firefly_bush} trees_{badlands,birch,snowy}",
		v26_1: `{,berry_,dead_,firefly_}bush {brown,red}_mushroom {,dry_,taiga_,tall_}grass grass_jungle cactus
			crimson_roots large_fern leaf_litter melon pale_forest_flower pumpkin sugar_cane sunflower waterlily
			wildflower`,
		v26_2: sulfurCaves + " sulfur_spring",
		v26_3: poplars + ` coral/{brain,bubble,fire,horn,tube}_block coral/block_decoration
			end_podium_{active,inactive} nylium_bonemeal red_shrub`,
	},
	placedRegistry: {
		v1_20_2: "ore_diamond_medium",
		v1_21:   "end_platform",
		v1_21_2: "pale_garden_vegetation pale_oak{,_creaking}_checked",
		v1_21_4: "flower_pale_garden pale_garden_flowers pale_moss_patch",
		v1_21_5: springTrees + `
			patch_dry_grass_{badlands,desert} patch_firefly_bush_{near_water,near_water_swamp,swamp}`,
		v26_2: sulfurCaves,
		v26_3: poplars + " bamboo_in_structure brown_mushroom_dappled_forest patch_red_shrub",
	},
	processorRegistry: {v1_21: "trial_chambers_copper_bulb_degradation"},
	noiseRegistry:     {v26_1: "nether/{temperature,vegetation}", v26_2: "sulfur_cave_gradient", v26_3: "small_patch"},
	densityRegistry: {
		v26_3: `overworld{,_amplified,_large_biomes}/{chunk_surface_level,final_density,preliminary_surface_level}
			overworld{,_large_biomes}/{temperature,vegetation}
			overworld/ore_vein/{copper_density,gap,iron_density,mask,richness,toggle} end/islands`,
	},
}

// arrivalOf is arrivals by registry and name.
var arrivalOf = sync.OnceValue(func() map[string]map[string]Format {
	index := map[string]map[string]Format{}
	for registry, byFormat := range arrivals {
		index[registry] = map[string]Format{}
		for format, patterns := range byFormat {
			for pattern := range strings.FieldsSeq(patterns) {
				for _, name := range expandBraces(pattern) {
					index[registry][name] = format
				}
			}
		}
	}
	return index
})

func expandBraces(pattern string) (names []string) {
	head, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	words, tail, _ := strings.Cut(rest, "}")
	for word := range strings.SplitSeq(words, ",") {
		names = append(names, expandBraces(head+word+tail)...)
	}
	return names
}

// Arrival returns the first format whose game knows one of its own ids. It returns
// 0 for an id that 1.20 had, and for one that the game never had.
func Arrival(registry, id string) Format { return arrivalOf()[registry][shorten(id)] }

// experiments gives, for each release that had one, the release that made it part of the game.
var experiments = map[Format]Format{v1_20_3: v1_21, v1_20_5: v1_21, v1_21_2: v1_21_4}

// releaseOf is Arrival, but for a block that waited behind an experiment it is the end of that wait.
func releaseOf(registry, id string) Format {
	arrival := Arrival(registry, id)
	if registry != blockRegistry || shorten(id) == renamedBlocks["grass"] {
		return arrival
	}
	return max(arrival, experiments[arrival])
}
