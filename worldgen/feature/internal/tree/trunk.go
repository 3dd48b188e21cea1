package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// A trunkPlacer places a tree's logs, and says where its foliage goes.
type trunkPlacer interface {
	codec.Definition
	drawHeight(r *random.Stream) int32
	meanHeight() int32
	// passable returns what its logs may replace beyond the usual.
	passable() block.Set
	// place grows a trunk from foot, and adds to g.attachments.
	place(g *growth, foot geom.Pos, height int32)
}

// An attachment is a place for one crown of foliage.
type attachment struct {
	pos    geom.Pos
	spread int32 // added to the crown's radius
	wide   bool  // it sits on a trunk two blocks square, of which pos is the north-west
}

// trunk is what all trunk placers have.
type trunk struct {
	codec.Def
	BaseHeight  int32 `range:"0..32" doc:"The least height of the trunk."`
	HeightRandA int32 `range:"0..24" doc:"Up to this many blocks are added to the height."`
	HeightRandB int32 `range:"0..24" doc:"Up to this many more are added by a second draw."`
}

func (t *trunk) drawHeight(r *random.Stream) int32 {
	height := t.BaseHeight + r.IntN(t.HeightRandA+1)
	return height + r.IntN(t.HeightRandB+1)
}

func (t *trunk) meanHeight() int32 { return t.BaseHeight + (t.HeightRandA+t.HeightRandB)/2 }

func (*trunk) passable() block.Set { return block.Set{} }

// square is the columns of a wide trunk.
var square = [4]geom.Pos{{}, {X: 1}, {Z: 1}, {X: 1, Z: 1}}

func (g *growth) attach(a attachment) { g.attachments = append(g.attachments, a) }

// placeSoil lays the block under a column of the trunk. It counts as a log, so
// decorators measure from one block lower on grass than on dirt.
func (g *growth) placeSoil(foot geom.Pos) {
	p := foot.Down(1)
	if s, ok := g.OptionalState(g.tree.BelowTrunkProvider, p); ok {
		g.put(&g.logs, p, s)
	}
}

func (g *growth) placeWideSoil(foot geom.Pos) {
	for _, column := range square {
		g.placeSoil(foot.Add(column))
	}
}

// placeLog reports whether there was room for a log at p.
func (g *growth) placeLog(p geom.Pos) bool {
	room := g.yieldsToTrunk(g.Block(p))
	if room {
		g.put(&g.logs, p, g.State(g.tree.TrunkProvider, p))
	}
	return room
}

// placeLogAlong is placeLog for a log that is turned.
func (g *growth) placeLogAlong(p geom.Pos, axis geom.Axis) {
	if g.yieldsToTrunk(g.Block(p)) {
		g.put(&g.logs, p, g.State(g.tree.TrunkProvider, p).WithAxis(axis))
	}
}

func (g *growth) placeColumn(foot geom.Pos, height int32) {
	for y := range height {
		g.placeLog(foot.Up(y))
	}
}
