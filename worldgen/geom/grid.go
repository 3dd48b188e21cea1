package geom

// A Grid is evenly spaced positions in a box. Values for them are stored with y
// changing fastest, then x, then z.
type Grid struct {
	Start Pos
	Count Pos // of positions along each axis
	Step  Pos // between them
}

// BlockGrid returns the grid of every block in a box of the given size.
func BlockGrid(start, size Pos) Grid { return Grid{Start: start, Count: size, Step: Pos{1, 1, 1}} }

// Len returns the number of positions.
func (g Grid) Len() int { return int(g.Count.X) * int(g.Count.Y) * int(g.Count.Z) }

// At returns the position that is so many steps along each axis.
func (g Grid) At(steps Pos) Pos {
	return g.Start.Offset(steps.X*g.Step.X, steps.Y*g.Step.Y, steps.Z*g.Step.Z)
}

// Index returns where the value is stored for the position that is so many steps along each axis.
func (g Grid) Index(steps Pos) int32 { return (steps.Z*g.Count.X+steps.X)*g.Count.Y + steps.Y }

// Find returns where the value for p is stored, if p is on the grid.
func (g Grid) Find(p Pos) (index int32, ok bool) {
	d := p.Sub(g.Start)
	steps := Pos{d.X / g.Step.X, d.Y / g.Step.Y, d.Z / g.Step.Z}
	inside := uint32(steps.X) < uint32(g.Count.X) && uint32(steps.Y) < uint32(g.Count.Y) && uint32(steps.Z) < uint32(g.Count.Z)
	return g.Index(steps), inside && g.At(steps) == p
}

// A Run is some positions of a Grid that lie one above another.
type Run struct {
	First    Pos   // the lowest, in steps from the grid's start
	From, To int32 // where their values are stored; To is one past the last
}

// Run returns the run of length positions from first upward.
func (g Grid) Run(first Pos, length int32) Run {
	from := g.Index(first)
	return Run{first, from, from + length}
}

// AppendColumns adds a run for each whole column of the grid.
func (g Grid) AppendColumns(runs []Run) []Run {
	for z := range g.Count.Z {
		for x := range g.Count.X {
			runs = append(runs, g.Run(Pos{X: x, Z: z}, g.Count.Y))
		}
	}
	return runs
}

// Len returns the number of positions.
func (r Run) Len() int32 { return r.To - r.From }

// Part returns the positions of r that are stored from one index up to another.
func (r Run) Part(from, to int32) Run { return Run{r.First.Up(from - r.From), from, to} }
