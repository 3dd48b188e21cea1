package replay

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/block"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// This file finds one tree or vein of a save without knowing any order of chunks.
//
// All the attempts of a feature in a chunk draw from one stream. A neighbour's crown changes
// how many numbers an attempt takes, and so moves all the later ones. In a dense forest that
// chain leads back to the first chunk that the player loaded, and no search can follow it.
// But the stream itself depends on the seed alone, and each attempt starts somewhere in it.
// So Retrace starts an attempt at each draw in turn, and holds what grows against the save.

const (
	// maxDraws is how far into a stream an attempt may start. Vines and leaf litter take
	// hundreds of draws for each tree.
	maxDraws = 1 << 14
	// maxTrials bounds the attempts that are run for one feature. The rest are only located.
	maxTrials = 6000
	// An attempt is run only if its origin is this near the block, sideways and under it.
	reach, tallest = 10, 40
)

// A Retraced is an attempt of a feature that gives a saved block, and much else around it.
type Retraced struct {
	Write trace.Write // of that block
	Likeness
}

// A Source is an outermost placed feature, with the slot that gives it its seed.
type Source struct {
	Placed *placement.Placed
	Name   string
	Slot   decorate.Slot
}

// Retrace returns the attempt of some features that best gives the saved blocks at and around
// a position, or nil if none is convincing. It does not show that the game started an attempt
// at that draw: among so many, one gives almost any small tree of the right kind, even one from a
// sapling. So the result is evidence and no history. It is the same on any number of cores.
func (s *Save) Retrace(ctx context.Context, p geom.Pos, sources []Source, jobs int) (best *Retraced, err error) {
	saved := savedChunks{}
	for pos := range Around(p.Chunk(), 1).All() {
		saved[pos], _ = s.Chunk(ctx, pos) // one that is cut out or damaged is merely no evidence
	}
	for _, source := range sources {
		once := oneAttemptOf(source.Placed)
		if once == nil {
			continue
		}
		r := retracer{save: s, saved: saved, pos: p, source: source, once: once}
		found, err := r.search(ctx, jobs)
		if err != nil {
			return nil, err
		}
		best = better(best, found)
	}
	return best, context.Cause(ctx)
}

// better returns the first of two unless the second is more like the save. Either may be nil.
func better(a, b *Retraced) *Retraced {
	if a == nil || b != nil && b.score() > a.score() {
		return b
	}
	return a
}

// oneAttemptOf returns a placed feature without the leading modifiers that say how many
// attempts it makes, or nil if none of those repeats it.
func oneAttemptOf(placed *placement.Placed) *placement.Placed {
	repeats := false
	rest := placed.Placement
	for len(rest) > 0 {
		traits := placement.TraitsOfModifier(rest[0])
		if traits.Repeats == nil && !traits.ByChance || traits.Scatters || traits.SetsHeight {
			break
		}
		repeats = repeats || traits.Repeats != nil
		rest = rest[1:]
	}
	if !repeats {
		return nil
	}
	return &placement.Placed{Def: placed.Def, Feature: placed.Feature, Placement: rest}
}

// A retracer looks among the attempts of one feature for that of one block.
type retracer struct {
	save   *Save
	saved  savedChunks
	pos    geom.Pos
	source Source
	once   *placement.Placed
	ground *world.World // with the features that come before the source
}

// A trial is an attempt that may be worth running.
type trial struct {
	chunk  geom.ChunkPos
	draw   int
	stream random.Snapshot
	remote int32 // the lower, the likelier to reach the block
}

func (r *retracer) search(ctx context.Context, jobs int) (best *Retraced, err error) {
	if err := r.layGround(ctx); err != nil {
		return nil, err
	}
	var trials []trial
	records := r.save.Records()
	for chunk := range survey.Rectangle(r.pos.Offset(-reach, 0, -reach).Chunk(), r.pos.Offset(reach, 0, reach).Chunk()).All() {
		if records.Decorated(chunk) {
			trials = append(trials, r.locate(ctx, chunk)...)
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.remote, b.remote) })
	const batch = 100
	runAll := func(ctx context.Context, trials []trial) (best *Retraced) {
		for _, each := range trials {
			best = better(best, r.run(ctx, each))
		}
		return best
	}
	for found := range survey.InOrder(ctx, jobs, slices.Chunk(trials[:min(len(trials), maxTrials)], batch), runAll) {
		best = better(best, found)
	}
	return best, nil
}

