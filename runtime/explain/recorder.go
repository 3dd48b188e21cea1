package explain

import (
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A Recorder is the world.Observer that makes a Funnel. It may watch many runs,
// one after another.
type Recorder struct {
	registry   *datapack.Registry
	dimension  world.Dimension
	roots      []*root
	rootOf     map[codec.Definition]*root
	traits     map[codec.Definition]*placement.ModifierTraits
	rejections []rejection
	unlisted   int64 // the rejections beyond maxRejections
	tallies    int
	visits     int64
	writes     writeCounts // of all runs

	// The rest is about the current run.
	root     *root
	chunk    geom.ChunkPos
	stack    []visit // the stages that are running, outermost first
	evidence evidence
	// lastChange gives each position that the run has changed the value of
	// writes.changed just after it last did.
	lastChange map[geom.Pos]int64
}

// maxTallies bounds the stages. Any more count only toward those that they are inside of.
const maxTallies = 1 << 14

// A visit is one position inside one stage.
type visit struct {
	*tally
	number    int64 // of the visits that began before it
	pos       geom.Pos
	writes    writeCounts // when it began
	note      *loss       // a feature's latest
	delegated bool        // it ran another feature, which has its own reasons
}

// A rejection is a Rejection that has not been put into words.
type rejection struct {
	loss
	pos    geom.Pos
	stage  *tally
	root   *root
	visit  int64
	writes int64
}

// NewRecorder returns a recorder for runs in a world, or in its forks.
func NewRecorder(w *workspace.World) *Recorder {
	return &Recorder{
		registry:  w.Registry(),
		dimension: w.Blocks().Dimension(),
		rootOf:    map[codec.Definition]*root{},
		traits:    map[codec.Definition]*placement.ModifierTraits{},
		evidence:  evidence{predicates: map[codec.Definition]*predicateInfo{}},
	}
}

// Kinds implements world.Observer.
func (*Recorder) Kinds() world.EventKind { return world.OnAll &^ (world.OnDraw | world.OnEffect) }

// Observe implements world.Observer.
func (r *Recorder) Observe(e *world.Event) {
	switch {
	case e.Kind == world.OnRoot:
		r.start(e)
	case e.Kind == world.OnFailure && r.root != nil:
		r.root.failure = e.Err
	case e.Kind == world.OnBegin && r.root != nil:
		r.enter(e)
	case len(r.stack) > 0:
		r.observeInside(&r.stack[len(r.stack)-1], e)
	}
}

// observeInside takes an event that happens during the innermost visit.
func (r *Recorder) observeInside(v *visit, e *world.Event) {
	switch e.Kind {
	case world.OnBeginModifier:
		r.evidence.reset()
		r.enter(e)
	case world.OnEmit:
		v.out++
		v.y.add(e.Pos.Y)
		v.movedY = v.movedY || e.Pos.Y != v.pos.Y
	case world.OnEndModifier:
		r.endModifier(v, e.Value)
		r.leave()
	case world.OnEnd:
		r.endFeature(v)
		r.leave()
	case world.OnNote:
		v.takeNote(e)
	case world.OnWrite:
		r.write(e)
	case world.OnFarWrite:
		r.writes.far++
		r.root.far.add(r.stack, e.Pos, r.chunk)
	default:
		if v.def.Meta().Type().Family == placement.Modifiers {
			r.evidence.observe(e)
		}
	}
}

// start begins a run of an outermost feature.
func (r *Recorder) start(e *world.Event) {
	r.root = r.rootOf[e.Def]
	if r.root == nil {
		r.root = &root{tally: tally{def: e.Def}, name: rootName(e)}
		r.rootOf[e.Def] = r.root
		r.roots = append(r.roots, r.root)
	}
	r.chunk = e.Pos.Chunk()
	r.stack = r.stack[:0]
	r.lastChange = map[geom.Pos]int64{}
	r.root.origins.nextChunk()
}

// rootName prefers the name under which a biome lists the feature.
func rootName(e *world.Event) string {
	meta := e.Def.Meta()
	switch {
	case e.Text != "":
		return e.Text
	case meta.Origin() != "":
		return meta.Origin()
	}
	return meta.Title()
}

// enter begins a visit.
func (r *Recorder) enter(e *world.Event) {
	t := &r.root.tally
	if len(r.stack) == 0 {
		r.root.asInDecoration = e.Pos == r.chunk.Corner(r.dimension.MinY)
	} else {
		parent := &r.stack[len(r.stack)-1]
		parent.delegated = true
		t = r.childOf(parent.tally, e)
	}
	if r.isOutermostFeature(e.Def) {
		r.root.origins.add(e.Pos)
	}
	t.in++
	r.stack = append(r.stack, visit{tally: t, number: r.visits, pos: e.Pos, writes: r.writes})
	r.visits++
}

func (r *Recorder) leave() { r.stack = r.stack[:len(r.stack)-1] }

// isOutermostFeature reports whether what is being entered is the root's own feature.
func (r *Recorder) isOutermostFeature(def codec.Definition) bool {
	if placed, ok := r.root.def.(*placement.Placed); ok {
		return len(r.stack) == 1 && def == placed.Feature
	}
	return len(r.stack) == 0
}

func (r *Recorder) childOf(parent *tally, e *world.Event) *tally {
	for _, t := range parent.children {
		if t.def == e.Def && t.index == e.Index {
			return t
		}
	}
	t := &tally{def: e.Def, index: e.Index}
	r.tallies++
	if r.tallies <= maxTallies {
		parent.children = append(parent.children, t)
	}
	return t
}

// takeNote keeps a feature's latest note apart, since it may be why nothing is placed.
func (v *visit) takeNote(e *world.Event) {
	if v.note != nil {
		v.notes.add(*v.note)
	}
	v.note = &loss{cause: cause{phrase: e.Text}, y: e.Pos.Y}
	if e.OK {
		v.note.found = e.State.Block().Name()
	}
}

func (r *Recorder) write(e *world.Event) {
	switch {
	case !e.OK:
		// The write was refused, and counts as nothing.
	case r.dimension.Outside(e.Pos.Y):
		r.writes.outside++
	case e.Before == e.State:
		r.writes.same++
	default:
		r.writes.changed++
		last := r.lastChange[e.Pos]
		r.lastChange[e.Pos] = r.writes.changed
		for _, v := range r.stack {
			if last <= v.writes.changed { // the position is new to this visit
				v.blocks++
			}
		}
	}
}

// endModifier takes the number of positions that the modifier gave.
func (r *Recorder) endModifier(v *visit, given int32) {
	if given == 0 {
		r.reject(v, r.evidence.explain(r.traitsOf(v.def), v.pos))
		return
	}
	biome := r.evidence.biome
	if biome == "" || biome == v.biome || !r.traitsOf(v.def).ChecksListing {
		return
	}
	if v.biome == "" {
		v.biome = biome
	} else {
		v.biome = "several biomes"
	}
}

func (r *Recorder) traitsOf(modifier codec.Definition) *placement.ModifierTraits {
	traits := r.traits[modifier]
	if traits == nil {
		traits = new(placement.TraitsOfModifier(modifier.(placement.Modifier)))
		r.traits[modifier] = traits
	}
	return traits
}

// endFeature takes a feature's last note for the reason that it placed nothing.
func (r *Recorder) endFeature(v *visit) {
	switch {
	case r.writes.changed > v.writes.changed:
		v.out++
		if v.note != nil {
			v.notes.add(*v.note)
		}
	case v.note != nil:
		r.reject(v, *v.note)
	case !v.delegated:
		r.reject(v, loss{cause: cause{phrase: r.writes.whyNoChange(v.writes)}, y: v.pos.Y})
	}
}

func (r *Recorder) reject(v *visit, l loss) {
	v.reasons.add(l)
	switch {
	case l.kind.isIntended():
		// The author needs no list of these.
	case len(r.rejections) == maxRejections:
		r.unlisted++
	default:
		r.rejections = append(r.rejections, rejection{
			loss: l, pos: v.pos, stage: v.tally, root: r.root,
			visit: v.number, writes: r.writes.changed + r.writes.same,
		})
	}
}
