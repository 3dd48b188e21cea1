package check

import (
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// decayDistance is the distance at which a leaf that is not persistent decays.
const decayDistance = 7

// maxDecaying is the share of a feature's leaves that may decay unremarked. Some
// of the game's own trees lose a few.
const maxDecaying = 0.1

// checkLeaves reports a feature whose leaves will decay once a player comes near.
func (c *checker) checkLeaves(f placement.Feature) []Finding {
	if ticks := field(f, "schedule_tick"); !hasLooseLeaves(f) || ticks != nil && ticks.Text == "true" {
		return nil // a leaf that gets a tick finds its own distance from what is around it
	}
	s := c.specimenOf(f)
	share := float64(s.decaying) / float64(max(s.leaves, 1))
	if share <= maxDecaying {
		return nil
	}
	var examples []string
	for _, p := range s.examples {
		examples = append(examples, p.String())
	}
	runs := float64(len(s.extents))
	why, fix := fmt.Sprint("left at distance ", decayDistance), `give the leaves "persistent": "true"`
	if s.logless == len(s.extents) {
		why, fix = "on a trunk that is no log", "add the trunk's block to #minecraft:prevents_nearby_leaf_decay, or "+fix
	} else if is(f, "tree") {
		fix = "narrow the crown until every leaf is within 6 steps of a log, or " + fix
	}
	message := fmt.Sprintf("%s of the %s leaves of each %s (%.0f%%) are not persistent and %s, so they decay\nfrom the origin: %s",
		amount(float64(s.decaying)/runs), amount(float64(s.leaves)/runs), f.Meta().Title(), 100*share, why, some(examples))
	return []Finding{c.at(f.Meta().Source(), c.trialSeverity(f), leavesDecay, message, fix)}
}

// hasLooseLeaves reports whether a feature itself names leaves that can decay.
func hasLooseLeaves(def codec.Definition) bool {
	var loose func(n *jsontree.Node) bool
	loose = func(n *jsontree.Node) bool {
		switch held := n.Value.(type) {
		case block.State:
			return held.Has(block.Persistent) && !held.Bool(block.Persistent)
		case codec.Tuple:
			return loose(held[0])
		case *placement.Placed:
			return false
		case codec.Definition:
			return hasLooseLeaves(held)
		}
		return false
	}
	for _, a := range codec.Attributes(def) {
		if find(a.Value, loose) != nil {
			return true
		}
	}
	return false
}
