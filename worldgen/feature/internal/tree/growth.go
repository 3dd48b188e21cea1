package tree

import (
	"math"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// A growth is one tree in the making: what it has placed so far, and the memory
// that its steps reuse.
type growth struct {
	*placement.Context
	tree *tree // nil for a fallen tree

	// passable is what the trunk may replace beyond the usual.
	passable    block.Set
	attachments []attachment

	roots, logs, leaves, decorations part

	bounds geom.Box // of all four parts
	list   []geom.Pos
	voxels shape.Voxels
	flood  flood
}

var growths = sync.Pool{New: func() any { return new(growth) }}

// noBounds is the box that, once it includes a position, holds only that.
var noBounds = geom.Box{
	Min: geom.Pos{X: math.MaxInt32, Y: math.MaxInt32, Z: math.MaxInt32},
	Max: geom.Pos{X: math.MinInt32, Y: math.MinInt32, Z: math.MinInt32},
}

func startGrowth(c *placement.Context, f *tree) *growth {
	g := growths.Get().(*growth)
	g.Context, g.tree, g.passable = c, f, block.Set{}
	if f != nil {
		g.passable = f.TrunkPlacer.passable()
	}
	g.attachments, g.bounds = g.attachments[:0], noBounds
	for _, p := range [...]*part{&g.roots, &g.logs, &g.leaves, &g.decorations} {
		p.reset()
	}
	return g
}

func (g *growth) release() {
	g.Context, g.tree = nil, nil
	growths.Put(g)
}

// put writes a block of one of the parts. It belongs to the tree even if the
// write is not taken.
func (g *growth) put(into *part, p geom.Pos, s block.State) {
	into.add(p)
	g.bounds = g.bounds.Including(p)
	g.Set(p, s, world.Settled)
}

// yields reports whether any part of a tree may replace s.
func (g *growth) yields(s block.State) bool {
	return s.IsAir() || g.Tags.Has(tag.ReplaceableByTrees, s)
}

// yieldsToTrunk reports whether a log may replace s.
func (g *growth) yieldsToTrunk(s block.State) bool { return g.yields(s) || g.passable.Has(s) }

// leavesRoom reports whether s is no obstacle. Logs are none, though they stay.
func (g *growth) leavesRoom(s block.State) bool {
	return g.yieldsToTrunk(s) || g.Tags.Has(tag.Logs, s)
}

// drawSide draws one of the four horizontal directions.
func (g *growth) drawSide() geom.Direction { return random.Pick(g.Rand, geom.Horizontals[:]) }
