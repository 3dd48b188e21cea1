package tree

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

type alterGround struct {
	codec.Def
	Provider state.Provider `doc:"The new ground. It is asked from above the surface down, so it should give nothing except for soil."`
}

func (d *alterGround) decorate(g *growth) {
	const (
		tries = 5
		field = 8 // the side of the square on whose rim further patches may lie
	)
	for _, p := range g.footing() {
		for _, corner := range [4]geom.Pos{{X: -1, Z: -1}, {X: 2, Z: -1}, {X: -1, Z: 2}, {X: 2, Z: 2}} {
			d.alterPatch(g, p.Add(corner))
		}
		for range tries {
			n := g.Rand.IntN(field * field)
			if x, z := n%field, n/field; x == 0 || x == field-1 || z == 0 || z == field-1 {
				d.alterPatch(g, p.Offset(x-3, 0, z-3))
			}
		}
	}
}

// alterPatch alters a square of five without its corners.
func (d *alterGround) alterPatch(g *growth, centre geom.Pos) {
	if !g.Spend(5 * 5) {
		return
	}
	for x := int32(-2); x <= 2; x++ {
		for z := int32(-2); z <= 2; z++ {
			if jmath.Abs(x) != 2 || jmath.Abs(z) != 2 {
				d.alterColumn(g, centre.Offset(x, 0, z))
			}
		}
	}
}

func (d *alterGround) alterColumn(g *growth, level geom.Pos) {
	for y := int32(2); y >= -3; y-- {
		p := level.Up(y)
		if s, ok := g.OptionalState(d.Provider, p); ok {
			g.putDecoration(p, s)
			return
		}
		if y < 0 && !g.IsAir(p) {
			return
		}
	}
}

type placeOnGround struct {
	codec.Def
	Tries              int32          `range:"1.." default:"128" doc:"How many places are tried."`
	Radius             int32          `range:"0.." default:"2" doc:"How far from the foot of the tree they may lie."`
	Height             int32          `range:"0.." default:"1" doc:"How far above or below the foot the ground may be."`
	BlockStateProvider state.Provider `doc:"The block. It goes on opaque ground that only leaves are above."`
}

func (d *placeOnGround) decorate(g *growth) {
	footing := g.footing()
	if len(footing) == 0 {
		return
	}
	area := noBounds
	for _, p := range footing {
		area = area.Including(p)
	}
	area = area.Grow(d.Radius, d.Height, d.Radius)
	for try := int32(0); try < d.Tries && g.Spend(1); try++ {
		x := g.Rand.Between(area.Min.X, area.Max.X)
		y := g.Rand.Between(area.Min.Y, area.Max.Y)
		z := g.Rand.Between(area.Min.Z, area.Max.Z)
		if p := (geom.Pos{X: x, Y: y + 1, Z: z}); onOpenGround(g, p) {
			g.putDecoration(p, g.State(d.BlockStateProvider, p))
		}
	}
}

func onOpenGround(g *growth, p geom.Pos) bool {
	s := g.Block(p)
	return (s.IsAir() || s.Is(vine)) && g.Block(p.Down(1)).SolidRender() &&
		g.Height(world.MotionBlockingNoLeaves, p.X, p.Z) <= p.Y
}
