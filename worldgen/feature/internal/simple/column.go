package simple

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type blockColumn struct {
	codec.Def
	Layers           []columnLayer       `doc:"The parts of the column, from the origin outward."`
	Direction        geom.Direction      `doc:"Which way the column grows."`
	AllowedPlacement predicate.Predicate `doc:"What must hold one step beyond each block. The origin itself is never tested."`
	PrioritizeTip    bool                `doc:"Whether a column that does not fit loses its first layers rather than its last."`
}

type columnLayer struct {
	Height   value.Int      `range:"0.." doc:"How many blocks the layer has."`
	Provider state.Provider `doc:"Its blocks."`
}

func (f *blockColumn) Place(c *placement.Context, origin geom.Pos) bool {
	heights := make([]int32, 0, 8)
	var total int32 // wraps, as in the game
	for _, layer := range f.Layers {
		height := layer.Height.Sample(c.Rand)
		heights = append(heights, height)
		total += height
	}
	if total == 0 {
		return c.GiveUp("every layer drew a height of 0", origin)
	}
	f.shorten(heights, f.excess(c, origin, total))

	p := origin
	for i, layer := range f.Layers {
		for left := heights[i]; left > 0 && c.Spend(1); left-- {
			c.Set(p, c.State(layer.Provider, p), world.Quiet)
			p = p.Side(f.Direction)
		}
	}
	return true // even if it was cut down to nothing
}

func (f *blockColumn) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{NeedsGround: true, Foot: f.foot()}
}

// foot returns the states that may start the column, less those that rest on its next block.
func (f *blockColumn) foot() []block.State {
	var states []block.State
	for _, layer := range f.Layers {
		heights := value.HistogramOf(layer.Height)
		if heights.High() > 0 {
			states = append(states, state.Choices(layer.Provider)...)
		}
		if heights.Low() > 0 {
			break
		}
	}
	return slices.DeleteFunc(states, func(s block.State) bool {
		_, side := survival.Needs(s)
		return side == f.Direction
	})
}

// excess returns how many of the column's blocks do not fit.
func (f *blockColumn) excess(c *placement.Context, p geom.Pos, total int32) int32 {
	for left := total; left > 0 && c.Spend(1); left-- {
		p = p.Side(f.Direction)
		if !c.Test(f.AllowedPlacement, p) {
			c.Note("allowed_placement cuts the column short", p)
			return left
		}
	}
	return 0
}

func (f *blockColumn) shorten(heights []int32, excess int32) {
	for i := range heights {
		if !f.PrioritizeTip {
			i = len(heights) - 1 - i
		}
		cut := min(heights[i], excess)
		heights[i] -= cut
		excess -= cut
	}
}
