package geom

// Rotation is a number of clockwise quarter turns about the vertical axis,
// seen from above.
type Rotation uint8

// The four rotations, in the order in which the game draws them.
const (
	None Rotation = iota
	Clockwise90
	Half
	CounterClockwise90
)

var rotationNames = []string{"none", "clockwise_90", "180", "counterclockwise_90"}

// Pos returns p turned about the column x = 0, z = 0.
func (r Rotation) Pos(p Pos) Pos {
	for range r {
		p.X, p.Z = -p.Z, p.X
	}
	return p
}

// Direction returns d turned. Up and Down stay.
func (r Rotation) Direction(d Direction) Direction {
	for range r {
		d = d.Clockwise()
	}
	return d
}

// Names lists the rotations' JSON names, by number.
func (Rotation) Names() []string { return rotationNames }

func (r Rotation) String() string { return rotationNames[r] }
