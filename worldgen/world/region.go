package world

import (
	"context"
	"fmt"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/tag"
)

// DefaultBudget is the work that one outermost placed feature may do.
const DefaultBudget = 1 << 26

// pollEvery is the work done between two looks at the context.
const pollEvery = 1 << 12

// The steps that a write and an effect, such as a tick, cost. They leave
// something behind, so the budget bounds memory as well as time.
const (
	writeCost  = 4
	effectCost = 32
)

// Options adjust a Region. The zero value runs unwatched.
type Options struct {
	Budget    int64 // 0 means DefaultBudget
	Observers []Observer
	Intercept Interceptor
	LevelRand *random.Stream // in place of the region's own second stream
	// Reach, unless 0, is how many chunks from the centre may be read. It lets
	// regions run side by side; see Region.Overreach.
	Reach int32
	// Lit is for a world whose generation is over. It has real light, in place of
	// the dimension's Light.
	Lit bool
}

// A Region is a world as features see it while one chunk is decorated: they may
// write blocks and ask for biomes in the 3 by 3 chunks around the centre, and
// read blocks up to MaxReach chunks from it.
//
// Where the game would throw, a Region remembers the first error instead, as a
// bufio.Writer does. From then on it takes no writes and reports no events, and
// Close rewinds its streams to that moment, so what is left is exactly what the
// game would leave. An algorithm need not look for failure, except in a loop
// that only Spend bounds.
type Region struct {
	Rand *random.Stream // the feature stream
	Tags *tag.Table

	world     *World
	centre    geom.ChunkPos
	northWest geom.ChunkPos // of the write zone
	minY      int32
	near      [16]*Chunk    // those of the write zone that were touched, in rows of 4
	unwatched [16][]section // their sections, unless reads are watched
	sole      Biome         // the only one in the write zone, once that is known
	marked    []geom.Pos
	rows      *sectionRows // SwapAll's, kept so that it need not clear them
	watched   EventKind

	ctx       context.Context
	options   Options
	observers []watcher
	event     Event
	write     Event // apart from the others, so that a write need set only the fields that it uses

	work, nextPoll int64
	overreach      int32

	err    error
	rewind []mark
}

type watcher struct {
	Observer
	kinds EventKind
}

// A mark is a stream's state at the moment of failure.
type mark struct {
	stream *random.Stream
	state  random.Snapshot
}

// NewRegion opens the region around a chunk. The caller must Close it.
func NewRegion(ctx context.Context, w *World, centre geom.ChunkPos, rand *random.Stream, options Options) *Region {
	r := &Region{Rand: rand, Tags: w.rules.Tags, world: w, centre: centre, minY: w.dimension.MinY, ctx: ctx, options: options}
	r.northWest = geom.ChunkPos{X: centre.X - 1, Z: centre.Z - 1}
	r.write = Event{Kind: OnWrite, OK: true}
	if options.Budget == 0 {
		r.options.Budget = DefaultBudget
	}
	for _, o := range options.Observers {
		r.observers = append(r.observers, watcher{o, o.Kinds()})
		r.watched |= o.Kinds()
	}
	if options.Intercept != nil {
		r.watched |= interceptable
	}
	r.attach(rand, "")
	if options.LevelRand != nil {
		r.attach(options.LevelRand, "level")
	}
	return r
}

func (r *Region) attach(stream *random.Stream, name string) {
	stream.OnError(r.Fail)
	if r.Watching(OnDraw) {
		stream.Watch(func(draw random.Draw) { r.Report(Event{Kind: OnDraw, Draw: draw, Text: name}) })
	}
}

func (r *Region) streams() []*random.Stream {
	if r.options.LevelRand == nil {
		return []*random.Stream{r.Rand}
	}
	return []*random.Stream{r.Rand, r.options.LevelRand}
}

// Close lets go of the streams and returns the first error.
func (r *Region) Close() error {
	for _, m := range r.rewind {
		m.stream.Restore(m.state)
	}
	r.rewind = nil
	for _, stream := range r.streams() {
		stream.OnError(nil)
		stream.Watch(nil)
	}
	return r.err
}

// Fail stops the run with err, unless it has stopped already.
func (r *Region) Fail(err error) {
	if r.err != nil {
		return
	}
	r.Report(Event{Kind: OnFailure, Err: err})
	r.err = err
	for _, stream := range r.streams() {
		r.rewind = append(r.rewind, mark{stream, stream.Save()})
	}
}

// Failed reports whether the run has stopped.
func (r *Region) Failed() bool { return r.err != nil }

// Err returns what stopped the run, or nil.
func (r *Region) Err() error { return r.err }

// Spend counts steps of work, and reports whether the run may go on. Any loop
// that a definition can make arbitrarily long must call it. It is also where a
// run notices that its context is done.
func (r *Region) Spend(steps int64) bool {
	r.work += steps
	if uint64(r.work) >= uint64(r.nextPoll) { // also if it overflows
		r.poll()
	}
	return r.err == nil
}

func (r *Region) poll() {
	if r.work > r.options.Budget || r.work < 0 {
		r.Fail(OverBudget(r.options.Budget))
	} else if r.ctx.Err() != nil {
		r.Fail(context.Cause(r.ctx))
	}
	r.nextPoll = r.work + min(pollEvery, r.options.Budget-r.work+1)
}

