package density

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/world"
)

// A Mode says what a Context's caches do, and which shortcuts it may take.
type Mode uint8

// The modes. All but Lone give the same bits, if they are used as they say.
const (
	// Lone is for samples outside any chunk, where the game's caches do nothing.
	Lone Mode = iota
	// InChunk has the game's caches. It may ask for points only the functions that
	// were bound by AddPointwise.
	InChunk
	// Careful has the game's caches, and may ask any function for points.
	Careful
	// Plain is Careful without shortcuts: every node works out all that the game's does.
	Plain
)

// The bounds on one Context, in values.
const (
	maxVolume = 1 << 22 // in one grid
	maxHeld   = 1 << 26 // in all its buffers: 256 MB
)

// valuesPerStep is how many values of simple arithmetic cost one step of work. A
// sample of one lattice costs a step too.
const valuesPerStep = 8

// valuesPerRun is how many values take the memory of one geom.Run.
const valuesPerRun = 5

// A Context samples a Program. It is for one goroutine. After a failure, which its
// meter holds, its answers mean nothing.
type Context struct {
	meter  *world.Meter
	mode   Mode
	stores []store
	// changes counts the times that a pinned cache has replaced what it holds.
	changes int64

	spareValues   [][]float32
	spareRuns     [][]geom.Run
	held          int
	filler        noise.Filler
	faces, blocks []float32  // of the run that is being interpolated
	left, right   [1]float32 // the operands of a point
}

// A request is for some of the values of a grid.
type request struct {
	grid geom.Grid
	runs []geom.Run // those wanted, in the order that they are stored
}

func (r request) over(runs []geom.Run) request { return request{r.grid, runs} }

// wanted returns the number of values that are wanted.
func (r request) wanted() (values int64) {
	for _, run := range r.runs {
		values += int64(run.Len())
	}
	return values
}

// positions gives each wanted value's index and position.
func (r request) positions(yield func(int32, geom.Pos) bool) {
	for _, run := range r.runs {
		p := r.grid.At(run.First)
		for i := run.From; i < run.To; i++ {
			if !yield(i, p) {
				return
			}
			p.Y += r.grid.Step.Y
		}
	}
}

// NewContext returns a context that is ready for Reset.
func (p *Program) NewContext() *Context { return &Context{stores: make([]store, p.stores)} }

// Reset empties the caches, and charges the work that follows to a meter.
func (c *Context) Reset(meter *world.Meter, mode Mode) {
	c.meter, c.mode = meter, mode
	meter.Spend(int64(len(c.stores)) / valuesPerStep)
	for i := range c.stores {
		c.stores[i].forget()
	}
}

// Plain reports whether the context takes no shortcuts. Nor should its user, then.
func (c *Context) Plain() bool { return c.mode == Plain }

// Spend charges its user's own work to the context's meter, and reports whether that may go on.
func (c *Context) Spend(steps int64) bool { return c.meter.Spend(steps) }

// Point returns a function's value at a position.
func (c *Context) Point(f Root, p geom.Pos) float32 { return c.point(f.node, p) }

// Volume returns a function's values over a grid. It uses the storage of out.
func (c *Context) Volume(f Root, grid geom.Grid, out []float32) []float32 {
	runs := c.columns(grid)
	out = c.VolumeOver(f, grid, runs, out)
	c.freeRuns(runs)
	return out
}

// VolumeOver is Volume, but only the values of some runs are meant to be read. The
// runs must be in the order that they are stored.
func (c *Context) VolumeOver(f Root, grid geom.Grid, runs []geom.Run, out []float32) []float32 {
	out = sizedFor(grid, out)
	c.volume(f.node, request{grid, runs}, out)
	return out
}

func sizedFor(grid geom.Grid, values []float32) []float32 {
	return slices.Grow(values[:0], grid.Len())[:grid.Len()]
}

// Borrow is VolumeOver in the context's own storage, which the caller gives to Return.
func (c *Context) Borrow(f Root, grid geom.Grid, runs []geom.Run) []float32 {
	return c.values(f.node, request{grid, runs})
}

// Return takes back what Borrow gave.
func (c *Context) Return(values ...[]float32) { c.spareValues = append(c.spareValues, values...) }

// pinned reports whether the caches in n must get the very requests that the game's do.
func (c *Context) pinned(n *node) bool { return c.mode >= n.pinnedFrom }

// remembers reports whether n uses its store. One that is not a cache's is a shortcut.
func (c *Context) remembers(n *node) bool { return n.store != 0 && (n.isCache || c.mode != Plain) }

