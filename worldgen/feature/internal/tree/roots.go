package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/value"
)

// A rootPlacer places what a raised trunk stands on.
type rootPlacer interface {
	codec.Definition
	// drawLift returns how far above the origin the trunk starts.
	drawLift(r *random.Stream) int32
	// place writes nothing unless it returns true.
	place(g *growth, origin, foot geom.Pos) bool
}

type mangroveRoots struct {
	codec.Def
	TrunkOffsetY          value.Int      `doc:"How far above the origin the trunk starts."`
	RootProvider          state.Provider `doc:"The roots."`
	AboveRootPlacement    *rootCover     `default:"null" doc:"What may lie on top of the roots."`
	MangroveRootPlacement rootRules      `doc:"Where the roots go."`
}

type rootCover struct {
	AboveRootProvider        state.Provider `doc:"The block on top of a root."`
	AboveRootPlacementChance float32        `range:"0..1" doc:"The chance of one on each root that has air above it."`
}

type rootRules struct {
	CanGrowThrough     codec.BlockSet `doc:"What roots may replace, beside air and #replaceable_by_trees."`
	MuddyRootsIn       codec.BlockSet `doc:"The blocks in which roots are muddy."`
	MuddyRootsProvider state.Provider `doc:"The muddy roots."`
	MaxRootWidth       int32          `range:"1..12" doc:"Further than this from the trunk, down and out together, roots go straight down."`
	MaxRootLength      int32          `range:"1..64" doc:"The tree fails if a root grows this long without reaching ground."`
	RandomSkewChance   float32        `range:"0..1" doc:"The chance that a root is forced down near the trunk, or splits further out."`
}

func (m *mangroveRoots) drawLift(r *random.Stream) int32 { return m.TrunkOffsetY.Sample(r) }

func (m *mangroveRoots) place(g *growth, origin, foot geom.Pos) bool {
	rules := &m.MangroveRootPlacement
	for p := origin; p.Y < foot.Y; p.Y++ {
		if !g.Spend(1) || !rules.admits(g, g.Block(p)) {
			return g.Refuse("no room for roots under the trunk", p)
		}
	}
	g.list = append(g.list[:0], foot.Down(1))
	for _, side := range geom.Horizontals {
		r := root{rules, foot, side, len(g.list)}
		if !r.plan(g, foot.Side(side), 0) {
			return false
		}
		g.list = append(g.list, foot.Side(side))
	}
	for _, p := range g.list {
		m.placeRoot(g, p)
	}
	return true
}

func (m *mangroveRoots) placeRoot(g *growth, p geom.Pos) {
	rules, old := &m.MangroveRootPlacement, g.Block(p)
	switch {
	case rules.MuddyRootsIn.Has(old):
		putRoot(g, p, rules.MuddyRootsProvider, old)
	case rules.admits(g, old):
		putRoot(g, p, m.RootProvider, old)
		if cover := m.AboveRootPlacement; cover != nil && g.Rand.Float() < cover.AboveRootPlacementChance && g.IsAir(p.Up(1)) {
			putRoot(g, p.Up(1), cover.AboveRootProvider, block.Air)
		}
	}
}

// putRoot waterlogs a root even in flowing water, where a leaf stays dry.
func putRoot(g *growth, p geom.Pos, provider state.Provider, old block.State) {
	g.put(&g.roots, p, g.State(provider, p).WithBool(block.Waterlogged, g.Tags.HasFluid(tag.WaterFluids, old.Fluid())))
}

func (r *rootRules) admits(g *growth, s block.State) bool {
	return g.yields(s) || r.CanGrowThrough.Has(s)
}

// A root is one of the four, while its course is planned into g.list.
type root struct {
	*rootRules
	foot  geom.Pos
	side  geom.Direction
	start int // its first index in g.list
}

// plan follows the root on from p, and reports whether all its ends reach ground in time.
func (r *root) plan(g *growth, p geom.Pos, length int32) bool {
	if length == r.MaxRootLength || len(g.list)-r.start > int(r.MaxRootLength) {
		return g.Refuse("a root reached no ground within max_root_length", p)
	}
	follow := func(next geom.Pos) bool {
		if !r.admits(g, g.Block(next)) {
			return true
		}
		g.list = append(g.list, next)
		return r.plan(g, next, length+1)
	}
	switch distance := p.Manhattan(r.foot); {
	case distance > r.MaxRootWidth: // straight down, with no draw
	case distance > r.MaxRootWidth-3:
		if g.Rand.Float() < r.RandomSkewChance {
			return follow(p.Down(1)) && follow(p.Down(1).Side(r.side))
		}
	case g.Rand.Float() >= r.RandomSkewChance && g.Rand.Bool():
		return follow(p.Side(r.side))
	}
	return follow(p.Down(1))
}
