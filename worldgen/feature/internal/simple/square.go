package simple

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type patchySquare struct {
	codec.Def
	Block               state.Provider      `doc:"The square's blocks. A cell is left alone if the provider gives nothing."`
	ProjectThrough      predicate.Predicate `doc:"What a cell sinks through."`
	Size                value.Int           `range:"1..16" doc:"How far the square reaches from the origin."`
	MaxProjectionHeight int32               `range:"0.." doc:"The furthest that a cell sinks. 0 acts like 1."`
}

func (f *patchySquare) Place(c *placement.Context, origin geom.Pos) bool {
	size := f.Size.Sample(c.Rand)
	odds := size*size + 1
	for dx, dz := range sweep.Square(c.Region, size) {
		if c.Rand.IntN(odds) >= odds-jmath.Abs(dx*dz) {
			continue
		}
		p := f.sink(c, origin.Offset(dx, 0, dz))
		if s, ok := c.OptionalState(f.Block, p); ok {
			c.Set(p, s, world.Quiet)
		} else {
			c.GiveUp(noState, p)
		}
	}
	return true
}

func (f *patchySquare) sink(c *placement.Context, p geom.Pos) geom.Pos {
	for range max(f.MaxProjectionHeight, 1) {
		if !c.Spend(1) || !c.Test(f.ProjectThrough, p.Down(1)) {
			break
		}
		p = p.Down(1)
	}
	return p
}
