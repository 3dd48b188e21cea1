package summary

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/settle"
	"hzsh/worldgen/world"
)

// A Tally is a world.Observer that counts each placed feature's writes. The
// zero value is ready.
type Tally struct {
	features map[featureKey]*featureCounts

	current *featureCounts // of the feature that is running
	chunk   geom.ChunkPos  // that it is running in
	wrote   bool           // whether it has written anything there yet

	// fragile has the last write, at each position, of a block that settling may remove.
	fragile map[geom.Pos]fragileWrite
}

// A featureKey is a placed feature at one step. A biome may list it at several.
type featureKey struct {
	name        string
	step, index int32
}

type featureCounts struct {
	key       featureKey
	chunks    int64 // from which it wrote something
	farWrites int64
	blocks    map[block.Block]int64
}

// A fragileWrite says which feature wrote a state, and which chunk it was running in.
type fragileWrite struct {
	feature featureKey
	chunk   geom.ChunkPos
	state   block.State
}

// Kinds implements world.Observer.
func (*Tally) Kinds() world.EventKind { return world.OnRoot | world.OnWrite | world.OnFarWrite }

// Observe implements world.Observer.
func (t *Tally) Observe(e *world.Event) {
	switch {
	case e.Kind == world.OnRoot:
		t.current = t.feature(featureKey{e.Text, e.Step, e.Index})
		t.chunk = e.Pos.Chunk()
		t.wrote = false
	case e.Kind == world.OnFarWrite:
		t.current.farWrites++
	case e.OK && e.Before != e.State && e.Before != block.VoidAir:
		t.current.blocks[e.State.Block()]++
		if settle.Fragile(e.State) {
			t.fragile[e.Pos] = fragileWrite{t.current.key, t.chunk, e.State}
		}
		if !t.wrote {
			t.current.chunks++
			t.wrote = true
		}
	}
}

// Part implements survey.Divisible.
func (*Tally) Part() world.Observer { return new(Tally) }

// Join implements survey.Divisible.
func (t *Tally) Join(part world.Observer) {
	other := part.(*Tally)
	for key, more := range other.features {
		f := t.feature(key)
		f.chunks += more.chunks
		f.farWrites += more.farWrites
		for b, n := range more.blocks {
			f.blocks[b] += n
		}
	}
	// Of two writes to one position, the last is that from the later chunk.
	for p, write := range other.fragile {
		known, seen := t.fragile[p]
		if !seen || known.chunk.Compare(write.chunk) < 0 {
			t.fragile[p] = write
		}
	}
}

// subtractSettled takes the blocks that settling replaced off the counts. It returns
// the changes that replaced a feature's block, and not the terrain's.
func (t *Tally) subtractSettled(settled []world.Change) (own []world.Change) {
	for _, c := range settled {
		w, written := t.fragile[c.Pos]
		if !written || !w.state.Is(c.Before.Block()) {
			continue
		}
		own = append(own, c)
		blocks := t.features[w.feature].blocks
		blocks[c.Before.Block()]--
		if blocks[c.Before.Block()] == 0 {
			delete(blocks, c.Before.Block())
		}
		if !c.After.IsAir() {
			blocks[c.After.Block()]++
		}
	}
	return own
}

// feature returns the counts of a feature, which start at zero.
func (t *Tally) feature(key featureKey) *featureCounts {
	if t.features == nil {
		t.features = map[featureKey]*featureCounts{}
		t.fragile = map[geom.Pos]fragileWrite{}
	}
	f := t.features[key]
	if f == nil {
		f = &featureCounts{key: key, blocks: map[block.Block]int64{}}
		t.features[key] = f
	}
	return f
}
