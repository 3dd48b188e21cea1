package random

// A DrawKind says which sort of number was drawn.
type DrawKind uint8

// The kinds of draw.
const (
	IntDraw DrawKind = iota
	LongDraw
	FloatDraw
	DoubleDraw
	BoolDraw
	GaussianDraw
)

// String returns the name that scripts use for the draw, such as "next_int".
func (k DrawKind) String() string {
	return [...]string{"next_int", "next_long", "next_float", "next_double", "next_bool", "next_gaussian"}[k]
}

// A Draw is one number handed out by a stream.
type Draw struct {
	Kind  DrawKind
	Bound int32   // of an int, or 0 if it had none
	Int   int64   // the value of an int or a long, or 0 or 1 for a bool
	Float float64 // the value of a float, a double or a Gaussian
}

// Watch has s call watch after each of its draws; nil stops that. What a draw
// takes on the way, from s or from its source, is not reported again.
func (s *Stream) Watch(watch func(Draw)) {
	s.watch = watch
	s.quick = watch == nil && s.source != nil && s.source.kind == Xoroshiro
}

func (s *Stream) drew(draw Draw) {
	s.draws++
	if s.watch != nil {
		s.watch(draw)
	}
}

// OnError has s call report at once where the game's stream would throw; nil
// stops that.
func (s *Stream) OnError(report func(error)) { s.onError = report }

func (s *Stream) fail(err error) {
	if s.onError != nil {
		s.onError(err)
	}
}

// Attempt runs draw, and returns its first error. The stream then stands where
// that error met it, as the game's would after an exception. A stream that has
// an OnError hook leaves all this to the hook's owner.
func (s *Stream) Attempt(draw func()) (err error) {
	if s.onError != nil {
		draw()
		return nil
	}
	var failedAt Snapshot
	s.onError = func(e error) {
		if err == nil {
			err, failedAt = e, s.Save()
		}
	}
	draw()
	if s.onError = nil; err != nil {
		s.Restore(failedAt)
	}
	return err
}
