package shape

import (
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// headInstruments are given by a head that stands on a note block.
var headInstruments = map[block.Block]string{
	block.Must("zombie_head"):           "zombie",
	block.Must("skeleton_skull"):        "skeleton",
	block.Must("wither_skeleton_skull"): "wither_skeleton",
	block.Must("creeper_head"):          "creeper",
	block.Must("dragon_head"):           "dragon",
	block.Must("piglin_head"):           "piglin",
	block.Must("player_head"):           "custom_head",
}

// baseInstruments are given by the block under it, unless that is stone or wood.
var baseInstruments = sync.OnceValue(func() map[block.Block]string {
	byBlock := map[block.Block]string{}
	for instrument, blocks := range map[string]string{
		"bell":           "gold_block",
		"iron_xylophone": "iron_block",
		"flute":          "clay",
		"cow_bell":       "soul_sand",
		"pling":          "glowstone",
		"didgeridoo":     "pumpkin",
		"bit":            "emerald_block",
		"banjo":          "hay_block",
		"chime":          "packed_ice",
		"xylophone":      "bone_block",
		"guitar":         "*_wool *_wool_stairs *_wool_slab",
		"snare":          "sand red_sand suspicious_sand *gravel *_concrete_powder heavy_core",
		"hat":            "*glass *glass_pane beacon sea_lantern conduit",
	} {
		for b := range block.Matching(blocks).All() {
			byBlock[b] = instrument
		}
	}
	for instrument, age := range map[string]string{
		"trumpet": "", "trumpet_exposed": "exposed_", "trumpet_weathered": "weathered_", "trumpet_oxidized": "oxidized_",
	} {
		whole := "copper"
		if age == "" {
			whole = "copper_block"
		}
		for _, form := range []string{whole, "chiseled_copper", "cut_copper", "cut_copper_stairs", "cut_copper_slab"} {
			byBlock[block.Must(age+form)] = instrument
			byBlock[block.Must("waxed_"+age+form)] = instrument
		}
	}
	return byBlock
})

func (c change) noteBlock() block.State {
	if c.side.Horizontal() {
		return c.state
	}
	instrument, isHead := headInstruments[c.look(geom.Up).Block()]
	if !isHead {
		instrument = instrumentOver(c.look(geom.Down))
	}
	return with(c.state, c.own("instrument"), instrument)
}

func instrumentOver(base block.State) string {
	switch instrument, listed := baseInstruments()[base.Block()]; {
	case listed:
		return instrument
	case base.Stony():
		return "basedrum"
	case base.Wooden():
		return "bass"
	}
	return "harp"
}
