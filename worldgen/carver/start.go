package carver

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Start is where a carver began a path.
type Start struct {
	Carver Carver
	Shape  Shape
	Origin geom.Pos // in the chunk that the carver was drawn for
}

// A Shape is a kind of path.
type Shape string

// The shapes. The branches of a tunnel are part of it.
const (
	Room   Shape = "room"
	Tunnel Shape = "tunnel"
	Canyon Shape = "canyon"
)

// StartsThrough returns the starts of those paths of a network that cut a cell of the
// mask's chunk, in the order that they were dug. Tunnels from one room count once.
// It draws the paths one at a time, and so spoils the mask.
func (m *Mask) StartsThrough(meter *world.Meter, n *Network, cell geom.Pos) (starts []Start) {
	for _, p := range n.paths {
		clear(m.column(cell.X, cell.Z))
		m.drawPath(meter, p)
		repeated := len(starts) > 0 && starts[len(starts)-1] == p.start
		if m.Has(cell) && !repeated {
			starts = append(starts, p.start)
		}
	}
	return starts
}
