package trace

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Root is one outermost placement: where and with which seed it ran.
type Root struct {
	Chunk       geom.ChunkPos
	Step, Index int32
}

// A Frame is a feature or placed feature that was running.
type Frame struct {
	Def    codec.Definition
	Origin geom.Pos
	Parent *Frame // nil for the outermost
	Root   Root
}

// A Write is a block that a feature wrote, perhaps over an equal one.
type Write struct {
	Pos           geom.Pos
	Before, After block.State
	By            *Frame
}

// maxFarWrites bounds the far writes that a Journal keeps.
const maxFarWrites = 1 << 10

// maxSingleWrites bounds the writes of one outermost placement that are kept singly.
const maxSingleWrites = 1 << 18

// A Journal is a world.Observer that keeps each write that took effect, and who
// made it. Once an outermost placement has made 262,144 writes, its further ones
// are merged: each position keeps one, with the last block and its writer.
type Journal struct {
	Writes []Write
	// Far holds the first writes that were dropped for lying outside the 3 by 3
	// chunks, and FarCount counts them all.
	Far      []Write
	FarCount int64

	dimension world.Dimension
	root      Root
	running   []running
	first     int              // in Writes, of the root's
	merged    map[geom.Pos]int // indices in Writes
}

// running becomes a Frame only if something is written inside it. Most tries
// write nothing, and then cost no allocation.
type running struct {
	def    codec.Definition
	origin geom.Pos
	frame  *Frame
}

// NewJournal returns an empty journal for a world of the given bounds.
func NewJournal(d world.Dimension) *Journal { return &Journal{dimension: d} }

// Kinds implements world.Observer.
func (*Journal) Kinds() world.EventKind {
	return world.OnRoot | world.OnBegin | world.OnEnd | world.OnWrite | world.OnFarWrite
}

// Observe implements world.Observer.
func (j *Journal) Observe(e *world.Event) {
	switch e.Kind {
	case world.OnRoot:
		j.root = Root{e.Pos.Chunk(), e.Step, e.Index}
		j.running = j.running[:0]
		j.first = len(j.Writes)
		j.merged = nil
	case world.OnBegin:
		j.running = append(j.running, running{def: e.Def, origin: e.Pos})
	case world.OnEnd:
		j.running = j.running[:len(j.running)-1]
	case world.OnWrite:
		if e.OK && !j.dimension.Outside(e.Pos.Y) {
			j.add(Write{e.Pos, e.Before, e.State, j.frame(len(j.running) - 1)})
		}
	case world.OnFarWrite:
		j.FarCount++
		if len(j.Far) < maxFarWrites {
			j.Far = append(j.Far, Write{Pos: e.Pos, After: e.State, By: j.frame(len(j.running) - 1)})
		}
	}
}

func (j *Journal) add(w Write) {
	if len(j.Writes)-j.first >= maxSingleWrites {
		if i, seen := j.merged[w.Pos]; seen {
			j.Writes[i].After, j.Writes[i].By = w.After, w.By
			return
		}
		if j.merged == nil {
			j.merged = map[geom.Pos]int{}
		}
		j.merged[w.Pos] = len(j.Writes)
	}
	j.Writes = append(j.Writes, w)
}

func (j *Journal) frame(depth int) *Frame {
	if depth < 0 {
		return nil
	}
	r := &j.running[depth]
	if r.frame == nil {
		r.frame = &Frame{Def: r.def, Origin: r.origin, Parent: j.frame(depth - 1), Root: j.root}
	}
	return r.frame
}

// Append adds what later journals hold, in order.
func (j *Journal) Append(later ...*Journal) {
	total := 0
	for _, other := range later {
		total += len(other.Writes)
	}
	j.Writes = slices.Grow(j.Writes, total)
	for _, other := range later {
		j.Writes = append(j.Writes, other.Writes...)
		j.Far = append(j.Far, other.Far[:min(len(other.Far), maxFarWrites-len(j.Far))]...)
		j.FarCount += other.FarCount
	}
}

// OfFeatures returns the journal without the writes that settling has added to its end.
func (j *Journal) OfFeatures() *Journal {
	placed := *j
	if i := slices.IndexFunc(j.Writes, func(w Write) bool { return w.By == nil }); i >= 0 {
		placed.Writes = j.Writes[:i:i]
	}
	return &placed
}

// Changes returns the net effect of the writes: each position that ended up
// different, once, in the order that it was first written.
func (j *Journal) Changes() []world.Change {
	var all []world.Change
	index := make(map[geom.Pos]int, len(j.Writes))
	for _, w := range j.Writes {
		if i, seen := index[w.Pos]; seen {
			all[i].After = w.After
		} else {
			index[w.Pos] = len(all)
			all = append(all, world.Change{Pos: w.Pos, Before: w.Before, After: w.After})
		}
	}
	changes := all[:0]
	for _, c := range all {
		if c.Before != c.After {
			changes = append(changes, c)
		}
	}
	return changes
}
