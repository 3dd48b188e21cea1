package stats

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/census"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/settle"
	"hzsh/worldgen/world"
)

// A plotObserver is the world.Observer of one run on a plot. It notes which feature was the last to write each block.
type plotObserver struct {
	follower
	sample    *Sample
	run       Run
	ground    *workspace.World // untouched
	dimension world.Dimension
	counts    []*counts // by subject

	chunks  []geom.ChunkPos
	writers map[geom.ChunkPos][]*[world.SectionVolume]writer // by section; nil for a chunk outside the plot
	roots   []root                                           // by writer
	byKey   map[rootKey]writer
	running writer
	centre  geom.ChunkPos  // in which it runs
	unused  *featureCounts // of all that is not counted
}

// A writer numbers the outermost features of a plot, from 1. The terrain is 0.
type writer uint32

// A root is a writer, and the counts that its blocks go to.
type root struct {
	subject int // or -1 if it has none
	counts  *featureCounts
}

func newPlotObserver(s *Sample, run Run, ground *workspace.World, chunks []geom.ChunkPos) *plotObserver {
	w := &plotObserver{
		sample: s, run: run, ground: ground, dimension: ground.Blocks().Dimension(), chunks: chunks,
		writers: map[geom.ChunkPos][]*[world.SectionVolume]writer{},
		roots:   []root{{subject: slices.IndexFunc(run.Subjects, Subject.countsTerrain)}},
		byKey:   map[rootKey]writer{},
		unused:  newFeatureCounts(""),
	}
	for range run.Subjects {
		w.counts = append(w.counts, newCounts(w.dimension))
	}
	for _, chunk := range chunks {
		w.writers[chunk] = make([]*[world.SectionVolume]writer, w.dimension.Height/16)
	}
	return w
}

// Kinds implements world.Observer.
func (w *plotObserver) Kinds() world.EventKind { return watchedKinds(w.sample.Profile) }

// Observe implements world.Observer.
func (w *plotObserver) Observe(e *world.Event) {
	switch {
	case e.Kind == world.OnRoot:
		w.startRoot(e)
	case e.Kind == world.OnWrite:
		if survey.ChangesBlock(e, &w.dimension) {
			w.write(e)
		}
	case w.root != w.unused:
		w.follow(e)
	}
}

func (w *plotObserver) startRoot(e *world.Event) {
	key := keyOf(e)
	if w.byKey[key] == 0 {
		r := root{slices.IndexFunc(w.run.Subjects, func(s Subject) bool { return s.has(e.Def) }), w.unused}
		if r.subject >= 0 {
			r.counts = w.counts[r.subject].feature(key, nameOf(e))
		}
		w.byKey[key] = writer(len(w.roots))
		w.roots = append(w.roots, r)
	}
	w.running = w.byKey[key]
	w.centre = e.Pos.Chunk()
	if w.writers[w.centre] != nil {
		w.start(e, w.roots[w.running].counts)
	} else {
		w.start(e, w.unused)
	}
}

func (w *plotObserver) write(e *world.Event) {
	if e.Before.Is(e.State.Block()) && w.writerAt(e.Pos) != 0 {
		return // leaves that only get another distance are still their own tree's
	}
	if w.root != w.unused && !e.Before.Is(e.State.Block()) && w.run.Subjects[w.roots[w.running].subject].wants(e.State) {
		w.wrote()
	}
	sections := w.writers[e.Pos.Chunk()]
	if sections == nil {
		return
	}
	i := (e.Pos.Y - w.dimension.MinY) >> 4
	if sections[i] == nil {
		sections[i] = new([world.SectionVolume]writer)
	}
	sections[i][e.Pos.IndexInSection()] = w.running
}

func (w *plotObserver) writerAt(p geom.Pos) writer {
	sections, i := w.writers[p.Chunk()], (p.Y-w.dimension.MinY)>>4
	if sections == nil || sections[i] == nil {
		return 0
	}
	return sections[i][p.IndexInSection()]
}

