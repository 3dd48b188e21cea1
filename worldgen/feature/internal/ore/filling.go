package ore

import (
	"math/bits"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A filling turns the cells of one vein to ore. It is too large to clear for each
// vein, and so is used again.
type filling struct {
	*deposit
	veinBox
	context       *placement.Context
	levels        span        // of the veinBox, that are in the world
	strata        strata      // nil if the targets must be asked about each block
	taken         world.Cells // those of the covered cells that have been tried
	tried, placed bool        // of any cell. Only a note needs tried, so atOnce leaves it false.
}

var fillings = sync.Pool{New: func() any { return new(filling) }}

// startFilling draws the spheres of a vein between two points, in the box with that corner.
func startFilling(v *vein, c *placement.Context, corner geom.Pos, start, end point) *filling {
	f := fillings.Get().(*filling)
	f.deposit, f.context = &v.deposit, c
	f.tried, f.placed = false, false
	f.corner, f.mirrored = corner, false
	f.axis.start, f.axis.end = start, end
	f.stations = v.stations
	f.draw(c.Rand)

	floor := int64(c.Dimension().MinY) - int64(corner.Y)
	f.levels.first = int32(jmath.Clamp(floor, 0, world.CellsHeight))
	f.levels.end = int32(jmath.Clamp(floor+int64(c.Dimension().Height), 0, world.CellsHeight))
	f.strata = v.strata
	if c.Watching(world.OnBeginTest | world.OnEndTest | world.OnNote) {
		f.strata = nil
	}
	return f
}

func (f *filling) release() {
	f.context = nil
	fillings.Put(f)
}

func (f *filling) fill() {
	if len(f.stations) == 0 || f.levels.empty() {
		return
	}
	// The order of the cells matters if they take draws, look at their neighbours or are watched.
	anyOrder := f.strata != nil && f.Discard <= 0 && !f.context.Watching(world.OnRead|world.OnWrite)
	if !anyOrder || !f.atOnce() {
		f.inOrder()
	}
}

// atOnce merges the spheres and fills them in no set order. It reports false, having
// done nothing, if a cell could fail or lie outside the write zone.
func (f *filling) atOnce() bool {
	corner := f.corner
	f.mirror()
	f.findBalls()
	xs, ys, zs := f.zs, f.ys.within(f.levels), f.xs // as the world has them
	if ys.empty() {
		return true
	}
	box := geom.Box{Min: corner.Offset(xs.first, ys.first, zs.first), Max: corner.Offset(xs.end-1, ys.end-1, zs.end-1)}
	if !f.context.InView(box) {
		f.mirror()
		return false
	}
	f.cover(f.balls)
	for _, s := range f.strata {
		if s.bottom <= box.Max.Y && s.top >= box.Min.Y {
			part := geom.Box{Min: box.Min.AtY(max(box.Min.Y, s.bottom)), Max: box.Max.AtY(min(box.Max.Y, s.top))}
			f.placed = f.context.SwapAll(corner, &f.covered, part, s.swaps) || f.placed
		}
	}
	return true
}

// inOrder fills the spheres as the game does: one after another, each by x, then
// y, then z, and passing over the cells that an earlier one has tried.
func (f *filling) inOrder() {
	f.findBalls()
	clear(f.taken[f.xs.first:f.xs.end])
	for i := range f.balls {
		f.cover(f.balls[i : i+1])
		xs, ys := f.balls[i].xs, f.balls[i].ys.within(f.levels)
		for x := xs.first; x < xs.end; x++ {
			covered, taken := &f.covered[x], &f.taken[x]
			for levels := differences(covered, taken, ys); levels != 0; levels &= levels - 1 {
				y := int32(bits.TrailingZeros32(levels) % world.CellsHeight)
				f.tryRow(f.corner.Offset(x, y, 0), covered[y]&^taken[y])
				taken[y] = covered[y]
			}
		}
	}
}

// differences has a bit for each level at which two sets of rows differ. Which
// ones do is hard to predict, so they are gathered without a branch.
func differences(a, b *[world.CellsHeight]uint32, ys span) (levels uint32) {
	for y := ys.first; y < ys.end; y++ {
		levels |= min(a[y]^b[y], 1) << (uint32(y) % 32)
	}
	return levels
}

func (f *filling) tryRow(start geom.Pos, cells uint32) {
	f.tried = true
	c, swaps := f.context, f.strata.at(start.Y)
	if swaps != nil && f.Discard <= 0 {
		f.placed = c.SwapRow(start, cells, swaps) || f.placed
		return
	}
	for ; cells != 0; cells &= cells - 1 {
		p := start.Offset(0, 0, int32(bits.TrailingZeros32(cells)))
		if !c.CanWrite(p, block.Air) {
			continue
		}
		if ore, ok := f.oreFor(c.RawBlock(p), p, swaps); ok {
			c.SetRaw(p, ore)
			f.placed = true
		}
	}
}

// oreFor is choose. It asks the swaps, unless they are nil, in place of the first targets.
func (f *filling) oreFor(found block.State, p geom.Pos, swaps *world.Swaps) (block.State, bool) {
	c, targets := f.context, f.Targets
	if swaps != nil {
		ore, matches := swaps.For(found)
		if !matches || f.ignoresAir(c) || !c.RawAirBeside(p) {
			return ore, matches
		}
		targets = targets[firstMatch(targets, found, p.Y)+1:]
	}
	return f.choose(c, targets, found, p, (*world.Region).RawAirBeside)
}
