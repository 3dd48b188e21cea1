package check

import (
	"fmt"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
)

// The limits on one placed feature in one chunk. A chunk of the overworld has
// 98,304 blocks, and the game's busiest placed feature makes a few thousand attempts.
const (
	maxSureAttempts     = 50_000    // that no filter can hold back
	maxPossibleAttempts = 1_000_000 // if every filter passes
	maxCells            = 1_000_000 // that its features look at
)

// cellsOf returns about how many blocks one run of a large feature looks at,
// whether or not it then places any. It is 0 for the others.
func cellsOf(f placement.Feature) float64 {
	switch kind(f) {
	case "geode":
		side := max(number(field(f, "max_gen_offset"))-number(field(f, "min_gen_offset"))+1, 0)
		return side * side * side
	case "lake":
		return 16 * 16 * 8
	case "tree":
		return 512 // the room that it needs, and then its leaves
	case "vegetation_patch", "waterlogged_vegetation_patch":
		side := float64(2*radiusOf(f).mean()) + 1
		return side * side * number(field(f, "vertical_range"))
	case "ore":
		size := number(field(f, "size"))
		return size * size
	case "fill_layer", "freeze_top_layer":
		return 16 * 16
	case "random_neighbor_spread":
		return oddsOf(fieldAs[value.Int](f, "attempts")).mean()
	}
	return 0
}

// checkCost reports a placed feature that does a great deal of work in each chunk.
func (s *subject) checkCost() {
	var placements, cells, most float64
	var heaviest leaf
	for _, l := range s.flow.leaves {
		placements += l.count
		if own := float64(l.count * cellsOf(l.feature)); !l.filtered {
			if cells += own; own > most {
				heaviest, most = l, own
			}
		}
	}
	switch {
	case s.flow.surePeak.count >= maxSureAttempts:
		s.reportCost(s.flow.surePeak, "makes %s attempts a chunk", placements)
	case s.flow.peak.count >= maxPossibleAttempts:
		s.reportCost(s.flow.peak, "makes up to %s attempts a chunk", placements)
	case cells >= maxCells:
		s.reportCost(heaviest.cloud, "runs "+kind(heaviest.feature)+" %s times a chunk, which looks at some "+amount(cells)+" blocks", heaviest.count, heaviest.feature)
	}
}

// reportCost blames the largest count.
func (s *subject) reportCost(c cloud, doing string, placements float64, suspects ...codec.Definition) {
	var factors []string
	var largest repeat
	for _, r := range c.repeats {
		if factors = append(factors, amount(r.times)); r.times > largest.times && s.blame(r.modifier) != nil {
			largest = r
		}
	}
	message, fix := s.name+" "+fmt.Sprintf(doing, amount(c.count)), "lower the counts, or put filters and rarity before them"
	if len(factors) > 1 {
		message += " (counts " + strings.Join(factors, " × ") + ")"
	}
	if placements < c.count/2 {
		message += " for about " + amount(placements) + " placements"
		fix = "ask for the wanted number directly, in place of a high count that is then thinned"
	}
	s.report(Warning, costly, message, fix, append(append([]codec.Definition{largest.modifier}, suspects...), s.placed)...)
}