func (c *Context) point(n *node, p geom.Pos) float32 {
	switch {
	case n.literal:
		return n.bounds.low
	case !c.meter.Spend(1):
		return 0
	case c.remembers(n):
		return c.stores[n.store-1].point(c, n, p)
	}
	return n.point(c, p)
}

func (c *Context) volume(n *node, r request, out []float32) {
	pinned := c.pinned(n)
	if len(r.runs) == 0 && !pinned {
		return
	}
	if c.mode != Plain && !(pinned && n.greedy) {
		c.compute(n, r, out)
		return
	}
	values, all := c.newValues(r.grid), c.columns(r.grid)
	c.compute(n, r.over(all), values)
	copyRuns(out, values, r.runs)
	c.freeValues(values)
	c.freeRuns(all)
}

func (c *Context) compute(n *node, r request, out []float32) {
	switch {
	case !c.charge(r):
	case c.remembers(n):
		c.stores[n.store-1].volume(c, n, r, out)
	default:
		n.volume(c, r, out)
	}
}

// charge spends what one node's simple arithmetic costs, and reports whether the work may go on.
func (c *Context) charge(r request) bool {
	return c.meter.Spend(1 + int64(len(r.runs)) + r.wanted()/valuesPerStep)
}

// values returns the wanted values of n in a new buffer, which the caller frees.
func (c *Context) values(n *node, r request) []float32 {
	values := c.newValues(r.grid)
	c.volume(n, r, values)
	return values
}

func (c *Context) newValues(grid geom.Grid) []float32 {
	return c.resized(pop(&c.spareValues), grid.Len())
}

// resized returns a buffer of the given length, and keeps count of the memory held.
func (c *Context) resized(values []float32, length int) []float32 {
	if length <= cap(values) {
		return values[:length]
	}
	c.hold(length - cap(values))
	return make([]float32, length)
}

func (c *Context) hold(values int) {
	c.held += values
	if c.held > maxHeld {
		c.meter.Fail(fmt.Errorf("the density functions need more than the limit of %d values at once", maxHeld))
	}
}

// newRuns returns an empty list. Once it is filled it must go through counted, since it may have grown.
func (c *Context) newRuns() []geom.Run {
	runs := pop(&c.spareRuns)
	c.held -= cap(runs) * valuesPerRun
	return runs[:0]
}

// counted adds a list from newRuns to the memory held.
func (c *Context) counted(runs []geom.Run) []geom.Run {
	c.hold(cap(runs) * valuesPerRun)
	return runs
}

// columns returns a run for each whole column of a grid. The caller frees them.
func (c *Context) columns(grid geom.Grid) []geom.Run {
	return c.counted(grid.AppendColumns(c.newRuns()))
}

func (c *Context) freeValues(values []float32) { c.spareValues = append(c.spareValues, values) }
func (c *Context) freeRuns(runs ...[]geom.Run) { c.spareRuns = append(c.spareRuns, runs...) }

// pop removes the last of some spare slices. It returns nil if there is none.
func pop[T any](spare *[][]T) []T {
	n := len(*spare)
	if n == 0 {
		return nil
	}
	last := (*spare)[n-1]
	*spare = (*spare)[:n-1]
	return last
}

func copyRuns(to, from []float32, runs []geom.Run) {
	for start, end := range stretches(runs) {
		copy(to[start:end], from[start:end])
	}
}

// stretches gives where the values of some runs are stored, with runs that follow on joined into one.
func stretches(runs []geom.Run) iter.Seq2[int32, int32] {
	return func(yield func(from, to int32) bool) {
		for i := 0; i < len(runs); i++ {
			from := runs[i].From
			for i+1 < len(runs) && runs[i+1].From == runs[i].To {
				i++
			}
			if !yield(from, runs[i].To) {
				return
			}
		}
	}
}

// split sorts the runs' positions by whether their value is at least low and below high.
// The caller frees both results.
func (c *Context) split(runs []geom.Run, values []float32, low, high float32) (inside, outside []geom.Run) {
	inside, outside = c.newRuns(), c.newRuns()
	highest := math.Nextafter32(high, -infinity)
	for _, run := range runs {
		for from := run.From; from < run.To; {
			middle := from + int32(vector.Inside(values[from:run.To], low, highest))
			to := middle + int32(vector.Outside(values[middle:run.To], low, highest))
			if middle > from {
				inside = append(inside, run.Part(from, middle))
			}
			if to > middle {
				outside = append(outside, run.Part(middle, to))
			}
			from = to
		}
	}
	return c.counted(inside), c.counted(outside)
}
