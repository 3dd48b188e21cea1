package density

import (
	"fmt"
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jmath"
)

// maxCellSize bounds the cells of interpolated. The game has no bound.
const maxCellSize = 4096

type interpolated struct {
	unary
	CellSizeXZ int32 `keyword:"true" range:"1.." doc:"The width of a cell, in blocks."`
	CellSizeY  int32 `range:"1.." doc:"The height of a cell, in blocks."`
}

func (f *interpolated) Prepare(d *codec.Decoder) {
	const tooLarge = "got cells of %d blocks, past the limit of %d"
	if f.CellSizeXZ > maxCellSize {
		d.LimitField("cell_size_xz", tooLarge, f.CellSizeXZ, maxCellSize)
	}
	if f.CellSizeY > maxCellSize {
		d.LimitField("cell_size_y", tooLarge, f.CellSizeY, maxCellSize)
	}
}

func (f *interpolated) bind(b *Builder, in []*node) *node {
	size := geom.Pos{X: f.CellSizeXZ, Y: f.CellSizeY, Z: f.CellSizeXZ}
	return b.add(node{sampler: &cells{in[0], size}, bounds: in[0].bounds, twoWays: true}, in[0])
}

// cells blends between the values of its input at the corners of cells.
type cells struct {
	input *node
	size  geom.Pos
}

// within returns where p is in its cell.
func (s *cells) within(p geom.Pos) geom.Pos {
	return geom.Pos{X: jmath.FloorMod(p.X, s.size.X), Y: jmath.FloorMod(p.Y, s.size.Y), Z: jmath.FloorMod(p.Z, s.size.Z)}
}

// point blends along x, then y, then z.
func (s *cells) point(c *Context, p geom.Pos) float32 {
	in := s.within(p)
	if in == (geom.Pos{}) {
		return c.point(s.input, p)
	}
	corners := geom.Grid{Start: p.Sub(in), Count: geom.Pos{X: 2, Y: 2, Z: 2}, Step: s.size}
	runs := c.columns(corners)
	v := c.values(s.input, request{corners, runs})
	x, y, z := float32(in.X)/float32(s.size.X), float32(in.Y)/float32(s.size.Y), float32(in.Z)/float32(s.size.Z)
	north := jmath.Lerp(y, jmath.Lerp(x, v[0], v[2]), jmath.Lerp(x, v[1], v[3]))
	south := jmath.Lerp(y, jmath.Lerp(x, v[4], v[6]), jmath.Lerp(x, v[5], v[7]))
	c.freeValues(v)
	c.freeRuns(runs)
	return jmath.Lerp(z, north, south)
}

func (s *cells) volume(c *Context, r request, out []float32) {
	if s.onCorners(r.grid) {
		c.volume(s.input, r, out)
		return
	}
	l, err := s.lay(r.grid)
	if err != nil {
		c.meter.Fail(err)
		return
	}
	if !c.meter.Spend(int64(l.corners.Count.X) * int64(l.corners.Count.Z)) {
		return
	}
	runs := c.counted(l.appendCorners(c.newRuns(), r.runs))
	// Kernels work on whole groups of cells, and so may read some way past the last corner.
	corners := c.resized(pop(&c.spareValues), l.corners.Len()+cornerPadding)
	c.volume(s.input, request{l.corners, runs}, corners[:l.corners.Len()])
	// A run's running sum starts at the bottom of a cell, and passes through the blocks between its samples too.
	climbed := int64(len(r.runs))*int64(s.size.Y) + r.wanted()*int64(min(r.grid.Step.Y, s.size.Y))
	if c.meter.Spend(climbed / valuesPerStep) {
		for _, run := range r.runs {
			if l.climbsWholeCells(run) {
				l.blendCells(c, out[run.From:run.To], run.First, corners)
			} else {
				l.blend(out[run.From:run.To], run.First, corners)
			}
		}
	}
	c.freeValues(corners)
	c.freeRuns(runs)
}

// onCorners reports whether a grid is one of corners already.
func (s *cells) onCorners(grid geom.Grid) bool {
	fits := func(a geom.Axis) bool { return grid.Step.Along(a) == s.size.Along(a) || grid.Count.Along(a) == 1 }
	return s.within(grid.Start) == geom.Pos{} && fits(geom.X) && fits(geom.Y) && fits(geom.Z)
}

// A layout is how a grid lies among the corners of cells.
type layout struct {
	corners geom.Grid
	offset  geom.Pos // of the grid's start from the first corner
	step    geom.Pos // of the grid
}

func (s *cells) lay(grid geom.Grid) (*layout, error) {
	offset := s.within(grid.Start)
	l := &layout{corners: geom.Grid{Start: grid.Start.Sub(offset), Step: s.size}, offset: offset, step: grid.Step}
	total := 1.0
	for _, a := range []geom.Axis{geom.X, geom.Y, geom.Z} {
		last := int64(offset.Along(a)) + int64(grid.Count.Along(a))*int64(grid.Step.Along(a)) - 1
		size := int64(s.size.Along(a))
		count := (last+size-1)/size + 1
		l.corners.Count = l.corners.Count.With(a, int32(count))
		total *= float64(count)
		if total > maxVolume || last > math.MaxInt32/2 {
			return nil, fmt.Errorf("interpolated, with cells of %d by %d blocks, needs more than the limit of %d corners at once",
				s.size.X, s.size.Y, maxVolume)
		}
	}
	return l, nil
}

