package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

// A foliagePlacer places the leaves at each of a trunk's attachments.
type foliagePlacer interface {
	codec.Definition
	// drawHeight and drawRadius are asked once for a tree.
	drawHeight(r *random.Stream, treeHeight int32) int32
	drawRadius(r *random.Stream, bareHeight int32) int32
	// drawOffset is asked once for each crown.
	drawOffset(r *random.Stream) int32
	place(g *growth, c crown)
}

// A crown is an attachment with the sizes that were drawn for it.
type crown struct {
	attachment
	height, radius, offset int32
}

// reach returns the radius that most placers go by.
func (c crown) reach() int32 { return c.radius + c.spread }

// raised returns c with the offset taken into its position.
func (c crown) raised() crown {
	c.pos, c.offset = c.pos.Up(c.offset), 0
	return c
}

// foliage is what all foliage placers have.
type foliage struct {
	codec.Def
	Radius value.Int `range:"0..16" doc:"The radius of the foliage, drawn once for the tree."`
	Offset value.Int `range:"0..16" doc:"How far each crown is raised from the end of its trunk or branch."`
}

func (f *foliage) drawRadius(r *random.Stream, _ int32) int32 { return f.Radius.Sample(r) }

func (f *foliage) drawOffset(r *random.Stream) int32 { return f.Offset.Sample(r) }

// A cell is one place in a row, which is a level square of leaves.
type cell struct {
	at     geom.Pos // from the crown's position
	x, z   int32    // from the nearest column of the trunk, so never negative
	radius int32    // of the row
}

func (c cell) atCorner() bool { return c.x == c.radius && c.z == c.radius }

// A gap reports whether a cell is left without a leaf. It is asked before the
// world is, so it draws for blocked cells too.
type gap func(r *random.Stream, c cell) bool

func noGap(*random.Stream, cell) bool { return false }

func cornerGap(_ *random.Stream, c cell) bool { return c.atCorner() && c.radius > 0 }

// roundGap leaves a disc, which stops growing as a diamond of radius 6.
func roundGap(_ *random.Stream, c cell) bool {
	return c.x+c.z >= 7 || c.x*c.x+c.z*c.z > c.radius*c.radius
}

// placeRow places the row that is y above the crown's position.
func (g *growth) placeRow(c crown, y, radius int32, isGap gap) {
	width := int64(radius+c.extraWidth()) - int64(-radius) + 1
	for i := int64(0); i < width && g.Spend(width); i++ {
		x := int32(i) - radius
		fromTrunk := c.fromTrunk(x)
		for j := range width {
			at := geom.Pos{X: x, Y: y, Z: int32(j) - radius}
			if !isGap(g.Rand, cell{at, fromTrunk, c.fromTrunk(at.Z), radius}) {
				g.placeLeaf(c.pos.Add(at))
			}
		}
	}
}

// extraWidth returns how much further rows go to the east and south.
func (a *attachment) extraWidth() int32 {
	if a.wide {
		return 1
	}
	return 0
}

func (a *attachment) fromTrunk(offset int32) int32 {
	if offset > 0 {
		return offset - a.extraWidth()
	}
	return -offset
}

// placeLeaf reports whether there was room for a leaf at p. Leaves that a player
// placed stay.
func (g *growth) placeLeaf(p geom.Pos) bool {
	old := g.Block(p)
	if !g.yields(old) || old.Bool(block.Persistent) {
		return false
	}
	leaf := g.State(g.tree.FoliageProvider, p)
	g.put(&g.leaves, p, leaf.WithBool(block.Waterlogged, old.Fluid().Fluid() == block.WaterFluid))
	return true
}
