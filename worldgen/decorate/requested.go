package decorate

import (
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
)

// A Guest is a placed feature that a user has named, to run among the biomes' own.
//
// It takes the place of the listed feature that it is, or is a changed copy of, and so runs
// where and when that would. Any other runs in every chunk, last in the step of its Slot.
type Guest struct {
	Slot
	Placed *placement.Placed
	// Origin, unless nil, is where it starts, in place of the corner. Of x and z, only
	// the place within a chunk counts.
	Origin *geom.Pos
}

// originIn returns where the guest starts in the chunk with a corner.
func (g Guest) originIn(corner geom.Pos) geom.Pos {
	if g.Origin == nil {
		return corner
	}
	return corner.Offset(g.Origin.X&15, 0, g.Origin.Z&15).AtY(g.Origin.Y)
}

// admit finds a guest its places in a plan.
func (p *plan) admit(g Guest, options Options) {
	listed := false
	for _, roots := range p.steps {
		for i := range roots {
			if root := &roots[i]; root.Name == g.Placed.Origin() {
				listed = true
				root.guests = append(root.guests, g)
				root.excluded = !options.allowsSlot(root.Slot)
			}
		}
	}
	if listed {
		return
	}
	if missing := g.Step + 1 - len(p.steps); missing > 0 {
		p.steps = slices.Concat(p.steps, make([][]Root, missing))
	}
	p.steps[g.Step] = append(p.steps[g.Step], Root{
		Entry: biome.Entry{Name: g.Placed.Title()}, Slot: g.Slot,
		guests: []Guest{g}, everywhere: true, excluded: !options.allowsSlot(g.Slot),
	})
}
