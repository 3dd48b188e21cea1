package block

import (
	"strconv"

	"hzsh/worldgen/geom"
)

const (
	darkIronColor = 0x48484a
	machineColor  = 0x6c6c6c
	soulColor     = 0x4ad4dc
)

func (c catalog) addFittings() {
	c.addEach(glass, rows{{"glass", 0xc8e4ea}, {"tinted_glass", 0x2c262e}})
	c.addEach(pane, rows{{"glass_pane", 0xc8e4ea}, {"iron_bars", 0x898b88}})
	c.add(door, "iron_door", ironColor)
	c.add(trapdoor, "iron_trapdoor", ironColor)
	c.add(chain, "iron_chain", 0x353b4a)
	c.add(newKind(FamilyWallMounted, 0, backedShape, HorizontalFacing, Waterlogged), "ladder", 0x7d6137)
	c.add(newKind(FamilyScaffolding, dynamic|flammable, canopy, Bottom, ScaffoldingDistance, Waterlogged), "scaffolding", 0xaa8449)
	c.add(newKind(FamilyCake, opaque, cakeShape, bites), "cake", 0xf8dfd6)
	c.add(newKind(FamilyBell, opaque|entity, bellShape, BellAttachment, HorizontalFacing, powered), "bell", 0xf0c840)

	c.with(wooden).addEach(chest, rows{{"chest", 0xa87428}, {"trapped_chest", 0xa86828}})
	c.add(newKind(FamilyPlain, opaque|entity|stony, standing, HorizontalFacing, Waterlogged), "ender_chest", 0x283c3e)
	c.add(newKind(FamilyPlain, solid|entity, upright, boolean("cracked"), HorizontalFacing, Waterlogged), "decorated_pot", 0x8c503c)
	c.with(entity|wooden).add(cubeWith(Facing, open), "barrel", 0x86653a)
	c.with(flammable|wooden).add(cube, "bookshelf", 0x755f3c)
	slots := []*Property{HorizontalFacing}
	for slot := range 6 {
		slots = append(slots, boolean("slot_"+strconv.Itoa(slot)+"_occupied"))
	}
	c.with(entity|wooden).add(cubeWith(slots...), "chiseled_bookshelf", 0xaf8e56)
}

func (c catalog) addLights() {
	torch := newKind(FamilyTorch, 0, bodiless)
	wallTorch := newKind(FamilyWallMounted, 0, bodiless, HorizontalFacing)
	for _, flame := range (rows{{"", 0xffd257}, {"soul_", soulColor}, {"copper_", 0x7ce08a}}) {
		c.addParts(flame.name, flame.color, []part{{"torch", torch}, {"wall_torch", wallTorch}})
	}
	c.addEach(lantern, rows{{"lantern", 0xe8b050}, {"soul_lantern", soulColor}})
	c.addEach(newKind(FamilyCampfire, solid|entity|wooden, flat, HorizontalFacing, lit, boolean("signal_fire"), Waterlogged).starting("true", lit), rows{
		{"campfire", 0xd08838}, {"soul_campfire", 0x48a8b0},
	})
	c.add(newKind(FamilyFire, replaceable, bodiless, fourSides(booleanSides, Side(geom.Up), ageTo15)...), "fire", 0xfa9a28)
	c.add(newKind(FamilySoulFire, replaceable, bodiless), "soul_fire", soulColor)
	c.add(newKind(FamilyPlain, 0, rodShape, Facing).starting("up", Facing), "end_rod", 0xf4ece0)
	c.add(cube, "sea_lantern", 0xb4d2c8)
	c.addEach(pillar, rows{{"ochre_froglight", 0xf8ecb8}, {"verdant_froglight", 0xd8eed4}, {"pearlescent_froglight", 0xeee0e6}})
	c.add(newKind(FamilyGlass, solid|entity, fullCube), "beacon", 0x78dcd6)
}

