package template

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/random"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// A piece is where and how templates are being placed.
type piece struct {
	*world.Region
	at    structure.Placement
	flags world.Flags
	clip  *geom.Box // nil if every block is written

	positional *random.Stream // reseeded for each block that a rule looks at
}

// A cell is one block of a template on its way into the world. Processors see
// its state as the file has it: the state is turned only as it is written.
type cell struct {
	pos   geom.Pos // in the world
	state block.State
	data  nbt.Compound // shared with the template, so never changed in place

	localY int32 // in the template
}

// barrierFlags go with the write that clears an old block entity away.
const barrierFlags world.Flags = 820

var barrier = block.MustState("barrier")

// place puts a template into the world, and reports whether it held anything.
// The list may be nil.
func (p *piece) place(t *structure.Template, list *processorList) bool {
	if len(t.Palettes) == 0 {
		return p.GiveUp("the structure file is missing", p.at.Origin)
	}
	palette := random.Pick(p.Rand, t.Palettes)
	if len(t.Blocks)+len(t.Entities) == 0 || min(t.Size.X, t.Size.Y, t.Size.Z) < 1 {
		return p.GiveUp("the structure is empty", p.at.Origin)
	}
	if !p.Spend(int64(len(t.Blocks) + len(t.Entities))) {
		return false
	}
	cells := p.cells(t, palette)
	if list != nil {
		if !list.needsAll() {
			cells = slices.DeleteFunc(cells, func(c cell) bool { return !p.covers(c.pos) })
		}
		cells = list.process(p, cells)
		if len(cells) == 0 {
			p.GiveUp("the processors left no block to place", p.at.Origin)
		}
	}
	p.updateShapes(p.write(cells))
	for _, e := range t.Entities {
		if moved := p.at.Entity(e); p.covers(moved.Block) {
			p.AddEntity(moved.Entity)
		}
	}
	return true
}

func (p *piece) covers(pos geom.Pos) bool { return p.clip == nil || p.clip.Contains(pos) }

// The game places blocks in three passes, so that what gives support comes first.
const (
	cubesPass = iota
	shapesPass
	dataPass
	passes
)

func passOf(s block.State, data nbt.Compound) int {
	switch {
	case data != nil:
		return dataPass
	case s.FullCollision() && !s.DynamicShape():
		return cubesPass
	}
	return shapesPass
}

func (p *piece) cells(t *structure.Template, palette []block.State) []cell {
	cells := make([]cell, 0, len(t.Blocks))
	for pass := range passes {
		for _, b := range t.Blocks {
			if s := palette[b.Index]; passOf(s, b.Data) == pass {
				cells = append(cells, cell{pos: p.at.Pos(b.Pos), state: s, data: b.Data, localY: b.Pos.Y})
			}
		}
	}
	return cells
}

// write returns the positions whose writes were taken.
func (p *piece) write(cells []cell) []geom.Pos {
	written := make([]geom.Pos, 0, len(cells))
	water := flood{Region: p.Region}
	var withData int64
	for _, c := range cells {
		if !p.covers(c.pos) {
			continue
		}
		displaced, s := p.Fluid(c.pos), c.state.Rotate(p.at.Rotation)
		if c.data != nil {
			// A chunk searches its block entities one by one, so many cost more than their number.
			withData++
			if !p.Spend(withData / 16) {
				break
			}
			p.Set(c.pos, barrier, barrierFlags)
		}
		if !p.Set(c.pos, s, p.flags) {
			continue
		}
		written = append(written, c.pos)
		if c.data != nil && !p.Dimension().Outside(c.pos.Y) {
			p.fillBlockEntity(c.pos, s.Block(), c.data)
		}
		water.add(c.pos, s, displaced)
	}
	water.spread()
	return written
}

// updateShapes lets the piece's surface react to its surroundings, and then
// each of its blocks to its neighbours.
func (p *piece) updateShapes(written []geom.Pos) {
	if len(written) == 0 {
		return
	}
	box := geom.Between(written[0], written[0])
	for _, pos := range written {
		box = box.Including(pos)
	}
	if !p.Spend(box.Volume()) {
		return
	}
	var built shape.Voxels
	built.Reset(box)
	for _, pos := range written {
		built.Add(pos)
	}
	shape.UpdateEdges(p.Region, p.flags, &built)
	for _, pos := range written {
		s := p.Block(pos)
		if updated := shape.FromNeighbours(p.Region, s, pos); updated != s {
			p.Set(pos, updated, p.flags&^world.NotifyNeighbours|world.KnownShape)
		}
	}
}
