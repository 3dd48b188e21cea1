package summary

import (
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/world"
)

// Losses counts the blocks that some changes replaced.
func Losses(changes []world.Change) Counts {
	counts := Counts{}
	for _, c := range changes {
		counts[c.Before.Block().Name()]++
	}
	return counts
}

// RemovedText says which blocks a count leaves out, because settling removed them.
func RemovedText(removed Counts) string {
	return fmt.Sprintf("Not counted: %s. They are placed, but do not last: %s.",
		removed.listed(), whyRemoved(removed))
}

// FleetingText says which of the blocks that were placed settling would remove.
func FleetingText(fleeting Counts) string {
	return fmt.Sprintf("Will not last: %s. When the chunk first ticks, %s.", fleeting.listed(), whyRemoved(fleeting))
}

func whyRemoved(removed Counts) string {
	mushrooms := 0
	for id := range removed {
		if b, known := block.Lookup(id); known && b.Family() == block.FamilyMushroom {
			mushrooms++
		}
	}
	const inLight = "mushrooms in light of 13 or more"
	const unsupported = "marked blocks that their neighbours no longer support"
	switch mushrooms {
	case 0:
		return "the game removes " + unsupported
	case len(removed):
		return "the game removes " + inLight + ", or on ground that does not hold them"
	}
	return "the game removes " + inLight + ", and " + unsupported
}
