package block

import (
	"strings"

	"hzsh/worldgen/geom"
)

const (
	stoneColor     = 0x7f7f7f
	deepslateColor = 0x4b4b52
	waterColor     = 0x2a7fd4
	lavaColor      = 0xf0701a
	snowColor      = 0xf6fbfd
	ironColor      = 0xd5d5d8
	goldColor      = 0xf5cf3c
	redstoneColor  = 0xc41c10
)

func (c catalog) addAirAndLiquids() {
	const fluid = liquid | replaceable
	c.addEach(newKind(FamilyAir, air|replaceable, bodiless), rows{{"air", 0xdcebff}, {"cave_air", 0x20202a}, {"void_air", 0x000000}})
	c.add(newKind(FamilyLiquid, fluid, bodiless, blockLevel).holding(byLevel(WaterFluid, FlowingWaterFluid)), "water", waterColor)
	c.add(newKind(FamilyLiquid, fluid, bodiless, blockLevel).holding(byLevel(LavaFluid, FlowingLavaFluid)), "lava", lavaColor)
	c.add(newKind(FamilyBubbleColumn, fluid, bodiless, boolean("drag").usually("true")).holding(alwaysWater), "bubble_column", 0x6f9bf0)
}

func (c catalog) addSoils() {
	c.addEach(newKind(FamilySnowySoil, opaque, fullCube, Snowy), rows{
		{"grass_block", 0x6fa844}, {"podzol", 0x5e4020}, {"mycelium", 0x736370},
	})
	c.addEach(cube, rows{
		{"dirt", 0x876044}, {"coarse_dirt", 0x76553b}, {"rooted_dirt", 0x936a4e}, {"packed_mud", 0x8f6b50},
		{"clay", 0xa0a7b5}, {"moss_block", 0x5a7230}, {"soul_soil", 0x4b392e},
	})
	c.with(stony).addEach(cube, rows{{"netherrack", 0x6e2c2b}, {"crimson_nylium", 0x8d1f21}, {"warped_nylium", 0x2b7566}})
	c.with(flammable).add(cube, "pale_moss_block", 0x6c736a)
	c.addEach(newKind(FamilyPlain, opaque, sinking), rows{{"mud", 0x3d393d}, {"soul_sand", 0x554134}})
	c.addEach(falling, rows{{"sand", 0xdccfa0}, {"red_sand", 0xbf6722}, {"gravel", 0x867f7c}})
	c.addEach(newKind(FamilyFalling, opaque|entity, fullCube, integer("dusted", 0, 3)), rows{
		{"suspicious_sand", 0xd0c190}, {"suspicious_gravel", 0x7b7472},
	})
	c.add(newKind(FamilyFarmland, opaque, squat, integer("moisture", 0, 7)), "farmland", 0x6b4426)
	c.add(newKind(FamilyDirtPath, opaque, squat), "dirt_path", 0x967c43)
}

// addRocks adds the stones from which nothing is cut. addMasonry has the others.
func (c catalog) addRocks() {
	c.with(stony).addEach(cube, rows{
		{"bedrock", 0x383838}, {"calcite", 0xdfe1dc}, {"dripstone_block", 0x886c5c}, {"smooth_basalt", 0x47474e},
		{"obsidian", 0x170f26}, {"crying_obsidian", 0x2f0f58}, {"magma_block", 0x94401c}, {"glowstone", 0xdcaa5e},
		{"end_stone", 0xdcdf9f}, {"terracotta", 0x985e44}, {"gilded_blackstone", 0x4d3a26},
		{"reinforced_deepslate", 0x55594f},
	})
	c.addEach(cube, rows{
		{"infested_stone", stoneColor}, {"infested_cobblestone", 0x767676},
		{"infested_stone_bricks", 0x7a797a}, {"infested_mossy_stone_bricks", 0x717a66},
		{"infested_cracked_stone_bricks", 0x737273}, {"infested_chiseled_stone_bricks", 0x737273},
	})
	c.with(stony).add(pillar, "deepslate", deepslateColor)
	c.add(pillar, "infested_deepslate", deepslateColor)
	c.with(stony).addEach(pillar, rows{
		{"basalt", 0x525258},
		{"polished_basalt", 0x636265}, {"bone_block", 0xe0dcc5}, {"quartz_pillar", 0xeae4dc}, {"purpur_pillar", 0xad82ad},
	})
	geyser := choice("potent_sulfur_state", "dry wet dormant erupting continuous")
	c.add(newKind(FamilyPotentSulfur, opaque|entity|stony, fullCube, geyser), "potent_sulfur", 0xe9dc3c)
}