// OverBudget is the failure of a feature that has used up that many steps.
type OverBudget int64

func (b OverBudget) Error() string {
	return fmt.Sprintf("the work budget of %d steps is used up", int64(b))
}

// Budget returns the work that one outermost placed feature may do.
func (r *Region) Budget() int64 { return r.options.Budget }

// RenewBudget starts counting work afresh, for the next outermost feature.
func (r *Region) RenewBudget() {
	r.work, r.nextPoll = 0, min(pollEvery, r.options.Budget+1)
}

// Centre returns the chunk that is being decorated.
func (r *Region) Centre() geom.ChunkPos { return r.centre }

// Seed returns the world's seed.
func (r *Region) Seed() int64 { return r.world.seed }

// Dimension returns the world's bounds, without that counting as a query.
func (r *Region) Dimension() *Dimension { return &r.world.dimension }

// LevelRand returns the region's second stream, which pale moss carpet and
// shape updates draw from.
func (r *Region) LevelRand() *random.Stream {
	if r.options.LevelRand != nil {
		return r.options.LevelRand
	}
	root := random.Root(r.world.seed, r.world.dimension.LegacyRandom)
	stream := root.Named("minecraft:worldgen_region_random").At(r.centre.Corner(0))
	r.options.LevelRand = stream
	r.attach(stream, "level")
	return stream
}

// zoneOffset returns where a chunk is from the write zone's north-west one.
func (r *Region) zoneOffset(pos geom.ChunkPos) (x, z uint32) {
	return uint32(pos.X - r.northWest.X), uint32(pos.Z - r.northWest.Z)
}

// slot returns a chunk's index in near.
func (r *Region) slot(pos geom.ChunkPos) (i uint32, inZone bool) {
	x, z := r.zoneOffset(pos)
	return x*4 + z, x < 3 && z < 3
}

func (r *Region) inZone(p geom.Pos) bool {
	_, inZone := r.slot(p.Chunk())
	return inZone
}

// atHand returns the chunk that holds p if it is in near, or else nil. Every
// write starts here, and near's empty row and column save it a test.
func (r *Region) atHand(p geom.Pos) *Chunk {
	if x, z := r.zoneOffset(p.Chunk()); x|z < 4 {
		return r.near[(x*4+z)%16]
	}
	return nil
}

// unwatchedSection returns the section that holds p, if it is at hand and nobody watches reads.
func (r *Region) unwatchedSection(p geom.Pos) *section {
	x, z := uint32(p.X>>4-r.northWest.X), uint32(p.Z>>4-r.northWest.Z)
	sections, i := r.unwatched[(x*4+z)%16], uint(uint32(p.Y-r.minY)>>4)
	if x|z >= 4 || i >= uint(len(sections)) {
		return nil
	}
	return &sections[i]
}

// chunk returns the chunk that holds p, or nil if the run fails for want of it.
func (r *Region) chunk(p geom.Pos) *Chunk {
	if c := r.atHand(p); c != nil {
		return c
	}
	return r.Chunk(p.Chunk())
}

// Chunk returns a chunk to look at, or nil if the run fails for want of it.
func (r *Region) Chunk(pos geom.ChunkPos) *Chunk {
	if ringOf(pos, r.centre) > MaxReach {
		r.Fail(&FarQuery{Chunk: pos, Centre: r.centre})
		return nil
	}
	c, err := r.load(pos)
	if err != nil {
		r.Fail(err)
	}
	return c
}

func (r *Region) load(pos geom.ChunkPos) (*Chunk, error) {
	i, inZone := r.slot(pos)
	if !inZone {
		return r.loadFar(pos)
	}
	if r.near[i] == nil {
		c, err := r.world.Chunk(r.ctx, pos)
		if err != nil {
			return nil, err
		}
		r.keep(i, c)
	}
	return r.near[i], nil
}

// keep puts a chunk in a slot of near.
func (r *Region) keep(slot uint32, c *Chunk) {
	r.near[slot] = c
	if !r.Watching(OnRead) {
		r.unwatched[slot] = c.sections
	}
	r.sole = r.zoneBiome()
}

func (r *Region) loadFar(pos geom.ChunkPos) (*Chunk, error) {
	if distance := r.centre.Distance(pos); r.options.Reach != 0 && distance > r.options.Reach {
		r.overreach = max(r.overreach, distance)
		return nil, fmt.Errorf("chunk %v is out of reach", pos)
	}
	return r.world.Chunk(r.ctx, pos)
}

// Overreach returns the distance of the furthest chunk that Options.Reach
// withheld, or 0. Unless it is 0, the run was not the game's.
func (r *Region) Overreach() int32 { return r.overreach }

// mayEdit reports whether c, which may be nil, can be changed in place now.
func (r *Region) mayEdit(c *Chunk) bool { return c != nil && c.owner == r.world.owner && r.err == nil }

// editable returns the chunk that holds p to be changed, or nil after a failure.
func (r *Region) editable(p geom.Pos) *Chunk {
	if c := r.atHand(p); r.mayEdit(c) {
		return c
	}
	if r.err != nil || r.chunk(p) == nil {
		return nil
	}
	c, err := r.world.EditChunk(r.ctx, p.Chunk())
	if err != nil {
		r.Fail(err)
	} else if i, inZone := r.slot(p.Chunk()); inZone {
		r.keep(i, c)
	}
	return c
}
