package template

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A flood waterlogs a piece's blocks: those that took the place of a source,
// and from there those that touch one. The piece's own water does not spread.
type flood struct {
	*world.Region
	dry []geom.Pos // blocks that could hold water
	own []geom.Pos // sources that the piece brought
}

const waterDelay = 5

// inflow is where water comes from, in the order tried. It never rises.
var inflow = [...]geom.Direction{geom.Up, geom.North, geom.East, geom.South, geom.West}

// add takes note of the state s, just written where a fluid was.
func (f *flood) add(p geom.Pos, s block.State, displaced block.FluidState) {
	switch {
	case s.Fluid().IsSource():
		f.own = append(f.own, p)
	case !s.Has(block.Waterlogged):
	case displaced.IsSource():
		f.pour(p, s, displaced)
	default:
		f.dry = append(f.dry, p)
	}
}

func (f *flood) spread() {
	if len(f.dry) == 0 {
		return
	}
	own := make(map[geom.Pos]bool, len(f.own))
	for _, p := range f.own {
		own[p] = true
	}
	for before := 0; before != len(f.dry) && f.Spend(int64(len(f.dry))); {
		before = len(f.dry)
		f.dry = slices.DeleteFunc(f.dry, func(p geom.Pos) bool {
			fluid := f.sourceFor(p, own)
			return fluid.IsSource() && f.pour(p, f.Block(p), fluid)
		})
	}
}

// sourceFor stops at the first source, even if that is lava, which then keeps
// the block dry.
func (f *flood) sourceFor(p geom.Pos, own map[geom.Pos]bool) block.FluidState {
	if fluid := f.Fluid(p); fluid.IsSource() {
		return fluid
	}
	for _, d := range inflow {
		if fluid := f.Fluid(p.Side(d)); fluid.IsSource() && !own[p.Side(d)] {
			return fluid
		}
	}
	return block.FluidState{}
}

// pour offers a source to the state s at p, and reports whether s is of a block
// that can hold water at all.
func (f *flood) pour(p geom.Pos, s block.State, source block.FluidState) bool {
	if !s.Has(block.Waterlogged) {
		return false
	}
	if source.IsWater() && !s.Bool(block.Waterlogged) && s.Value(block.SlabType) != "double" {
		if lit := s.Block().Property("lit"); lit != nil { // a campfire or a candle
			s = s.WithBool(lit, false)
		}
		f.Set(p, s.WithBool(block.Waterlogged, true), world.Updated)
		f.ScheduleFluid(p, block.WaterFluid, waterDelay)
	}
	return true
}