func (c catalog) addOres() {
	glowing := cubeWith(lit)
	for _, ore := range []struct {
		name  string
		kind  *kind
		color rgb
	}{
		{"coal", cube, 0x161616}, {"copper", cube, 0xe07c48}, {"iron", cube, 0xe2b596}, {"gold", cube, goldColor},
		{"redstone", glowing, 0xf01408}, {"lapis", cube, 0x1c48d0}, {"emerald", cube, 0x17dd62}, {"diamond", cube, 0x4aedea},
	} {
		c.with(stony).add(ore.kind, ore.name+"_ore", ore.color.mix(stoneColor, 25))
		c.with(stony).add(ore.kind, "deepslate_"+ore.name+"_ore", ore.color.mix(deepslateColor, 35))
	}
	c.with(stony).addEach(cube, rows{{"nether_gold_ore", 0xc9932f}, {"nether_quartz_ore", 0xc9aea6}})
	c.add(cube, "ancient_debris", 0x67463c)
	c.with(stony).addEach(cube, rows{
		{"raw_copper_block", 0x9d6a4f}, {"raw_iron_block", 0xa8886b}, {"raw_gold_block", 0xdea92f},
	})
	c.addEach(cube, rows{
		{"iron_block", ironColor}, {"gold_block", goldColor}, {"redstone_block", redstoneColor}, {"lapis_block", 0x1f438c},
		{"emerald_block", 0x2bcb58}, {"diamond_block", 0x64ede4}, {"netherite_block", 0x433d40},
	})
	c.with(flammable|stony).add(cube, "coal_block", 0x121111)
}

// cuts are the blocks that are made from a stone.
type cuts uint8

const (
	slabCut cuts = 1 << iota
	stairsCut
	wallCut
	chiseledCut
	crackedCut

	steps  = slabCut | stairsCut
	walled = steps | wallCut
)

var masonry = []struct {
	name  string
	color rgb
	cuts  cuts
}{
	{"stone", stoneColor, steps},
	{"smooth_stone", 0x9f9f9f, slabCut},
	{"cobblestone", 0x767676, walled},
	{"mossy_cobblestone", 0x69775b, walled},
	{"stone_bricks", 0x7a797a, walled | chiseledCut | crackedCut},
	{"mossy_stone_bricks", 0x717a66, walled},
	{"granite", 0x976856, walled},
	{"polished_granite", 0x9d6c5a, steps},
	{"diorite", 0xbebebf, walled},
	{"polished_diorite", 0xc4c5c6, steps},
	{"andesite", 0x8b8d8a, walled},
	{"polished_andesite", 0x858988, steps},
	{"cobbled_deepslate", 0x505054, walled},
	{"polished_deepslate", 0x48494a, walled},
	{"deepslate_bricks", 0x464647, walled | crackedCut},
	{"deepslate_tiles", 0x373738, walled | crackedCut},
	{"chiseled_deepslate", 0x363637, 0},
	{"tuff", 0x6b6d64, walled | chiseledCut},
	{"polished_tuff", 0x626864, walled},
	{"tuff_bricks", 0x63675f, walled | chiseledCut},
	{"sulfur", 0xc9bd5c, walled | chiseledCut},
	{"polished_sulfur", 0xd0c566, walled},
	{"sulfur_bricks", 0xc2b556, walled},
	{"cinnabar", 0x9e4a40, walled | chiseledCut},
	{"polished_cinnabar", 0xa85248, walled},
	{"cinnabar_bricks", 0x96453c, walled},
	{"sandstone", 0xd6c896, walled | chiseledCut},
	{"cut_sandstone", 0xd9cd9e, slabCut},
	{"smooth_sandstone", 0xe0d6aa, steps},
	{"red_sandstone", 0xb5611e, walled | chiseledCut},
	{"cut_red_sandstone", 0xbc6520, slabCut},
	{"smooth_red_sandstone", 0xb8641f, steps},
	{"bricks", 0x985d4e, walled},
	{"mud_bricks", 0x8a684f, walled},
	{"resin_bricks", 0xce5a1a, steps | chiseledCut}, // its wall is a kind of its own
	{"prismarine", 0x63a096, walled},
	{"prismarine_bricks", 0x64ac9f, steps},
	{"dark_prismarine", 0x345c4c, steps},
	{"nether_bricks", 0x30171b, walled | chiseledCut | crackedCut},
	{"red_nether_bricks", 0x48090b, walled},
	{"blackstone", 0x2b242a, walled},
	{"polished_blackstone", 0x363139, walled | chiseledCut},
	{"polished_blackstone_bricks", 0x312b32, walled | crackedCut},
	{"quartz_block", 0xece6df, steps | chiseledCut},
	{"smooth_quartz", 0xeee9e3, steps},
	{"quartz_bricks", 0xe8e2d9, 0},
	{"end_stone_bricks", 0xd9e0a2, walled},
	{"purpur_block", 0xa97ea9, steps},
}

