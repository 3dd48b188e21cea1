package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/state"
)

var vine = block.Must("vine")

type tree struct {
	codec.Def
	TrunkProvider      state.Provider `doc:"The logs."`
	FoliageProvider    state.Provider `doc:"The leaves."`
	BelowTrunkProvider state.Provider `doc:"The soil under the trunk. Where it gives nothing, the ground stays as it is."`
	TrunkPlacer        trunkPlacer    `doc:"The height and shape of the trunk."`
	FoliagePlacer      foliagePlacer  `doc:"The shape of the leaves."`
	RootPlacer         rootPlacer     `default:"null" doc:"The roots, if the tree has any."`
	MinimumSize        featureSize    `doc:"The room that must be free around the trunk."`
	Decorators         []decorator    `doc:"What is added afterwards, in order."`
	IgnoreVines        bool           `default:"false" lenient:"true" doc:"Whether the tree may grow where vines hang."`
}

func (f *tree) Place(c *placement.Context, origin geom.Pos) bool {
	g := startGrowth(c, f)
	defer g.release()
	if !f.grow(g, origin) {
		return false
	}
	if g.logs.empty() && g.leaves.empty() {
		return c.GiveUp("no log or leaf could be placed", origin)
	}
	g.decorate(f.Decorators)
	g.settle()
	return true
}

func (f *tree) Traits() placement.FeatureTraits {
	const cost = 512 // the room that it needs, and then its leaves
	traits := placement.FeatureTraits{NeedsGround: true, HasTrunk: true, Cost: cost}
	if f.RootPlacer == nil { // roots must find the ground, or the tree does not grow
		height := f.TrunkPlacer.meanHeight()
		traits.Tree = &placement.Tree{Trunk: f.TrunkProvider, Foliage: f.FoliageProvider, Height: height}
	}
	return traits
}

// grow places roots, trunk and foliage. The sizes are drawn first, so a tree
// that has no room still uses up those draws.
func (f *tree) grow(g *growth, origin geom.Pos) bool {
	height := f.TrunkPlacer.drawHeight(g.Rand)
	crownHeight := f.FoliagePlacer.drawHeight(g.Rand, height)
	crownRadius := f.FoliagePlacer.drawRadius(g.Rand, height-crownHeight)
	foot := origin
	if f.RootPlacer != nil {
		foot = origin.Up(f.RootPlacer.drawLift(g.Rand))
	}

	if bottom := min(origin.Y, foot.Y); bottom <= g.MinY() {
		return g.GiveUp("too low in the world for a tree", origin.AtY(bottom))
	}
	if top := max(origin.Y, foot.Y) + height; top+1 > g.MaxY()+1 {
		return g.GiveUp("the tree is too tall for the world", origin.AtY(top))
	}
	height, fits := f.fit(g, foot, height)
	if !fits || f.RootPlacer != nil && !f.RootPlacer.place(g, origin, foot) {
		return false
	}

	f.TrunkPlacer.place(g, foot, height)
	for _, a := range g.attachments {
		offset := f.FoliagePlacer.drawOffset(g.Rand)
		f.FoliagePlacer.place(g, crown{a, crownHeight, crownRadius, offset})
	}
	return true
}

// fit returns the height to which the tree can grow, if that is enough.
func (f *tree) fit(g *growth, foot geom.Pos, height int32) (int32, bool) {
	obstacle, blocked := f.firstObstacle(g, foot, height)
	if !blocked {
		return height, true
	}
	clipped := obstacle.Y - foot.Y - 2
	if !f.MinimumSize.allowsClipping(clipped) {
		return 0, g.Refuse("no room for the tree to grow", obstacle)
	}
	g.Note("the tree is cut short", obstacle)
	return clipped, true
}

// firstObstacle searches the room that the tree needs, from the bottom up.
func (f *tree) firstObstacle(g *growth, foot geom.Pos, height int32) (geom.Pos, bool) {
	for y := range height + 2 {
		radius := f.MinimumSize.radiusAt(y, height)
		g.Spend(int64(2*radius+1) * int64(2*radius+1))
		for x := -radius; x <= radius; x++ {
			for z := -radius; z <= radius; z++ {
				p := foot.Offset(x, y, z)
				if s := g.Block(p); !g.leavesRoom(s) || !f.IgnoreVines && s.Is(vine) {
					return p, true
				}
			}
		}
	}
	return geom.Pos{}, false
}
