package climate

import (
	"slices"

	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
)

// This file finds the biomes of many cells that lie near one another, as a map wants them.
// Their climates are alike, so only a few entries of the list can be nearest to any of them.

const (
	// A group is the cells that share a shortlist. Each half of it then gets a shorter one.
	largestGroup, smallestGroup = 256, 16
	// Past the longest, a search of the tree is quicker than a list. The shortest is not worth cutting.
	longestShortlist, shortestShortlist = 128, 3
	// A wider region of climates, summed over the axes, seldom has a short list.
	widestRegion = 10000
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
	grid := geom.Grid{Start: box.Min.CellCorner(), Count: box.Size(), Step: geom.Pos{X: 4, Y: 4, Z: 4}}
	values := f.sample(c, grid, runsOver(box, grid, cells))
	defer c.Return(values[:]...)
	biomes := make([]Index, 0, len(cells))
	var climates [largestGroup]point
	var e effort
	for group := range slices.Chunk(cells, largestGroup) {
		for i, cell := range group {
			climates[i] = values.at(grid.Index(cell.Sub(box.Min)))
		}
		biomes = appendNearest(biomes, climates[:len(group)], []*tree{&f.search.tree}, &e)
		if !e.charge(c) {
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
// All of those leaves are in the candidates, which are in the tree's order.
func appendNearest(biomes []Index, climates []point, candidates []*tree, e *effort) []Index {
	half := len(climates) / 2
	var likely *tree
	if region := regionOf(climates); len(climates) >= smallestGroup && region.width() <= widestRegion {
		likely = nearestAmong(candidates, &climates[half], noMatch, e)
		list := newShortlist(region, likely)
		overflows := func(t *tree) bool { return !list.gather(t, e) }
		if !slices.ContainsFunc(candidates, overflows) {
			candidates = list.leaves
		}
	}
	areLeaves := candidates[0].children == nil
	if half >= smallestGroup && (!areLeaves || len(candidates) > shortestShortlist) {
		biomes = appendNearest(biomes, climates[:half], candidates, e)
		return appendNearest(biomes, climates[half:], candidates, e)
	}
	for i := range climates {
		bound := noMatch
		if !areLeaves {
			bound = boundBy(likely, &climates[i])
		}
		likely = nearestAmong(candidates, &climates[i], bound, e)
		biomes = append(biomes, likely.biome)
	}
	return biomes
}

func nearestAmong(candidates []*tree, p *point, best match, e *effort) *tree {
	e.boxes += int64(len(candidates))
	for _, t := range candidates {
		if t.children != nil {
			best = t.improve(best, p, e)
		} else if distance := t.box.distance(p); distance < best.distance {
			best = match{t, distance}
		}
	}
	return best.leaf
}

// A shortlist is the leaves that may be as near as a rival, somewhere in a region of climates.
type shortlist struct {
	region   box
	rival    *box
	toEnds   [axisCount][2]int64 // the rival's distances from the two ends of the region
	farthest int64               // that the rival is from any of it
	leaves   []*tree             // in the tree's order
}

func regionOf(climates []point) (region box) {
	for axis, first := range climates[0] {
		around := span{first, first}
		for i := range climates {
			around = around.hull(span{climates[i][axis], climates[i][axis]})
		}
		region[axis] = around
	}
	return region
}

func newShortlist(region box, rival *tree) shortlist {
	s := shortlist{region: region, rival: &rival.box, leaves: make([]*tree, 0, 16)}
	for axis, ends := range region {
		low, high := s.rival[axis].distance(ends.min), s.rival[axis].distance(ends.max)
		s.toEnds[axis] = [2]int64{low, high}
		s.farthest += max(low, high)
	}
	return s
}

// gather adds the leaves of a tree that belong, and reports whether there was room for them.
func (s *shortlist) gather(t *tree, e *effort) bool {
	e.boxes += 3
	switch {
	case s.isBeaten(&t.box):
	case t.children != nil:
		for i := range t.children {
			if !s.gather(&t.children[i], e) {
				return false
			}
		}
	case len(s.leaves) == longestShortlist:
		return false
	default:
		s.leaves = append(s.leaves, t)
	}
	return true
}

// tellingAxes has first those that most often rule a box out.
var tellingAxes = [axisCount]int{depth, weirdness, erosion, continentalness, temperature, humidity, offset}

// isBeaten reports whether the rival is nearer than a box all over the region.
//
// Its least lead is a sum over the axes. On each, the lead is least at an end of the region, unless
// the box lies within the rival there, and then it is least as near to the box as the region goes.
func (s *shortlist) isBeaten(b *box) bool {
	sum := -s.farthest // which assumes the worst of the axes that are yet to come
	for _, axis := range &tellingAxes {
		own, region, toEnds := b[axis], s.region[axis], &s.toEnds[axis]
		nearest := min(max(own.min, region.min), region.max)
		leadAtEnds := min(own.distance(region.min)-toEnds[0], own.distance(region.max)-toEnds[1])
		lead := min(leadAtEnds, own.distance(nearest)-s.rival[axis].distance(nearest))
		sum += lead + max(toEnds[0], toEnds[1])
		if sum > 0 {
			return true
		}
	}
	return false
}