func (c catalog) addRedstone() {
	c.add(newKind(FamilyRedstoneWire, 0, bodiless, fourSides(wireSides, power)...), "redstone_wire", redstoneColor)
	c.add(newKind(FamilyTorch, 0, bodiless, lit).starting("true", lit), "redstone_torch", redstoneColor)
	c.add(newKind(FamilyWallMounted, 0, bodiless, HorizontalFacing, lit).starting("true", lit), "redstone_wall_torch", redstoneColor)
	c.add(newKind(FamilyDiode, occludes, flat, integer("delay", 1, 4), HorizontalFacing, boolean("locked"), powered), "repeater", 0xa09896)
	c.add(newKind(FamilyDiode, occludes|entity, flat, HorizontalFacing, choice("mode", "compare subtract"), powered), "comparator", 0xa69e9c)

	c.addEach(button, rows{{"lever", 0x6e5e44}, {"stone_button", stoneColor}, {"polished_blackstone_button", 0x363139}})
	c.with(stony).addEach(plate, rows{{"stone_pressure_plate", stoneColor}, {"polished_blackstone_pressure_plate", 0x363139}})
	c.addEach(newKind(FamilyPressurePlate, solid, bodiless, power), rows{
		{"light_weighted_pressure_plate", goldColor}, {"heavy_weighted_pressure_plate", ironColor},
	})
	c.add(newKind(FamilyWallMounted, 0, bodiless, attached, HorizontalFacing, powered), "tripwire_hook", 0x8e8676)
	c.add(newKind(FamilyTripwire, 0, bodiless, fourSides(booleanSides, attached, boolean("disarmed"), powered)...), "tripwire", 0xb0b0b0)
	c.add(newKind(FamilyPlain, opaque|entity|wooden, flat, boolean("inverted"), power), "daylight_detector", 0x83755f)
	c.add(newKind(FamilyObserver, opaque|stony, fullCube, Facing, powered).starting("south", Facing), "observer", 0x626262)
	c.with(flammable).add(cubeWith(power), "target", 0xe2aa9e)

	c.addEach(newKind(FamilyPlain, opaque, pistonShape, Extended, Facing), rows{{"piston", 0x8a7c60}, {"sticky_piston", 0x7a9460}})
	c.add(newKind(FamilyPistonHead, opaque, pistonHeadShape, Facing, boolean("short"), PistonType), "piston_head", 0x9a8056)
	c.add(newKind(FamilyPlain, solid|dynamic|entity, bodiless, Facing, PistonType), "moving_piston", machineColor)
	c.with(entity|stony).addEach(cubeWith(Facing, triggered), rows{{"dispenser", machineColor}, {"dropper", machineColor}})
	c.with(entity).add(cubeWith(boolean("crafting"), orientation, triggered), "crafter", 0x706364)
	c.add(newKind(FamilyPlain, solid|entity, hopperShape, boolean("enabled").usually("true"), hopperFacing), "hopper", darkIronColor)
	c.add(cubeWith(lit), "redstone_lamp", 0x60381f)
	c.with(flammable).add(cubeWith(boolean("unstable")), "tnt", 0xc03c2c)
	c.with(entity|wooden).add(cubeWith(boolean("has_record")), "jukebox", 0x5e402f)
	instrument := choice("instrument", "harp basedrum snare hat bass flute bell guitar chime xylophone iron_xylophone "+
		"cow_bell didgeridoo bit banjo pling trumpet trumpet_exposed trumpet_oxidized trumpet_weathered "+
		"zombie skeleton creeper dragon wither_skeleton piglin custom_head")
	c.add(newKind(FamilyNoteBlock, opaque|wooden, fullCube, instrument, integer("note", 0, 24), powered), "note_block", 0x593b29)

	c.add(newKind(FamilyRail, 0, bodiless, curvedTrack, Waterlogged), "rail", 0x7e7059)
	c.addEach(newKind(FamilyRail, 0, bodiless, powered, straightTrack, Waterlogged), rows{
		{"powered_rail", 0x9a7a48}, {"detector_rail", 0x7b695b}, {"activator_rail", 0x74584b},
	})
}

func (c catalog) addWorkstations() {
	c.with(wooden).addEach(cube, rows{
		{"crafting_table", 0x82603a}, {"cartography_table", 0x685744}, {"fletching_table", 0xc0ad80},
		{"smithing_table", 0x393b47},
	})
	c.add(cube, "lodestone", 0x929498)
	c.with(entity|stony).addEach(cubeWith(HorizontalFacing, lit), rows{{"furnace", machineColor}, {"smoker", 0x5c5548}, {"blast_furnace", 0x515052}})
	c.with(wooden).add(cubeWith(HorizontalFacing), "loom", 0x8e775c)
	c.with(stony).add(cubeWith(integer("charges", 0, 4)), "respawn_anchor", 0x34205a)
	c.addEach(newKind(FamilyFalling, opaque, upright, HorizontalFacing), rows{
		{"anvil", darkIronColor}, {"chipped_anvil", darkIronColor}, {"damaged_anvil", darkIronColor},
	})
	c.add(newKind(FamilyPlain, opaque, grindstoneShape, AttachFace, HorizontalFacing), "grindstone", 0x8e8e8e)
	c.add(newKind(FamilyPlain, opaque|stony, flat, HorizontalFacing), "stonecutter", 0x7b7770)
	c.add(newKind(FamilyPlain, opaque|entity|flammable|wooden, flat, HorizontalFacing, boolean("has_book"), powered), "lectern", 0xae8a53)
	c.add(newKind(FamilyPlain, opaque|entity|stony, squat), "enchanting_table", 0x7c3c4c)
	c.add(newKind(FamilyPlain, opaque|flammable|wooden, bin, integer("level", 0, 8)), "composter", 0x754820)
	c.add(newKind(FamilyPlain, solid|entity, standing,
		boolean("has_bottle_0"), boolean("has_bottle_1"), boolean("has_bottle_2")), "brewing_stand", 0x7a6551)
	c.addEach(newKind(FamilyPlain, solid, basin), rows{{"cauldron", darkIronColor}, {"lava_cauldron", 0x9c5c32}})
	c.addEach(newKind(FamilyPlain, solid, basin, integer("level", 1, 3)), rows{{"water_cauldron", 0x415b95}, {"powder_snow_cauldron", 0x9fa2a4}})
}

