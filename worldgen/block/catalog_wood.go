package block

// timber is what a wood's trunk blocks are called, and whether they burn.
type timber struct {
	trunks []string
	traits traits
}

var (
	treeTimber   = timber{[]string{"log", "wood"}, flammable}
	fungusTimber = timber{[]string{"stem", "hyphae"}, 0}
	bambooTimber = timber{[]string{"block"}, flammable}
)

var woods = []struct {
	name         string
	bark, planks rgb
	timber
}{
	{"oak", 0x6d5533, 0xa3834f, treeTimber},
	{"spruce", 0x3c2712, 0x735531, treeTimber},
	{"birch", 0xd9d7d0, 0xc3b17b, treeTimber},
	{"jungle", 0x57451b, 0xa17451, treeTimber},
	{"acacia", 0x686157, 0xa95b33, treeTimber},
	{"cherry", 0x4e2f3a, 0xe3b3ad, treeTimber},
	{"dark_oak", 0x33261a, 0x442c15, treeTimber},
	{"pale_oak", 0x5a504c, 0xe4dad8, treeTimber},
	{"mangrove", 0x55432b, 0x763631, treeTimber},
	{"poplar", 0x7c705c, 0xa89c8c, treeTimber},
	{"bamboo", 0x80913a, 0xc3ae51, bambooTimber},
	{"crimson", 0x5e1a20, 0x663147, fungusTimber},
	{"warped", 0x3a3c50, 0x2b6963, fungusTimber},
}

// A part is one block of a set: its kind, and what follows the set's name in its own.
type part struct {
	suffix string
	kind   *kind
}

func (c catalog) addParts(name string, color rgb, parts []part) {
	for _, p := range parts {
		c.add(p.kind, name+p.suffix, color)
	}
}

func (c catalog) addWoods() {
	burning := []part{
		{"_planks", cube},
		{"_stairs", stairs},
		{"_slab", slab},
		{"_fence", fence},
		{"_fence_gate", newKind(FamilyFenceGate, opaque, gateShape, HorizontalFacing, InWall, open, powered)},
		{"_shelf", newKind(FamilyPlain, opaque|entity, backedShape,
			HorizontalFacing, powered, choice("side_chain", "unconnected right center left"), Waterlogged)},
	}
	hinged := []part{{"_door", door}, {"_trapdoor", trapdoor}}
	fireproof := []part{
		{"_pressure_plate", plate},
		{"_sign", newKind(FamilySign, legacySolid|entity, bodiless, rotation, Waterlogged).starting("8", rotation)},
		{"_wall_sign", newKind(FamilyWallSign, legacySolid|entity, bodiless, HorizontalFacing, Waterlogged)},
		{"_hanging_sign", newKind(FamilyHangingSign, solid|entity, hangingSignShape, attached, rotation, Waterlogged).starting("8", rotation)},
		{"_wall_hanging_sign", newKind(FamilyPlain, solid|entity|raised, upright, HorizontalFacing, Waterlogged)},
	}
	for _, w := range woods {
		for _, trunk := range w.trunks {
			c.with(w.traits|wooden).add(pillar, w.name+"_"+trunk, w.bark)
			c.with(w.traits|wooden).add(pillar, "stripped_"+w.name+"_"+trunk, w.planks.mix(0xffffff, 8))
		}
		c.with(w.traits|wooden).addParts(w.name, w.planks, burning)
		c.with(wooden).addParts(w.name, w.planks, hinged)
		c.add(button, w.name+"_button", w.planks)
		c.with(wooden).addParts(w.name, w.planks, fireproof)
	}
	c.with(flammable|wooden).addParts("bamboo_mosaic", 0xbda84c, []part{{"", cube}, {"_stairs", stairs}, {"_slab", slab}})
}

func (c catalog) addFoliage() {
	c.with(flammable).addEach(newKind(FamilyLeaves, solid, foliage, Distance, Persistent, Waterlogged), rows{
		{"oak_leaves", 0x3f7d26}, {"spruce_leaves", 0x315a38}, {"birch_leaves", 0x678f45}, {"jungle_leaves", 0x2f8f16},
		{"acacia_leaves", 0x758026}, {"cherry_leaves", 0xeab0c8}, {"dark_oak_leaves", 0x2c611b},
		{"pale_oak_leaves", 0x8a9486}, {"mangrove_leaves", 0x557d1f}, {"azalea_leaves", 0x5f7b2d},
		{"flowering_azalea_leaves", 0x8a7866}, {"red_poplar_leaves", 0xb23a28}, {"orange_poplar_leaves", 0xd97a24},
		{"yellow_poplar_leaves", 0xdfb934},
	})
	c.addPottable(plantWith(stage), rows{
		{"oak_sapling", 0x4e8a2e}, {"spruce_sapling", 0x37603a}, {"birch_sapling", 0x80a250}, {"jungle_sapling", 0x357a18},
		{"acacia_sapling", 0x7c8420}, {"cherry_sapling", 0xd08fae}, {"dark_oak_sapling", 0x3c6c22},
		{"pale_oak_sapling", 0x7a8274}, {"poplar_sapling", 0xc08a34},
	})
	c.addPottable(newKind(FamilyPropagule, 0, bodiless, ageTo4, Hanging, stage, Waterlogged), rows{{"mangrove_propagule", 0x62ad54}})
	c.add(newKind(FamilyPlain, solid|flammable|wooden, fullCube, Waterlogged), "mangrove_roots", 0x4c3c27)
	c.add(pillar, "muddy_mangrove_roots", 0x453b30)

	c.add(newKind(FamilyCreakingHeart, opaque|entity|stony, fullCube,
		Axis, choice("creaking_heart_state", "uprooted dormant awake"), boolean("natural")), "creaking_heart", 0x8a5430)
	c.with(stony).add(cube, "resin_block", 0xda661b)
	c.add(newKind(FamilyMultiface, replaceable, bodiless, sixSides(Waterlogged)...), "resin_clump", 0xe8801e)
}
