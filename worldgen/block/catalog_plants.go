package block

import "hzsh/worldgen/geom"

const potColor = 0x7c4535

// addPottable adds plants, each with its potted form.
func (c catalog) addPottable(k *kind, plants rows) {
	for _, p := range plants {
		c.add(k, p.name, p.color)
		c.table.addBlock(pot, "potted_"+p.name, p.color.mix(potColor, 60), 0)
	}
}

func (c catalog) addFlowers() {
	c.add(pot, "flower_pot", potColor)
	c = c.with(flammable)
	c.addPottable(plantWith(), rows{
		{"dandelion", 0xfbe03a}, {"golden_dandelion", 0xf2b722}, {"poppy", 0xe0281f}, {"blue_orchid", 0x2ab4f2},
		{"allium", 0xb977ee}, {"azure_bluet", 0xd5e5ee}, {"red_tulip", 0xc62f2a}, {"orange_tulip", 0xf08a22},
		{"white_tulip", 0xf2f5f2}, {"pink_tulip", 0xefb9e6}, {"oxeye_daisy", 0xf3efc2}, {"cornflower", 0x476ce8},
		{"lily_of_the_valley", 0xfdfdfd}, {"torchflower", 0xf5a02c}, {"wither_rose", 0x29241d},
		{"open_eyeblossom", 0xf07c1c}, {"closed_eyeblossom", 0x77707a},
	})
	c.addEach(newKind(FamilyDoublePlant, 0, bodiless, Half), rows{
		{"sunflower", 0xf7c826}, {"lilac", 0xc08fc8}, {"rose_bush", 0xb81f22}, {"peony", 0xe2b4f0}, {"pitcher_plant", 0x7590cc},
	})
	c.addEach(plantWith(HorizontalFacing, integer("flower_amount", 1, 4)), rows{{"pink_petals", 0xf6b2d8}, {"wildflowers", 0xecd570}})
	c.add(newKind(FamilyCactusFlower, 0, bodiless), "cactus_flower", 0xe8728c)
}

func (c catalog) addGrasses() {
	burning := c.with(flammable)
	grass := newKind(FamilyPlant, replaceable, bodiless)
	burning.addEach(grass, rows{
		{"short_grass", 0x5c9a36}, {"bush", 0x4a8634}, {"red_shrub", 0xa23e2c},
		{"short_dry_grass", 0xbca06c}, {"tall_dry_grass", 0xc7ad7a},
	})
	burning.addPottable(grass, rows{{"fern", 0x4c8a40}, {"dead_bush", 0x7c5628}})
	burning.addEach(newKind(FamilyDoublePlant, replaceable, bodiless, Half), rows{{"tall_grass", 0x559232}, {"large_fern", 0x44803a}})
	burning.add(plantWith(), "firefly_bush", 0x6a6830)
	burning.add(plantWith(ageTo3), "sweet_berry_bush", 0x5a5a3a)
	burning.add(newKind(FamilyLeafLitter, replaceable, bodiless, HorizontalFacing, integer("segment_amount", 1, 4)), "leaf_litter", 0x9a6a3c)

	c.addPottable(newKind(FamilyCactus, opaque, standing, ageTo15), rows{{"cactus", 0x58822c}})
	c.add(newKind(FamilySugarCane, 0, bodiless, ageTo15), "sugar_cane", 0x95c166)
	c.add(newKind(FamilyBambooSapling, legacySolid, bodiless), "bamboo_sapling", 0x5f6e22)
	burning.addPottable(newKind(FamilyBamboo, solid|dynamic, stalk, ageTo1, choice("leaves", "none small large"), stage), rows{{"bamboo", 0x62931a}})

	c.addPottable(grass, rows{{"crimson_roots", 0x8a0c2c}, {"warped_roots", 0x148c7e}})
	c.add(grass, "nether_sprouts", 0x16a08a)
	c.add(newKind(FamilyChorusPlant, 0, chorusShape, sixSides()...), "chorus_plant", 0x5e3a5e)
	c.add(newKind(FamilyChorusFlower, 0, chorusBloom, integer("age", 0, 5)), "chorus_flower", 0x9c7c9c)
}

func (c catalog) addCrops() {
	c.addEach(newKind(FamilyCrop, 0, bodiless, ageTo7), rows{{"wheat", 0xc2a844}, {"carrots", 0x5aa028}, {"potatoes", 0x58973a}})
	c.add(newKind(FamilyCrop, 0, bodiless, ageTo3), "beetroots", 0x6c7430)
	c.add(newKind(FamilyCrop, 0, bodiless, ageTo1), "torchflower_crop", 0x3c8050)
	c.add(newKind(FamilyPitcherCrop, 0, pitcherShape, ageTo4, Half), "pitcher_crop", 0x5a8a70)
	c.add(newKind(FamilyCocoa, 0, floating, integer("age", 0, 2), HorizontalFacing), "cocoa", 0xa05e28)
	c.add(plantWith(ageTo3), "nether_wart", 0x821a1c)

	c.addEach(plantWith(ageTo7), rows{{"pumpkin_stem", 0x86a22c}, {"melon_stem", 0x7aa22c}})
	c.addEach(plantWith(HorizontalFacing), rows{{"attached_pumpkin_stem", 0xa08c24}, {"attached_melon_stem", 0x988c24}})
	c.addEach(cube, rows{{"pumpkin", 0xd07a18}, {"melon", 0x70931f}})
	c.addEach(cubeWith(HorizontalFacing), rows{{"carved_pumpkin", 0xbc6c14}, {"jack_o_lantern", 0xe89a30}})
	c.with(flammable).add(pillar, "hay_block", 0xb0921c)
}

