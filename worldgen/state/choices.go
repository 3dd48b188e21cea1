package state

import (
	"slices"

	"hzsh/worldgen/block"
)

// Choices returns the states that a provider picks from, whatever the blocks around. A
// number that it then draws for a property is left as it was written. Choices returns
// nil for a provider that looks at blocks, or turns its state.
func Choices(pr Provider) []block.State {
	var states []block.State
	switch pr := pr.(type) {
	case *simple:
		states = append(states, pr.State)
	case *weighted:
		for _, entry := range pr.Entries.Entries {
			if entry.Weight > 0 {
				states = append(states, entry.Data)
			}
		}
	case *randomBlock:
		for _, b := range pr.Blocks.Blocks {
			states = append(states, b.Default())
		}
	case *byNoise:
		states = slices.Clone(pr.States)
	case *byDualNoise:
		states = slices.Clone(pr.States)
	case *byThreshold:
		states = slices.Concat(pr.LowStates, pr.HighStates, []block.State{pr.DefaultState})
	case *randomizedInt:
		states = Choices(pr.Source)
	}
	return states
}
