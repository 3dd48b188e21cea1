package summary

import (
	"slices"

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

	// fragile has the writes of blocks that settling may remove, oldest first.
	fragile []fragileWrites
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
	blocks    []int64 // by block.Block, as far as the highest that it wrote
}

func (f *featureCounts) add(b block.Block, n int64) {
	if missing := int(b) + 1 - len(f.blocks); missing > 0 {
		f.blocks = append(f.blocks, make([]int64, missing)...)
	}
	f.blocks[b] += n
}

func (f *featureCounts) counts() Counts {
	counts := Counts{}
	for b, n := range f.blocks {
		if n != 0 {
			counts[block.Block(b).Name()] = n
		}
	}
	return counts
}

// fragileWrites are those that a feature made as it ran in one chunk.
type fragileWrites struct {
	feature featureKey
	chunk   geom.ChunkPos
	writes  []fragileWrite
}

type fragileWrite struct {
	pos   geom.Pos
	state block.State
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
		t.current.add(e.State.Block(), 1)
		if settle.Fragile(e.State) {
			t.addFragile(fragileWrite{e.Pos, e.State})
		}
		if !t.wrote {
			t.current.chunks++
			t.wrote = true
		}
	}
}

func (t *Tally) addFragile(w fragileWrite) {
	last := len(t.fragile) - 1
	if last < 0 || t.fragile[last].chunk != t.chunk || t.fragile[last].feature != t.current.key {
		t.fragile = append(t.fragile, fragileWrites{feature: t.current.key, chunk: t.chunk})
		last++
	}
	t.fragile[last].writes = append(t.fragile[last].writes, w)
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
			f.add(block.Block(b), n)
		}
	}
	// Of two writes to one position, the last is that from the later chunk.
	t.fragile = append(t.fragile, other.fragile...)
	slices.SortStableFunc(t.fragile, func(a, b fragileWrites) int { return a.chunk.Compare(b.chunk) })
}

// subtractSettled takes the blocks that settling replaced off the counts. It returns
// the changes that replaced a feature's block, and not the terrain's.
func (t *Tally) subtractSettled(settled []world.Change) (own []world.Change) {
	type lastWrite struct {
		by    *featureCounts // nil if no feature wrote there
		state block.State
	}
	last := map[geom.Pos]lastWrite{}
	for _, c := range settled {
		last[c.Pos] = lastWrite{}
	}
	for _, group := range t.fragile {
		for _, w := range group.writes {
			if _, wanted := last[w.pos]; wanted {
				last[w.pos] = lastWrite{t.features[group.feature], w.state}
			}
		}
	}
	for _, c := range settled {
		w := last[c.Pos]
		if w.by == nil || !w.state.Is(c.Before.Block()) {
			continue
		}
		own = append(own, c)
		w.by.add(c.Before.Block(), -1)
		if !c.After.IsAir() {
			w.by.add(c.After.Block(), 1)
		}
	}
	return own
}

// feature returns the counts of a feature, which start at zero.
func (t *Tally) feature(key featureKey) *featureCounts {
	if t.features == nil {
		t.features = map[featureKey]*featureCounts{}
	}
	f := t.features[key]
	if f == nil {
		f = &featureCounts{key: key}
		t.features[key] = f
	}
	return f
}
