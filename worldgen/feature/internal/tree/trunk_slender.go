package tree

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type straightTrunk struct{ trunk }

func (*straightTrunk) place(g *growth, foot geom.Pos, height int32) {
	g.placeSoil(foot)
	g.placeColumn(foot, height)
	g.attach(attachment{pos: foot.Up(height)})
}

type forkingTrunk struct{ trunk }

func (*forkingTrunk) place(g *growth, foot geom.Pos, height int32) {
	g.placeSoil(foot)
	lean := g.drawSide()
	leanFrom := height - g.Rand.IntN(4) - 1
	leanSteps := 3 - g.Rand.IntN(3)
	stem := prong{column: foot}
	for y := range height {
		if y >= leanFrom && leanSteps > 0 {
			stem.column = stem.column.Side(lean)
			leanSteps--
		}
		stem.placeLog(g, y)
	}
	stem.attach(g, 1)

	side := g.drawSide()
	if side == lean {
		return
	}
	forkFrom := leanFrom - g.Rand.IntN(2) - 1
	forkSteps := 1 + g.Rand.IntN(3)
	fork := prong{column: foot}
	for y := max(forkFrom, 1); y < min(forkFrom+forkSteps, height); y++ {
		fork.column = fork.column.Side(side)
		fork.placeLog(g, y)
	}
	fork.attach(g, 0)
}

// A prong is one arm of a forking trunk. Its crown goes over the last column
// that it tried, at the height of the last log that it could place.
type prong struct {
	column geom.Pos // at the height of the tree's foot
	height int32    // 0 until it has a log
}

func (p *prong) placeLog(g *growth, y int32) {
	if g.placeLog(p.column.Up(y)) {
		p.height = y + 1
	}
}

func (p *prong) attach(g *growth, spread int32) {
	if p.height > 0 {
		g.attach(attachment{pos: p.column.Up(p.height), spread: spread})
	}
}

type bendingTrunk struct {
	trunk
	MinHeightForLeaves int32     `range:"1.." default:"1" doc:"Logs this far up the trunk, or further, get foliage."`
	BendLength         value.Int `range:"1..64" doc:"The level run at the top has one log more than this."`
}

func (t *bendingTrunk) place(g *growth, foot geom.Pos, height int32) {
	side := g.drawSide()
	g.placeSoil(foot)
	p := foot
	for y := range height {
		if y >= height-2+g.Rand.IntN(2) {
			p = p.Side(side)
		}
		g.placeLog(p)
		if y >= t.MinHeightForLeaves {
			g.attach(attachment{pos: p})
		}
		p = p.Up(1)
	}
	for range t.BendLength.Sample(g.Rand) + 1 {
		g.placeLog(p)
		g.attach(attachment{pos: p})
		p = p.Side(side)
	}
}

type poplarTrunk struct {
	trunk
	TrunkHeightAboveBranches value.Int `range:"0..8" doc:"How many logs stand above the branches, inside the crown."`
	BranchAmount             value.Int `range:"1..4" doc:"How many sides get a branch, one log long."`
}

func (t *poplarTrunk) place(g *growth, foot geom.Pos, height int32) {
	g.placeSoil(foot)
	crownY := height - t.TrunkHeightAboveBranches.Sample(g.Rand)
	for y := range height {
		g.placeLog(foot.Up(y))
		// The game shuffles on every level, though only one has branches.
		directions := geom.Directions
		random.Shuffle(g.Rand, directions[:])
		if y == crownY-1 {
			t.placeBranches(g, foot.Up(y), directions)
		}
	}
	g.attach(attachment{pos: foot.Up(crownY)})
}

func (t *poplarTrunk) placeBranches(g *growth, p geom.Pos, directions [6]geom.Direction) {
	left := t.BranchAmount.Sample(g.Rand)
	for _, d := range directions {
		if d.Horizontal() && left > 0 {
			g.placeLogAlong(p.Side(d), d.Axis())
			left--
		}
	}
}
