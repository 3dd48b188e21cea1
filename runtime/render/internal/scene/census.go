package scene

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An extent is the box around some positions, and their number.
type extent struct {
	box   geom.Box
	count int
}

func (e *extent) add(p geom.Pos) {
	if e.count == 0 {
		e.box = geom.Between(p, p)
	} else if !e.box.Contains(p) {
		e.box = e.box.Including(p)
	}
	e.count++
}

func (e *extent) join(other extent) {
	if e.count == 0 {
		e.box = other.box
	} else if other.count > 0 {
		e.box = e.box.Including(other.box.Min).Including(other.box.Max)
	}
	e.count += other.count
}

// A census sorts changes by where they lie. Each is in one of the first three.
type census struct {
	outdoors, inCaves, buried extent
	hollowed                  int     // of the buried, those that are rock no more
	caveLevels                []int32 // the y of each that is in a cave
	placed                    []bool  // by block.Block, as far as the highest that was placed
}

// add counts a change, given the ground of its chunk.
func (c *census) add(change world.Change, ground *levels) {
	c.addPlaced(change.After.Block())
	switch {
	case change.Pos.Y >= ground.at(change.Pos):
		c.outdoors.add(change.Pos)
	case !rock(change.Before):
		c.inCaves.add(change.Pos)
		c.caveLevels = append(c.caveLevels, change.Pos.Y)
	default:
		c.buried.add(change.Pos)
		if !rock(change.After) {
			c.hollowed++
		}
	}
}

func (c *census) addPlaced(b block.Block) {
	if missing := int(b) + 1 - len(c.placed); missing > 0 {
		c.placed = append(c.placed, make([]bool, missing)...)
	}
	c.placed[b] = true
}

func (c *census) join(other *census) {
	c.outdoors.join(other.outdoors)
	c.inCaves.join(other.inCaves)
	c.buried.join(other.buried)
	c.hollowed += other.hollowed
	c.caveLevels = append(c.caveLevels, other.caveLevels...)
	for b, placed := range other.placed {
		if placed {
			c.addPlaced(block.Block(b))
		}
	}
}

// Count returns the number of changes.
func (c *census) Count() int { return c.outdoors.count + c.inCaves.count + c.buried.count }

// Bounds returns the box around the changes, of which there must be one.
func (c *census) Bounds() geom.Box {
	all := c.outdoors
	all.join(c.inCaves)
	all.join(c.buried)
	return all.box
}

// Placed reports whether any of the changes left a state of b.
func (c *census) Placed(b block.Block) bool { return int(b) < len(c.placed) && c.placed[b] }
