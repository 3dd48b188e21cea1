package check

import (
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

// This file finds, in trial runs, blocks that a feature writes where they cannot survive.

// A kind of block is reported if trial runs wrote at least so many, and more than this share cannot stay.
const (
	leastJudged = 6
	maxLost     = 0.5
)

// A survivalWatch is the observer that follows the fragile blocks of some runs, one after another.
type survivalWatch struct {
	check *featureCheck
	fates []*fate

	// The rest is about the current run.
	running []placement.Feature
	written map[geom.Pos]bool
	fragile map[geom.Pos]fragileWrite
	order   []geom.Pos // of fragile, as first written
}

type fragileWrite struct {
	state block.State
	by    placement.Feature
}

// A fate is what became of the blocks of one kind that one feature wrote.
type fate struct {
	by      placement.Feature
	block   block.Block
	written int
	lost    int
	// blamed counts those of the lost that lacked a support, by what was in its place. The
	// others were held only by a block that was lost.
	blamed [supportKinds]int
	first  [supportKinds]lostBlock
}

// A supportKind is what there is where a block needs its support.
type supportKind uint8

const (
	ownSupport     supportKind = iota // a block that the same run wrote
	noSupport                         // air
	terrainSupport                    // a block that was there before, or the fault is not the support's
	supportKinds
)

type lostBlock struct{ state, support block.State }

func (c *featureCheck) newSurvivalWatch() *survivalWatch {
	return &survivalWatch{check: c, written: map[geom.Pos]bool{}, fragile: map[geom.Pos]fragileWrite{}}
}

// Kinds implements world.Observer.
func (*survivalWatch) Kinds() world.EventKind { return world.OnBegin | world.OnEnd | world.OnWrite }

// Observe implements world.Observer.
func (w *survivalWatch) Observe(e *world.Event) {
	f, isFeature := e.Def.(placement.Feature)
	switch {
	case e.Kind == world.OnBegin && isFeature:
		w.running = append(w.running, f)
	case e.Kind == world.OnEnd && isFeature:
		w.running = w.running[:len(w.running)-1]
	case e.Kind == world.OnWrite && e.OK:
		w.write(e.Pos, e.State)
	}
}

// write keeps a block that air replaces, since a tree and a template at once break some that cannot survive.
func (w *survivalWatch) write(p geom.Pos, s block.State) {
	w.written[p] = true
	switch earlier, again := w.fragile[p]; {
	case isFragile(s):
		w.order = append(w.order, p)
		w.fragile[p] = fragileWrite{s, w.running[len(w.running)-1]}
	case again && (!s.IsAir() || earlier.by != w.running[len(w.running)-1]):
		delete(w.fragile, p)
	}
}

// endRun judges the blocks of a run in the world that it left, from which it takes those that are lost.
func (w *survivalWatch) endRun(left *workspace.World) {
	standing := resource.Distinct(w.order)
	standing = slices.DeleteFunc(standing, func(p geom.Pos) bool { return w.fragile[p].by == nil })
	for _, p := range standing {
		w.fateOf(w.fragile[p]).written++
	}
	ground := probe{w.check.ctx, left.Blocks()}
	// A block may hang from one that is lost. The order of writing mostly runs from the support outward.
	fallen := map[geom.Pos]bool{}
	for range 2 {
		for _, p := range standing {
			if !fallen[p] && !ground.keeps(w.fragile[p].state, p) {
				w.lose(ground, p, fallen)
			}
		}
	}
	w.running = w.running[:0]
	w.order = w.order[:0]
	clear(w.written)
	clear(w.fragile)
}

func (w *survivalWatch) lose(ground probe, p geom.Pos, fallen map[geom.Pos]bool) {
	write := w.fragile[p]
	_, side := survival.Needs(write.state)
	support := ground.around(p, false).Block(p.Side(side))
	f := w.fateOf(write)
	f.lost++
	fallen[p] = true
	ground.around(p, false).Set(p, block.Air, world.Quiet)
	if fallen[p.Side(side)] {
		return
	}
	kind := terrainSupport
	switch {
	case support.IsAir():
		kind = noSupport
	case w.written[p.Side(side)] && !w.lacksSurroundings(write.state, support):
		kind = ownSupport
	}
	if f.blamed[kind] == 0 {
		f.first[kind] = lostBlock{write.state, support}
	}
	f.blamed[kind]++
}

// lacksSurroundings reports whether a block that was lost had the right ground, and so
// lacked water or room, which it may have elsewhere.
func (w *survivalWatch) lacksSurroundings(s, support block.State) bool {
	_, side := survival.Needs(s)
	return side == geom.Down && survival.MayRestOn(w.check.registry.Rules(), s, []block.State{support})
}

func (w *survivalWatch) fateOf(write fragileWrite) *fate {
	for _, f := range w.fates {
		if f.by == write.by && write.state.Is(f.block) {
			return f
		}
	}
	f := &fate{by: write.by, block: write.state.Block()}
	w.fates = append(w.fates, f)
	return f
}

// seemsSound reports whether so many blocks have stayed, and none been lost, that more runs would tell no more.
func (w *survivalWatch) seemsSound() bool {
	const plenty = 32
	isInDoubt := func(f *fate) bool { return f.lost > 0 }
	isProven := func(f *fate) bool { return f.written >= plenty }
	return !slices.ContainsFunc(w.fates, isInDoubt) && slices.ContainsFunc(w.fates, isProven)
}

// doomed returns the fates of the blocks that mostly cannot stay, and that an author chose.
func (w *survivalWatch) doomed() []*fate {
	return slices.DeleteFunc(slices.Clone(w.fates), func(f *fate) bool {
		isLost := f.written >= leastJudged && float64(f.lost) > maxLost*float64(f.written)
		return !isLost || f.blamed[f.cause()] == 0 || !f.isChosen() || w.check.isMarker(f.block.Default())
	})
}

// isChosen reports whether the feature's fields or its template gave the block, and not the game's code.
func (f *fate) isChosen() bool {
	isIt := func(s block.State) bool { return s.Is(f.block) }
	return placement.TraitsOfFeature(f.by).Prebuilt || slices.ContainsFunc(statesWrittenBy(f.by), isIt)
}

// cause returns what most of the lost blocks had in place of a support.
func (f *fate) cause() supportKind {
	return supportKind(slices.Index(f.blamed[:], slices.Max(f.blamed[:])))
}

// describe gives the message, whose first line is the same wherever the mistake is repeated.
func (f *fate) describe(where string) string {
	example := f.first[f.cause()]
	found := ""
	if !survival.IsFaceless(example.state) {
		_, side := survival.Needs(example.state)
		found = ", but " + placeText(side, supportText([]block.State{example.support}))
	}
	return fmt.Sprintf("%s%s, so it breaks at the first block update\nmost were lost in trial runs%s",
		needText(example.state), found, where)
}

func (f *fate) fix() string { return survivalFix(f.first[f.cause()].state) }

// A probe asks whether blocks survive in a world that a run has left.
type probe struct {
	ctx   context.Context
	world *world.World
}

func (p probe) around(pos geom.Pos, lit bool) *world.Region {
	return world.NewRegion(p.ctx, p.world, pos.Chunk(), random.NewLegacy(0), world.Options{Lit: lit})
}

// keeps reports whether a state may survive at a position: in the dark of generation, in real
// light, or by a mod's block beside it, of which nothing is known.
func (p probe) keeps(s block.State, pos geom.Pos) bool {
	dark := p.around(pos, false)
	isModded := func(d geom.Direction) bool { return dark.Block(pos.Side(d)).Block().IsPlaceholder() }
	if survival.Survives(dark, s, pos) || slices.ContainsFunc(geom.Directions[:], isModded) {
		return true
	}
	return survival.Survives(p.around(pos, true), s, pos) || dark.Failed()
}

// mayLoseBlocks reports whether a feature may write a fragile block of its author's choice, with no test.
func mayLoseBlocks(f placement.Feature) bool {
	traits := placement.TraitsOfFeature(f)
	return traits.Prebuilt || !traits.TestsSurvival && slices.ContainsFunc(statesWrittenBy(f), isFragile)
}

// checkOwnSupport reports the blocks that a feature fixes to its own in a way that cannot hold. It
// needs no placed feature, and so covers what grows from a sapling.
func (c *featureCheck) checkOwnSupport(f placement.Feature) []Finding {
	if !mayLoseBlocks(f) {
		return nil
	}
	// Where the trials put the feature is a guess. But what is around a tree's crown is air anywhere.
	hasTrunk := placement.TraitsOfFeature(f).HasTrunk
	var findings []Finding
	for _, lost := range c.sampleOf(f).doomed {
		if lost.by == f && (lost.cause() == ownSupport || lost.cause() == noSupport && hasTrunk) {
			finding := c.at(f.Meta().Source(), c.trialSeverity(f), cannotSurvive, lost.describe(""), lost.fix())
			findings = append(findings, finding)
		}
	}
	return findings
}

// checkSurvival reports the blocks that the subject puts where they cannot survive.
func (s *subject) checkSurvival() {
	isSuspect := func(l lint.Leaf) bool {
		return !l.Traits.HasTrunk && s.blame(l.Path...) != nil && mayLoseBlocks(l.Feature)
	}
	if !s.whole || s.has(costly) || s.has(placesNothing) || !s.anyLeaf(isSuspect) {
		return
	}
	ground := s.groundFor(s.trialWorlds()[0])
	watch := s.newSurvivalWatch()
	for left, err := range s.runs(ground, func(plot) world.Observer { return watch }) {
		if err != nil {
			return
		}
		watch.endRun(left)
		if watch.seemsSound() {
			return
		}
	}
	for _, lost := range watch.doomed() {
		i := slices.IndexFunc(s.flow.Leaves, func(l lint.Leaf) bool { return l.Feature == lost.by })
		if i >= 0 && isSuspect(s.flow.Leaves[i]) {
			s.reportLost(s.flow.Leaves[i], lost, ground)
		}
	}
}

// reportLost gives a warning only if other terrain, or the features that run earlier, would not have saved the blocks.
func (s *subject) reportLost(l lint.Leaf, lost *fate, ground trialGround) {
	var certain bool
	switch lost.cause() {
	case ownSupport:
		certain = true
	case noSupport:
		certain = l.OnHeightmap() || ground.generated
	case terrainSupport:
		certain = s.soilCause([]block.State{lost.first[terrainSupport].state}) != nil
	}
	severity := Note
	if certain && len(s.biomes) > 0 || s.request.World.HasTerrain() {
		severity = s.trialSeverity(l.Path...)
	}
	s.report(severity, cannotSurvive, lost.describe(" on "+ground.name), lost.fix(), innermostFirst(l)...)
}

func innermostFirst(l lint.Leaf) []codec.Definition {
	path := slices.Clone(l.Path)
	slices.Reverse(path)
	return path
}
