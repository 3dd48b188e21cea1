package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type fallenTree struct {
	codec.Def
	TrunkProvider   state.Provider `doc:"The stump and the log."`
	LogLength       value.Int      `range:"0..16" doc:"The log is two blocks shorter than this."`
	StumpDecorators []decorator    `doc:"What is added to the stump."`
	LogDecorators   []decorator    `doc:"What is added to the log."`
}

func (f *fallenTree) Place(c *placement.Context, origin geom.Pos) bool {
	g := startGrowth(c, nil)
	defer g.release()
	putFallen(g, origin, c.State(f.TrunkProvider, origin))
	g.decorate(f.StumpDecorators)

	side := g.drawSide()
	length := f.LogLength.Sample(c.Rand) - 2
	start := restingPlace(g, origin.Toward(side, 2+c.Rand.IntN(2)))
	if !canLie(g, start, side, length) {
		return true
	}
	g.logs.reset()
	for i := range length {
		p := start.Toward(side, i)
		putFallen(g, p, c.State(f.TrunkProvider, p).WithAxis(side.Axis()))
	}
	g.decorate(f.LogDecorators)
	return true
}

func (*fallenTree) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{NeedsGround: true}
}

func putFallen(g *growth, p geom.Pos, log block.State) {
	g.logs.add(p)
	g.Set(p, log, world.Updated)
	g.MarkAbove(p)
}

// restingPlace looks for ground from one above p to four below. Finding none, it
// gives the place five below, untested.
func restingPlace(g *growth, p geom.Pos) geom.Pos {
	for y := int32(1); y >= -4; y-- {
		if g.yields(g.Block(p.Up(y))) && g.Sturdy(p.Up(y-1), geom.Up) {
			return p.Up(y)
		}
	}
	return p.Down(5)
}

func canLie(g *growth, start geom.Pos, side geom.Direction, length int32) bool {
	const longestGap = 2
	unsupported := 0
	for i := range length {
		p := start.Toward(side, i)
		if !g.yields(g.Block(p)) {
			return g.Refuse("no room for the fallen log", p)
		}
		if g.Sturdy(p.Down(1), geom.Up) {
			unsupported = 0
			continue
		}
		unsupported++
		if unsupported > longestGap {
			return g.Refuse("no ground under three blocks of the fallen log", p.Down(1))
		}
	}
	return true
}
