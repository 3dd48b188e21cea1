package density

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jmath"
)

type slice struct {
	base
	Axis       geom.Axis `doc:"The axis whose coordinate is fixed."`
	Coordinate int32     `doc:"What it is fixed at."`
	Input      Function  `doc:"The function that it reads."`
}

func (f *slice) inputs() []Function                { return []Function{f.Input} }
func (f *slice) axes(ofInput axisSet) axisSet      { return ofInput &^ (1 << f.Axis) }
func (f *slice) bind(b *Builder, in []*node) *node { return b.slice(in[0], f.Axis, f.Coordinate) }

type sliced struct {
	input      *node
	axis       geom.Axis
	coordinate int32
}

func (b *Builder) slice(input *node, axis geom.Axis, coordinate int32) *node {
	return b.add(node{sampler: &sliced{input, axis, coordinate}, axes: input.axes, bounds: input.bounds}, input)
}

func (s *sliced) point(c *Context, p geom.Pos) float32 {
	return c.point(s.input, p.With(s.axis, s.coordinate))
}

func (s *sliced) volume(c *Context, r request, out []float32) {
	flat := geom.Grid{Start: r.grid.Start.With(s.axis, s.coordinate), Count: r.grid.Count.With(s.axis, 1), Step: r.grid.Step}
	runs := c.counted(s.appendWanted(c.newRuns(), flat, r.runs))
	values := c.values(s.input, request{flat, runs})
	for _, run := range r.runs {
		if s.axis == geom.Y {
			vector.Fill(out[run.From:run.To], values[run.First.Z*flat.Count.X+run.First.X])
		} else {
			copy(out[run.From:run.To], values[flat.Index(run.First.With(s.axis, 0)):])
		}
	}
	c.freeValues(values)
	c.freeRuns(runs)
}

// appendWanted adds the runs of the flattened grid that the wanted ones need.
func (s *sliced) appendWanted(runs []geom.Run, flat geom.Grid, wanted []geom.Run) []geom.Run {
	if s.axis != geom.Y && len(wanted) > 0 {
		return flat.AppendColumns(runs)
	}
	for _, run := range wanted {
		index := run.First.Z*flat.Count.X + run.First.X
		if len(runs) == 0 || runs[len(runs)-1].From != index {
			runs = append(runs, geom.Run{First: run.First.AtY(0), From: index, To: index + 1})
		}
	}
	return runs
}

type findTopSurface struct {
	base
	Density    Function `doc:"What is searched."`
	UpperBound Function `doc:"Where the search starts, at y 0 of the column."`
	LowerBound int32    `range:"-4064..4062" doc:"Where it gives up, and the value if it does."`
	CellHeight int32    `range:"1.." doc:"The step of the search. It tries multiples of this."`
}

func (f *findTopSurface) inputs() []Function            { return []Function{f.UpperBound, f.Density} }
func (f *findTopSurface) axes(ofInputs axisSet) axisSet { return ofInputs &^ alongY }

func (f *findTopSurface) bind(b *Builder, in []*node) *node {
	s := &topSurface{upper: in[0], density: in[1], lower: f.LowerBound, step: f.CellHeight}
	b.pointwise = append(b.pointwise, s.density)
	lowest := float32(f.LowerBound)
	n := b.add(node{sampler: s, bounds: interval{lowest, max(lowest, s.upper.bounds.high)}, greedy: true}, in...)
	// The density is asked for points either way, so only a cache in it can tell the two apart.
	n.twoWays = s.upper.twoWays || s.density.pinnedFrom <= Careful
	return b.slice(n, geom.Y, 0)
}

type topSurface struct {
	upper, density *node
	lower, step    int32
}

func (s *topSurface) search(c *Context, p geom.Pos, upper float32) float32 {
	top := jmath.Floor(upper/float32(s.step)) * s.step
	if top <= s.lower {
		return float32(s.lower)
	}
	for y := int64(top); y >= int64(s.lower) && c.meter.Spend(1); y -= int64(s.step) {
		if c.point(s.density, p.AtY(int32(y))) > 0 {
			return float32(y)
		}
	}
	return float32(s.lower)
}

func (s *topSurface) point(c *Context, p geom.Pos) float32 {
	return s.search(c, p, c.point(s.upper, p))
}

func (s *topSurface) volume(c *Context, r request, out []float32) {
	c.volume(s.upper, r, out)
	for i, p := range r.positions {
		out[i] = s.search(c, p, out[i])
	}
}
