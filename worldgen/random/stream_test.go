package random

import (
	"math"
	"slices"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// everyKind runs test on each way of building a stream.
func everyKind(t *testing.T, test func(t *testing.T, s *Stream)) {
	for _, source := range []func(int64) *Stream{NewLegacy, NewXoroshiro} {
		for depth := range 4 {
			s := source(42)
			for range depth {
				s = NewWorldgen(s)
			}
			t.Run(s.String(), func(t *testing.T) { test(t, s) })
		}
	}
}

// awkwardBound has a quarter of all raw draws rejected.
const awkwardBound = 3 << 29

// drawEach makes draws of every kind, and returns what a watcher should see.
func drawEach(s *Stream) []Draw {
	var draws []Draw
	for range 15 {
		draws = append(draws,
			Draw{Kind: IntDraw, Int: int64(s.Int())},
			Draw{Kind: IntDraw, Bound: 1, Int: int64(s.IntN(1))},
			Draw{Kind: IntDraw, Bound: awkwardBound, Int: int64(s.IntN(awkwardBound))},
			Draw{Kind: IntDraw, Bound: 8, Int: int64(s.Between(-3, 4) + 3)},
			Draw{Kind: LongDraw, Int: s.Long()},
			Draw{Kind: FloatDraw, Float: float64(s.Float())},
			Draw{Kind: DoubleDraw, Float: s.Double()},
			Draw{Kind: BoolDraw, Int: map[bool]int64{true: 1}[s.Bool()]},
			Draw{Kind: GaussianDraw, Float: s.Gaussian()})
	}
	return draws
}

func histories(s *Stream) []history {
	var all []history
	for ; s != nil; s = s.source {
		all = append(all, s.history)
	}
	return all
}

// An unwatched stream takes the quick path where there is one, so this also
// holds that path against the general one.
func TestWatchingSeesEachDrawAndChangesNone(t *testing.T) {
	everyKind(t, func(t *testing.T, s *Stream) {
		var seen []Draw
		s.Watch(func(d Draw) { seen = append(seen, d) })
		unwatched := s.Copy()
		want := drawEach(unwatched)
		if got := drawEach(s); !slices.Equal(got, want) || !slices.Equal(seen, want) {
			t.Errorf("drew %v and saw %v, want %v", got, seen, want)
		}
		if s.Draws() != int64(len(want)) || !slices.Equal(histories(s), histories(unwatched)) {
			t.Errorf("got counters %v watched and %v not, want %d draws", histories(s), histories(unwatched), len(want))
		}
		s.Fork().Int()
		s.SetDecorationSeed(1, 2, 3)
		s.Watch(nil)
		s.Int()
		if len(seen) != len(want) {
			t.Errorf("also saw %v", seen[len(want):])
		}
	})
}

func TestRestoreRewindsEveryLayer(t *testing.T) {
	everyKind(t, func(t *testing.T, s *Stream) {
		for layer := s; layer != nil; layer = layer.source {
			layer.Gaussian()
		}
		snapshot, before := s.Save(), histories(s)
		want := drawEach(s)
		s.SetSeed(7)
		s.Restore(snapshot)
		if got := histories(s); !slices.Equal(got, before) {
			t.Errorf("got %v, want %v", got, before)
		}
		if got := drawEach(s); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestBadBoundDrawsNothing(t *testing.T) {
	everyKind(t, func(t *testing.T, s *Stream) {
		untouched := s.Copy()
		if got := [...]int32{s.IntN(0), s.Between(5, 1)}; got != [...]int32{0, 5} {
			t.Errorf("got %d, want 0 and 5", got)
		}
		if err, want := s.Attempt(func() { s.IntN(0) }), "got random bound 0, want at least 1"; err == nil || err.Error() != want {
			t.Errorf("got error %v, want %s", err, want)
		}
		var reported error
		s.OnError(func(err error) { reported = err })
		if kept := s.Attempt(func() { s.IntN(math.MinInt32) }); reported == nil || kept != nil {
			t.Errorf("reported %v and kept %v, want it reported only", reported, kept)
		}
		if s.Draws() != 0 || s.Long() != untouched.Long() {
			t.Error("the stream moved")
		}
	})
}

// Specified.
func TestReseedingKeepsOnlyAWorldgenSpare(t *testing.T) {
	everyKind(t, func(t *testing.T, s *Stream) {
		first := s.Gaussian()
		want := map[bool]float64{false: first, true: s.Copy().Gaussian()}[s.Kind() == Worldgen]
		requests := s.BitRequests()
		s.SetSeed(42)
		if s.BitRequests() != requests {
			t.Errorf("got %d bit requests, want %d", s.BitRequests(), requests)
		}
		if got := s.Gaussian(); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

// Specified: a long is two requests, each for the top half of one of the source's longs.
func TestWorldgenSharesItsSource(t *testing.T) {
	source, twin := NewXoroshiro(3), NewXoroshiro(3)
	inner := NewWorldgen(source)
	outer := NewWorldgen(inner)
	if got, want := outer.Long(), twin.Long()>>32<<32+twin.Long()>>32; got != want {
		t.Errorf("got long %d, want %d", got, want)
	}
	if got, want := outer.Bits(-60), int32(uint64(twin.Long())>>60); got != want {
		t.Errorf("got %d for -60 bits, want %d", got, want)
	}
	if fork := outer.Fork(); fork.Kind() != Xoroshiro || fork.Long() != twin.Fork().Long() {
		t.Errorf("the %v fork is not the source's", fork)
	}
	if outer.BitRequests() != 3 || inner.BitRequests() != 3 || inner.Draws() != 0 {
		t.Errorf("got counters %v, want 3 requests in each wrapper and a draw in the outer", histories(outer))
	}
	if source.Long() != twin.Long() {
		t.Error("the source did not keep pace")
	}
}

// Specified.
func TestForkSeeds(t *testing.T) {
	if got, want := NewLegacy(5).Fork().Long(), NewLegacy(NewLegacy(5).Long()).Long(); got != want {
		t.Errorf("legacy: got %d, want %d", got, want)
	}
	twin := NewXoroshiro(5)
	if got, want := NewXoroshiro(5).Fork().state, (generator{uint64(twin.Long()), uint64(twin.Long())}); got != want {
		t.Errorf("xoroshiro: got %x, want %x", got, want)
	}
	if got := (Positional{kind: Xoroshiro}).At(geom.Pos{}).state; got != (generator{goldenRatio, silverRatio}) {
		t.Errorf("the zero state became %x", got)
	}
}

// Specified: Lemire's method rejects a product whose low word is under 2^32 mod bound.
func TestXoroshiroRejection(t *testing.T) {
	for bits, want := range map[uint32]bool{0: false, 1: true, 2: true, 3: false, 6: true} {
		if _, fair := xoroshiroBounded(bits, awkwardBound); fair != want {
			t.Errorf("bits %d: got fair %v, want %v", bits, fair, want)
		}
	}
}

// JDK: the values that testdata/jdk/RandomValues.java prints.
func TestLegacyAsTheJDK(t *testing.T) {
	s := NewLegacy(42)
	var ints []int32
	for range 8 {
		ints = append(ints, s.IntN(awkwardBound))
	}
	if want := []int32{1562431130, 117392763, 1467211248, 102948884, 662969970, 595021505, 1519796918, 1429255519}; !slices.Equal(ints, want) {
		t.Errorf("got bounded ints %d, want %d", ints, want)
	}
	items := []int{0, 1, 2, 3, 4, 5, 6, 7}
	Shuffle(s, items)
	if want := []int{7, 6, 5, 4, 1, 2, 3, 0}; !slices.Equal(items, want) {
		t.Errorf("got shuffle %d, want %d", items, want)
	}
	if got, want := s.Long(), int64(8552898714322622292); got != want {
		t.Errorf("got next long %d, want %d", got, want)
	}
}

// JDK: the values that testdata/jdk/RandomValues.java prints. For the slime and
// salted seeds, it evaluates the specified formulas with Java's overflow.
func TestSeedsAsTheJDK(t *testing.T) {
	for text, want := range map[string]int64{
		"-17": -17, " +17\n": 17, "9223372036854775807": math.MaxInt64,
		"9223372036854775808": -1773151197, "Glacier": 1772835215, "é🌲": 1997087,
	} {
		if got := SeedFromText(text); got != want {
			t.Errorf("seed %q: got %d, want %d", text, got, want)
		}
	}
	if got, want := SlimeChunkSeed(42, 100_000, -70_000, 987234911), int64(2657830567631397); got != want {
		t.Errorf("got slime seed %d, want %d", got, want)
	}
	s := NewWorldgen(NewLegacy(0))
	s.SetSaltedSeed(42, math.MaxInt32, -70_000, -5)
	if got, want := s.Long(), int64(-2361961299757792736); got != want {
		t.Errorf("got %d after salting, want %d", got, want)
	}
}

// JDK: the digest that testdata/jdk/RandomValues.java prints.
func TestGaussiansAndTheirLogarithmAsTheJDK(t *testing.T) {
	s := NewLegacy(7)
	var digest int64
	for range 100_000 {
		nearOne := 1 + math.Ldexp(s.Double()-0.5, -int(s.IntN(30)))
		anywhere := math.Float64frombits(uint64(jmath.FloorMod(s.Long(), 0x7ff<<52)))
		for _, d := range []float64{jmath.StrictLog(nearOne), jmath.StrictLog(anywhere), s.Gaussian()} {
			digest = 31*digest + int64(math.Float64bits(d))
		}
	}
	if want := int64(-5767333404041324159); digest != want {
		t.Errorf("got digest %d, want %d", digest, want)
	}
}

func TestNames(t *testing.T) {
	if got, want := NewWorldgen(NewWorldgen(NewLegacy(0))).String(), "worldgen(worldgen(legacy))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := GaussianDraw.String(), "next_gaussian"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkIntN(b *testing.B) {
	s := NewWorldgen(NewXoroshiro(1))
	for b.Loop() {
		s.IntN(17)
	}
}

func BenchmarkFloat(b *testing.B) {
	s := NewWorldgen(NewXoroshiro(1))
	for b.Loop() {
		s.Float()
	}
}

// Specified: Doubles draws and counts as that many calls of Double do.
func TestDoublesAgreesWithDouble(t *testing.T) {
	for _, s := range []*Stream{NewLegacy(3), NewXoroshiro(3), NewWorldgen(NewLegacy(3)), NewWorldgen(NewXoroshiro(3))} {
		single := s.Copy()
		var values [5]float64
		s.Doubles(values[:])
		for i, got := range values {
			if want := single.Double(); got != want {
				t.Errorf("%v, value %d: got %v, want %v", s, i, got, want)
			}
		}
		if s.Draws() != single.Draws() || s.BitRequests() != single.BitRequests() || s.Long() != single.Long() {
			t.Errorf("%v stands elsewhere than after single draws", s)
		}
	}
}
