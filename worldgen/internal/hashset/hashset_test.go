package hashset

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// A script is a seeded run of additions and removals, as testdata/jdk/HashSetOrder.java makes them.
type script struct{ seed, steps, side, stride, popPercent int32 }

// An outcome has a digest of every answer that the set gave, and of its final order.
type outcome struct{ size, digest, nextRandom int32 }

// run adds with AddNew if batched, so that the set links many entries at a time.
func (c script) run(set *Set, batched bool) outcome {
	var digest int32
	members := map[geom.Pos]bool{}
	add := func(p geom.Pos) bool {
		if !batched {
			return set.Add(p)
		}
		isNew := !members[p]
		if members[p] = true; isNew {
			set.AddNew(p)
		}
		return isNew
	}
	fold := func(p geom.Pos) { digest = 31*digest + p.X + 31*p.Y + 961*p.Z }
	s := random.NewLegacy(int64(c.seed))
	origin := s.IntN(60_000_000) - 30_000_000
	for range c.steps {
		if s.IntN(100) < c.popPercent && set.Len() > 0 {
			p := set.PopFirst()
			delete(members, p)
			fold(p)
			continue
		}
		x := s.IntN(c.side) * c.stride
		y := s.IntN(c.side) * c.stride
		z := s.IntN(c.side) * c.stride
		digest *= 31
		if add(geom.Pos{X: origin + x, Y: y, Z: z - origin}) {
			digest++
		}
	}
	for p := range set.All() {
		fold(p)
	}
	return outcome{int32(set.Len()), digest, s.Int()}
}

// JDK. One set serves for every script, so Reset is tested too.
func TestOrderAsTheJDK(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/jdk/hashset.txt")
	if err != nil {
		t.Fatal(err)
	}
	var set Set
	withTrees := 0
	for _, line := range slices.Collect(strings.Lines(string(data)))[1:] {
		var c script
		var want outcome
		if _, err := fmt.Sscan(line, &c.seed, &c.steps, &c.side, &c.stride, &c.popPercent, &want.size, &want.digest, &want.nextRandom); err != nil {
			t.Fatal(err)
		}
		for _, batched := range []bool{false, true} {
			set.Reset()
			if got := c.run(&set, batched); got != want {
				t.Errorf("%+v, batched %t: got %+v, want %+v", c, batched, got, want)
			}
		}
		if len(set.nodes) > 0 {
			withTrees++
		}
	}
	if withTrees < 50 {
		t.Errorf("only %d scripts made a tree, want at least 50", withTrees)
	}
}

func TestZeroSetIsEmpty(t *testing.T) {
	var set Set
	if set.Len() != 0 || set.Contains(geom.Pos{}) || set.AppendTo(nil) != nil {
		t.Errorf("got %v, want nothing", set.AppendTo(nil))
	}
}

func TestPositionsWithOneHashStayDistinct(t *testing.T) {
	var set Set
	twin := func(i int32) geom.Pos { return geom.Pos{X: 31 * i, Y: -i} }
	for i := range int32(100) {
		if set.Contains(twin(i)) || !set.Add(twin(i)) || !set.Contains(twin(i)) || set.Add(twin(i)) {
			t.Fatalf("%v was not added exactly once", twin(i))
		}
	}
	order := set.AppendTo(nil)
	for _, want := range order {
		if got := set.PopFirst(); got != want || set.Contains(got) {
			t.Fatalf("popped %v, want %v gone", got, want)
		}
	}
	if len(order) != 100 || set.Len() != 0 {
		t.Errorf("popped %d and left %d, want 100 and 0", len(order), set.Len())
	}
}

// BenchmarkCrown fills and drains a reused set with as many positions as an oak has leaves.
func BenchmarkCrown(b *testing.B) {
	var set Set
	b.ReportAllocs()
	for b.Loop() {
		set.Reset()
		for i := range int32(60) {
			set.Add(geom.Pos{X: i % 5, Y: 70 + i/25, Z: i / 5 % 5})
		}
		for set.Len() > 0 {
			set.PopFirst()
		}
	}
}