func (c catalog) addMasonry() {
	c = c.with(stony)
	up := Side(geom.Up)
	wallProperties := fourSides(wallSides, up, Waterlogged)
	wall := newKind(FamilyWall, opaque, wallShape, wallProperties...).starting("true", up)
	for _, m := range masonry {
		c.add(cube, m.name, m.color)
		// Bricks make a brick_wall, and a quartz_block a quartz_slab.
		stem := strings.TrimSuffix(strings.TrimSuffix(m.name, "_block"), "s")
		if m.cuts&slabCut != 0 {
			c.add(slab, stem+"_slab", m.color)
		}
		if m.cuts&stairsCut != 0 {
			c.add(stairs, stem+"_stairs", m.color)
		}
		if m.cuts&wallCut != 0 {
			c.add(wall, stem+"_wall", m.color)
		}
		if m.cuts&chiseledCut != 0 {
			c.add(cube, "chiseled_"+m.name, m.color.mix(0, 5))
		}
		if m.cuts&crackedCut != 0 {
			c.add(cube, "cracked_"+m.name, m.color.mix(0, 8))
		}
	}
	c.add(newKind(FamilyWall, blocksMotion|occludes, resinWallShape, wallProperties...).starting("true", up), "resin_brick_wall", 0xce5a1a)
	c.add(fence, "nether_brick_fence", 0x30171b)
	c.add(slab, "petrified_oak_slab", 0xa3834f)
}

func (c catalog) addSnowAndIce() {
	c.add(newKind(FamilySnowLayer, replaceable|occludes, snowShape, Layers), "snow", snowColor)
	c.add(newKind(FamilyPlain, dynamic, bodiless), "powder_snow", 0xe8f1f8)
	c.addEach(cube, rows{{"snow_block", 0xf0f7fa}, {"packed_ice", 0x8db4f8}, {"blue_ice", 0x6ea2fc}})
	c.add(glass, "ice", 0xa3c4fd)
	c.add(newKind(FamilyGlass, solid, fullCube, ageTo3), "frosted_ice", 0xb0cdfd)
}

func (c catalog) addCaveGrowths() {
	c.addEach(newKind(FamilySpeleothem, solid|dynamic|stony, speleothemShape, Thickness, VerticalDirection, Waterlogged), rows{
		{"pointed_dripstone", 0x9a7d69}, {"sulfur_spike", 0xdcd070},
	})
	c.addEach(cube, rows{{"amethyst_block", 0x8662c0}, {"budding_amethyst", 0x744cb4}, {"sculk", 0x0d222b}})
	c.addEach(newKind(FamilyAmethystCluster, solid, clusterShape, Facing, Waterlogged).starting("up", Facing), rows{
		{"small_amethyst_bud", 0x9a74d0}, {"medium_amethyst_bud", 0xaa82dc},
		{"large_amethyst_bud", 0xba92e8}, {"amethyst_cluster", 0xcfa5f4},
	})

	const device = opaque | entity
	c.add(newKind(FamilyMultiface, solid, bodiless, sixSides(Waterlogged)...), "sculk_vein", 0x0b4450)
	c.with(entity).add(cubeWith(boolean("bloom")), "sculk_catalyst", 0x566a62)
	c.add(newKind(FamilyPlain, device, flat, power, sensorPhase, Waterlogged), "sculk_sensor", 0x0f7484)
	c.add(newKind(FamilyPlain, device, flat, HorizontalFacing, power, sensorPhase, Waterlogged), "calibrated_sculk_sensor", 0x4a6c9c)
	c.add(newKind(FamilyPlain, device, flat, boolean("can_summon"), boolean("shrieking"), Waterlogged), "sculk_shrieker", 0xb4c0a0)
}
