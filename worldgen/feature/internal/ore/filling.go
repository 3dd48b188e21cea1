package ore

import (
	"math/bits"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A filling turns the cells of one vein to ore.
type filling struct {
	*deposit
	claim
	context       *placement.Context
	levels        span   // of the claim, that are in the world
	strata        strata // nil if the targets must be asked about each block
	tried, placed bool
}

// start readies a zero filling for the box with that corner.
func (f *filling) start(v *vein, c *placement.Context, corner geom.Pos) {
	f.deposit, f.context = &v.deposit, c
	f.corner = corner
	floor := int64(c.Dimension().MinY) - int64(corner.Y)
	f.levels.first = int32(jmath.Clamp(floor, 0, world.CellsHeight))
	f.levels.end = int32(jmath.Clamp(floor+int64(c.Dimension().Height), 0, world.CellsHeight))
	if !c.Watching(world.OnBeginTest | world.OnEndTest | world.OnNote) {
		f.strata = v.strata
	}
}

// atOnce merges the spheres and fills them in any order. It reports false, having
// done nothing, if the order could matter: if a cell takes a draw, looks at its
// neighbours, is watched, or can fail.
func (f *filling) atOnce(axis *line, spheres []sphere) bool {
	if f.strata == nil || f.Discard > 0 || f.context.Watching(world.OnRead|world.OnWrite) {
		return false
	}
	none := span{first: world.CellsWidth}
	xs, ys, zs := none, none, none
	for _, s := range spheres {
		x, y, z := f.cover(axis.at(s.along), s.radius)
		xs, ys, zs = xs.joined(x), ys.joined(y), zs.joined(z)
	}
	ys = ys.within(f.levels)
	if xs.empty() || ys.empty() || zs.empty() {
		return true
	}
	box := geom.Box{Min: f.corner.Offset(xs.first, ys.first, zs.first), Max: f.corner.Offset(xs.end-1, ys.end-1, zs.end-1)}
	if !f.context.InView(box) {
		f.covered = world.Cells{}
		return false
	}
	for _, s := range f.strata {
		if s.bottom <= box.Max.Y && s.top >= box.Min.Y {
			part := geom.Box{Min: box.Min.AtY(max(box.Min.Y, s.bottom)), Max: box.Max.AtY(min(box.Max.Y, s.top))}
			f.placed = f.context.SwapAll(f.corner, &f.covered, part, s.swaps) || f.placed
		}
	}
	return true
}

// inOrder fills the spheres as the game does: one after another, each by x, then
// y, then z, and passing over the cells that an earlier one has tried.
func (f *filling) inOrder(axis *line, spheres []sphere) {
	var tried world.Cells
	for _, s := range spheres {
		xs, ys, _ := f.cover(axis.at(s.along), s.radius)
		ys = ys.within(f.levels)
		for x := xs.first; x < xs.end; x++ {
			covered, tried := &f.covered[x], &tried[x]
			for levels := differences(covered, tried, ys); levels != 0; levels &= levels - 1 {
				y := int32(bits.TrailingZeros32(levels) % world.CellsHeight)
				f.tryRow(f.corner.Offset(x, y, 0), covered[y]&^tried[y])
				tried[y] = covered[y]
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
		if !matches || f.keeps(c, p, (*world.Region).RawBlock) {
			return ore, matches
		}
		targets = targets[firstMatch(targets, found, p.Y)+1:]
	}
	return f.choose(c, targets, found, p, (*world.Region).RawBlock)
}
