// Package world holds blocks, biomes and heightmaps, and the Region through
// which features reach them.
//
// Chunks come from a Source on first touch. They are copied on write, section
// by section, so that a fork, an undo or a diff costs only what has changed.
package world

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

// A Source is a world's terrain before anything is placed on it.
type Source interface {
	// Chunk returns the same contents whenever it is asked for the same place.
	// It may be called from several goroutines. The chunk is never changed.
	// A source that may take long gives up when the context is done.
	Chunk(ctx context.Context, pos geom.ChunkPos) (*Chunk, error)
	// Recipe says how to make the source again.
	Recipe() Recipe
}

// A BiomeSource is a Source that can tell a biome without making the chunk.
type BiomeSource interface {
	// Biome returns what the chunk would store for a cell, given in units of four blocks.
	Biome(ctx context.Context, cell geom.Pos) (Biome, error)
	// Zoom gives the borders between those cells, along which the source has laid its blocks.
	Zoom() Zoom
}

// zoomFor returns the source's own Zoom if it has one, and else the seed's.
func zoomFor(source Source, seed int64) Zoom {
	if biomes, ok := source.(BiomeSource); ok {
		return biomes.Zoom()
	}
	return NewZoom(seed)
}

// A Recipe describes a Source, so that a saved world need not hold every chunk.
type Recipe struct {
	Kind     string // "" if the source cannot be made again
	Settings map[string]string
}

// Rules is what a world needs from the loaded packs.
type Rules struct {
	Tags    *tag.Table
	Climate func(Biome) Climate        // nil makes every biome Temperate
	Colors  func(Biome) (Colors, bool) // see World.Colors; may be nil
}

// MaxUndo is the number of checkpoints that a world keeps.
const MaxUndo = 64

// A World is one dimension's blocks.
//
// Several Regions may run at once if none reads a chunk that another writes.
// Any other change needs the world to itself. Forks are independent.
type World struct {
	dimension Dimension
	seed      int64
	zoom      Zoom
	rules     Rules
	terrain   *terrain

	mu      sync.Mutex // not an RWMutex, whose readers sleep for longer than a light chunk takes
	owner   owner
	changed map[geom.ChunkPos]*Chunk
	undo    []map[geom.ChunkPos]*Chunk // what each checkpoint found in changed, or nil
}

// New returns an untouched world under the built-in tags.
func New(d Dimension, seed int64, source Source) *World {
	return &World{
		dimension: d,
		seed:      seed,
		zoom:      zoomFor(source, seed),
		rules:     Rules{Tags: tag.Default()},
		terrain:   newTerrain(source, tag.Default()),
		owner:     newOwner(),
		changed:   map[geom.ChunkPos]*Chunk{},
	}
}

// Dimension returns the world's bounds.
func (w *World) Dimension() Dimension { return w.dimension }

// Seed returns the world's seed.
func (w *World) Seed() int64 { return w.seed }

// Zoom returns what gives each block the biome of a cell.
func (w *World) Zoom() Zoom { return w.zoom }

// Source returns where the world's chunks come from.
func (w *World) Source() Source { return w.terrain.source }

// SetRules puts the world under other packs. If they disagree with the old ones
// on what counts as ground, the heightmaps are worked out again.
func (w *World) SetRules(rules *Rules) {
	regrade := !sameGround(w.rules.Tags, rules.Tags)
	w.rules = *rules
	if !regrade {
		return
	}
	w.terrain = newTerrain(w.terrain.source, rules.Tags)
	for _, chunks := range append(slices.Clip(w.undo), w.changed) {
		for pos, c := range chunks {
			if c != nil {
				chunks[pos] = c.regraded(rules.Tags)
			}
		}
	}
}

// Fork returns an independent copy, with nothing to undo.
func (w *World) Fork() *World { return w.ForkWithSeed(w.seed) }

// ForkWithSeed is Fork, but the copy places features by another seed. Its
// terrain stays as it is.
func (w *World) ForkWithSeed(seed int64) *World {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.owner = newOwner()
	return &World{
		dimension: w.dimension,
		seed:      seed,
		zoom:      zoomFor(w.Source(), seed),
		rules:     w.rules,
		terrain:   w.terrain,
		owner:     newOwner(),
		changed:   maps.Clone(w.changed),
	}
}

// ForkApart is Fork, but the terrain that the copy touches is freed with it,
// and not kept for w.
func (w *World) ForkApart() *World {
	fork := w.Fork()
	fork.terrain = &terrain{source: w.terrain.source, regrade: w.terrain.regrade, chunks: map[geom.ChunkPos]*Chunk{}}
	return fork
}

// Merge takes over the chunks of a fork that was made since w last changed.
func (w *World) Merge(fork *World) {
	for pos, c := range fork.changed {
		if c != w.changed[pos] {
			w.SetChunk(pos, c)
		}
	}
}

