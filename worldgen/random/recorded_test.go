package random

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// The expected values in this file were all recorded from the game.

var constructors = map[string]func(int64) *Stream{"legacy": NewLegacy, "xoro": NewXoroshiro}

func floatText(f float32) string  { return fmt.Sprintf("%x", math.Float32bits(f)) }
func doubleText(d float64) string { return fmt.Sprintf("%x", math.Float64bits(d)) }

// recordedCalls makes the call that the recordings know by each name, and
// writes its result as they do.
var recordedCalls = map[string]func(*Stream) string{
	"nextInt":       func(s *Stream) string { return fmt.Sprint(s.Int()) },
	"nextInt100":    func(s *Stream) string { return fmt.Sprint(s.IntN(100)) },
	"nextIntPow2":   func(s *Stream) string { return fmt.Sprint(s.IntN(256)) },
	"nextIntNonPow": func(s *Stream) string { return fmt.Sprint(s.IntN(17)) },
	"nextLong":      func(s *Stream) string { return fmt.Sprint(s.Long()) },
	"nextFloat":     func(s *Stream) string { return floatText(s.Float()) },
	"nextDouble":    func(s *Stream) string { return doubleText(s.Double()) },
	"nextGaussian":  func(s *Stream) string { return doubleText(s.Gaussian()) },
	"nextBoolean":   func(s *Stream) string { return map[bool]string{false: "0", true: "1"}[s.Bool()] },
	"rbi":           func(s *Stream) string { return fmt.Sprint(s.Between(10, 67)) },
	"rb":            func(s *Stream) string { return floatText(jmath.Lerp(s.Float(), 0.75, 1.4)) },
	"abs":           func(s *Stream) string { return floatText(jmath.Abs(s.Float() - 0.5)) },
}

// A replay makes the calls that a recording's keys describe.
type replay struct {
	t       *testing.T
	streams map[string]*Stream // those that carry on from line to line

	// The last decoration seeding.
	decorated *Stream
	x, z      int32
}

func (r *replay) stream(kind string, seed int64) *Stream {
	name := fmt.Sprint(kind, seed)
	if r.streams[name] == nil {
		r.streams[name] = constructors[kind](seed)
	}
	return r.streams[name]
}

func (r *replay) result(s reference.Scalar) string {
	switch s.Words[0] {
	case "mixStafford13":
		return fmt.Sprint(int64(mixStafford13(uint64(s.Int(r.t, 1)))))
	case "pos":
		return fmt.Sprint(r.positional(s).Long())
	case "wgr":
		return fmt.Sprint(r.seeding(s))
	}
	return recordedCalls[s.Words[2]](r.stream(s.Words[0], s.Int(r.t, 1)))
}

func (r *replay) positional(s reference.Scalar) *Stream {
	factory := constructors[s.Words[1]](s.Int(r.t, 2)).Positional()
	if s.Words[3] == "fromHashOf" {
		return factory.FromHash(s.Words[4])
	}
	return factory.At(geom.Pos{X: int32(s.Int(r.t, 4)), Y: int32(s.Int(r.t, 5)), Z: int32(s.Int(r.t, 6))})
}

func (r *replay) seeding(s reference.Scalar) int64 {
	seed := s.Int(r.t, 2)
	switch s.Words[3] {
	case "setDecorationSeed":
		r.decorated = NewWorldgen(constructors[s.Words[1]](0))
		r.x, r.z = int32(s.Int(r.t, 4)), int32(s.Int(r.t, 5))
		return r.decorated.SetDecorationSeed(seed, r.x, r.z)
	case "afterLargeFeature":
		r.decorated.SetLargeFeatureSeed(seed, r.x/16, r.z/16)
	}
	return r.decorated.Long()
}

func TestStreamsAsRecorded(t *testing.T) {
	r := replay{t: t, streams: map[string]*Stream{}}
	for _, s := range reference.Scalars(t, "recorded/scalars/rng_jvm.txt.gz") {
		if got := r.result(s); got != s.Value {
			t.Errorf("%s: got %s, want %s", s.Key, got, s.Value)
		}
	}
}

func TestRangesAsRecorded(t *testing.T) {
	r := replay{t: t, streams: map[string]*Stream{}}
	compared := 0
	for _, s := range reference.Scalars(t, "recorded/scalars/mth_jvm.txt.gz") {
		if call := recordedCalls[s.Words[0]]; call != nil {
			compared++
			if got := call(r.stream("legacy", s.Int(t, 1))); got != s.Value {
				t.Errorf("%s: got %s, want %s", s.Key, got, s.Value)
			}
		}
	}
	if compared != 80 {
		t.Errorf("compared %d values, want 80", compared)
	}
}

func TestSeedOneAsRecorded(t *testing.T) {
	type seeding struct {
		Decoration int64   `json:"setDecorationSeed_1_16_32"`
		Feature    []int64 `json:"after_setFeatureSeed_dec_5_3_nextInt16_x4"`
	}
	want := reference.JSON[struct {
		Xoroshiro     []int64 `json:"xoroshiro_seed1_nextLong_x8"`
		At            []int64 `json:"xoroshiro_seed1_forkPositional_at_1_2_3_nextLong_x4"`
		Named         []int64 `json:"xoroshiro_seed1_forkPositional_fromHashOf_minecraft_aquifer_nextLong_x4"`
		Legacy        []int64 `json:"legacy_seed1_nextLong_x4"`
		OverLegacy    seeding `json:"worldgenrandom_legacy_backed"`
		OverXoroshiro seeding `json:"worldgenrandom_xoroshiro_backed"`
	}](t, "recorded/scalars/random_seed1.json")

	check := func(name string, want []int64, draw func() int64) {
		got := make([]int64, max(len(want), 1))
		for i := range got {
			got[i] = draw()
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
	factory := NewXoroshiro(1).Positional()
	check("xoroshiro", want.Xoroshiro, NewXoroshiro(1).Long)
	check("at", want.At, factory.At(geom.Pos{X: 1, Y: 2, Z: 3}).Long)
	check("named", want.Named, factory.FromHash("minecraft:aquifer").Long)
	check("legacy", want.Legacy, NewLegacy(1).Long)
	for source, want := range map[*Stream]seeding{NewLegacy(1): want.OverLegacy, NewXoroshiro(1): want.OverXoroshiro} {
		s := NewWorldgen(source)
		check(s.String(), []int64{want.Decoration}, func() int64 { return s.SetDecorationSeed(1, 16, 32) })
		s.SetFeatureSeed(want.Decoration, 5, 3)
		check(s.String(), want.Feature, func() int64 { return int64(s.IntN(16)) })
	}
}
