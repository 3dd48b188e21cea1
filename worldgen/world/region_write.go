package world

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
)

// Flags go with each write. While a chunk is generated only KnownShape has any
// effect, but the rest can be seen in a trace.
type Flags uint16

// The flags, and the four sums of them that features use.
const (
	NotifyNeighbours Flags = 1
	NotifyClients    Flags = 2
	KnownShape       Flags = 16 // the block is not marked for post-processing

	Quiet         = NotifyClients                    // 2
	Updated       = NotifyNeighbours | NotifyClients // 3
	Settled       = Updated | KnownShape             // 19
	Unseen  Flags = 260                              // nobody is told, not even a block entity that is replaced
)

var (
	brownMushroom = block.Must("brown_mushroom")
	redMushroom   = block.Must("red_mushroom")
	magmaBlock    = block.Must("magma_block")
	soulSand      = block.Must("soul_sand")
)

// Set writes a block and reports whether the write was taken. One above or
// below the world does nothing, and yet counts as taken.
func (r *Region) Set(p geom.Pos, state block.State, flags Flags) bool {
	r.work += writeCost // the next Spend notices
	c := r.atHand(p)
	if !r.mayEdit(c) || r.Watching(OnWrite) {
		c = r.admit(p, state, flags, false)
		if c == nil {
			return false
		}
	}
	if !r.world.dimension.Outside(p.Y) {
		c.place(p, state, r.Tags)
	}
	if flags&KnownShape == 0 {
		switch state.Block() {
		case brownMushroom, redMushroom:
			r.Mark(p)
		case magmaBlock, soulSand:
			r.Mark(p.Up(1)) // where a bubble column may form
		}
	}
	return true
}

// SetInterim is Set for a block that is sure to be written again before it is
// read and before the run can fail. Only an observer could tell if it is left out.
func (r *Region) SetInterim(p geom.Pos, state block.State, flags Flags) {
	if r.Watching(OnWrite) {
		r.Set(p, state, flags)
	} else {
		r.work += writeCost
	}
}

// Destroy breaks the block at p, unless it is air. During generation nothing
// drops, and a waterlogged block leaves no water.
func (r *Region) Destroy(p geom.Pos) {
	if !r.IsAir(p) {
		r.Set(p, block.Air, Updated)
	}
}

// SetRaw writes straight into a section, as ore does. No heightmap follows.
func (r *Region) SetRaw(p geom.Pos, state block.State) bool {
	r.work += writeCost // the next Spend notices
	c := r.atHand(p)
	if !r.mayEdit(c) || r.Watching(OnWrite) {
		c = r.admit(p, state, 0, true)
		if c == nil {
			return false
		}
	}
	c.store(p, state)
	return true
}

// CanWrite reports whether p is in the write zone. The game logs an error when
// it is not, so asking counts as a far write.
func (r *Region) CanWrite(p geom.Pos, state block.State) bool {
	inZone := r.inZone(p)
	if !inZone {
		r.reportFar(p, state, 0)
	}
	return inZone
}

func (r *Region) reportFar(p geom.Pos, state block.State, flags Flags) {
	r.Report(Event{Kind: OnFarWrite, Pos: p, State: state, Flags: flags})
}

// admit returns the chunk to write into, or nil if the write is not taken.
func (r *Region) admit(p geom.Pos, state block.State, flags Flags, raw bool) *Chunk {
	if !r.inZone(p) {
		r.reportFar(p, state, flags)
		return nil
	}
	c := r.editable(p)
	if c == nil || !r.Watching(OnWrite) {
		return c
	}
	if r.options.Intercept == nil {
		r.showWrite(p, c.RawBlock(p), state, flags, raw)
	} else if !r.ask(Event{Kind: OnWrite, Pos: p, Before: c.RawBlock(p), State: state, Flags: flags, Raw: raw, OK: true}).OK {
		return nil
	}
	if r.mayEdit(c) {
		return c
	}
	return r.editable(p) // an observer has forked the world, or failed the run
}

// Mark asks for p to be looked at again when its chunk is finished.
func (r *Region) Mark(p geom.Pos) {
	if c := r.effect("mark", "", p); c != nil {
		c.AddMark(p)
		r.marked = append(r.marked, p)
	}
}

// Marked returns the positions that have been marked through r, in order.
func (r *Region) Marked() []geom.Pos { return r.marked }

// MarkAbove marks the two blocks above p, up to the first that is air. They may
// have lost their support.
func (r *Region) MarkAbove(p geom.Pos) {
	for range 2 {
		p = p.Up(1)
		if r.IsAir(p) {
			return
		}
		r.Mark(p)
	}
}

// ScheduleBlock schedules a tick of a block.
func (r *Region) ScheduleBlock(p geom.Pos, b block.Block, delay int32) {
	if r.Watching(OnEffect) { // spares every leaf the look-up of its name
		r.reportEffect("tick", b.Name(), p)
	}
	if c := r.keeper(p); c != nil {
		c.newTicks.add(newTick{pos: p, delay: delay, block: b})
	}
}

// HasBlockTick reports whether a feature has scheduled a tick of b at p.
func (r *Region) HasBlockTick(p geom.Pos, b block.Block) bool {
	c := r.chunk(p)
	return c != nil && r.Spend(int64(len(c.newTicks.full))) && c.newTicks.hasBlockTick(p, b)
}

// ScheduleFluid schedules a tick of a fluid.
func (r *Region) ScheduleFluid(p geom.Pos, f block.Fluid, delay int32) {
	if c := r.effect("fluid_tick", f.String(), p); c != nil {
		c.newTicks.add(newTick{pos: p, delay: delay, fluid: f, isFluid: true})
	}
}

// SetBlockEntity gives the block at p its data, which must hold an id.
func (r *Region) SetBlockEntity(p geom.Pos, data nbt.Compound) {
	if c := r.effect("block_entity", data.Text("id"), p); c != nil && r.inZone(p) {
		r.work += int64(len(c.blockEntities)) // which are searched
		c.SetBlockEntity(p, data)
	}
}

// AddEntity adds an entity, whose data must hold an id.
func (r *Region) AddEntity(e Entity) {
	if c := r.effect("entity", e.Data.Text("id"), e.Pos()); c != nil {
		c.AddEntity(e)
	}
}

// effect reports something that is to be kept at p, and returns its keeper.
func (r *Region) effect(name, subject string, p geom.Pos) *Chunk {
	if r.Watching(OnEffect) {
		r.reportEffect(name, subject, p)
	}
	return r.keeper(p)
}

func (r *Region) reportEffect(name, subject string, p geom.Pos) {
	r.Report(Event{Kind: OnEffect, Text: name, Subject: subject, Pos: p})
}

// keeper returns the chunk that keeps something at p, or nil if none does.
// Unlike a block, that need not be in the write zone.
func (r *Region) keeper(p geom.Pos) *Chunk {
	r.work += effectCost
	if r.world.dimension.Outside(p.Y) {
		return nil
	}
	return r.editable(p)
}
