package notation

import (
	"fmt"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/suggest"
)

// Resolve finds the state in the built-in block table. A property that the
// block cannot have is an error. A mod's block becomes a placeholder.
func (s State) Resolve() (state block.State, err error) {
	b, known := block.Lookup(s.ID.Name)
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
	if strings.HasPrefix(s.ID.Name, "minecraft:") {
		return block.Air, fmt.Errorf("unknown block %s%s", s.ID.Name, suggest.Hint(s.ID.Name, block.Names()))
	}
	properties := map[string]string{}
	for _, p := range s.Properties {
		properties[p.Name] = p.Value
	}
	return block.Placeholder(s.ID.Name, properties)
}