func (r *retracer) layGround(ctx context.Context) error {
	fresh := r.save.Fresh
	before := r.source.Slot
	if before.Step == biome.VegetalDecoration {
		// With no crowns over them, flowers would grow where the game had none, and be in a tree's way.
		before.Index = 0
	}
	decorator, err := fresh.Registry().Decorator(r.save.Dimension().Name, decorate.Options{Before: &before})
	if err != nil {
		return err
	}
	r.ground = fresh.Blocks().Fork()
	for pos := range Around(r.pos.Chunk(), 1).All() {
		region := world.NewRegion(ctx, r.ground, pos, decorate.NewStream(), fresh.RegionOptions(0))
		c := placement.NewContext(region, fresh.Registry())
		decorator.Decorate(c)
		if err := c.Close(); err != nil {
			return err
		}
	}
	return nil
}

// Lists implements placement.Biomes. The biomes list the whole feature, and not one attempt of it.
func (r *retracer) Lists(b world.Biome, _ *placement.Placed) bool {
	return r.save.Fresh.Registry().Lists(b, r.source.Placed)
}

// A locator stands in for a feature, and only tells where that would start.
type locator struct {
	placement.Feature
	found func(origin geom.Pos)
}

func (l locator) Place(_ *placement.Context, origin geom.Pos) bool {
	l.found(origin)
	return false
}

// locate returns the attempts in a chunk's stream whose origins are near the block. They all
// share one work budget, and a failure ends the list: the game need not have made that attempt.
func (r *retracer) locate(ctx context.Context, chunk geom.ChunkPos) (trials []trial) {
	stream := r.source.Slot.Stream(r.ground.Seed(), chunk)
	region := world.NewRegion(ctx, r.ground, chunk, stream, world.Options{})
	c := placement.NewContext(region, r)
	defer c.Close()
	next := trial{chunk: chunk}
	located := &placement.Placed{Def: r.once.Def, Placement: r.once.Placement, Feature: locator{r.once.Feature, func(origin geom.Pos) {
		remote, near := r.remoteness(region, origin)
		if near && (len(trials) == 0 || trials[len(trials)-1].draw != next.draw) {
			next.remote = remote
			trials = append(trials, next)
		}
	}}}
	var placer placement.Placer
	for ; next.draw < maxDraws && !c.Failed(); next.draw++ {
		next.stream = stream.Save()
		placer.PlaceWithBiomeCheck(c, located, chunk.Corner(c.Dimension().MinY))
		stream.Restore(next.stream)
		stream.Skip(1)
	}
	return trials
}

// remoteness ranks an origin by its distance from the block. Height counts for little, since
// trees are tall. An origin where the save has the foot of a trunk, or the like, comes sooner.
func (r *retracer) remoteness(ground *world.Region, origin geom.Pos) (remote int32, near bool) {
	d := r.pos.Sub(origin)
	if max(d.X, -d.X, d.Z, -d.Z, -d.Y) > reach || d.Y > tallest {
		return 0, false
	}
	remote = d.X*d.X + d.Z*d.Z + d.Y*d.Y/64
	saved, known := r.saved.at(origin)
	if known && saved.BlocksMotion() && saved.Family() != block.FamilyLeaves && Kind(saved) != Kind(ground.Peek(origin)) {
		return remote, true
	}
	return 8 * (remote + 1), true
}

// run makes one attempt on the bare ground. It returns nil unless that convincingly gives the block.
func (r *retracer) run(ctx context.Context, t trial) *Retraced {
	stream := decorate.NewStream()
	stream.Restore(t.stream)
	journal := trace.NewJournal(r.ground.Dimension())
	options := r.save.Fresh.RegionOptions(0)
	options.Observers = []world.Observer{journal}
	c := placement.NewContext(world.NewRegion(ctx, r.ground.Fork(), t.chunk, stream, options), r)
	start := decorate.Start{Slot: r.source.Slot, What: r.once, Name: r.source.Name, Origin: t.chunk.Corner(c.Dimension().MinY)}
	start.Run(c, new(placement.Placer))
	if c.Close() != nil {
		return nil // then the game did not make it, or it would have crashed
	}
	want, _ := r.saved.at(r.pos)
	for _, write := range slices.Backward(journal.Writes) {
		if write.Pos != r.pos {
			continue
		}
		if Kind(write.After) != Kind(want) {
			return nil
		}
		likeness := r.saved.likenessOf(journal.Changes())
		if !likeness.convinces() {
			return nil
		}
		return &Retraced{Write: write, Likeness: likeness}
	}
	return nil
}
