package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/value"
)

type upwardsBranchingTrunk struct {
	trunk
	ExtraBranchSteps             value.Int      `range:"1.." doc:"The most logs in a branch."`
	ExtraBranchLength            value.Int      `range:"0.." doc:"Sampled twice: the first less the second, less one, is how far above its log a branch starts."`
	PlaceBranchPerLogProbability float32        `range:"0..1" doc:"The chance that a log below the top has a branch."`
	CanGrowThrough               codec.BlockSet `doc:"What logs may replace, beside air and #replaceable_by_trees."`
}

func (t *upwardsBranchingTrunk) passable() block.Set { return t.CanGrowThrough.Set }

func (t *upwardsBranchingTrunk) place(g *growth, foot geom.Pos, height int32) {
	for y := range height {
		placed := g.placeLog(foot.Up(y))
		if y == height-1 {
			g.attach(attachment{pos: foot.Up(height)})
		} else if placed && g.Rand.Float() < t.PlaceBranchPerLogProbability {
			t.placeBranch(g, foot.Up(y), height)
		}
	}
}

func (t *upwardsBranchingTrunk) placeBranch(g *growth, log geom.Pos, height int32) {
	side := g.drawSide()
	start := t.ExtraBranchLength.Sample(g.Rand)
	start = max(0, start-t.ExtraBranchLength.Sample(g.Rand)-1)
	steps := t.ExtraBranchSteps.Sample(g.Rand)

	column, top := log, start
	for rise := max(start, 1); rise < height && rise-start < steps; rise++ {
		column, top = column.Side(side), rise
		if g.placeLog(column.Up(rise)) {
			top++
		}
		g.attach(attachment{pos: column.Up(rise)})
	}
	if top > 1 {
		g.attach(attachment{pos: column.Up(top)})
		g.attach(attachment{pos: column.Up(top - 2)})
	}
}