// measure decorates the plot with its neighbours, settles it and counts it.
func (w *plotObserver) measure(ctx context.Context, decorated []geom.ChunkPos) error {
	finished := w.ground.Fork()
	observers := []world.Observer{w}
	if watcher := w.sample.watcher; watcher != nil {
		watcher.plot = w.chunks
		observers = append(observers, watcher)
	}
	run, err := w.run.Task.Decorate(ctx, finished, decorated, observers...)
	if err != nil {
		return err
	}
	if run.Err != nil && ctx.Err() == nil {
		return survey.FailureOf(run)
	}
	if w.sample.Profile {
		w.time(ctx, decorated)
	}
	// The chunks of an area go square by square, and each square is one sample.
	chunks := slices.SortedFunc(slices.Values(w.chunks), func(a, b geom.ChunkPos) int {
		return cmp.Or(squareOf(a).Compare(squareOf(b)), a.Compare(b))
	})
	for i, chunk := range chunks {
		if err := w.count(ctx, finished.Blocks(), chunk); err != nil {
			return err
		}
		if w.sample.Area != nil && (i+1 == len(chunks) || squareOf(chunks[i+1]) != squareOf(chunk)) {
			for _, c := range w.counts {
				c.EndSample()
			}
		}
	}
	return context.Cause(ctx)
}

func squareOf(chunk geom.ChunkPos) geom.ChunkPos {
	return geom.ChunkPos{X: chunk.X >> 2, Z: chunk.Z >> 2}
}

// time decorates the plot again, for nothing but the time that each feature takes. It keeps
// the best of two runs, since one pause of the machine is longer than most features take.
func (w *plotObserver) time(ctx context.Context, decorated []geom.ChunkPos) {
	best := map[rootKey]float64{}
	for range 2 {
		watch := newStopwatch(func(chunk geom.ChunkPos) bool { return w.writers[chunk] != nil })
		_, _ = w.run.Task.Decorate(ctx, w.ground.Fork(), decorated, watch) // which has just run without failing
		for key, microseconds := range watch.microseconds {
			if earlier, timed := best[key]; !timed || microseconds < earlier {
				best[key] = microseconds
			}
		}
	}
	for key, microseconds := range best {
		w.roots[w.byKey[key]].counts.microseconds += microseconds
	}
}

// count settles one chunk of the plot, and adds it to the counts.
func (w *plotObserver) count(ctx context.Context, finished *world.World, pos geom.ChunkPos) error {
	terrain, err := w.ground.Blocks().Chunk(ctx, pos)
	if err != nil {
		return err
	}
	chunk, _ := finished.Chunk(ctx, pos) // it has that terrain
	if err := settle.Cells(ctx, finished, pos, chunk.Marks(), w.settled); err != nil {
		return err
	}
	chunk, _ = finished.Chunk(ctx, pos)
	var before []float64
	for _, c := range w.counts {
		before = append(before, c.Total())
		c.Chunks++
		c.AddLevels(chunk, 1)
	}
	for i, writers := range w.writers[pos] {
		if writers != nil || w.roots[0].subject >= 0 {
			w.countSection(pos, chunk, terrain, i)
		}
	}
	if area := w.sample.Area; area != nil {
		for i, c := range w.counts {
			c.mapChunk(*area, pos, c.Total()-before[i])
		}
	}
	return nil
}

func (w *plotObserver) settled(c world.Change) {
	r := w.roots[w.writerAt(c.Pos)]
	if r.subject >= 0 && !c.After.Is(c.Before.Block()) && w.run.Subjects[r.subject].wants(c.Before) {
		w.counts[r.subject].removed[c.Before.Block()]++
	}
}

var noWriters [world.SectionVolume]writer

func (w *plotObserver) countSection(pos geom.ChunkPos, chunk, terrain *world.Chunk, i int) {
	writers := cmp.Or(w.writers[pos][i], &noWriters)
	original := terrain.Section(i)
	for at, state := range chunk.Section(i) {
		by := writers[at]
		if state == original[at] {
			by = 0
		}
		r := w.roots[by]
		if r.subject < 0 || !w.run.Subjects[r.subject].wants(state) {
			continue
		}
		c := w.counts[r.subject]
		p := census.PosInSection(w.dimension.MinY+int32(i)<<4, at)
		c.Of(state.Block()).AddAt(chunk, p)
		c.inChunk[p.Z][p.X]++
		if by == 0 {
			c.ofTerrain++
			continue
		}
		r.counts.left++
		c.digest += hashBlock(pos.Corner(0).Add(p), state)
	}
}
