package world

import (
	"math/bits"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// An EventKind is one sort of Event, or a set of them joined by |.
type EventKind uint32

// The kinds of event, each with the fields that it sets.
const (
	OnRoot          EventKind = 1 << iota // decoration turns to a placed feature: Def, Pos, Step, Index
	OnBegin                               // a feature or placed feature starts: Def, Pos
	OnEnd                                 // and ends: Def, Pos, OK, Value (the most positions at any point of its chain)
	OnBeginModifier                       // a modifier gets a position: Def, Pos, Index in its chain
	OnEmit                                // and gives one: Pos
	OnEndModifier                         // and is done: Def, Pos, Index, Value (positions given)
	OnBeginTest                           // a predicate, rule test or state provider is asked: Def, Pos
	OnEndTest                             // and answers: Def, Pos, OK, State (a rule's subject, a provider's answer)
	OnDraw                                // Draw; Text is "level" for the region's own stream
	OnRead                                // Pos, State; Raw
	OnWrite                               // Pos, Before, State, Flags, OK; Raw
	OnFarWrite                            // a write outside the 3×3 chunks is dropped: Pos, State, Flags
	OnHeight                              // Pos (its x and z), Heightmap, Value
	OnBiome                               // Pos, Biome
	OnQuery                               // any other question to the world: Text, Pos, Value
	OnEffect                              // Text is tick, fluid_tick, mark, block_entity or entity: Pos, Subject
	OnNote                                // a feature says why it held back: Text, Pos, State (the block there), OK (if that is to blame)
	OnFailure                             // the run stops, with no further event: Err

	OnAll = OnFailure<<1 - 1

	interceptable = OnRead | OnWrite | OnHeight | OnBiome | OnQuery
)

var eventNames = []string{
	"root", "begin", "end", "begin_modifier", "emit", "end_modifier", "begin_test", "end_test", "draw",
	"read", "write", "far_write", "height", "biome", "query", "effect", "note", "failure",
}

// EventNames lists the kinds' names, by the position of their bit.
func EventNames() []string { return eventNames }

// String names a single kind.
func (k EventKind) String() string { return eventNames[bits.TrailingZeros32(uint32(k))] }

// The Text of each OnQuery event. A yes is the Value 1.
const (
	QueryMinY         = "min_y"
	QueryMaxY         = "max_y"
	QueryOutside      = "outside_height"
	QueryExtent       = "generation_bounds"
	QueryBrightness   = "brightness"
	QueryBlockEntity  = "block_entity"
	QueryUnobstructed = "unobstructed"
)

// An Event is one thing that happened in a Region.
type Event struct {
	Kind          EventKind
	Pos           geom.Pos
	Before, State block.State
	Flags         Flags
	Heightmap     Heightmap
	OK            bool
	Raw           bool // straight from or into a section, as ore goes
	Value         int32
	Step, Index   int32
	Biome         Biome
	Text          string
	Subject       string // the id of what is scheduled or spawned
	Def           codec.Definition
	Draw          random.Draw
	Err           error
}

// An Observer watches a run, and must not change it. Tracing, explaining and
// counting are all observers of the one engine.
type Observer interface {
	// Kinds returns the events that it wants. The others cost nothing.
	Kinds() EventKind
	// Observe must not keep e, which is reused.
	Observe(e *Event)
}

// An Interceptor makes a world misbehave. It sees each read, write, height,
// biome and query before it takes effect, with the true answer filled in. It
// may change the answer, clear a write's OK to reject it, or fail the run.
type Interceptor func(e *Event) error

// Watching reports whether anyone wants any of the kinds. Code that has to work
// to describe an event asks first.
func (r *Region) Watching(kinds EventKind) bool { return r.watched&kinds != 0 }

// Report shows an event to the observers that want it.
func (r *Region) Report(e Event) {
	if r.Watching(e.Kind) {
		r.event = e
		r.show()
	}
}

func (r *Region) show() {
	if r.err != nil {
		return
	}
	for i := range r.observers {
		if o := &r.observers[i]; o.kinds&r.event.Kind != 0 {
			o.Observe(&r.event)
		}
	}
}

// showWrite is Report for a write, of which there are so many that they skip its copies.
func (r *Region) showWrite(p geom.Pos, before, state block.State, flags Flags, raw bool) {
	e := &r.write
	e.Pos, e.Before, e.State, e.Flags, e.Raw = p, before, state, flags, raw
	for i := range r.observers {
		if o := &r.observers[i]; o.kinds&OnWrite != 0 {
			o.Observe(e)
		}
	}
}

// Note says why a feature holds back at p. The reason is a lowercase phrase
// that reads well before the name of the block there, such as "no room to grow".
func (r *Region) Note(reason string, p geom.Pos) {
	if r.Watching(OnNote) {
		r.note(reason, p, true)
	}
}

// Refuse is Note for a feature that gives up. It returns false.
func (r *Region) Refuse(reason string, p geom.Pos) bool {
	r.Note(reason, p)
	return false
}

// GiveUp is Refuse for a reason that has nothing to do with the block at p.
func (r *Region) GiveUp(reason string, p geom.Pos) bool {
	if r.Watching(OnNote) {
		r.note(reason, p, false)
	}
	return false
}

func (r *Region) note(reason string, p geom.Pos, blame bool) {
	r.Report(Event{Kind: OnNote, Text: reason, Pos: p, State: r.Peek(p), OK: blame})
}

// ask passes an event by the interceptor and then the observers. It returns the
// event as it then stands.
func (r *Region) ask(e Event) Event {
	if r.options.Intercept != nil && r.err == nil {
		intercepted := e
		if err := r.options.Intercept(&intercepted); err != nil {
			r.Fail(err)
			return e
		}
		e = intercepted
	}
	r.Report(e)
	return e
}
