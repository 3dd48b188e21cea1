package upgrade

import "hzsh/worldgen/resource"

// formerBlocks gives today's name for the blocks that were renamed before 1.20, and that
// old packs and tutorials still name. It is a model's memory of 1.13 to 1.17.
var formerBlocks = map[string]string{
	"grass_path": "dirt_path", "sign": "oak_sign", "wall_sign": "oak_wall_sign",
	"melon_block": "melon", "mob_spawner": "spawner", "portal": "nether_portal", "web": "cobweb",
	"deadbush": "dead_bush", "tallgrass": "short_grass", "waterlily": "lily_pad", "reeds": "sugar_cane",
	"red_flower": "poppy", "yellow_flower": "dandelion", "snow_layer": "snow", "magma": "magma_block",
	"slime": "slime_block", "hardened_clay": "terracotta", "stonebrick": "stone_bricks", "brick_block": "bricks",
	"quartz_ore": "nether_quartz_ore", "end_bricks": "end_stone_bricks", "lit_pumpkin": "jack_o_lantern",
	"noteblock": "note_block", "flowing_water": "water", "flowing_lava": "lava",
	"grimstone": "deepslate", "soul_fire_torch": "soul_torch", "soul_fire_lantern": "soul_lantern",
	"azalea_leaves_flowers": "flowering_azalea_leaves",
}

// NewBlockName returns the id that the game now has for a block that it renamed, or "".
func NewBlockName(id string) string {
	name := shorten(id)
	for _, names := range []map[string]string{renamedBlocks, formerBlocks} {
		if names[name] != "" {
			return resource.Qualify(names[name])
		}
	}
	return ""
}

// oldName reads a table of renamings backward. It returns "" for a name that took the place of none.
func oldName(renamed map[string]string, name string) string {
	for old, successor := range renamed {
		if successor == name && name != "" {
			return old
		}
	}
	return ""
}
