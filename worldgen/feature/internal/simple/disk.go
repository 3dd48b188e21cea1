package simple

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type disk struct {
	codec.Def
	StateProvider state.Provider      `doc:"The disk's blocks. A cell is left alone if the provider gives nothing."`
	Target        predicate.Predicate `doc:"What is replaced."`
	Radius        value.Int           `range:"0..8" doc:"The disk's radius. At 0 it is one column."`
	HalfHeight    int32               `range:"0..4" doc:"How far it reaches above the origin, and as far below."`
}

func (f *disk) Place(c *placement.Context, origin geom.Pos) bool {
	radius := f.Radius.Sample(c.Rand)
	placed := false
	for p := range sweep.Around(c.Region, origin, radius, 0, radius) {
		if d := p.Sub(origin); d.X*d.X+d.Z*d.Z <= radius*radius {
			placed = f.fillColumn(c, p) || placed
		}
	}
	return placed || c.Refuse("nothing in the disk passes target and gets a block", origin)
}

func (f *disk) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Radius: new(value.HistogramOf(f.Radius))}
}

// fillColumn works downward, and marks what stands on each run of new blocks.
func (f *disk) fillColumn(c *placement.Context, middle geom.Pos) (placed bool) {
	inRun := false
	floor := middle.Y - f.HalfHeight - 1
	for p := middle.Up(f.HalfHeight); p.Y > floor; p.Y-- {
		if !c.Test(f.Target, p) {
			inRun = false
			continue
		}
		s, ok := c.OptionalState(f.StateProvider, p)
		if !ok {
			c.GiveUp(noState, p)
			continue
		}
		c.Set(p, s, world.Quiet)
		if !inRun {
			c.MarkAbove(p)
		}
		placed, inRun = true, true
	}
	return placed
}
