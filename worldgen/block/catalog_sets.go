package block

var dyes = rows{
	{"white", 0xeaeded}, {"orange", 0xf07614}, {"magenta", 0xbe45b4}, {"light_blue", 0x3aafd9},
	{"yellow", 0xf8c628}, {"lime", 0x70b91a}, {"pink", 0xee8dac}, {"gray", 0x3f4448},
	{"light_gray", 0x8e8e87}, {"cyan", 0x158a91}, {"purple", 0x7a2aad}, {"blue", 0x35399d},
	{"brown", 0x724829}, {"green", 0x556e1c}, {"red", 0xa12723}, {"black", 0x15151a},
}

func (c catalog) addDyed() {
	var (
		bed        = newKind(FamilyBed, solid, floating, HorizontalFacing, boolean("occupied"), choice("part", "head foot").usually("foot"))
		shulkerBox = newKind(FamilyShulkerBox, solid|dynamic|entity, fullCube, Facing).starting("up", Facing)
		candle     = newKind(FamilyCandle, 0, standing, integer("candles", 1, 4), lit, Waterlogged)
		candleCake = newKind(FamilyCake, opaque, standing, lit)
	)
	cloth := []part{{"_wool", cube}, {"_wool_stairs", stairs}, {"_wool_slab", slab}, {"_carpet", carpet}}
	hard := []part{
		{"_concrete", cube},
		{"_concrete_stairs", stairs},
		{"_concrete_slab", slab},
		{"_glazed_terracotta", cubeWith(HorizontalFacing)},
	}
	vivid := []part{
		{"_bed", bed},
		{"_shulker_box", shulkerBox},
		{"_candle", candle},
		{"_candle_cake", candleCake},
		{"_banner", newKind(FamilySign, solid|entity|wooden, bodiless, rotation).starting("8", rotation)},
		{"_wall_banner", newKind(FamilyWallSign, solid|entity|wooden, bodiless, HorizontalFacing)},
	}
	pale := []part{{"_concrete_powder", falling}, {"_stained_glass", glass}, {"_stained_glass_pane", pane}}
	for _, dye := range dyes {
		c.with(flammable).addParts(dye.name, dye.color, cloth)
		c.with(stony).addParts(dye.name, dye.color.mix(0, 10), hard)
		c.addParts(dye.name, dye.color.mix(0, 10), vivid)
		c.addParts(dye.name, dye.color.mix(0xffffff, 15), pale)
		c.with(stony).add(cube, dye.name+"_terracotta", dye.color.mix(0x7a4a36, 50))
	}
	c.add(bed, "straw_bed", 0xc8a848)
	c.add(shulkerBox, "shulker_box", 0x8c618c)
	c.add(candle, "candle", 0xe8cc98)
	c.add(candleCake, "candle_cake", 0xf4dcd0)
}

// addCopper adds each copper block in four stages of weathering, waxed and not.
func (c catalog) addCopper() {
	parts := []part{
		{"cut_copper", cube},
		{"cut_copper_stairs", stairs},
		{"cut_copper_slab", slab},
		{"chiseled_copper", cube},
		{"copper_door", door},
		{"copper_trapdoor", trapdoor},
		{"copper_bars", pane},
		{"copper_chain", chain},
		{"copper_lantern", lantern},
		{"copper_chest", chest},
		{"copper_bulb", cubeWith(lit, powered)},
		{"copper_grate", newKind(FamilyPlain, solid, fullCube, Waterlogged).holding(grateWater)},
		{"copper_golem_statue", newKind(FamilyPlain, entity, standing,
			choice("copper_golem_pose", "standing sitting running star"), HorizontalFacing, Waterlogged)},
		{"lightning_rod", newKind(FamilyPlain, solid, rodShape, Facing, powered, Waterlogged).starting("up", Facing)},
	}
	for _, wax := range []string{"", "waxed_"} {
		for _, age := range (rows{{"", 0xc06c50}, {"exposed_", 0xa17e68}, {"weathered_", 0x6c996e}, {"oxidized_", 0x52a385}}) {
			whole := age.name + "copper"
			if age.name == "" {
				whole = "copper_block"
			}
			c.add(cube, wax+whole, age.color)
			c.addParts(wax+age.name, age.color, parts)
		}
	}
}
