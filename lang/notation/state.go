package notation

import (
	"math"
	"strings"

	"hzsh/worldgen/resource"

	"github.com/alecthomas/participle/v2/lexer"
)

// Property is one name=value of a block state.
type Property struct{ Name, Value string }

// State is a block, or in a pattern a tag, with the properties that were written.
type State struct {
	ID         resource.ID
	Properties []Property
}

func (s State) String() string {
	if len(s.Properties) == 0 {
		return s.ID.String()
	}
	pairs := make([]string, len(s.Properties))
	for i, p := range s.Properties {
		pairs[i] = p.Name + "=" + p.Value
	}
	return s.ID.String() + "[" + strings.Join(pairs, ",") + "]"
}

// Layer is a run of one state in a superflat world.
type Layer struct {
	Height int32
	State  State
}

// Flat is a superflat preset.
type Flat struct {
	Layers []Layer // from the bottom up
	Biome  string  // with its namespace; empty if none was given
}

type idSyntax struct {
	Hash  lexer.Token `parser:"@'#'?"`
	First lexer.Token `parser:"@Word"`
	Path  lexer.Token `parser:"(':' @Word)?"`
}

type stateSyntax struct {
	ID         idSyntax         `parser:"@@"`
	Properties []propertySyntax `parser:"('[' (@@ (',' @@)*)? ']')?"`
}

type propertySyntax struct {
	Name  lexer.Token `parser:"@Word '='"`
	Value string      `parser:"@Word"`
}

type layerSyntax struct {
	Height lexer.Token `parser:"((?= Word '*') @Word '*')?"`
	State  stateSyntax `parser:"@@"`
}

type flatSyntax struct {
	Layers []layerSyntax `parser:"(@@ (',' @@)*)?"`
	Biome  *idSyntax     `parser:"(';' @@?)?"`
}

// idWord takes upper case too, so that the error can name it.
const idWord = `[\w./-]+`

var (
	stateGrammar = newGrammar[stateSyntax](idWord)
	flatGrammar  = newGrammar[flatSyntax](idWord)
)

// ParseState parses a block state such as "oak_log[axis=y]".
func ParseState(text string) (State, error) {
	return parse(stateGrammar, text, "a block state such as oak_log[axis=y]", (*stateSyntax).buildBlock)
}

// ParsePattern is ParseState that also takes a tag: "#logs[axis=y]".
func ParsePattern(text string) (State, error) {
	return parse(stateGrammar, text, "a #tag or a block state such as oak_log[axis=y]", (*stateSyntax).build)
}

// ParseFlat parses superflat layers, with or without the game's ";biome" after
// them: "bedrock,2*dirt,grass_block;plains". An empty text has no layers.
func ParseFlat(text string) (Flat, error) {
	return parse(flatGrammar, text, "layers such as bedrock,2*dirt,grass_block", (*flatSyntax).build)
}

func (s *idSyntax) build() (resource.ID, *fault) {
	for _, part := range []lexer.Token{s.First, s.Path} {
		if part.Value != strings.ToLower(part.Value) {
			return resource.ID{}, faultAt(part, "lower case")
		}
	}
	id := resource.ID{Namespace: resource.Minecraft, Path: s.First.Value, Tag: s.Hash.Value != ""}
	if s.Path.Value != "" {
		if strings.Contains(s.First.Value, "/") {
			return resource.ID{}, faultAt(s.First, "a namespace without a slash")
		}
		id.Namespace, id.Path = s.First.Value, s.Path.Value
	}
	return id, nil
}

func (s *stateSyntax) build() (State, *fault) {
	id, bad := s.ID.build()
	state := State{ID: id}
	seen := map[string]bool{}
	for _, p := range s.Properties {
		if seen[p.Name.Value] {
			return State{}, faultAt(p.Name, "each property only once")
		}
		seen[p.Name.Value] = true
		state.Properties = append(state.Properties, Property{p.Name.Value, p.Value})
	}
	return state, bad
}

func (s *stateSyntax) buildBlock() (State, *fault) {
	if s.ID.Hash.Value != "" {
		return State{}, faultAt(s.ID.Hash, "a block, not a tag")
	}
	return s.build()
}

func (s *layerSyntax) build() (layer Layer, bad *fault) {
	layer.Height = 1
	if s.Height.Value != "" {
		layer.Height, bad = integer[int32](s.Height, 0, math.MaxInt32)
	}
	if bad == nil {
		layer.State, bad = s.State.buildBlock()
	}
	return layer, bad
}

func (s *flatSyntax) build() (Flat, *fault) {
	var flat Flat
	for i := range s.Layers {
		layer, bad := s.Layers[i].build()
		if bad != nil {
			return Flat{}, bad
		}
		flat.Layers = append(flat.Layers, layer)
	}
	if s.Biome == nil {
		return flat, nil
	}
	biome, bad := s.Biome.build()
	if biome.Tag {
		bad = faultAt(s.Biome.Hash, "a biome, not a tag")
	}
	flat.Biome = biome.Full()
	return flat, bad
}