// Checkpoint starts a new step for Undo to revert.
func (w *World) Checkpoint() {
	w.owner = newOwner()
	if len(w.undo) == MaxUndo {
		w.undo = slices.Delete(w.undo, 0, 1)
	}
	w.undo = append(w.undo, map[geom.ChunkPos]*Chunk{})
}

// DropCheckpoints leaves nothing to undo.
func (w *World) DropCheckpoints() { w.undo = nil }

// Undo goes back to the last checkpoint, and reports whether there was one.
func (w *World) Undo() bool {
	last := len(w.undo) - 1
	if last < 0 {
		return false
	}
	for pos, c := range w.undo[last] {
		if c == nil {
			delete(w.changed, pos)
		} else {
			w.changed[pos] = c
		}
	}
	w.undo = slices.Delete(w.undo, last, last+1)
	w.owner = newOwner()
	return true
}

// Chunk returns a chunk as it now is. It must not be changed, and a later write
// to the world may or may not show in it. The context can stop it being made.
func (w *World) Chunk(ctx context.Context, pos geom.ChunkPos) (*Chunk, error) {
	if c := w.changedChunk(pos); c != nil {
		return c, nil
	}
	return w.terrain.chunk(ctx, pos)
}

func (w *World) changedChunk(pos geom.ChunkPos) *Chunk {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.changed[pos]
}

// EditChunk returns a chunk that may be changed, until the world's next fork,
// checkpoint or undo.
func (w *World) EditChunk(ctx context.Context, pos geom.ChunkPos) (*Chunk, error) {
	c, err := w.Chunk(ctx, pos)
	if err != nil {
		return nil, err
	}
	return w.own(pos, c), nil
}

// own returns the chunk that is now at pos as one that may be changed.
func (w *World) own(pos geom.ChunkPos, c *Chunk) *Chunk {
	if c.owner != w.owner {
		c = c.cloneFor(w.owner)
		w.put(pos, c)
	}
	return c
}

// SetChunk replaces a chunk, whether or not the source has one there.
func (w *World) SetChunk(pos geom.ChunkPos, c *Chunk) { w.put(pos, c.cloneFor(w.owner)) }

func (w *World) put(pos geom.ChunkPos, c *Chunk) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.undo) > 0 {
		step := w.undo[len(w.undo)-1]
		if _, kept := step[pos]; !kept {
			step[pos] = w.changed[pos]
		}
	}
	w.changed[pos] = c
}

// Changed lists the chunks that may differ from the source's, by x and then z.
func (w *World) Changed() []geom.ChunkPos {
	return slices.SortedFunc(maps.Keys(w.changed), geom.ChunkPos.Compare)
}

// ChangedSince is Changed, less the chunks that are still as an earlier fork has them.
func (w *World) ChangedSince(fork *World) []geom.ChunkPos {
	return slices.DeleteFunc(w.Changed(), func(pos geom.ChunkPos) bool { return w.changed[pos] == fork.changed[pos] })
}

// Forget frees a chunk, and loses any change to it. A long sweep calls it on
// the chunks that it has left behind. Their storage is used again, so nothing
// may still hold what Chunk returned for them.
func (w *World) Forget(pos geom.ChunkPos) {
	w.mu.Lock()
	c := w.changed[pos]
	delete(w.changed, pos)
	w.mu.Unlock()
	if c != nil {
		c.recycle(w.owner)
	}
	w.terrain.forget(pos)
}

// maxCached bounds the untouched chunks that are kept: a few hundred megabytes.
const maxCached = 1 << 11

// terrain keeps a source's chunks for all the forks of a world. The source can
// make any of them again, so it does not matter which are dropped.
type terrain struct {
	source  Source
	regrade *tag.Table // nil if the source's own heightmaps hold

	mu     sync.Mutex
	chunks map[geom.ChunkPos]*Chunk
}

func newTerrain(source Source, tags *tag.Table) *terrain {
	t := &terrain{source: source, chunks: map[geom.ChunkPos]*Chunk{}}
	if !sameGround(tags, tag.Default()) {
		t.regrade = tags
	}
	return t
}

func (t *terrain) chunk(ctx context.Context, pos geom.ChunkPos) (*Chunk, error) {
	t.mu.Lock()
	c := t.chunks[pos]
	t.mu.Unlock()
	if c != nil {
		return c, nil
	}
	c, err := t.source.Chunk(ctx, pos)
	if err != nil {
		return nil, fmt.Errorf("chunk %v: %w", pos, err)
	}
	if t.regrade != nil {
		c = c.regraded(t.regrade)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for other := range t.chunks {
		if len(t.chunks) < maxCached {
			break
		}
		delete(t.chunks, other)
	}
	t.chunks[pos] = c
	return c, nil
}

func (t *terrain) forget(pos geom.ChunkPos) {
	t.mu.Lock()
	delete(t.chunks, pos)
	t.mu.Unlock()
}

// regraded returns a copy whose primed heightmaps follow other tags.
func (c *Chunk) regraded(tags *tag.Table) *Chunk {
	c = c.Clone()
	c.prime(c.primed(), tags)
	return c
}
