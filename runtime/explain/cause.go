package explain

import (
	"cmp"
	"slices"

	"hzsh/worldgen/codec"
)

// A cause is why a position was lost. With neither a phrase nor a predicate, it is
// the modifier's own reason.
type cause struct {
	kind      lossKind
	phrase    string           // a feature's own words
	predicate codec.Definition // or the predicate that decided
	held      bool             // that predicate decided by holding, inside a not
	atStart   bool             // that predicate was asked where a scan starts
	light     light            // that the predicate found
}

// A lossKind marks the losses that are reported in a way of their own.
type lossKind uint8

const (
	ordinary    lossKind = iota
	byChance             // nothing but chance is to blame
	switchedOff          // the modifier is written to give no position
	wrongGround          // what was found is the block that the position stood on
	wrongBiome           // what was found is the position's biome
)

// isIntended reports whether the author meant positions to be lost in this way.
func (k lossKind) isIntended() bool { return k == byChance || k == switchedOff }

// A light is the brightness at a position, if it was asked for.
type light struct {
	asked bool
	level int32
}

// A loss is one position that was lost.
type loss struct {
	cause
	found string // the id of a block or a biome, or ""
	y     int32
}

// causeCounts counts losses by their cause, in the order first met.
type causeCounts []*causeCount

type causeCount struct {
	cause
	times int64
	y     span
	found []Found
}

func (c *causeCounts) add(l loss) {
	count := c.of(l.cause)
	count.times++
	count.y.add(l.y)
	if l.found == "" {
		return
	}
	for i := range count.found {
		if count.found[i].ID == l.found {
			count.found[i].Count++
			return
		}
	}
	count.found = append(count.found, Found{ID: l.found, Count: 1})
}

// of returns the count of a cause, and starts one if there is none.
func (c *causeCounts) of(why cause) *causeCount {
	for _, count := range *c {
		if count.cause == why {
			return count
		}
	}
	count := &causeCount{cause: why}
	*c = append(*c, count)
	return count
}

// ranked returns the reasons of a stage, commonest first.
func (c causeCounts) ranked(stage codec.Definition) []Reason {
	var reasons []Reason
	for _, count := range c {
		found := slices.Clone(count.found)
		slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(b.Count, a.Count) })
		reasons = append(reasons, Reason{
			Text:  count.text(stage),
			Count: count.times,
			Y:     [2]int32{count.y.low, count.y.high},
			Found: found,
			kind:  count.kind,
		})
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(b.Count, a.Count) })
	return reasons
}
