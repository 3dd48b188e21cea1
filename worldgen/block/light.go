package block

import (
	"sync"

	"hzsh/worldgen/geom"
)

// MaxLight is the level of open sky, and of the brightest blocks.
const MaxLight = 15

// Emission returns the level of the light that s gives.
func (s State) Emission() int32 {
	if shine := opticsOf(s).emission; shine != nil {
		return shine(s)
	}
	return 0
}

// Opacity returns how many levels light loses on entering s. It always loses at
// least one, except that sky light falls through an opacity of 0 undimmed.
func (s State) Opacity() int32 {
	switch passage := opticsOf(s).passage; {
	case s.SolidRender(), passage == blocksLight:
		return MaxLight
	case passage == dimsLight, !s.Fluid().IsEmpty(), s.FullCollision() && passage != passesLight:
		return 1
	}
	return 0
}

// ShutsOutLight reports whether s, which light can enter, lets none through its
// face toward d, as a slab lets none through its flat side.
func (s State) ShutsOutLight(d geom.Direction) bool {
	return opticsOf(s).shaped && s.OccludesFace(d)
}

// optics is what a block does to light, beyond what follows from its shape.
type optics struct {
	emission func(State) int32 // nil if it gives none
	passage  passage
	shaped   bool // its full faces stop light
}

type passage uint8

const (
	byShape passage = iota
	passesLight
	dimsLight
	blocksLight
)

// The blocks below are listed between spaces, and a * stands for any text.
var passages = map[passage]string{
	passesLight: "glass *_stained_glass barrier *copper_grate",
	dimsLight:   "cobweb resin_clump sculk_vein sculk_shrieker chorus_plant end_gateway honey_block powder_snow",
	blocksLight: "tinted_glass",
}

const shapedBlocks = "*_slab *_stairs *_shelf snow farmland dirt_path daylight_detector enchanting_table " +
	"end_portal_frame lectern piston sticky_piston piston_head stonecutter *sculk_sensor sculk_shrieker"

// lamps lists the blocks that give light. The last row that names a block counts.
var lamps = []struct {
	blocks   string
	emission func(State) int32
}{
	{"lava lava_cauldron fire glowstone shroomlight *_froglight *lantern beacon conduit end_portal end_gateway", steady(15)},
	{"torch wall_torch copper_torch copper_wall_torch end_rod", steady(14)},
	{"nether_portal", steady(11)},
	{"soul_fire soul_torch soul_wall_torch soul_lantern crying_obsidian", steady(10)},
	{"enchanting_table ender_chest", steady(7)},
	{"sculk_catalyst", steady(6)},
	{"amethyst_cluster", steady(5)},
	{"large_amethyst_bud", steady(4)},
	{"magma_block", steady(3)},
	{"medium_amethyst_bud firefly_bush", steady(2)},
	{"brown_mushroom brewing_stand end_portal_frame dragon_egg small_amethyst_bud *sculk_sensor", steady(1)},

	{"campfire redstone_lamp *copper_bulb", while(lit, 15)},
	{"cave_vines cave_vines_plant", while(berries, 14)},
	{"furnace blast_furnace smoker", while(lit, 13)},
	{"*exposed_copper_bulb", while(lit, 12)},
	{"soul_campfire", while(lit, 10)},
	{"*redstone_ore", while(lit, 9)},
	{"*weathered_copper_bulb", while(lit, 8)},
	{"redstone_torch redstone_wall_torch", while(lit, 7)},
	{"*oxidized_copper_bulb", while(lit, 4)},
	{"*candle_cake", while(lit, 3)},

	{"light", func(s State) int32 { return s.Int(blockLevel) }},
	{"*candle", func(s State) int32 { return while(lit, 3)(s) * s.Int(s.Block().Property("candles")) }},
	{"sea_pickle", func(s State) int32 { return while(Waterlogged, 3)(s) * (1 + s.Int(s.Block().Property("pickles"))) }},
	{"respawn_anchor", byValue("charges", 0, 3, 7, 11, 15)},
	{"trial_spawner", byValue("trial_spawner_state", 0, 4, 8, 8, 8, 0)},
	{"vault", byValue("vault_state", 6, 12, 12, 12)},
	{"glow_lichen", lichenGlow},
}

func steady(level int32) func(State) int32 { return func(State) int32 { return level } }

func while(on *Property, level int32) func(State) int32 {
	return func(s State) int32 {
		if s.Bool(on) {
			return level
		}
		return 0
	}
}

// byValue gives a level for each value of a property, in their order.
func byValue(property string, levels ...int32) func(State) int32 {
	return func(s State) int32 { return levels[s.index(s.Block().Property(property))] }
}

func lichenGlow(s State) int32 {
	if connections(s) == noFaces {
		return 0
	}
	return 7
}

func opticsOf(s State) optics {
	if s.Block().IsPlaceholder() {
		return optics{}
	}
	return opticsByBlock()[s.Block()]
}

// opticsByBlock waits until light is asked about, which most runs never do.
var opticsByBlock = sync.OnceValue(func() []optics {
	all := make([]optics, len(builtin.blocks))
	for _, lamp := range lamps {
		for b := range Matching(lamp.blocks).All() {
			all[b].emission = lamp.emission
		}
	}
	for kind, blocks := range passages {
		for b := range Matching(blocks).All() {
			all[b].passage = kind
		}
	}
	for b := range Matching(shapedBlocks).All() {
		all[b].shaped = true
	}
	return all
})
