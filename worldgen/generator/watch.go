package generator

import (
	"hzsh/worldgen/carver"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
)

// A watch is a Story that a worker is taking down. Nothing in this file asks a
// density function while the chunk is being made, since a cache could tell.
type watch struct {
	Story
	materials material.Watch
}

func (w *watch) covers(p geom.Pos) bool { return w != nil && w.Pos == p }

// watchBlock makes a block's chunk, and returns what became of the block.
func (w *worker) watchBlock(pos geom.Pos) Story {
	watch := &watch{Story: Story{Pos: pos}, materials: material.Watch{Pos: pos}}
	if w.Until.includes(Fill) {
		watch.Fill = &FillStory{Outside: pos.Y < w.bottom || pos.Y >= w.top}
	}
	if w.Until.includes(Materials) {
		watch.Materials = &MaterialStory{}
	}
	if w.Until.includes(Carvers) {
		watch.Carvers = &CarverStory{}
	}
	w.watch = watch
	w.walker.Watch = &watch.materials
	w.makeChunk(pos.Chunk())
	w.watch, w.walker.Watch = nil, nil
	return watch.Story
}

// noteStage is called as each stage ends.
func (w *worker) noteStage(stage Stage) {
	if w.watch == nil || w.meter.Err() != nil {
		return
	}
	switch stage {
	case Fill:
		w.noteFill()
	case Materials:
		*w.watch.Materials = MaterialStory{After: w.draft.Block(w.watch.Pos), Events: w.watch.materials.Events}
		w.watch.materials.Events = nil
	case Carvers:
		w.noteCarvers()
	}
}

func (w *worker) noteFill() {
	pos, fill := w.watch.Pos, w.watch.Fill
	fill.After = w.draft.Block(pos)
	if fill.Outside {
		return
	}
	grid := w.fillGrid(pos.Chunk())
	fill.Density = w.densities[grid.Index(pos.Sub(grid.Start))]
	if isRock := fill.Density > 0; !isRock && fill.Flooding == nil {
		// The fill passes over what is above the sea and all aquifers.
		fill.Flooding = w.aquifer.describe(pos, substance{})
	}
}

// noteCut is given what the aquifer decided for a block that a carver would cut.
func (w *worker) noteCut(p geom.Pos, s substance) {
	story := w.watch.Carvers
	story.Flooding = w.aquifer.describe(p, s)
	story.Outcome = Carved
	if s.isRock {
		story.Outcome = Walled
	}
}

func (w *worker) noteCarvers() {
	pos, story := w.watch.Pos, w.watch.Carvers
	story.After = w.draft.Block(pos)
	if events := w.watch.materials.Events; len(events) > 0 {
		// Only the cutting of the block above uncovers a block, so there is one at most.
		above := pos.Up(1)
		story.Bared = &Bared{Event: events[0], Starts: w.startsThrough(above), UnderFluid: !w.draft.Block(above).Fluid().IsEmpty()}
	}
	if story.Outcome != Missed {
		story.Starts = w.startsThrough(pos)
	}
}

// startsThrough finds the paths that put a cell in the mask, which it spoils. It has a
// budget of its own, so that a chunk that can be made can be watched.
func (w *worker) startsThrough(cell geom.Pos) (starts []carver.Start) {
	meter := w.newMeter()
	for network := range w.networksAround(cell.Chunk()) {
		starts = append(starts, w.mask.StartsThrough(meter, network.Network, cell)...)
	}
	if err := meter.Err(); err != nil {
		w.meter.Fail(err)
	}
	return starts
}

// describe is given what substance has just returned for p. The statuses of the
// centres that decided it are known by then.
func (a *aquifer) describe(p geom.Pos, s substance) *Flooding {
	if s.by == 0 {
		sea := a.sea.status(p.Y)
		return &Flooding{Sea: &FluidLevel{sea.fluid, sea.level}}
	}
	var aquifers []Aquifer
	for i, rank := range a.near.rank(p) {
		if s.by>>i&1 != 0 {
			aquifers = append(aquifers, a.near.centres[rank.index()].describe())
		}
	}
	if s.isRock {
		return &Flooding{Wall: (*[2]Aquifer)(aquifers)}
	}
	return &Flooding{Aquifer: &aquifers[0]}
}

func (c *centre) describe() Aquifer {
	if c.status.level == dryLevel {
		return Aquifer{Centre: c.at, Dry: true}
	}
	return Aquifer{Centre: c.at, FluidLevel: FluidLevel{c.status.fluid, c.status.level}}
}
