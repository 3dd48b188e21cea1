package climate

import (
	"slices"

	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
)

// maxStrata is how many ranges of depth a list may have for columns to be searched by them.
const maxStrata = 24

// A search finds the entries of a list that are nearest to climates.
type search struct {
	tree tree
	// strata splits the tree by the entries' ranges of depth. Down a column where only
	// depth changes, each stratum has one nearest entry, so a few searches answer for
	// every cell. It is nil if there are too many.
	strata []tree
}

func newSearch(l *list) *search {
	s := &search{tree: newTree(l)}
	var depths []span
	for i := range l.boxes {
		if d := l.boxes[i][depth]; !slices.Contains(depths, d) {
			depths = append(depths, d)
		}
		if len(depths) > maxStrata {
			return s
		}
	}
	for _, d := range depths {
		stratum, _ := s.tree.only(func(leaf *tree) bool { return leaf.box[depth] == d })
		s.strata = append(s.strata, stratum)
	}
	return s
}

// An effort counts the boxes that searches measure. In an awkward list, each search measures them all.
type effort struct{ boxes int64 }

// charge pays for the searches made so far, and reports whether the work may go on.
func (e *effort) charge(c *density.Context) bool {
	steps := e.boxes
	e.boxes = 0
	return c.Spend(steps)
}

// nearest follows the game's rule for ties: the previous answer if it is among the
// nearest, and otherwise the first in the tree. Previous may be nil.
func (s *search) nearest(p *point, previous *tree, e *effort) *tree {
	best := noMatch
	if previous != nil {
		best = match{previous, previous.box.distance(p)}
	}
	return s.tree.improve(best, p, e).leaf
}

// A column is the climates of the cells above one another, and what is known of them.
type column struct {
	climate point   // with the depth of whichever cell was last asked for
	even    bool    // only depth changes along it
	matches []match // if so, the nearest of each stratum, without the distance in depth
}

// survey finds a column's matches. Those of a neighbour, if any, bound the search.
func (s *search) survey(c *column, neighbour []match, e *effort) {
	c.matches = make([]match, 0, len(s.strata))
	for i := range s.strata {
		stratum := &s.strata[i]
		c.climate[depth] = stratum.box[depth].min
		bound := noMatch
		if neighbour != nil {
			bound = boundBy(neighbour[i].leaf, &c.climate)
		}
		c.matches = append(c.matches, stratum.improve(bound, &c.climate, e))
	}
}

// nearest is search.nearest for a cell of a surveyed column.
func (c *column) nearest(previous *tree) *tree {
	best := noMatch
	for _, m := range c.matches {
		m.distance += m.leaf.box[depth].distance(c.climate[depth])
		if m.distance < best.distance || m.distance == best.distance && m.leaf.rank < best.leaf.rank {
			best = m
		}
	}
	if previous != nil && previous != best.leaf && previous.box.distance(&c.climate) == best.distance {
		return previous
	}
	return best.leaf
}

// byClimate is a multi_noise source, bound to a world.
type byClimate struct {
	functions [len(point{})]density.Root
	search    *search
}

func (f *byClimate) at(c *density.Context, cell geom.Pos) Index {
	var p point
	for axis, function := range f.functions {
		p[axis] = quantise(c.Point(function, cell.CellCorner()))
	}
	var e effort
	leaf := f.search.nearest(&p, nil, &e)
	e.charge(c)
	return leaf.biome
}

// boundBy narrows a search to what is as near as a likely leaf, which may be nil. That leaf wins no tie by it.
func boundBy(likely *tree, p *point) match {
	if likely == nil {
		return noMatch
	}
	return match{distance: likely.box.distance(p) + 1}
}

func (f *byClimate) along(c *density.Context, column geom.Grid) []Index {
	values := f.sample(c, column, column.AppendColumns(nil))
	defer c.Return(values[:]...)
	biomes := make([]Index, column.Count.Y)
	var previous *tree
	var e effort
	for i := range biomes {
		p := values.at(int32(i))
		previous = f.search.nearest(&p, previous, &e)
		biomes[i] = previous.biome
		if !e.charge(c) {
			break
		}
	}
	return biomes
}

// samples is the values of each axis over a grid.
type samples [len(point{})][]float32

func (s *samples) at(i int32) (p point) {
	for axis := range p {
		p[axis] = quantise(s[axis][i])
	}
	return p
}

// sample borrows its result from the context.
func (f *byClimate) sample(c *density.Context, grid geom.Grid, runs []geom.Run) (values samples) {
	for axis, function := range f.functions {
		values[axis] = c.Borrow(function, grid, runs)
	}
	return values
}

func (f *byClimate) fill(c *density.Context, cells *Cells) {
	grid := cells.grid()
	runs := grid.AppendColumns(make([]geom.Run, 0, 16))
	values := f.sample(c, grid, runs)
	defer c.Return(values[:]...)
	var e effort
	columns := f.columns(runs, &values, c.Plain(), &e)
	if !e.charge(c) {
		return
	}
	var previous *tree
	for steps := range cells.inGameOrder {
		column, i := &columns[steps.Z*4+steps.X], grid.Index(steps)
		if column.even {
			column.climate[depth] = quantise(values[depth][i])
			previous = column.nearest(previous)
		} else {
			column.climate = values.at(i)
			previous = f.search.nearest(&column.climate, previous, &e)
			if !e.charge(c) {
				return
			}
		}
		cells.set(steps, previous.biome)
	}
}

// columns surveys those of a chunk's columns that are even.
func (f *byClimate) columns(runs []geom.Run, values *samples, plain bool, e *effort) *[16]column {
	columns := new([16]column)
	if plain || f.search.strata == nil {
		return columns
	}
	var neighbour []match
	for i, run := range runs {
		column := &columns[i]
		column.even = true
		for axis := range values {
			along := values[axis][run.From:run.To]
			column.climate[axis] = quantise(along[0])
			column.even = column.even && (axis == depth || vector.Inside(along, along[0], along[0]) == len(along))
		}
		if column.even {
			f.search.survey(column, neighbour, e)
			neighbour = column.matches
		}
	}
	return columns
}
