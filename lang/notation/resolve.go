package notation

import (
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// Resolve finds the state in the built-in block table. A property that the
// block cannot have is an error. A mod's block becomes a placeholder.
func (s State) Resolve() (state block.State, err error) {
	b, known := block.Lookup(s.ID.Full())
	if !known {
		return s.placeholder()
	}
	state = b.Default()
	for _, p := range s.Properties {
		if state, err = state.Set(p.Name, p.Value); err != nil {
			return block.Air, err
		}
	}
	return state, nil
}

func (s State) placeholder() (block.State, error) {
	if resource.InGame(s.ID.Full()) {
		return block.Air, fmt.Errorf("unknown block %s%s", s.ID.Full(), suggest.Hint(s.ID.Full(), block.Names()))
	}
	properties := map[string]string{}
	for _, p := range s.Properties {
		properties[p.Name] = p.Value
	}
	return block.Placeholder(s.ID.Full(), properties)
}
