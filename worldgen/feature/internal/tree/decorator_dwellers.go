package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/random"
	"hzsh/worldgen/tag"
)

var (
	beeNest      = block.MustState("bee_nest", "facing", "south")
	dormantHeart = block.MustState("creaking_heart", "creaking_heart_state", "dormant", "natural", "true")
)

type beehive struct {
	codec.Def
	Probability float32 `range:"0..1" doc:"The chance that the tree has a nest, if there is room for one."`
}

func (d *beehive) decorate(g *growth) {
	if g.logs.empty() || g.Rand.Float() >= d.Probability {
		return
	}
	logs := g.logs.upward()
	y := nestLevel(g, logs)
	g.list = g.list[:0]
	for _, log := range logs {
		if log.Y == y {
			// A nest opens to the south, so it is never north of a log.
			g.list = append(g.list, log.Side(geom.East), log.Side(geom.South), log.Side(geom.West))
		}
	}
	random.Shuffle(g.Rand, g.list)
	for _, p := range g.list {
		if g.IsAir(p) && g.IsAir(p.Side(geom.South)) {
			placeNest(g, p)
			return
		}
	}
	g.GiveUp("no room for a bee nest beside the trunk", logs[0].AtY(y))
}

func nestLevel(g *growth, logs []geom.Pos) int32 {
	lowest := logs[0].Y + 1
	if g.leaves.empty() {
		return min(lowest+g.Rand.IntN(3), logs[len(logs)-1].Y)
	}
	return max(lowest, g.leaves.upward()[0].Y-1)
}

// placeNest draws for the bees only if the nest was really written.
func placeNest(g *growth, p geom.Pos) {
	const minTicksInHive = 600
	g.putDecoration(p, beeNest)
	if !g.Block(p).Is(beeNest.Block()) {
		return
	}
	bees := make([]nbt.Compound, 2+g.Rand.IntN(2))
	for i := range bees {
		bees[i] = nbt.Compound{
			"entity_data":       nbt.Compound{"id": nbt.String("minecraft:bee")},
			"ticks_in_hive":     nbt.Int(g.Rand.IntN(minTicksInHive - 1)),
			"min_ticks_in_hive": nbt.Int(minTicksInHive),
		}
	}
	g.SetBlockEntity(p, nbt.Compound{"id": nbt.String("minecraft:beehive"), "bees": nbt.ListOf(bees...)})
}

type creakingHeart struct {
	codec.Def
	Probability float32 `range:"0..1" doc:"The chance that the tree has a heart, if a log is enclosed."`
}

func (d *creakingHeart) decorate(g *growth) {
	if g.logs.empty() || g.Rand.Float() >= d.Probability {
		return
	}
	for _, log := range g.shuffled(&g.logs) {
		if enclosedByLogs(g, log) {
			g.putDecoration(log, dormantHeart)
			return
		}
	}
	g.GiveUp("no creaking heart, as no log has logs on all six sides", g.logs.upward()[0])
}

func enclosedByLogs(g *growth, p geom.Pos) bool {
	for _, d := range geom.Directions {
		if !g.Tags.Has(tag.Logs, g.Block(p.Side(d))) {
			return false
		}
	}
	return true
}
