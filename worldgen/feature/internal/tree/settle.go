package tree

import (
	"fmt"

	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/world"
)

// maxVolume bounds the box around a tree, with a margin of one, as each cell of it takes memory.
const maxVolume = 1 << 24

// settle finishes a tree: leaves learn how far they are from a log, and the
// blocks on both sides of the tree's surface react to each other.
func (g *growth) settle() {
	if !g.checkSize() {
		return
	}
	g.voxels.Reset(g.bounds)
	g.flood.run(g)
	shape.UpdateEdges(g.Region, world.Updated, &g.voxels)
}

// checkSize fails the run if the tree's box is too large, and reports whether
// the run goes on.
func (g *growth) checkSize() bool {
	box, size := g.bounds, g.bounds.Size()
	if box.Volume() > maxVolume || int64(size.X+2)*int64(size.Y+2)*int64(size.Z+2) > maxVolume {
		g.Fail(fmt.Errorf("got a tree that reaches from %v to %v, want one within the limit of %d blocks", box.Min, box.Max, maxVolume))
	}
	return !g.Failed()
}
