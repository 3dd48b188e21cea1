package template

import (
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/savedata"
)

// fillBlockEntity gives the block b, just written, its data. A processor may
// have put data on another block, so the id comes from the block.
func (p *piece) fillBlockEntity(pos geom.Pos, b block.Block, data nbt.Compound) {
	if b.IsPlaceholder() {
		p.SetBlockEntity(pos, data)
		return
	}
	if !b.HasBlockEntity() {
		return
	}
	kind := blockEntityKind(b)
	data = savedata.Without(data)
	data["id"] = nbt.String(resource.Qualify(kind))
	if slices.Contains(lootContainers, kind) {
		// The seed is drawn even for a container without loot, which then drops it.
		if seed := p.Rand.Long(); data["LootTable"] != nil {
			data["LootTableSeed"] = nbt.Long(seed)
		}
	}
	p.SetBlockEntity(pos, data)
}

// lootContainers are the block entities that can be filled from a loot table.
// Suspicious sand has loot too, but keeps the seed that it was given.
var lootContainers = []string{
	"barrel", "chest", "crafter", "decorated_pot", "dispenser", "dropper", "hopper", "shulker_box", "trapped_chest",
}

// sharedBlockEntities gives, by the end of a block's name, the block entities
// that are not named after their block. The first match counts.
var sharedBlockEntities = []struct{ suffix, kind string }{
	{"copper_chest", "chest"},
	{"shulker_box", "shulker_box"},
	{"hanging_sign", "hanging_sign"},
	{"_sign", "sign"},
	{"_banner", "banner"},
	{"_bed", "bed"},
	{"_head", "skull"},
	{"_skull", "skull"},
	{"_shelf", "shelf"},
	{"campfire", "campfire"},
	{"command_block", "command_block"},
	{"copper_golem_statue", "copper_golem_statue"},
	{"suspicious_sand", "brushable_block"},
	{"suspicious_gravel", "brushable_block"},
	{"bee_nest", "beehive"},
	{"moving_piston", "piston"},
	{":spawner", "mob_spawner"},
}

func blockEntityKind(b block.Block) string {
	for _, shared := range sharedBlockEntities {
		if strings.HasSuffix(b.Name(), shared.suffix) {
			return shared.kind
		}
	}
	return resource.Short(b.Name())
}
