package geom

// Direction is one of a block's six faces, numbered as the game numbers them.
type Direction uint8

// The six directions.
const (
	Down Direction = iota
	Up
	North
	South
	West
	East
)

// The orders in which the game visits directions, and indexes them by a draw.
var (
	Directions  = [6]Direction{Down, Up, North, South, West, East}
	Horizontals = [4]Direction{North, East, South, West}
)

var (
	directionNames = []string{"down", "up", "north", "south", "west", "east"}
	steps          = [8]Pos{Down: {Y: -1}, Up: {Y: 1}, North: {Z: -1}, South: {Z: 1}, West: {X: -1}, East: {X: 1}}
	clockwise      = [6]Direction{Down: Down, Up: Up, North: East, East: South, South: West, West: North}
	axes           = [6]Axis{Y, Y, Z, Z, X, X}
)

// Step returns the offset of one block in direction d.
func (d Direction) Step() Pos { return steps[d&7] }

// Opposite returns the direction that points the other way.
func (d Direction) Opposite() Direction { return d ^ 1 }

// Clockwise turns d a quarter turn, seen from above. Up and Down stay.
func (d Direction) Clockwise() Direction { return clockwise[d] }

// CounterClockwise undoes Clockwise.
func (d Direction) CounterClockwise() Direction { return d.Clockwise().Clockwise().Clockwise() }

// Axis returns the axis that d runs along.
func (d Direction) Axis() Axis { return axes[d] }

// Horizontal reports whether d is neither Up nor Down.
func (d Direction) Horizontal() bool { return d >= North }

// Names lists the directions' JSON names, by number.
func (Direction) Names() []string { return directionNames }

func (d Direction) String() string { return directionNames[d] }

// Axis is one of the three coordinate axes.
type Axis uint8

// The three axes.
const (
	X Axis = iota
	Y
	Z
)

// Names lists the axes' JSON names, by number.
func (Axis) Names() []string { return []string{"x", "y", "z"} }

func (a Axis) String() string { return "xyz"[a : a+1] }
