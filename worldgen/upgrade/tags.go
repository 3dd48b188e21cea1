package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// rewriteTag upgrades a tag file. It reports false if the file is of another kind.
func (u *upgrader) rewriteTag() bool {
	registry, isTag := strings.CutPrefix(u.file.Registry, tagRegistryPrefix)
	values := u.root.Get("values")
	if !isTag || !values.Is(jsontree.Array) {
		return isTag
	}
	if u.declaresBefore(v1_20_5) {
		u.dropInvalid(u.root, []optional{{"replace", isFlag}, {"values.required", isFlag}})
	}
	u.rewriteEntries(registry, values)
	if removed := u.root.Get("remove"); removed.Is(jsontree.Array) { // a key of Forge's and NeoForge's
		u.rewriteEntries(registry, removed)
	}
	if u.file.Registry == blockTagRegistry {
		u.followVanillaTag(values)
	}
	return true
}

func (u *upgrader) rewriteEntries(registry string, values *node) {
	var entries []*node
	expanded := map[string]bool{} // a repeat of these adds no member, only bulk
	for _, entry := range values.Items {
		name := valueOf(entry).Text
		if expanded[name] {
			continue
		}
		successors := u.upgradeEntry(registry, valueOf(entry))
		if len(successors) > 1 {
			expanded[name] = true
		}
		for _, value := range successors {
			copied := entry.Clone()
			replace(valueOf(copied), value)
			entries = append(entries, copied)
		}
	}
	values.Items = entries
}

// valueOf returns the id of an entry, which may be wrapped as {id, required}.
func valueOf(entry *node) *node {
	if value := entry.Get("id"); value != nil {
		return value
	}
	return entry
}

// upgradeEntry returns the ids that take the place of one in a tag.
func (u *upgrader) upgradeEntry(registry string, value *node) []*node {
	value = value.Clone()
	switch registry {
	case "block":
		return u.upgradeBlockEntry(value)
	case biomeRegistry:
		tag := tagOf(value)
		if _, wasRetired := attributeTagNamed(tag); wasRetired && u.declaresBefore(v1_21_11) && !u.hasFile(u.file.Registry, tag) {
			u.note(Manual, value, "list its biomes", "the biome tag #%s was removed in 1.21.11, and is left out", tag)
			return nil
		}
	case structureRegistry:
		if successor := renamedStructureTags[tagOf(value)]; successor != "" {
			value = tagID(successor)
		}
	case featureRegistry:
		u.followLeafLitter(registry, value)
		if old, ok := u.oldReference(nameOf(value)); ok {
			value = id(old.new)
		}
	case placedRegistry:
		holders := list(value)
		u.renamePlaced(holders)
		u.dropSimpleSeagrass(holders)
		return holders.Items
	}
	return []*node{value}
}

func (u *upgrader) upgradeBlockEntry(value *node) []*node {
	if name, ok := renamedBlocks[nameOf(value)]; ok {
		return []*node{id(name)}
	}
	m, ok := u.meaningOf(tagOf(value))
	if !ok {
		return []*node{value}
	}
	var values []*node
	for _, tag := range m.tags {
		values = append(values, tagID(tag))
	}
	for _, block := range m.blocks {
		values = append(values, id(block))
	}
	return values
}

// followVanillaTag treats a file for one of vanilla's own tags as vanilla's was treated.
func (u *upgrader) followVanillaTag(values *node) {
	name := shorten(u.file.ID)
	change := tagChanges[name]
	if u.era >= change.since {
		return
	}
	flag := u.root.Get("replace")
	replaces := isBool(flag, true)
	if change.retired != nil && !replaces && !u.file.Vanilla {
		// The file adds to members that vanilla no longer supplies.
		values.Items = slices.Concat(set(change.retired...).Items, values.Items)
	}
	if !replaces {
		isLost := func(entry *node) bool { return slices.Contains(change.lost, nameOf(valueOf(entry))) }
		values.Items = slices.DeleteFunc(values.Items, isLost)
	} else if !listsAll(values, change.lost) {
		u.note(Manual, flag, "replace #"+change.rest+" as well",
			"this file replaces #%s, but the blocks that have left that tag still count, through #%s", name, change.rest)
	}
}

// listsAll reports whether the members of a tag's file include some blocks.
func listsAll(values *node, blocks []string) bool {
	return !slices.ContainsFunc(blocks, func(block string) bool {
		return !slices.ContainsFunc(values.Items, func(entry *node) bool { return nameOf(valueOf(entry)) == block })
	})
}

// isOptional reports whether the game does without an entry of a tag, if what it names is missing.
func isOptional(entry *node) bool { return isBool(entry.Get("required"), false) }
