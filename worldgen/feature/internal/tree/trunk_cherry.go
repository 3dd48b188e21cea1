package tree

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/value"
)

type cherryTrunk struct {
	trunk
	BranchCount              value.Int      `range:"1..3" doc:"One branch, two opposite ones, or with 3, those and a top."`
	BranchHorizontalLength   value.Int      `range:"2..16" doc:"How far out a branch ends."`
	BranchStartOffsetFromTop value.IntRange `doc:"Where branches leave the trunk, from its top: at least two values within -16..0."`
	BranchEndOffsetFromTop   value.Int      `range:"-16..16" doc:"The height at which a branch ends, from the top of the trunk."`
}

// Prepare implements codec.Preparer.
func (t *cherryTrunk) Prepare(d *codec.Decoder) {
	const key = "branch_start_offset_from_top"
	switch low, high := t.BranchStartOffsetFromTop.Bounds(); {
	case low < -16 || high > 0:
		d.RejectField(key, "got %d..%d, want a range within -16..0", low, high)
	case low == high:
		d.RejectField(key, "got only %d, want at least two values, one for each branch", low)
	}
}

func (t *cherryTrunk) place(g *growth, foot geom.Pos, height int32) {
	g.placeSoil(foot)
	top := height - 1
	low, high := t.BranchStartOffsetFromTop.Bounds()
	first := max(0, top+g.Rand.Between(low, high))
	second := max(0, top+g.Rand.Between(low, high-1))
	if second >= first {
		second++
	}

	count := t.BranchCount.Sample(g.Rand)
	stem := first + 1
	switch count {
	case 2:
		stem = max(first, second) + 1
	case 3:
		stem = height
		g.attach(attachment{pos: foot.Up(height)})
	}
	g.placeColumn(foot, stem)

	side := g.drawSide()
	t.placeBranch(g, foot.Up(first), side, top-first, first < stem-1)
	if count >= 2 {
		t.placeBranch(g, foot.Up(second), side.Opposite(), top-second, second < stem-1)
	}
}

// placeBranch grows a branch from start, which is belowTop under the tree's top.
// One that dips, or that the stem goes on past, first keeps level for a block more.
func (t *cherryTrunk) placeBranch(g *growth, start geom.Pos, side geom.Direction, belowTop int32, stemGoesOn bool) {
	rise := belowTop + t.BranchEndOffsetFromTop.Sample(g.Rand)
	run := t.BranchHorizontalLength.Sample(g.Rand) - 1
	p := start.Side(side)
	g.placeLogAlong(p, side.Axis())
	if stemGoesOn || rise < 0 {
		p = p.Side(side)
		g.placeLogAlong(p, side.Axis())
	}

	climb := geom.Up
	if rise < 0 {
		climb, rise = geom.Down, -rise
	}
	for rise+run > 0 {
		if g.Rand.Float() < float32(rise)/float32(rise+run) {
			p, rise = p.Side(climb), rise-1
			g.placeLog(p)
		} else {
			p, run = p.Side(side), run-1
			g.placeLogAlong(p, side.Axis())
		}
	}
	g.attach(attachment{pos: p.Up(1)})
}
