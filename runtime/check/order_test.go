package check

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/decorate"
)

func TestOrder(t *testing.T) {
	const bog, other = "lab:worldgen/biome/bog", "lab:dimension/other"
	base := pack{yard: dimensionOf("overworld", "overworld", "'lab:heath', 'lab:fen', 'lab:bog'"), bog: listing("a", "b", "c", "d")}
	for _, name := range []string{"a", "b", "c", "d"} {
		base["lab:worldgen/placed_feature/"+name] = sound
	}
	apart := base.with(heath, listing("b", "a"), fen, listing(), yard, dimensionOf("overworld", "overworld", "'lab:heath', 'lab:fen'"))
	testVariants(t, "none",
		one("three biomes", base.with(heath, listing("a", "b", "d"), fen, listing("b", "c"), bog, listing("c", "a")), "error order-cycle heath.json | fen.json | bog.json | 1 edit"),
		one("the odd one out", base.with(heath, listing("d", "a", "b", "c"), fen, listing("a", "b", "c", "d")),
			"error order-cycle 1 edit will do: in lab:heath, move lab:d to just after lab:c | like 1 other biome"),
		one("two components", base.with(heath, listing("b", "a"), fen, listing("d", "c")), "error order-cycle lab:a", "error order-cycle lab:d"),
		one("through a tag", base.with(heath, biomeOf("'#lab:all'"), fen, listing("a", "c"), "lab:tags/worldgen/placed_feature/all", `{'values': ['lab:c', 'lab:a']}`),
			"error order-cycle all.json | in #lab:all, move"),
		variant{"across packs", []pack{base.with(heath, listing()), {fen: listing("c", "b")}}, []string{"error order-cycle fen.json | bog.json"}},
		one("in two dimensions, once", base.with(heath, listing("b", "a"), fen, listing(), other, base[yard]), "error order-cycle"),
		one("in a dimension with another fault", base.with(heath, listing("b", "a"), fen, listing(), yard, dimensionOf("overworld", "overworld", "'lab:heath', 'lab:fen', 'lab:bog', 'lab:gone'")),
			"error order-cycle", "error unknown-id lab:gone"),
		one("in a world preset", apart.with("lab:worldgen/world_preset/wet", `{'dimensions': {'minecraft:overworld': `+base[yard]+`}}`), "error order-cycle world preset lab:wet"),
		one("twice, in a world preset", apart.with(heath, listing(), bog, listing("a", "b", "c", "d", "a"), "lab:worldgen/world_preset/wet", `{'dimensions': {'minecraft:overworld': `+base[yard]+`}}`),
			"error order-duplicate"),
		one("in different dimensions", apart.with(other, dimensionOf("overworld", "overworld", "'lab:bog'"))),
		one("in no dimension", apart, "warning biome-unused"),
		one("in different steps", base.with(heath, `{'has_precipitation': false, 'temperature': 0, 'downfall': 0, `+restOfBiome+`, 'features': [['lab:b'], ['lab:a', 'lab:b']]}`, fen, listing())),
		one("twice in a row", base.with(heath, listing("a", "a"), fen, listing()), "error order-duplicate indices 0 and 1"),
		one("a duplicate and a cycle", base.with(heath, listing("a", "b", "a"), fen, listing("d", "c")), "error order-duplicate", "error order-cycle lab:d"),
	)
}

// The game's own sorter judges the repairs, and brute force their number.
func TestRepairsLeaveNoCycleAndAreFewest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var lists []*list
		var before [][]string
		for range 3 {
			l := &list{editable: true, index: map[string]int{}}
			for i, n := range rng.Perm(5)[:2+rng.IntN(3)] {
				name := string(rune('a' + n))
				l.names, l.index[name] = append(l.names, name), i
			}
			lists, before = append(lists, l), append(before, l.names)
		}
		after, edits := slices.Clone(before), 0
		for _, k := range findRepairs(lists) {
			for _, m := range k.moves {
				i := slices.Index(lists, m.list)
				rest := without(after[i], []string{m.name})
				after[i], edits = slices.Insert(rest, slices.Index(rest, m.after)+1, m.name), edits+1
			}
		}
		if !merges(after) {
			t.Fatalf("got %v from %v, which still has a cycle", after, before)
		}
		if want := fewestRemovals(before); edits != want {
			t.Fatalf("got %d edits for %v, want %d", edits, before, want)
		}
	}
}

func merges(lists [][]string) bool {
	var listings []*biome.Listing
	for _, names := range lists {
		var entries []biome.Entry
		for _, name := range names {
			entries = append(entries, biome.Entry{Name: name})
		}
		listings = append(listings, &biome.Listing{Steps: [][]biome.Entry{entries}})
	}
	_, err := decorate.NewOrder(listings)
	return err == nil
}

func fewestRemovals(lists [][]string) int {
	fewest := len(slices.Concat(lists...))
	for removed := range uint(1) << fewest {
		if bits.OnesCount(removed) >= fewest {
			continue
		}
		var kept [][]string
		mask := removed
		for _, names := range lists {
			kept = append(kept, slices.DeleteFunc(slices.Clone(names), func(string) bool {
				out := mask&1 == 1
				mask >>= 1
				return out
			}))
		}
		if merges(kept) {
			fewest = bits.OnesCount(removed)
		}
	}
	return fewest
}
