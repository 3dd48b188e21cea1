package climate

import (
	"slices"

	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
)

// This file finds the biomes of many cells that lie near one another, as a map wants them.
// Their climates are alike, so only a few entries of the list can be nearest to any of them.

const (
	groupSize        = 32 // the cells that share a shortlist
	longestShortlist = 64 // past which a search of the tree is quicker
)

// BoxAround returns the least box that holds some cells, of which there must be one.
func BoxAround(cells []geom.Pos) geom.Box {
	box := geom.Box{Min: cells[0], Max: cells[0]}
	for _, cell := range cells {
		box = box.Including(cell)
	}
	return box
}

// atEach asks for volumes, if they have the bits that points do.
func (f *byClimate) atEach(c *density.Context, cells []geom.Pos) []Index {
	if slices.ContainsFunc(f.functions[:], func(r density.Root) bool { return !r.OneWay() }) {
		return byCell(f.at).atEach(c, cells)
	}
	box := BoxAround(cells)
	grid := geom.Grid{Start: blockOf(box.Min), Count: box.Size(), Step: geom.Pos{X: 4, Y: 4, Z: 4}}
	values := f.sample(c, grid, runsOver(box, grid, cells))
	defer c.Return(values[:]...)
	biomes := make([]Index, 0, len(cells))
	var climates [groupSize]point
	var e effort
	for group := range slices.Chunk(cells, groupSize) {
		for i, cell := range group {
			climates[i] = values.at(grid.Index(cell.Sub(box.Min)))
		}
		biomes = f.search.tree.appendNearest(biomes, climates[:len(group)], &e)
		if !e.settle(c) {
			break
		}
	}
	return biomes
}

// runsOver returns the runs of a box's grid that hold some cells, and no others.
func runsOver(box geom.Box, grid geom.Grid, cells []geom.Pos) []geom.Run {
	wanted := make([]bool, grid.Len())
	for _, cell := range cells {
		wanted[grid.Index(cell.Sub(box.Min))] = true
	}
	runs := make([]geom.Run, 0, len(cells))
	for z := range grid.Count.Z {
		for x := range grid.Count.X {
			column := grid.Run(geom.Pos{X: x, Z: z}, grid.Count.Y)
			for i := column.From; i < column.To; i++ {
				from := i
				for i < column.To && wanted[i] {
					i++
				}
				if i > from {
					runs = append(runs, column.Part(from, i))
				}
			}
		}
	}
	return runs
}

// appendNearest adds the biome of the first of the nearest leaves, for each of some climates.
func (t *tree) appendNearest(biomes []Index, climates []point, e *effort) []Index {
	likely := t.improve(noMatch, &climates[len(climates)/2], e).leaf
	list := newShortlist(climates, likely)
	isShort := list.gather(t, e)
	for i := range climates {
		p := &climates[i]
		if isShort {
			likely = list.nearest(p, e)
		} else {
			likely = t.improve(boundBy(likely, p), p, e).leaf
		}
		biomes = append(biomes, likely.biome)
	}
	return biomes
}

// A shortlist is the leaves that may be as near as a rival, somewhere in a region of climates.
type shortlist struct {
	region box
	rival  *box
	leaves [longestShortlist]*tree // in the tree's order
	count  int
}

func newShortlist(climates []point, rival *tree) shortlist {
	s := shortlist{rival: &rival.box}
	for axis, first := range climates[0] {
		around := span{first, first}
		for i := range climates {
			around = around.hull(span{climates[i][axis], climates[i][axis]})
		}
		s.region[axis] = around
	}
	return s
}

// gather adds the leaves of a tree that belong, and reports whether there was room for them.
func (s *shortlist) gather(t *tree, e *effort) bool {
	e.boxes += 3
	switch {
	case s.leastLead(&t.box) > 0:
	case t.children != nil:
		for i := range t.children {
			if !s.gather(&t.children[i], e) {
				return false
			}
		}
	case s.count == len(s.leaves):
		return false
	default:
		s.leaves[s.count] = t
		s.count++
	}
	return true
}

// leastLead returns the least by which the rival is nearer than a box, anywhere in the region.
// That is a sum over the axes. On each, the lead is least at an end of the region, unless the
// box lies within the rival there, and then it is least as near to the box as the region goes.
func (s *shortlist) leastLead(b *box) (sum int64) {
	for axis := range b {
		own, rival, region := b[axis], s.rival[axis], s.region[axis]
		nearest := min(max(own.min, region.min), region.max)
		sum += min(
			own.distance(region.min)-rival.distance(region.min),
			own.distance(region.max)-rival.distance(region.max),
			own.distance(nearest)-rival.distance(nearest))
	}
	return sum
}

// nearest returns the first of the nearest leaves to a climate in the region.
func (s *shortlist) nearest(p *point, e *effort) *tree {
	e.boxes += int64(s.count)
	best := noMatch
	for _, leaf := range s.leaves[:s.count] {
		if distance := leaf.box.distance(p); distance < best.distance {
			best = match{leaf, distance}
		}
	}
	return best.leaf
}
