package template

import (
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/tag"
)

// This file has the two processors that were made for ruined portals.

type blockAge struct {
	codec.Def
	Mossiness float32 `doc:"The chance that a block which changes becomes mossy."`
}

var (
	plainMasonry = block.NewSet(block.Must("stone"), block.Must("stone_bricks"), block.Must("chiseled_stone_bricks"))

	crackedBricks  = block.MustState("cracked_stone_bricks")
	brickStairs    = block.MustState("stone_brick_stairs")
	brickSlab      = block.MustState("stone_brick_slab")
	stoneSlab      = block.MustState("stone_slab")
	mossyBricks    = block.MustState("mossy_stone_bricks")
	mossyStairs    = block.MustState("mossy_stone_brick_stairs")
	mossySlab      = block.MustState("mossy_stone_brick_slab")
	mossyWall      = block.MustState("mossy_stone_brick_wall")
	obsidian       = block.MustState("obsidian")
	cryingObsidian = block.MustState("crying_obsidian")
)

func (a *blockAge) process(p *piece, c cell) (cell, bool) {
	c.state = a.age(c.state, p.Rand, p.Tags)
	return c, true
}

func (a *blockAge) age(s block.State, rand *random.Stream, tags *tag.Table) block.State {
	const wearChance, cryingChance = 0.5, 0.15
	switch {
	case plainMasonry.Has(s):
		if rand.Float() < wearChance {
			// Both stairs are drawn, whichever block is then picked.
			bare := randomStairs(rand, brickStairs)
			mossy := randomStairs(rand, mossyStairs)
			return a.either(rand, [2]block.State{mossyBricks, mossy}, [2]block.State{crackedBricks, bare})
		}
	case tags.Has(tag.Stairs, s):
		if rand.Float() < wearChance {
			return a.either(rand, [2]block.State{mossyStairs.WithPropertiesOf(s), mossySlab}, [2]block.State{stoneSlab, brickSlab})
		}
	case tags.Has(tag.Slabs, s):
		return byChance(rand, a.Mossiness, s, mossySlab)
	case tags.Has(tag.Walls, s):
		return byChance(rand, a.Mossiness, s, mossyWall)
	case s == obsidian:
		return byChance(rand, cryingChance, s, cryingObsidian)
	}
	return s
}

func (a *blockAge) either(rand *random.Stream, mossy, bare [2]block.State) block.State {
	if rand.Float() < a.Mossiness {
		return random.Pick(rand, mossy[:])
	}
	return random.Pick(rand, bare[:])
}

func byChance(rand *random.Stream, chance float32, s, aged block.State) block.State {
	if rand.Float() < chance {
		return aged.WithPropertiesOf(s)
	}
	return s
}

func randomStairs(rand *random.Stream, stairs block.State) block.State {
	stairs = stairs.WithDirection(block.HorizontalFacing, random.Pick(rand, geom.Horizontals[:]))
	stairs, _ = stairs.WithValue(block.StairsHalf, random.Pick(rand, block.StairsHalf.Values()))
	return stairs
}

type blackstoneReplace struct{ codec.Def }

var blackstoneFor = sync.OnceValue(func() map[block.Block]block.State {
	table := map[block.Block]block.State{}
	for replacement, originals := range map[string][]string{
		"blackstone":                         {"cobblestone", "mossy_cobblestone"},
		"blackstone_slab":                    {"cobblestone_slab", "mossy_cobblestone_slab"},
		"blackstone_stairs":                  {"cobblestone_stairs", "mossy_cobblestone_stairs"},
		"blackstone_wall":                    {"cobblestone_wall", "mossy_cobblestone_wall"},
		"polished_blackstone":                {"stone"},
		"polished_blackstone_slab":           {"stone_slab", "smooth_stone_slab"},
		"polished_blackstone_stairs":         {"stone_stairs"},
		"polished_blackstone_bricks":         {"stone_bricks", "mossy_stone_bricks"},
		"polished_blackstone_brick_slab":     {"stone_brick_slab", "mossy_stone_brick_slab"},
		"polished_blackstone_brick_stairs":   {"stone_brick_stairs", "mossy_stone_brick_stairs"},
		"polished_blackstone_brick_wall":     {"stone_brick_wall", "mossy_stone_brick_wall"},
		"chiseled_polished_blackstone":       {"chiseled_stone_bricks"},
		"cracked_polished_blackstone_bricks": {"cracked_stone_bricks"},
		"iron_chain":                         {"iron_bars"},
	} {
		for _, original := range originals {
			table[block.Must(original)] = block.MustState(replacement)
		}
	}
	return table
})

// process carries over only three properties; shape updates restore the rest.
func (*blackstoneReplace) process(_ *piece, c cell) (cell, bool) {
	s, ok := blackstoneFor()[c.state.Block()]
	if !ok {
		return c, true
	}
	for _, property := range [...]*block.Property{block.HorizontalFacing, block.StairsHalf, block.SlabType} {
		s, _ = s.WithValue(property, c.state.Value(property))
	}
	c.state = s
	return c, true
}
