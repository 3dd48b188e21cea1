package decorate

import (
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
)

// A Requested is a placed feature that a user has named, to run among the biomes' own.
//
// It takes the place of the listed feature that it is, or is a changed copy of, and so runs
// where and when that would. Any other runs in every chunk, last in the step of its Slot.
type Requested struct {
	Slot
	Placed *placement.Placed
	// Origin, unless nil, is where it starts, in place of the corner. Of x and z, only
	// the place within a chunk counts.
	Origin *geom.Pos
}

// originIn returns where the feature starts in the chunk with a corner.
func (r Requested) originIn(corner geom.Pos) geom.Pos {
	if r.Origin == nil {
		return corner
	}
	return corner.Offset(r.Origin.X&15, 0, r.Origin.Z&15).AtY(r.Origin.Y)
}

// insert finds a requested feature its places in a plan.
func (p *plan) insert(r Requested, options Options) {
	listed := false
	for _, roots := range p.steps {
		for i := range roots {
			if root := &roots[i]; root.Name == r.Placed.Origin() {
				listed = true
				root.requested = append(root.requested, r)
				root.excluded = !options.allowsSlot(root.Slot)
			}
		}
	}
	if listed {
		return
	}
	if missing := r.Step + 1 - len(p.steps); missing > 0 {
		p.steps = slices.Concat(p.steps, make([][]Root, missing))
	}
	p.steps[r.Step] = append(p.steps[r.Step], Root{
		Entry: biome.Entry{Name: r.Placed.Title()}, Slot: r.Slot,
		requested: []Requested{r}, everywhere: true, excluded: !options.allowsSlot(r.Slot),
	})
}
