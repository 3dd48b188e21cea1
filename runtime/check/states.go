package check

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
)

// statesWrittenBy returns the block states that the fields of a definition give it to
// write. It does not look into nested placed features, nor into tests.
func statesWrittenBy(def codec.Definition) []block.State {
	if provider, ok := def.(state.Provider); ok {
		if choices := state.Choices(provider); choices != nil {
			return choices
		}
	}
	var states []block.State
	for _, attribute := range codec.Attributes(def) {
		states = appendStates(states, attribute.Value)
	}
	return states
}

func appendStates(states []block.State, root *jsontree.Node) []block.State {
	for n := range root.All() {
		switch held := n.Value.(type) {
		case block.State:
			states = append(states, held)
		case codec.Tuple: // such as an entry of a weighted list
			for _, part := range held {
				states = appendStates(states, part)
			}
		case *placement.Placed, predicate.Predicate, predicate.Rule:
		case codec.Definition:
			states = append(states, statesWrittenBy(held)...)
		}
	}
	return states
}
