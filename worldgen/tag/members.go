package tag

import "hzsh/worldgen/block"

// Runs of words that several rows share.
const (
	dyes        = "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black"
	species     = "tube brain bubble fire horn"
	trunk       = "%_log %_wood stripped_%_log stripped_%_wood"
	fungalSoil  = "mycelium podzol crimson_nylium warped_nylium"
	undergrowth = "#leaves #small_flowers pale_moss_carpet short_grass fern dead_bush vine glow_lichen " +
		"sunflower lilac rose_bush peony tall_grass large_fern hanging_roots pitcher_plant water seagrass tall_seagrass"
)

var blockTags = [blockCount]row{
	blocksMotion:                    {name: "blocks_motion", listed: "#blocks_motion_no_leaves #leaves"},
	blocksMotionNoLeaves:            {name: "blocks_motion_no_leaves", rule: stopsMotion},
	BlocksMotionInHeightmap:         {name: "blocks_motion_in_heightmap", listed: "#blocks_motion"},
	BlocksMotionInHeightmapNoLeaves: {name: "blocks_motion_in_heightmap_no_leaves", listed: "#blocks_motion_no_leaves"},

	air:                {name: "air", listed: "air void_air cave_air"},
	dirt:               {name: "dirt", listed: "dirt coarse_dirt rooted_dirt"},
	mud:                {name: "mud", listed: "mud muddy_mangrove_roots"},
	mossBlocks:         {name: "moss_blocks", listed: "moss_block pale_moss_block"},
	grassBlocks:        {name: "grass_blocks", listed: "grass_block podzol mycelium"},
	substrateOverworld: {name: "substrate_overworld", listed: "#dirt #mud #moss_blocks #grass_blocks"},
	sand:               {name: "sand", listed: "sand red_sand suspicious_sand"},
	terracotta:         {name: "terracotta", listed: "terracotta " + each(dyes, "%_terracotta")},
	nylium:             {name: "nylium", listed: "crimson_nylium warped_nylium"},
	BaseStoneOverworld: {name: "base_stone_overworld", listed: "stone granite diorite andesite tuff deepslate"},
	baseStoneNether:    {name: "base_stone_nether", listed: "netherrack basalt blackstone"},
	Snow:               {name: "snow", listed: "snow snow_block powder_snow"},
	ice:                {name: "ice", listed: "ice packed_ice blue_ice frosted_ice"},
	Fire:               {name: "fire", listed: "fire soul_fire"},
	speleothems:        {name: "speleothems", listed: "pointed_dripstone sulfur_spike"},

	Logs:         {name: "logs", listed: "#logs_that_burn " + each("crimson warped", "%_stem stripped_%_stem %_hyphae stripped_%_hyphae")},
	logsThatBurn: {name: "logs_that_burn", listed: each("dark_oak pale_oak oak acacia birch", trunk) + " #jungle_logs " + each("spruce mangrove cherry poplar", trunk)},
	jungleLogs:   {name: "jungle_logs", listed: each("jungle", trunk)},
	Leaves: {name: "leaves", listed: each("jungle oak spruce pale_oak dark_oak acacia birch azalea flowering_azalea mangrove cherry "+
		"red_poplar orange_poplar yellow_poplar", "%_leaves")},
	smallFlowers: {name: "small_flowers", listed: "dandelion open_eyeblossom poppy blue_orchid allium azure_bluet " + each("red orange white pink", "%_tulip") +
		" oxeye_daisy cornflower lily_of_the_valley wither_rose torchflower closed_eyeblossom golden_dandelion"},
	flowers: {name: "flowers", listed: "#small_flowers sunflower lilac peony rose_bush pitcher_plant flowering_azalea_leaves flowering_azalea " +
		"mangrove_propagule cherry_leaves pink_petals wildflowers chorus_flower spore_blossom cactus_flower"},
	caveVines:   {name: "cave_vines", listed: "cave_vines_plant cave_vines"},
	coralBlocks: {name: "coral_blocks", listed: each(species, "%_coral_block")},
	coralPlants: {name: "coral_plants", listed: each(species, "%_coral")},
	corals:      {name: "corals", listed: "#coral_plants " + each(species, "%_coral_fan")},
	wallCorals:  {name: "wall_corals", listed: each(species, "%_coral_wall_fan")},

	Uncarvable:                 {name: "uncarvable", listed: "bedrock"},
	FeaturesCannotReplace:      {name: "features_cannot_replace", listed: "bedrock spawner chest end_portal_frame reinforced_deepslate trial_spawner vault"},
	lavaPoolStoneCannotReplace: {name: "lava_pool_stone_cannot_replace", listed: "#features_cannot_replace #leaves #logs"},
	ReplaceableByTrees: {name: "replaceable_by_trees", listed: undergrowth + " bush firefly_bush warped_roots nether_sprouts crimson_roots " +
		"leaf_litter short_dry_grass tall_dry_grass shelf_mushroom"},
	ReplaceableByMushrooms: {name: "replaceable_by_mushrooms", listed: undergrowth + " brown_mushroom red_mushroom brown_mushroom_block red_mushroom_block " +
		"warped_roots nether_sprouts crimson_roots leaf_litter short_dry_grass tall_dry_grass bush red_shrub firefly_bush"},
	PreventsNearbyLeafDecay:        {name: "prevents_nearby_leaf_decay", listed: "#logs"},
	cannotReplaceBelowTreeTrunk:    {name: "cannot_replace_below_tree_trunk", listed: "#dirt #mud #moss_blocks podzol"},
	beneathTreePodzolReplaceable:   {name: "beneath_tree_podzol_replaceable", listed: "#substrate_overworld"},
	BeneathBambooPodzolReplaceable: {name: "beneath_bamboo_podzol_replaceable", listed: "#substrate_overworld"},
	forestRockCanPlaceOn:           {name: "forest_rock_can_place_on", listed: "#substrate_overworld #base_stone_overworld"},
	iceSpikeReplaceable:            {name: "ice_spike_replaceable", listed: "#substrate_overworld snow_block ice"},
	hugeBrownMushroomCanPlaceOn:    {name: "huge_brown_mushroom_can_place_on", listed: "#substrate_overworld " + fungalSoil},
	hugeRedMushroomCanPlaceOn:      {name: "huge_red_mushroom_can_place_on", listed: "#substrate_overworld " + fungalSoil},
	stoneOreReplaceables:           {name: "stone_ore_replaceables", listed: "stone granite diorite andesite"},
	deepslateOreReplaceables:       {name: "deepslate_ore_replaceables", listed: "deepslate"},
	heightSpecificOreReplaceables:  {name: "height_specific_ore_replaceables", listed: "tuff"},
	dripstoneReplaceableBlocks:     {name: "dripstone_replaceable_blocks", listed: "#base_stone_overworld"},
	cannotPlaceBasaltPillarOn:      {name: "cannot_place_basalt_pillar_on", listed: "lava bedrock magma_block soul_sand nether_bricks nether_brick_fence nether_brick_stairs nether_wart chest spawner"},
	mossReplaceable:                {name: "moss_replaceable", listed: "#base_stone_overworld #cave_vines #dirt #mud #moss_blocks #grass_blocks"},
	geodeInvalidBlocks:             {name: "geode_invalid_blocks", listed: "bedrock water lava ice packed_ice blue_ice"},
	SculkReplaceable: {name: "sculk_replaceable", listed: "#base_stone_overworld #substrate_overworld #terracotta #nylium #base_stone_nether sand red_sand gravel " +
		"soul_sand soul_soil calcite smooth_basalt clay dripstone_block end_stone red_sandstone sandstone sulfur cinnabar"},
	SculkReplaceableWorldGen: {name: "sculk_replaceable_world_gen", listed: "#sculk_replaceable deepslate_bricks deepslate_tiles cobbled_deepslate " +
		"cracked_deepslate_bricks cracked_deepslate_tiles polished_deepslate"},
	SculkGrowthInhibitors: {name: "sculk_growth_inhibitors", listed: "sculk_sensor sculk_shrieker"},

	SupportsVegetation:                {name: "supports_vegetation", listed: "#substrate_overworld farmland"},
	SupportsDryVegetation:             {name: "supports_dry_vegetation", listed: "#sand #terracotta #supports_vegetation"},
	SupportsAzalea:                    {name: "supports_azalea", listed: "#supports_vegetation clay"},
	SupportsMangrovePropagule:         {name: "supports_mangrove_propagule", listed: "#supports_vegetation clay"},
	SupportsHangingMangrovePropagule:  {name: "supports_hanging_mangrove_propagule", listed: "mangrove_leaves"},
	SupportsWitherRose:                {name: "supports_wither_rose", listed: "#supports_vegetation netherrack soul_sand soul_soil"},
	SupportsNetherSprouts:             {name: "supports_nether_sprouts", listed: "#supports_vegetation #nylium soul_soil"},
	SupportsNetherWart:                {name: "supports_nether_wart", listed: "soul_sand"},
	SupportsWarpedFungus:              {name: "supports_warped_fungus", listed: "#supports_vegetation #nylium mycelium soul_soil"},
	SupportsCrimsonFungus:             {name: "supports_crimson_fungus", listed: "#supports_warped_fungus"},
	SupportsWarpedRoots:               {name: "supports_warped_roots", listed: "#supports_vegetation #nylium soul_soil"},
	SupportsCrimsonRoots:              {name: "supports_crimson_roots", listed: "#supports_warped_roots"},
	SupportsCrops:                     {name: "supports_crops", listed: "farmland"},
	supportsStemCrops:                 {name: "supports_stem_crops", listed: "#supports_crops"},
	SupportsPumpkinStem:               {name: "supports_pumpkin_stem", listed: "#supports_stem_crops"},
	SupportsMelonStem:                 {name: "supports_melon_stem", listed: "#supports_stem_crops"},
	OverridesMushroomLightRequirement: {name: "overrides_mushroom_light_requirement", listed: fungalSoil},
	SupportsCactus:                    {name: "supports_cactus", listed: "#sand"},
	SupportOverrideCactusFlower:       {name: "support_override_cactus_flower", listed: "cactus farmland"},
	SupportsSugarCane:                 {name: "supports_sugar_cane", listed: "#substrate_overworld #sand"},
	SupportsSugarCaneAdjacently:       {name: "supports_sugar_cane_adjacently", listed: "frosted_ice"},
	SupportsBamboo:                    {name: "supports_bamboo", listed: "#sand #substrate_overworld bamboo bamboo_sapling gravel suspicious_gravel"},
	SupportsSmallDripleaf:             {name: "supports_small_dripleaf", listed: "clay moss_block"},
	SupportsBigDripleaf: {name: "supports_big_dripleaf", listed: "#supports_small_dripleaf dirt grass_block podzol coarse_dirt mycelium rooted_dirt " +
		"mud muddy_mangrove_roots farmland"},
	SupportsCocoa:               {name: "supports_cocoa", listed: "#jungle_logs"},
	SupportsChorusPlant:         {name: "supports_chorus_plant", listed: "end_stone"},
	SupportsChorusFlower:        {name: "supports_chorus_flower", listed: "end_stone"},
	SupportsLilyPad:             {name: "supports_lily_pad", listed: "ice frosted_ice"},
	SupportsFrogspawn:           {name: "supports_frogspawn"},
	CannotSupportKelp:           {name: "cannot_support_kelp", listed: "magma_block"},
	CannotSupportSeagrass:       {name: "cannot_support_seagrass", listed: "magma_block"},
	EnablesBubbleColumnDragDown: {name: "enables_bubble_column_drag_down", listed: "magma_block"},
	EnablesBubbleColumnPushUp:   {name: "enables_bubble_column_push_up", listed: "soul_sand"},
	CannotSupportSnowLayer:      {name: "cannot_support_snow_layer", listed: "ice packed_ice barrier"},
	SupportOverrideSnowLayer:    {name: "support_override_snow_layer", listed: "honey_block soul_sand mud"},
	SoulFireBaseBlocks:          {name: "soul_fire_base_blocks", listed: "soul_sand soul_soil"},
	UnstableBottomCenter:        {name: "unstable_bottom_center", listed: "#fence_gates"},
	MaintainsFarmland: {name: "maintains_farmland", listed: each("pumpkin melon", "%_stem attached_%_stem") +
		" beetroots carrots potatoes torchflower_crop torchflower pitcher_crop wheat moving_piston #fence_gates"},

	Stairs:           {name: "stairs", rule: inFamily(block.FamilyStairs)},
	Slabs:            {name: "slabs", rule: inFamily(block.FamilySlab)},
	Walls:            {name: "walls", rule: inFamily(block.FamilyWall)},
	Fences:           {name: "fences", listed: "#wooden_fences nether_brick_fence"},
	WoodenFences:     {name: "wooden_fences", rule: isWoodenFence},
	fenceGates:       {name: "fence_gates", rule: inFamily(block.FamilyFenceGate)},
	ShulkerBoxes:     {name: "shulker_boxes", rule: inFamily(block.FamilyShulkerBox)},
	WallPostOverride: {name: "wall_post_override", listed: "tripwire cactus_flower", rule: inFamily(block.FamilyTorch, block.FamilySign, block.FamilyWallSign, block.FamilyPressurePlate)},

	CopperChests: {name: "copper_chests", listed: "copper_chest " + each("exposed weathered oxidized", "%_copper_chest") +
		" waxed_copper_chest " + each("exposed weathered oxidized", "waxed_%_copper_chest")},
	NetherPortalFrame:               {name: "nether_portal_frame", listed: "obsidian"},
	CausesContinuousGeyserEruptions: {name: "causes_continuous_geyser_eruptions", listed: "lava"},
	CausesPeriodicGeyserEruptions:   {name: "causes_periodic_geyser_eruptions", listed: "magma_block"},
}

var fluidTags = [fluidCount]row{
	WaterFluids:                       {name: "water", listed: "water flowing_water"},
	LavaFluids:                        {name: "lava", listed: "lava flowing_lava"},
	SupportsLilyPadFluids:             {name: "supports_lily_pad", listed: "water"},
	SupportsFrogspawnFluids:           {name: "supports_frogspawn", listed: "water"},
	SupportsSugarCaneAdjacentlyFluids: {name: "supports_sugar_cane_adjacently", listed: "#water"},
}
