package tag

import (
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
)

// row is a tag's built-in definition. Its members are the listed ones, in the
// game's order, and then the blocks that the rule picks, in ours.
type row struct {
	name   string
	listed string // ids and #tags, separated by spaces
	rule   func(block.Block) bool
}

// each writes pattern once for each of the words, which takes the place of its % signs.
func each(words, pattern string) string {
	var all []string
	for word := range strings.FieldsSeq(words) {
		all = append(all, strings.ReplaceAll(pattern, "%", word))
	}
	return strings.Join(all, " ")
}

func inFamily(families ...block.Family) func(block.Block) bool {
	return func(b block.Block) bool { return slices.Contains(families, b.Family()) }
}

func stopsMotion(b block.Block) bool {
	return b.Default().BlocksMotion() && b.Family() != block.FamilyLeaves
}

func isWoodenFence(b block.Block) bool {
	return b.Family() == block.FamilyFence && b != block.Must("nether_brick_fence")
}

func (r row) entries() []string {
	entries := []string{}
	for word := range strings.FieldsSeq(r.listed) {
		if name, nested := strings.CutPrefix(word, "#"); nested {
			entries = append(entries, "#"+resource.Qualify(name))
		} else {
			entries = append(entries, resource.Qualify(word))
		}
	}
	if r.rule == nil {
		return entries
	}
	for _, b := range block.All() {
		if r.rule(b) {
			entries = append(entries, b.Name())
		}
	}
	return entries
}

// Builtin returns the built-in tags of the registry "block" or "fluid" by id,
// and none for any other. An entry is an id, or # and the id of another
// built-in tag.
//
// The members are the game's. So is their order, except in the tags of built
// blocks and of heightmaps; the game's own file should therefore replace a
// built-in tag, not extend it.
func Builtin(registry string) map[string][]string {
	var rows []row
	switch registry {
	case "block":
		rows = blockTags[:]
	case "fluid":
		rows = fluidTags[:]
	}
	tags := make(map[string][]string, len(rows))
	for _, r := range rows {
		tags[resource.Qualify(r.name)] = r.entries()
	}
	return tags
}
