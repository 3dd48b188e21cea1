package builtins

import (
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
)

// A parameter's completion hint is the name of a registry, several of them
// between commas, or what wordsHint returns.

const wordsPrefix = "words:"

// placeableHint completes what world.place takes.
const placeableHint = datapack.PlacedFeatures + "," + datapack.Features

// wordsHint completes a fixed list of words.
func wordsHint(words []string) string { return wordsPrefix + strings.Join(words, " ") }

// IDs lists what fits a parameter with the given completion hint.
func (s *Session) IDs(hint string) []string {
	if words, ok := strings.CutPrefix(hint, wordsPrefix); ok || hint == "" {
		return strings.Fields(words)
	}
	registry, err := s.workspace.Registry()
	if err != nil {
		return nil
	}
	var ids []string
	for name := range strings.SplitSeq(hint, ",") {
		switch name {
		case datapack.Blocks:
			ids = append(ids, block.Names()...)
		case datapack.Dimensions:
			ids = append(ids, registry.DimensionIDs()...)
		default:
			ids = append(ids, registry.IDs(name)...)
		}
		for _, tag := range registry.IDs(datapack.TagsOf(name)) {
			ids = append(ids, "#"+tag)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
