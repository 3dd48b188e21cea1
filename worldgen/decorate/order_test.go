package decorate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/biome"
)

// Expected values here are specified: worked out from the rule of the search.
// Package datapack holds whole orders against the game's.

// listings makes the biomes b0, b1 and so on. In each text, | ends a step.
func listings(texts ...string) (all []*biome.Listing) {
	for i, text := range texts {
		listing := &biome.Listing{Biome: fmt.Sprint("b", i)}
		for step := range strings.SplitSeq(text, "|") {
			var entries []biome.Entry
			for name := range strings.FieldsSeq(step) {
				entries = append(entries, biome.Entry{Name: name})
			}
			listing.Steps = append(listing.Steps, entries)
		}
		all = append(all, listing)
	}
	return all
}

func text(o *Order) string {
	var steps []string
	for _, entries := range o.Steps() {
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
		steps = append(steps, strings.Join(names, " "))
	}
	return strings.Join(steps, "|")
}

func TestOrder(t *testing.T) {
	for want, biomes := range map[string][]string{
		"a b c":     {"a c", "a b c"},
		"c b a":     {"a", "b", "c"}, // what nothing orders comes out backwards
		"a c b d":   {"a b d", "a c d"},
		"a||a b|":   {"a||a b", "|||"},  // a feature may be in two steps
		"b a|y x":   {"|y", "a|x", "b"}, // x is finished with a, before y
		"b a|x y z": {"a|y z", "b|x y"},
	} {
		order, err := NewOrder(listings(biomes...))
		if err != nil {
			t.Fatal(err)
		}
		if text(order) != want {
			t.Errorf("%q: got %q, want %q", biomes, text(order), want)
		}
	}
}

func TestLongChain(t *testing.T) {
	const length = 50_000
	var chain strings.Builder
	for i := range length {
		fmt.Fprint(&chain, i, " ")
	}
	order, err := NewOrder(listings(chain.String()))
	if err != nil {
		t.Fatal(err)
	}
	if slot, _ := order.Find(fmt.Sprint(length - 1)); slot.Index != length-1 {
		t.Errorf("got %v for the last feature", slot)
	}
	_, err = NewOrder(listings(chain.String(), fmt.Sprint(length-1, " 0")))
	if cycle, ok := errors.AsType[*CycleError](err); !ok || len(cycle.Ring) != length || len(err.Error()) > 500 {
		t.Errorf("got %.600v, want the whole ring and a short message", err)
	}
}

func TestCyclesAndDuplicates(t *testing.T) {
	for want, biomes := range map[string][]string{
		"feature order cycle in step 1: b1 puts b before a; b0 puts a before b": {"|a b", "x|b a"},
		// The search first meets the ring a b c d.
		"feature order cycle in step 0: b1 puts a before d; b2 puts d before a": {"a b c d", "a d", "d a"},
		"a is at indices 0 and 2 of step 1 in b1":                               {"a", "|a b a"},
		"a is at indices 0 and 1 of step 0 in b0":                               {"a a"},
	} {
		if _, err := NewOrder(listings(biomes...)); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", biomes, err, want)
		}
	}
}

// Biomes that are all drawn from one list have an order, and it keeps each one's.
func TestOrderKeepsEveryBiomesOwn(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		master, biomes := rng.Perm(12), make([]string, 5)
		for i := range biomes {
			for _, feature := range master {
				if rng.IntN(2) == 0 {
					biomes[i] += fmt.Sprint(feature, " ")
				}
			}
		}
		order, err := NewOrder(listings(biomes...))
		if err != nil {
			t.Fatal(err)
		}
		for _, listing := range order.Listings() {
			slots, _ := order.Slots(listing.Biome)
			named := slices.EqualFunc(slots, listing.Steps[0], func(s Slot, e biome.Entry) bool { return order.Steps()[0][s.Index].Name == e.Name })
			if !named || !slices.IsSortedFunc(slots, func(a, b Slot) int { return a.Index - b.Index }) {
				t.Fatalf("%q: the order %q breaks that of %s", biomes, text(order), listing.Biome)
			}
		}
	}
}
