package shape

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

// The sizes that the inside of a portal's frame may have.
const (
	minPortalWidth  = 2
	minPortalHeight = 3
	maxPortalSide   = 21
)

// netherPortal goes out when something else comes into its plane, unless its frame is whole.
func (c change) netherPortal() block.State {
	along := geom.East
	if c.state.Value(c.own("axis")) == "z" {
		along = geom.South
	}
	inPlane := !c.side.Horizontal() || c.side.Axis() == along.Axis()
	return c.breakIf(inPlane && !c.neighbour.Is(c.state.Block()) && !c.inWholePortal(along))
}

// inWholePortal reports whether the block lies in a rectangle of portal blocks
// that is framed on all four sides. The frame needs no corners.
func (c change) inWholePortal(along geom.Direction) bool {
	back, down := c.portalRun(along.Opposite()), c.portalRun(geom.Down)
	width, height := back+1+c.portalRun(along), down+1+c.portalRun(geom.Up)
	if width < minPortalWidth || height < minPortalHeight || max(width, height) > maxPortalSide {
		return false
	}
	corner := c.pos.Toward(along, -back).Down(down)
	for i := int32(-1); i <= width; i++ {
		for y := int32(-1); y <= height; y++ {
			beside, beyond := i < 0 || i == width, y < 0 || y == height
			p := corner.Toward(along, i).Up(y)
			switch {
			case beside && beyond, p == c.pos:
			case beside || beyond:
				if !c.r.Tags.Has(tag.NetherPortalFrame, c.r.Block(p)) {
					return false
				}
			case !c.r.Block(p).Is(c.state.Block()):
				return false
			}
		}
	}
	return true
}

// portalRun counts the portal blocks in a row toward d, up to one too many.
func (c change) portalRun(d geom.Direction) (n int32) {
	for n < maxPortalSide && c.r.Block(c.pos.Toward(d, n+1)).Is(c.state.Block()) {
		n++
	}
	return n
}
