package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
)

type attachedToLeaves struct {
	codec.Def
	Probability         float32          `range:"0..1" doc:"The chance of a block at each leaf."`
	ExclusionRadiusXZ   int32            `range:"0..16" doc:"No second block comes this near sideways."`
	ExclusionRadiusY    int32            `range:"0..16" doc:"How far up and down that exclusion reaches."`
	BlockProvider       state.Provider   `doc:"The block."`
	RequiredEmptyBlocks int32            `range:"1..16" doc:"How many blocks of air it needs, in a line from the leaf."`
	Directions          []geom.Direction `nonempty:"true" doc:"Each leaf tries one of these sides."`
}

func (d *attachedToLeaves) decorate(g *growth) {
	leaves := g.shuffled(&g.leaves)
	if len(leaves) == 0 || !g.checkSize() {
		return
	}
	excluded := &g.voxels
	excluded.Reset(g.bounds.Grow(1, 1, 1))
	for _, leaf := range leaves {
		side := random.Pick(g.Rand, d.Directions)
		p := leaf.Side(side)
		if excluded.Has(p) || g.Rand.Float() >= d.Probability || !d.hasRoom(g, leaf, side) {
			continue
		}
		near := geom.Between(p, p).Grow(d.ExclusionRadiusXZ, d.ExclusionRadiusY, d.ExclusionRadiusXZ)
		if !g.Spend(near.Volume()) {
			return
		}
		for q := range near.All() {
			excluded.Add(q)
		}
		g.putDecoration(p, g.State(d.BlockProvider, p))
	}
}

func (d *attachedToLeaves) hasRoom(g *growth, leaf geom.Pos, side geom.Direction) bool {
	for i := range d.RequiredEmptyBlocks {
		if !g.IsAir(leaf.Toward(side, i+1)) {
			return false
		}
	}
	return true
}

type attachedToLogs struct {
	codec.Def
	Probability   float32          `range:"0..1" doc:"The chance of a block at each log."`
	BlockProvider state.Provider   `doc:"The block. It replaces only air."`
	Directions    []geom.Direction `nonempty:"true" doc:"Each log tries one of these sides."`
}

func (d *attachedToLogs) decorate(g *growth) {
	for _, log := range g.shuffled(&g.logs) {
		p := log.Side(random.Pick(g.Rand, d.Directions))
		if g.Rand.Float() <= d.Probability && g.IsAir(p) {
			g.putDecoration(p, g.State(d.BlockProvider, p))
		}
	}
}

// sideChance is the chance of a cocoa pod or a shelf mushroom on one side of a log.
const sideChance = 0.25

// A fruit is a block with an age and a horizontal facing.
type fruit struct {
	block block.Block
	age   *block.Property
}

func newFruit(id string) fruit {
	b := block.Must(id)
	return fruit{b, b.Property("age")}
}

// place draws one of the fruit's ages.
func (f fruit) place(g *growth, p geom.Pos, facing geom.Direction) {
	s, _ := f.block.Default().WithInt(f.age, g.Rand.IntN(int32(len(f.age.Values()))))
	g.putDecoration(p, s.WithDirection(block.HorizontalFacing, facing))
}

var cocoaPod = newFruit("cocoa")

type cocoa struct {
	codec.Def
	Probability float32 `range:"0..1" doc:"The chance that the tree bears pods."`
}

func (d *cocoa) decorate(g *growth) {
	if g.Rand.Float() >= d.Probability {
		return
	}
	logs := g.logs.upward()
	for _, log := range logs {
		if log.Y-logs[0].Y > 2 {
			return
		}
		for _, facing := range geom.Horizontals {
			if p := log.Side(facing.Opposite()); g.Rand.Float() <= sideChance && g.IsAir(p) {
				cocoaPod.place(g, p, facing)
			}
		}
	}
}
