package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file finds the ids that a file names, as it was written.

// A mention is an id in a file.
type mention struct {
	at       *node
	registry string // of a tag, the registry of tags
	id       string // in full, without "#"

	// The versions before strictFrom load the file although they lack the id.
	strictFrom Format
	test       *node // the predicate or rule test whose "tag" it is, or nil
}

// never is a format that no version reaches.
const never = Current + 1

func (r mention) isTag() bool { return strings.HasPrefix(r.registry, tagRegistryPrefix) }

// String gives the id with its kind, such as "the block tag #minecraft:air".
func (r mention) String() string {
	kind := strings.TrimPrefix(strings.TrimPrefix(r.registry, tagRegistryPrefix), "worldgen/")
	kind = strings.ReplaceAll(kind, "_", " ")
	if r.isTag() {
		return "the " + kind + " tag #" + r.id
	}
	return "the " + kind + " " + r.id
}

type mentions []mention

// mentionsIn returns the game's own ids that a file names, outside the types of mods.
func mentionsIn(registry string, root *node) mentions {
	var found mentions
	walkFile(registry, root, found.addSite)
	for _, dimension := range dimensionsIn(registry, root) {
		found.addBiomeSource(dimension.Get("generator"))
	}
	if registry == structureRegistry && !isModded(root) || isModifierRegistry(registry) {
		found.addSet(biomeRegistry, root.Get("biomes"))
	}
	if tagged, isTag := strings.CutPrefix(registry, tagRegistryPrefix); isTag {
		for _, entry := range itemsOf(root.Get("values")) {
			if !isOptional(entry) {
				found.add(tagged, valueOf(entry), Oldest)
			}
		}
	}
	return found
}

// add takes an id or a #tag, or a list of them, and the format from which a tag must exist.
func (found *mentions) add(registry string, set *node, tagsFrom Format) {
	for _, n := range itemsOf(set) {
		r := mention{at: n, registry: registry, id: nameOf(n), strictFrom: Oldest}
		if tag := tagOf(n); tag != "" {
			r = mention{at: n, registry: tagRegistryPrefix + registry, id: tag, strictFrom: tagsFrom}
		}
		if r.id != "" && !resource.HasNamespace(r.id) {
			r.id = resource.Qualify(r.id)
			*found = append(*found, r)
		}
	}
}

func (found *mentions) addSet(registry string, set *node) {
	found.add(registry, set, v1_21_2)
}

func (found *mentions) addSite(s site) {
	switch {
	case s.inMod:
	case s.role == densityRole:
		found.addSet(noiseRegistry, noiseOf(s.node))
		inputs := inputsOf(s.node)
		if s.key == "noise_router" || s.key == "aquifers" {
			inputs = s.Children()
		}
		found.addSet(densityRegistry, list(inputs...))
	case s.role == ruleRole:
		found.addSet(noiseRegistry, s.Get("noise"))
	case s.role == biomeRole:
		for _, step := range itemsOf(s.Get("features")) {
			found.addSet(placedRegistry, step)
		}
	default:
		found.addFields(s, s.node)
		if config := configOf(s); config != nil {
			found.addFields(s, config)
		}
	}
}

// addFields looks at the fields of s, which may be wrapped in an object of their own.
func (found *mentions) addFields(s site, fields *node) {
	for _, m := range fields.Members {
		switch role := roleUnder(s.role, typeOf(s.node), m.Key); {
		case role == featureRole:
			found.addSet(featureRegistry, m.Value)
		case role == placedRole:
			found.addSet(placedRegistry, m.Value)
		case m.Key == "Name" || m.Key == "block" || m.Key == "id" && s.key != "data":
			found.add(blockRegistry, m.Value, Oldest)
		case slices.Contains(tagOnlyKeys, m.Key) && s.role != carverRole:
			found.add(blockRegistry, m.Value, v26_2)
		case slices.Contains(setKeys, m.Key):
			found.addSet(blockRegistry, m.Value)
		case m.Key == "fluids":
			found.addSet(fluidRegistry, m.Value)
		case m.Key == "biomes":
			found.addSet(biomeRegistry, m.Value)
		case strings.HasSuffix(m.Key, "processors"):
			found.addSet(processorRegistry, m.Value)
		case m.Key == "tag" && isTagTest(s.node) && m.Value.Is(jsontree.String):
			id := resource.Qualify(nameOf(m.Value))
			*found = append(*found, mention{at: m.Value, registry: blockTagRegistry, id: id, strictFrom: never, test: s.node})
		}
	}
}

func isTagTest(n *node) bool {
	return typeOf(n) == "matching_block_tag" || nameOf(n.Get("predicate_type")) == "tag_match"
}

// addBiomeSource leaves out a checkerboard, which walkFile visits.
func (found *mentions) addBiomeSource(generator *node) {
	source := generator.Get("biome_source")
	switch {
	case isModded(generator):
	case typeOf(source) == "fixed":
		found.addSet(biomeRegistry, source.Get("biome"))
	case typeOf(source) == "multi_noise":
		for _, entry := range itemsOf(source.Get("biomes")) {
			found.addSet(biomeRegistry, entry.Get("biome"))
		}
	}
}
