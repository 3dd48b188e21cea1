package check

import (
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/placement"
)

// decayDistance is the distance at which a leaf that is not persistent decays.
const decayDistance = 7

// maxDecaying is the share of a feature's leaves that may decay without a finding.
// Some of the game's own trees lose a few.
const maxDecaying = 0.1

// checkLeaves reports a feature whose leaves will decay once a player comes near.
func (c *featureCheck) checkLeaves(f placement.Feature) []Finding {
	traits := placement.TraitsOfFeature(f)
	if traits.TicksBlocks {
		return nil // a leaf that gets a tick finds its own distance from what is around it
	}
	if !slices.ContainsFunc(statesWrittenBy(f), canDecay) {
		return nil
	}
	s := c.sampleOf(f)
	share := float64(s.decaying) / float64(max(s.leaves, 1))
	if share <= maxDecaying {
		return nil
	}
	why := fmt.Sprint("left at distance ", decayDistance)
	fix := `give the leaves "persistent": "true"`
	if s.runsWithoutLog == len(s.extents) {
		why = "on a trunk that is no log"
		fix = "add the trunk's block to #minecraft:prevents_nearby_leaf_decay, or " + fix
	} else if traits.HasTrunk {
		fix = "narrow the crown until every leaf is within 6 steps of a log, or " + fix
	}
	var examples []string
	for _, p := range s.examples {
		examples = append(examples, p.String())
	}
	runs := float64(len(s.extents))
	message := fmt.Sprintf("%s of the %s leaves of each %s (%.0f%%) are not persistent and %s, so they decay",
		amount(float64(s.decaying)/runs), amount(float64(s.leaves)/runs), f.Meta().Title(), 100*share, why)
	message += "\nfrom the origin: " + listText(examples)
	return []Finding{c.at(f.Meta().Source(), c.trialSeverity(f), leavesDecay, message, fix)}
}

// canDecay reports whether a state is a leaf that is not persistent.
func canDecay(state block.State) bool {
	return state.Has(block.Persistent) && !state.Bool(block.Persistent)
}
