package terraintest

import (
	"flag"
	"math/rand/v2"
	"testing"
)

var (
	scale     = flag.Int("terrain.scale", 1, "try this many times as many invented cases")
	firstSeed = flag.Uint64("terrain.first", 0, "the seed of the first invented case")
)

// An Inventor makes up JSON, and keeps the files to which that refers.
type Inventor struct {
	*rand.Rand
	Pack Pack

	functions []any // that later ones may use again
	favoured  []string
	telltale  string // the id of the cache that a dimension's functions share
}

// NewInventor returns an inventor that always makes the same things from one seed.
func NewInventor(seed uint64) *Inventor { return NewInventorOn(rand.NewPCG(seed, 1)) }

// NewInventorOn returns an inventor that takes its choices from a source.
func NewInventorOn(source rand.Source) *Inventor {
	return &Inventor{Rand: rand.New(source), Pack: Pack{}}
}

// Cases runs a check on inventors with so many seeds, or a tenth of that under
// -short. It stops at the first failure, and names the flag that starts there.
func Cases(t *testing.T, count int, check func(in *Inventor)) {
	if testing.Short() {
		count = (count + 9) / 10
	}
	seed := *firstSeed
	var in *Inventor
	defer func() {
		if in != nil {
			t.Logf("stopped at -terrain.first=%d, with the files:\n%v", seed, in.Pack)
		}
	}()
	for range count * *scale {
		in = NewInventor(seed)
		check(in)
		if t.Failed() {
			return
		}
		seed++
	}
	in = nil
}

// Pick returns one of the choices.
func Pick[T any](in *Inventor, choices ...T) T { return choices[in.IntN(len(choices))] }

// OneIn is true about once in n times.
func (in *Inventor) OneIn(n int) bool { return in.IntN(n) == n-1 }

// Between returns a number from lo to hi inclusive.
func (in *Inventor) Between(lo, hi int32) int32 { return lo + in.Int32N(hi-lo+1) }

// Real returns a number from lo to hi that has all its bits in use.
func (in *Inventor) Real(lo, hi float32) float32 { return lo + float32(in.Float32()*(hi-lo)) }
