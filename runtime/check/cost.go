package check

import (
	"fmt"
	"strings"

	"hzsh/runtime/lint"
	"hzsh/worldgen/codec"
)

// The limits on one placed feature in one chunk. A chunk of the overworld has
// 98,304 blocks, and the game's busiest placed feature makes a few thousand attempts.
const (
	maxSureAttempts     = 50_000    // that no filter can hold back
	maxPossibleAttempts = 1_000_000 // if every filter passes
	maxBlocksLookedAt   = 1_000_000 // by its features
)

// checkCost reports a placed feature that does a great deal of work in each chunk.
func (s *subject) checkCost() {
	placements := 0.0
	for _, l := range s.flow.Leaves {
		placements += l.Count
	}
	blocks, heaviest := s.blocksLookedAt()
	switch {
	case s.flow.SurePeak.Count >= maxSureAttempts:
		work := fmt.Sprintf("makes %s attempts a chunk", amount(s.flow.SurePeak.Count))
		s.reportCost(s.flow.SurePeak, work, placements, nil)
	case s.flow.Peak.Count >= maxPossibleAttempts:
		work := fmt.Sprintf("makes up to %s attempts a chunk", amount(s.flow.Peak.Count))
		s.reportCost(s.flow.Peak, work, placements, nil)
	case blocks >= maxBlocksLookedAt:
		work := fmt.Sprintf("runs %s %s times a chunk, which looks at some %s blocks",
			typeName(heaviest.Feature), amount(heaviest.Count), amount(blocks))
		s.reportCost(heaviest.Positions, work, heaviest.Count, heaviest.Feature)
	}
}

// blocksLookedAt returns how many blocks the features that no filter holds back
// look at in a chunk, and the leaf that looks at the most.
func (s *subject) blocksLookedAt() (total float64, heaviest lint.Leaf) {
	most := 0.0
	for _, l := range s.flow.Leaves {
		if l.Filtered {
			continue
		}
		blocks := float64(l.Count * l.Traits.Cost)
		total += blocks
		if blocks > most {
			most = blocks
			heaviest = l
		}
	}
	return total, heaviest
}

// reportCost blames the largest count that an author wrote, or else the feature, which may be nil.
func (s *subject) reportCost(p lint.Positions, work string, placements float64, feature codec.Definition) {
	var factors []string
	var largest lint.Repeat
	for _, r := range p.Repeats {
		factors = append(factors, amount(r.Times))
		if r.Times > largest.Times && s.blame(r.Modifier) != nil {
			largest = r
		}
	}
	message := s.name + " " + work
	fix := "lower the counts, or put filters and rarity before them"
	if len(factors) > 1 {
		message += " (counts " + strings.Join(factors, " × ") + ")"
	}
	if placements < p.Count/2 {
		message += " for about " + amount(placements) + " placements"
		fix = "ask for the wanted number directly, in place of a high count that is then thinned"
	}
	s.report(Warning, costly, message, fix, largest.Modifier, feature, s.placed)
}
