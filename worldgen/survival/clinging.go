package survival

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

var (
	rooted     = onEachSide("the same plant or a sturdy face", site.holdsGrowingPlant)
	speleothem = onEachSide("a sturdy face, or the same spike pointing the same way,", site.holdsSpeleothem)

	vine = onEachSide("a full face or a vine above for one of its sides, such as that", func(at site, _ geom.Direction) bool {
		return HasFace(HeldVine(at.r, at.state, at.pos))
	})
	multiface = onEachSide("a full face for each of its sides, such as that", func(at site, _ geom.Direction) bool {
		return at.gripsEveryFace()
	})

	hangingMoss  = &rule{"a full face or pale hanging moss above", geom.Up, site.holdsHangingMoss}
	sporeBlossom = &rule{"a sturdy centre above, and no water here", geom.Up, site.holdsSporeBlossom}
)

// Grips reports whether a vine or lichen at p can cling to its neighbour toward d.
func Grips(r *world.Region, p geom.Pos, d geom.Direction) bool {
	return GripsState(r, r.Block(p.Side(d)), p, d)
}

// GripsState is Grips for a caller that has read the neighbour already. The
// face must be full in the neighbour's support shape or in its collision shape.
func GripsState(r *world.Region, neighbour block.State, p geom.Pos, d geom.Direction) bool {
	return site{r: r, pos: p}.full(neighbour, d) || neighbour.FullCollisionFace(d.Opposite())
}

// HasFace reports whether any side of a vine or multiface block is set.
func HasFace(s block.State) bool { return s.Bool(block.Side(firstFace(s))) }

// firstFace returns the first of s's sides that is set, or Down if none is.
func firstFace(s block.State) geom.Direction {
	for _, d := range geom.Directions {
		if s.Bool(block.Side(d)) {
			return d
		}
	}
	return geom.Down
}

// HeldVine returns the vine s without those of its sides that nothing holds at p.
func HeldVine(r *world.Region, s block.State, p geom.Pos) block.State {
	above := p.Up(1)
	if up := block.Side(geom.Up); s.Bool(up) {
		// The game asks as if the vine lay on the ceiling block, so it tests that block's top face.
		s = s.WithBool(up, GripsState(r, r.Block(above), p.Up(2), geom.Down))
	}
	for _, d := range geom.Horizontals {
		if side := block.Side(d); s.Bool(side) && !Grips(r, p, d) {
			over := r.Block(above)
			s = s.WithBool(side, over.Is(s.Block()) && over.Bool(side))
		}
	}
	return s
}

func (at site) gripsEveryFace() bool {
	for _, d := range geom.Directions {
		if at.state.Bool(block.Side(d)) && !Grips(at.r, at.pos, d) {
			return false
		}
	}
	return HasFace(at.state)
}

// Growth describes a plant that is a column of Body blocks ending in a Tip.
type Growth struct {
	Tip, Body block.Block
	Direction geom.Direction // from the root to the tip
}

// Has reports whether s is a part of the plant.
func (g Growth) Has(s block.State) bool { return s.Is(g.Tip) || s.Is(g.Body) }

func growth(name string, d geom.Direction) Growth {
	return Growth{block.Must(name), block.Must(name + "_plant"), d}
}

var (
	kelp    = growth("kelp", geom.Up)
	growths = []Growth{kelp, growth("twisting_vines", geom.Up), growth("weeping_vines", geom.Down), growth("cave_vines", geom.Down)}
)

// GrowthOf returns the plant that a state of block.FamilyGrowingPlant is a part of.
func GrowthOf(s block.State) Growth {
	for _, g := range growths {
		if g.Has(s) {
			return g
		}
	}
	return Growth{}
}

func (at site) holdsGrowingPlant(d geom.Direction) bool {
	plant, root := GrowthOf(at.state), at.neighbour(d)
	if plant == kelp && at.r.Tags.Has(tag.CannotSupportKelp, root) {
		return false
	}
	return plant.Has(root) || at.full(root, d)
}

func (at site) holdsSpeleothem(d geom.Direction) bool {
	base := at.neighbour(d)
	return at.full(base, d) || base.Is(at.state.Block()) && base.Direction(block.VerticalDirection) == d.Opposite()
}

func (at site) holdsHangingMoss() bool {
	above := at.above()
	return GripsState(at.r, above, at.pos, geom.Up) || above.Is(at.state.Block())
}

func (at site) holdsSporeBlossom() bool {
	return at.hangsFromCenter() && !at.r.Tags.HasFluid(tag.WaterFluids, at.r.Fluid(at.pos))
}
