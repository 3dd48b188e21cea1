package funnel

import (
	"cmp"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A Recorder is the world.Observer that makes a Funnel. It may watch many runs,
// one after another.
type Recorder struct {
	dimension  world.Dimension
	roots      []*root
	byDef      map[codec.Definition]*root
	rejections []rejection
	tallies    int

	root   *root
	chunk  geom.ChunkPos
	stack  []visit
	seen   witness
	writes writes
	// lastChange gives each position that the outermost feature has changed in
	// this run the value of writes.changed just after it last did.
	lastChange map[geom.Pos]int64
}

// maxTallies bounds the stages. Any more count only toward those that they are inside of.
const maxTallies = 1 << 14

// A tally is a Stage that is being counted.
type tally struct {
	def      codec.Definition
	index    int32 // of a modifier in its chain
	children []*tally

	in, out, blocks int64
	y               span // of a modifier's outputs
	movedY          bool
	biome           string // that a biome filter passed
	reasons, notes  causes
}

// A root is the tally of an outermost feature.
type root struct {
	tally
	name    string
	origins origins
	far     farWrites
	failure error
}

// writes counts those of all runs, by what came of them.
type writes struct{ changed, same, outside, far int64 }

// A visit is one position inside one stage.
type visit struct {
	*tally
	pos       geom.Pos
	writes    writes // when it began
	note      *sighting
	delegated bool // it ran another feature, which has its own reasons
}

type rejection struct {
	sighting
	pos  geom.Pos
	at   *tally
	root *root
}

// NewRecorder returns a recorder for runs in a dimension.
func NewRecorder(d world.Dimension) *Recorder {
	return &Recorder{dimension: d, byDef: map[codec.Definition]*root{}}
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

func (r *Recorder) observeInside(v *visit, e *world.Event) {
	switch e.Kind {
	case world.OnBeginModifier:
		r.seen.reset()
		r.enter(e)
	case world.OnEmit:
		v.out++
		v.y.add(e.Pos.Y)
		v.movedY = v.movedY || e.Pos.Y != v.pos.Y
	case world.OnEndModifier:
		r.endModifier(v, e.Value)
	case world.OnEnd:
		r.endFeature(v)
	case world.OnNote:
		if v.note != nil {
			v.notes.add(*v.note)
		}
		v.note = &sighting{cause: cause{phrase: e.Text}, y: e.Pos.Y}
		if e.OK {
			v.note.found = e.State.Block().Name()
		}
	case world.OnWrite:
		r.write(e)
	case world.OnFarWrite:
		r.writes.far++
		r.root.far.add(r.stack, e.Pos, r.chunk)
	default:
		if v.def.Meta().Type().Family == placement.Modifiers {
			r.seen.observe(e)
		}
	}
}

func (r *Recorder) start(e *world.Event) {
	if r.root = r.byDef[e.Def]; r.root == nil {
		r.root = &root{tally: tally{def: e.Def}, name: cmp.Or(e.Text, e.Def.Meta().Origin(), e.Def.Meta().Title())}
		r.byDef[e.Def], r.roots = r.root, append(r.roots, r.root)
	}
	r.chunk, r.stack, r.lastChange = e.Pos.Chunk(), r.stack[:0], map[geom.Pos]int64{}
	r.root.origins.nextChunk()
}

func (r *Recorder) enter(e *world.Event) {
	t := &r.root.tally
	if len(r.stack) > 0 {
		parent := &r.stack[len(r.stack)-1]
		t, parent.delegated = r.childOf(parent.tally, e), true
	}
	if placed, ok := r.root.def.(*placement.Placed); !ok && len(r.stack) == 0 || ok && len(r.stack) == 1 && e.Def == placed.Feature {
		r.root.origins.add(e.Pos)
	}
	t.in++
	r.stack = append(r.stack, visit{tally: t, pos: e.Pos, writes: r.writes})
}

func (r *Recorder) childOf(parent *tally, e *world.Event) *tally {
	for _, t := range parent.children {
		if t.def == e.Def && t.index == e.Index {
			return t
		}
	}
	t := &tally{def: e.Def, index: e.Index}
	if r.tallies++; r.tallies <= maxTallies {
		parent.children = append(parent.children, t)
	}
	return t
}

func (r *Recorder) write(e *world.Event) {
	switch {
	case !e.OK:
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

func (r *Recorder) endModifier(v *visit, given int32) {
	if given == 0 {
		r.reject(v, r.seen.blame(v.def, v.pos))
	} else if v.def.Meta().Type().Name == "biome" {
		if v.biome = cmp.Or(v.biome, r.seen.biome); v.biome != r.seen.biome {
			v.biome = "several biomes"
		}
	}
	r.stack = r.stack[:len(r.stack)-1]
}

// endFeature takes a feature's last note for the reason that it placed nothing.
func (r *Recorder) endFeature(v *visit) {
	silent := sighting{y: v.pos.Y}
	switch {
	case r.writes.changed > v.writes.changed:
		if v.out++; v.note != nil {
			v.notes.add(*v.note)
		}
	case v.note != nil:
		r.reject(v, *v.note)
	case !v.delegated:
		silent.phrase = r.writes.excuse(v.writes)
		r.reject(v, silent)
	}
	r.stack = r.stack[:len(r.stack)-1]
}

// excuse says why the writes since an earlier count changed nothing.
func (w writes) excuse(earlier writes) string {
	switch {
	case w.far > earlier.far:
		return "its blocks fall outside the 3×3 chunks"
	case w.outside > earlier.outside:
		return "its blocks fall above or below the world"
	case w.same > earlier.same:
		return "its blocks were there already"
	}
	return "it writes no block"
}

func (r *Recorder) reject(v *visit, s sighting) {
	v.reasons.add(s)
	if len(r.rejections) < maxRejections && !s.luck {
		r.rejections = append(r.rejections, rejection{s, v.pos, v.tally, r.root})
	}
}