// A span is the corners on either side of a position along x or z, and how far it is from the first.
type span struct {
	low, high int32
	fraction  float32
}

// spanOf locates a block, given by its distance from the first corner. Where the grid
// ends on a corner there is none beyond, and the last one stands in with no weight.
func spanOf(blocks, size, corners int32) span {
	cell := blocks / size
	return span{cell, min(cell+1, corners-1), float32(blocks-cell*size) * (1 / float32(size))}
}

func (l *layout) spans(steps geom.Pos) (x, z span) {
	return spanOf(l.offset.X+steps.X*l.step.X, l.corners.Step.X, l.corners.Count.X),
		spanOf(l.offset.Z+steps.Z*l.step.Z, l.corners.Step.Z, l.corners.Count.Z)
}

// appendCorners adds a run for each column of corners, from the lowest that a wanted
// value needs to the highest.
func (l *layout) appendCorners(runs, wanted []geom.Run) []geom.Run {
	count, size := l.corners.Count, l.corners.Step
	// Until the end, each run stands for one column, with From and To counted in corners from its bottom.
	for range count.X * count.Z {
		runs = append(runs, geom.Run{From: count.Y})
	}
	for _, run := range wanted {
		x, z := l.spans(run.First)
		lowest := l.offset.Y + run.First.Y*l.step.Y
		from, to := lowest/size.Y, min((lowest+(run.Len()-1)*l.step.Y)/size.Y+2, count.Y)
		for _, i := range [...]int32{z.low*count.X + x.low, z.low*count.X + x.high, z.high*count.X + x.low, z.high*count.X + x.high} {
			runs[i].From = min(runs[i].From, from)
			runs[i].To = max(runs[i].To, to)
		}
	}
	needed := runs[:0]
	for i, column := range runs {
		if column.Len() > 0 {
			first := geom.Pos{X: int32(i) % count.X, Y: column.From, Z: int32(i) / count.X}
			needed = append(needed, l.corners.Run(first, column.Len()))
		}
	}
	return needed
}

// climbsWholeCells reports whether a run is every block of some stretch, in cells whose
// running sums start at the bottom and which have a corner above.
func (l *layout) climbsWholeCells(run geom.Run) bool {
	return l.step.Y == 1 && l.offset.Y == 0 && run.First.Y+run.Len() <= (l.corners.Count.Y-1)*l.corners.Step.Y
}

// cornerPadding is how far blendCells may read past the corners that a run needs.
const cornerPadding = 2 * vector.Lanes

// blendCells is blend for a run that climbsWholeCells, and much quicker.
func (l *layout) blendCells(c *Context, out []float32, first geom.Pos, corners []float32) {
	height := l.corners.Step.Y
	lowest := first.Y / height
	skipped := first.Y - lowest*height
	cells := int((skipped + int32(len(out)) + height - 1) / height)
	if height == vector.Lanes {
		cells = vector.Padded(cells)
	}
	c.faces = c.resized(c.faces, vector.Padded(cells+1))
	c.blocks = c.resized(c.blocks, cells*int(height))
	x, z := l.spans(first)
	column := func(x, z int32) []float32 { return corners[l.corners.Index(geom.Pos{X: x, Y: lowest, Z: z}):] }
	northWest, southWest := column(x.low, z.low), column(x.low, z.high)
	northEast, southEast := column(x.high, z.low), column(x.high, z.high)
	vector.Blend(c.faces, northWest, southWest, northEast, southEast, x.fraction, z.fraction)
	vector.Climb(c.blocks, c.faces[:cells+1], int(height))
	copy(out, c.blocks[skipped:])
}

// blend works out one run. It blends along z and then x on the faces of each cell,
// and climbs from the bottom face by a running sum, whose rounding is part of the result.
func (l *layout) blend(out []float32, first geom.Pos, corners []float32) {
	x, z := l.spans(first)
	column := func(x, z int32) []float32 {
		return corners[l.corners.Index(geom.Pos{X: x, Z: z}):][:l.corners.Count.Y]
	}
	northWest, southWest := column(x.low, z.low), column(x.low, z.high)
	northEast, southEast := column(x.high, z.low), column(x.high, z.high)
	face := func(i int32) float32 {
		return jmath.Lerp(x.fraction,
			jmath.Lerp(z.fraction, northWest[i], southWest[i]),
			jmath.Lerp(z.fraction, northEast[i], southEast[i]))
	}

	size, step, perBlock := l.corners.Step.Y, l.step.Y, 1/float32(l.corners.Step.Y)
	blocks := l.offset.Y + first.Y*step
	cell, next := blocks/size, blocks%size // next is the block of the cell that is wanted next
	for top := face(cell); ; {
		bottom := top
		top = face(min(cell+1, l.corners.Count.Y-1))
		rise := float32((top - bottom) * perBlock)
		var at int32 // the lowest block of the cell that the grid covers
		if cell == 0 {
			at = l.offset.Y
		}
		value := bottom + float32(rise*float32(at))
		for ; next < size; at++ {
			if at == next {
				out[0] = value
				out = out[1:]
				if len(out) == 0 {
					return
				}
				next += step
			}
			value += rise
		}
		next -= size
		cell++
		if next >= size { // a long step passes over whole cells
			cell, next = cell+next/size, next%size
			top = face(cell)
		}
	}
}
