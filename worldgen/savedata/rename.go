package savedata

import (
	"strings"

	"hzsh/worldgen/resource"
)

// renames lists the blocks whose ids have changed since 1.13, each with the
// first release that has the new one. The version matters: stone_slab is still
// an id, of another block.
var renames = map[string]struct {
	since Version
	id    string
}{
	"minecraft:sign":       {1952, "minecraft:oak_sign"},
	"minecraft:wall_sign":  {1952, "minecraft:oak_wall_sign"},
	"minecraft:stone_slab": {1952, "minecraft:smooth_stone_slab"},
	"minecraft:grass_path": {2724, "minecraft:dirt_path"},
	"minecraft:grass":      {3698, "minecraft:short_grass"},
	"minecraft:chain":      {4554, "minecraft:iron_chain"},
}

// upgrade returns the current id of a block that version v stored, and brings
// its properties up to date in place. An old property is known by its name or
// its value, so the version is needed only for the ids.
func (v Version) upgrade(id string, properties map[string]string) string {
	if renamed, ok := renames[id]; ok && v < renamed.since {
		return renamed.id
	}
	switch {
	case id == "minecraft:cauldron" && properties["level"] != "" && properties["level"] != "0":
		return "minecraft:water_cauldron"
	case id == "minecraft:creaking_heart":
		convert(properties, "active", "creaking_heart_state", map[string]string{"true": "awake", "false": "uprooted"})
		convert(properties, "creaking", "creaking_heart_state", map[string]string{
			"active": "awake", "dormant": "dormant",
		})
	case id == "minecraft:jigsaw":
		convert(properties, "facing", "orientation", map[string]string{
			"down": "down_south", "up": "up_north",
			"north": "north_up", "south": "south_up", "west": "west_up", "east": "east_up",
		})
	case resource.InGame(id) && strings.HasSuffix(id, "_wall"):
		for _, side := range []string{"north", "east", "south", "west"} {
			convert(properties, side, side, map[string]string{"true": "low", "false": "none"})
		}
	}
	return id
}

// convert sets newKey if oldKey has one of the old values, to the value that replaced it.
func convert(properties map[string]string, oldKey, newKey string, values map[string]string) {
	if value, ok := values[properties[oldKey]]; ok {
		properties[newKey] = value
	}
}