func (c catalog) addFungi() {
	c.addPottable(newKind(FamilyMushroom, 0, bodiless), rows{{"brown_mushroom", 0x9c765c}, {"red_mushroom", 0xd94a42}})
	c.addPottable(plantWith(), rows{{"crimson_fungus", 0x982e1e}, {"warped_fungus", 0x3c8470}})
	c.add(newKind(FamilyWallMounted, 0, floating, ageTo1, HorizontalFacing), "shelf_mushroom", 0xc08a50)
	c.addEach(newKind(FamilyHugeMushroom, opaque|wooden, fullCube, sixSides()...).starting("true", sixSides()...), rows{
		{"brown_mushroom_block", 0x957051}, {"red_mushroom_block", 0xc82f2d}, {"mushroom_stem", 0xcbc5ba},
	})
	c.addEach(cube, rows{{"nether_wart_block", 0x9a1414}, {"warped_wart_block", 0x17787a}, {"shroomlight", 0xf29548}})
}

func (c catalog) addClimbers() {
	c.addEach(newKind(FamilyGrowingPlant, 0, bodiless, ageTo25), rows{{"weeping_vines", 0x8c1410}, {"twisting_vines", 0x169880}})
	c.addEach(newKind(FamilyGrowingPlant, 0, bodiless), rows{{"weeping_vines_plant", 0x80100c}, {"twisting_vines_plant", 0x148a78}})
	c = c.with(flammable)
	c.add(newKind(FamilyGrowingPlant, 0, bodiless, ageTo25, berries), "cave_vines", 0x74802c)
	c.add(newKind(FamilyGrowingPlant, 0, bodiless, berries), "cave_vines_plant", 0x607028)
	c.add(newKind(FamilyVine, replaceable, bodiless, fourSides(booleanSides, Side(geom.Up))...), "vine", 0x2f6618)
	c.add(newKind(FamilyMultiface, replaceable, bodiless, sixSides(Waterlogged)...), "glow_lichen", 0x7c9c88)
	c.add(newKind(FamilyHangingMoss, 0, bodiless, Tip), "pale_hanging_moss", 0x858c82)
	c.add(newKind(FamilyMossyCarpet, 0, mossyCarpetShape, fourSides(wallSides, Bottom)...).starting("true", Bottom), "pale_moss_carpet", 0x767d73)
}

func (c catalog) addLushPlants() {
	c.add(carpet, "moss_carpet", 0x637c34)
	c.addEach(pot, rows{{"potted_azalea_bush", 0x735a33}, {"potted_flowering_azalea_bush", 0x8a5a54}})
	c = c.with(flammable)
	c.addEach(newKind(FamilyPlant, 0, shrub), rows{{"azalea", 0x678030}, {"flowering_azalea", 0xa0788c}})
	c.add(newKind(FamilyBigDripleaf, occludes, dripleafShape, HorizontalFacing, tilt, Waterlogged), "big_dripleaf", 0x719234)
	c.add(newKind(FamilyBigDripleafStem, 0, bodiless, HorizontalFacing, Waterlogged), "big_dripleaf_stem", 0x5c762e)
	c.add(newKind(FamilySmallDripleaf, 0, bodiless, HorizontalFacing, Half, Waterlogged), "small_dripleaf", 0x66882f)
	c.add(newKind(FamilySporeBlossom, 0, bodiless), "spore_blossom", 0xd0629f)
	c.add(newKind(FamilyHangingRoots, replaceable, bodiless, Waterlogged), "hanging_roots", 0xa2745c)
}

func (c catalog) addSeaLife() {
	c.add(newKind(FamilySeagrass, replaceable, bodiless).holding(alwaysWater), "seagrass", 0x348010)
	c.add(newKind(FamilyTallSeagrass, replaceable, bodiless, Half).holding(alwaysWater), "tall_seagrass", 0x2e760c)
	c.add(newKind(FamilyGrowingPlant, 0, bodiless, ageTo25).holding(alwaysWater), "kelp", 0x5a8e2e)
	c.add(newKind(FamilyGrowingPlant, 0, bodiless).holding(alwaysWater), "kelp_plant", 0x54822a)
	c.with(flammable).add(cube, "dried_kelp_block", 0x333b27)
	c.add(newKind(FamilyLilyPad, 0, standing), "lily_pad", 0x208030)
	c.addEach(cube, rows{{"sponge", 0xc4c14b}, {"wet_sponge", 0xaab546}})

	submerged := func(f Family, t traits, shape shapeRule, more ...*Property) *kind {
		return newKind(f, t, shape, append(more, Waterlogged)...).starting("true", Waterlogged)
	}
	c.add(submerged(FamilySeaPickle, 0, standing, integer("pickles", 1, 4)), "sea_pickle", 0x6a7430)
	c.add(submerged(FamilyPlain, solid|entity, floating), "conduit", 0xa08c71)

	coral := func(block *kind, t traits) []part {
		plant := submerged(FamilyCoral, t, bodiless)
		wallFan := submerged(FamilyCoralWallFan, t, bodiless, HorizontalFacing)
		return []part{{"_coral_block", block}, {"_coral", plant}, {"_coral_fan", plant}, {"_coral_wall_fan", wallFan}}
	}
	live, dead := coral(newKind(FamilyCoralBlock, opaque|stony, fullCube), 0), coral(cube, solid)
	for _, species := range (rows{{"tube", 0x3258d0}, {"brain", 0xd05c9f}, {"bubble", 0xa61ba3}, {"fire", 0xa8242f}, {"horn", 0xd9c842}}) {
		c.addParts(species.name, species.color, live)
		c.with(stony).addParts("dead_"+species.name, species.color.mix(0x837c78, 92), dead)
	}
}
