// Package random is the game's random streams, draw for draw.
//
// There are two generators, [Legacy] and [Xoroshiro], each with its own way of
// turning bits into numbers. Features see neither directly, but a [Worldgen]
// stream, which applies the legacy ways to the bits of either. So one seed
// gives different numbers from a xoroshiro stream and from a worldgen stream
// over it.
package random

import "fmt"

// A Kind says how a stream makes its numbers.
type Kind uint8

// The kinds of stream.
const (
	Legacy    Kind = iota // the 48-bit generator of java.util.Random
	Xoroshiro             // xoroshiro128++
	Worldgen              // the game's WorldgenRandom, over another stream
)

// String returns "legacy", "xoroshiro" or "worldgen".
func (k Kind) String() string {
	return [...]string{"legacy", "xoroshiro", "worldgen"}[k]
}

// A Stream is a sequence of random numbers. It is not safe for concurrent use,
// and is copied with [Stream.Copy], never by assignment.
//
// It is one concrete type, not an interface, because features spend much of
// their time drawing.
type Stream struct {
	// quick marks the case that decoration runs: an unwatched worldgen stream
	// directly over xoroshiro.
	quick  bool
	kind   Kind
	source *Stream   // what a worldgen stream wraps
	root   *Stream   // the innermost source, or the stream itself
	state  generator // used only in the root
	history

	watch   func(Draw)
	onError func(error)
}

// history is what each stream keeps for itself, even when it shares a generator.
type history struct {
	draws    int64
	requests int32
	hasSpare bool
	spare    float64 // the second of a pair of Gaussians
}

// NewLegacy returns the stream that java.util.Random gives for seed.
func NewLegacy(seed int64) *Stream { return newRoot(Legacy, seedLegacy(seed)) }

// NewXoroshiro returns the game's xoroshiro128++ stream for seed.
func NewXoroshiro(seed int64) *Stream { return newRoot(Xoroshiro, seedXoroshiro(seed)) }

// NewWorldgen returns a stream that takes its bits from source, advancing it.
// The source may itself be a worldgen stream.
func NewWorldgen(source *Stream) *Stream {
	s := &Stream{kind: Worldgen, source: source, root: source.root}
	s.Watch(nil)
	return s
}

func newRoot(kind Kind, state generator) *Stream {
	s := &Stream{kind: kind, state: state}
	s.root = s
	return s
}

// Kind says which constructor made s.
func (s *Stream) Kind() Kind { return s.kind }

// String names the stream's kind and its sources', as in "worldgen(xoroshiro)".
func (s *Stream) String() string {
	if s.source == nil {
		return s.kind.String()
	}
	return fmt.Sprintf("%v(%v)", s.kind, s.source)
}

// Draws counts the numbers that s has handed out: one for each [Draw], however
// many bits it took. Seeding and forking neither add to it nor reset it.
func (s *Stream) Draws() int64 { return s.draws }

// BitRequests is the game's own counter: how often a worldgen stream has asked
// its source for bits. It wraps, and survives reseeding.
func (s *Stream) BitRequests() int32 { return s.requests }

// Fork advances s to seed a new stream. A worldgen stream leaves this to its
// source, so the fork is a plain legacy or xoroshiro stream.
func (s *Stream) Fork() *Stream { return s.Positional().stream(0, 0) }

// Copy returns a stream that will give the same numbers as s, and shares
// nothing with it. Hooks stay behind.
func (s *Stream) Copy() *Stream {
	var c *Stream
	if s.source == nil {
		c = newRoot(s.kind, s.state)
	} else {
		c = NewWorldgen(s.source.Copy())
	}
	c.history = s.history
	return c
}

// A Snapshot is a moment in the life of a stream and of the streams it wraps.
type Snapshot struct {
	state       generator
	outer, root history
	between     []history // empty, and so free, unless worldgen streams are nested
}

// Save captures the generator, the counters and the spare Gaussians.
func (s *Stream) Save() Snapshot {
	snapshot := Snapshot{state: s.root.state, outer: s.history, root: s.root.history}
	for layer := s.source; layer != nil && layer != s.root; layer = layer.source {
		snapshot.between = append(snapshot.between, layer.history)
	}
	return snapshot
}

// Restore rewinds s to a snapshot that it saved. Hooks are left as they are.
func (s *Stream) Restore(snapshot Snapshot) {
	s.root.state, s.history, s.root.history = snapshot.state, snapshot.outer, snapshot.root
	layer := s
	for _, saved := range snapshot.between {
		layer = layer.source
		layer.history = saved
	}
}
