package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
)

// This file reads what a user types: the name of a registry, and a pattern.

// tagsPrefix starts the folder of every registry of tags.
var tagsPrefix = datapack.TagsOf("")

func holdsTags(registry string) bool { return strings.HasPrefix(registry, tagsPrefix) }

// allRegistries returns them with the tags last, and otherwise by name.
func allRegistries() []string {
	var plain, tags []string
	for _, registry := range append(datapack.Registries(), datapack.Blocks, datapack.Fluids) {
		if holdsTags(registry) {
			tags = append(tags, registry)
		} else {
			plain = append(plain, registry)
		}
	}
	byName := func(a, b string) int { return strings.Compare(nameOf(a), nameOf(b)) }
	slices.SortFunc(plain, byName)
	slices.SortFunc(tags, byName)
	return append(plain, tags...)
}

// nameOf returns the short name under which a registry is listed.
func nameOf(registry string) string {
	if tagged, isTag := strings.CutPrefix(registry, tagsPrefix); isTag {
		return nameOf(tagged) + "_tag"
	}
	switch {
	case registry == datapack.Templates:
		return "structure_template" // its folder has the same name as that of the structures
	case slices.Contains(mod.ModifierFolders, registry):
		return strings.ReplaceAll(registry, "/", "_")
	}
	return path.Base(registry)
}

// otherNames are those of older versions, of the Starlark modules, and of everyday speech.
var otherNames = map[string][]string{
	"configured_feature": {datapack.Features},
	"configured_carver":  {datapack.Carvers},
	"density":            {datapack.Densities},
	"densities":          {datapack.Densities},
	"material":           {datapack.MaterialConditions, datapack.MaterialRules},
	"template":           {datapack.Templates},
	"biome_modifier":     mod.ModifierFolders,
}

// registriesNamed returns the registries that a word stands for, or nil. It takes a
// short name or a folder, in the singular or the plural.
func registriesNamed(word string) []string {
	word = strings.ReplaceAll(resource.Short(strings.ToLower(word)), "-", "_")
	word = strings.ReplaceAll(strings.TrimSuffix(word, "/"), "worldgen/", "")
	if tagged, isTag := strings.CutPrefix(word, tagsPrefix); isTag {
		word = strings.TrimSuffix(tagged, "s") + "_tag"
	}
	word = strings.ReplaceAll(word, "/", "_")
	for _, name := range []string{word, strings.TrimSuffix(word, "s"), word + "s"} {
		if name == "tag" {
			return slices.DeleteFunc(allRegistries(), func(registry string) bool { return !holdsTags(registry) })
		}
		if registries := otherNames[name]; registries != nil {
			return registries
		}
		for _, registry := range allRegistries() {
			if nameOf(registry) == name {
				return []string{registry}
			}
		}
	}
	return nil
}

// Names returns the short name of each registry, and "tags", which stands for all that hold tags.
func Names() []string {
	var names []string
	for _, registry := range allRegistries() {
		names = append(names, nameOf(registry))
	}
	return append(names, "tags")
}

// spellings returns the names and the folders among which to look for a mistyped one.
func spellings() []string {
	all := append(Names(), allRegistries()...)
	for _, name := range Names() {
		all = append(all, strings.TrimSuffix(name, "s")+"s")
	}
	return all
}

// matcher returns the test that a pattern stands for. Plain text matches any id that contains it.
// With * for any text or ? for one letter, it must match the whole id, with or without its namespace.
// A pattern that starts with # matches only tags. Case is ignored.
func matcher(pattern string) func(id string) bool {
	pattern, onlyTags := strings.CutPrefix(strings.ToLower(pattern), "#")
	expression := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\uFFFD"))
	if strings.ContainsAny(pattern, "*?") {
		expression = "^([^:]*:)?" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(expression) + "$"
	}
	wanted := regexp.MustCompile(expression)
	return func(id string) bool {
		id, isTag := strings.CutPrefix(id, "#")
		if onlyTags && !isTag {
			return false
		}
		if !resource.HasNamespace(pattern) {
			id = resource.Short(id) // or "mine" would match all that the game has
		}
		return wanted.MatchString(id)
	}
}