func (c catalog) addCreatureBlocks() {
	c.with(entity|flammable|wooden).addEach(cubeWith(HorizontalFacing, integer("honey_level", 0, 5)), rows{{"bee_nest", 0xd2a548}, {"beehive", 0xb5925a}})
	c.add(cube, "honeycomb_block", 0xe5951e)
	c.add(newKind(FamilyGlass, solid, standing), "honey_block", 0xfbb935)
	c.add(glass, "slime_block", 0x70c05c)
	c.add(newKind(FamilyPlain, legacySolid, bodiless), "cobweb", 0xe4e9ea)
	c.add(newKind(FamilyFrogspawn, 0, bodiless), "frogspawn", 0x6a5b53)
	c.add(newKind(FamilyPlain, solid, standing, integer("eggs", 1, 4), hatch), "turtle_egg", 0xe4e3c0)
	c.add(newKind(FamilyPlain, solid, upright, hatch), "sniffer_egg", 0x88483a)
	c.add(newKind(FamilyFalling, solid, upright), "dragon_egg", 0x120a18)
	c.add(newKind(FamilyPlain, solid, standing, HorizontalFacing, integer("hydration", 0, 3), Waterlogged), "dried_ghast", 0xa8a0a0)

	onFloor := newKind(FamilyPlain, entity, standing, powered, rotation)
	onWall := newKind(FamilyPlain, occludes|entity, floating, HorizontalFacing, powered)
	for _, mob := range (rows{{"skeleton", 0xc0c0c0}, {"wither_skeleton", 0x2c2c2c}}) {
		c.addParts(mob.name, mob.color, []part{{"_skull", onFloor}, {"_wall_skull", onWall}})
	}
	for _, mob := range (rows{{"zombie", 0x4a7a38}, {"creeper", 0x5cb850}, {"piglin", 0xe0a078}, {"dragon", 0x1c1c1c}, {"player", 0xa87858}}) {
		c.addParts(mob.name, mob.color, []part{{"_head", onFloor}, {"_wall_head", onWall}})
	}
}

func (c catalog) addPortalsAndDungeons() {
	c.add(newKind(FamilyNetherPortal, 0, bodiless, portalAxis), "nether_portal", 0x5a0cc0)
	c.addEach(newKind(FamilyPlain, entity, bodiless), rows{{"end_portal", 0x0a1418}, {"end_gateway", 0x101c24}})
	c.add(newKind(FamilyPlain, opaque|stony, portalFrameShape, eye, HorizontalFacing), "end_portal_frame", 0x5b7861)

	const cage = solid | entity | stony
	c.add(newKind(FamilyPlain, cage, fullCube), "spawner", 0x243040)
	c.add(newKind(FamilyPlain, cage, fullCube, ominous, choice("trial_spawner_state",
		"inactive waiting_for_players active waiting_for_reward_ejection ejecting_reward cooldown")), "trial_spawner", 0x385262)
	c.add(newKind(FamilyPlain, cage, fullCube,
		HorizontalFacing, ominous, choice("vault_state", "inactive active unlocking ejecting")), "vault", 0x37464f)
	c.add(newKind(FamilyPlain, occludes, standing, Waterlogged), "heavy_core", 0x52565e)
}

func (c catalog) addOperatorBlocks() {
	c.add(newKind(FamilyGlass, solid, fullCube, Waterlogged), "barrier", 0xe02020)
	c.add(newKind(FamilyPlain, replaceable, bodiless, blockLevel, Waterlogged).starting("15", blockLevel), "light", 0xfff0a0)
	c.add(newKind(FamilyPlain, replaceable, bodiless), "structure_void", 0x3c8c9c)
	c = c.with(entity)
	c.addEach(cubeWith(boolean("conditional"), Facing), rows{
		{"command_block", 0xb5886c}, {"repeating_command_block", 0x8170b0}, {"chain_command_block", 0x84a596},
	})
	c.add(cubeWith(choice("mode", "save load corner data").usually("load")), "structure_block", 0x594a5a)
	c.add(cubeWith(orientation), "jigsaw", 0x504551)
	c.add(cubeWith(choice("mode", "start log fail accept")), "test_block", 0x6c8cb0)
	c.add(newKind(FamilyPlain, solid, fullCube), "test_instance_block", 0x807c78)
}
