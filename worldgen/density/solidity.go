package density

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
)

// Solidity is Volume for a caller that, from some step along y up, asks only whether each
// value is above 0. There, a value that is not may be replaced by another that is not.
func (c *Context) Solidity(f Root, grid geom.Grid, exactBelow int32, out []float32) []float32 {
	out = sizedFor(grid, out)
	runs := c.columns(grid)
	c.solidity(f.node, request{grid, runs}, exactBelow, out)
	c.freeRuns(runs)
	return out
}

// solidity looks for a min at the top of a function, as terrain has for its tunnels.
// Where the left side leaves no rock, the right cannot bring any back, and is not asked.
func (c *Context) solidity(n *node, r request, exactBelow int32, out []float32) {
	if !c.pinned(n) && !c.remembers(n) && c.charge(r) {
		switch s := n.sampler.(type) {
		case same:
			c.solidity(s.input, r, exactBelow, out)
			return
		case *mapped:
			if s.op == plus(0) { // as a beardifier is
				c.solidity(s.input, r, exactBelow, out)
				s.applyOver(r.runs, out)
				return
			}
		case *extreme:
			if _, isMin := s.op.(*minimum); isMin {
				c.solidity(s.left, r, exactBelow, out)
				runs := c.undecided(r.runs, exactBelow, out)
				s.finishOver(c, r.over(runs), out)
				c.freeRuns(runs)
				return
			}
		}
	}
	c.volume(n, r, out)
}

// undecided cuts each whole column short, above which no value is positive or must be exact.
// The caller frees the result.
func (c *Context) undecided(columns []geom.Run, exactBelow int32, values []float32) []geom.Run {
	const leastPositive = math.SmallestNonzeroFloat32
	runs := c.newRuns()
	for _, column := range columns {
		top := column.From + min(max(exactBelow, 0), column.Len())
		for i := top; i < column.To; {
			i += int32(vector.Outside(values[i:column.To], leastPositive, infinity))
			if positive := vector.Inside(values[i:column.To], leastPositive, infinity); positive > 0 {
				i += int32(positive)
				top = i
			}
		}
		if top > column.From {
			runs = append(runs, column.Part(column.From, top))
		}
	}
	return c.counted(runs)
}
