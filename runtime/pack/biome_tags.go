package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file puts a new biome in tags, which is how structures and some mobs choose their biomes.

// dimensionTags gives the tag of all the biomes of each of the game's dimensions.
var dimensionTags = map[string]string{
	datapack.Overworld: "minecraft:is_overworld", datapack.Nether: "minecraft:is_nether", datapack.End: "minecraft:is_end",
}

func isDimensionTag(tag string) bool {
	return slices.Contains(slices.Collect(maps.Values(dimensionTags)), tag)
}

// inheritTags puts a biome in its dimension's tag, and in those that all its models are in.
func (e *biomeEditor) inheritTags(p Placement, models []string) {
	var wanted []string
	for _, tag := range e.inheritableTags() {
		if tag == dimensionTags[p.Dimension] || !isDimensionTag(tag) && len(models) > 0 && e.tagHas(tag, models...) {
			wanted = append(wanted, tag)
		}
	}
	// A tag that holds such a tag gets the biome from there, if it is to have it at all.
	decides := func(inner string) bool { return slices.Contains(wanted, inner) || isDimensionTag(inner) }
	for _, tag := range wanted {
		if !e.tagHas(tag, p.Biome) && !slices.ContainsFunc(e.tagsInside(tag), decides) {
			e.joinTag(tag, p.Biome)
		}
	}
}

// inheritableTags returns the biome tags of the editor's version, sorted. It leaves out those of
// the game's that have since become attributes, which a biome joins if it has the attribute.
func (e *biomeEditor) inheritableTags() []string {
	registry := datapack.TagsOf(datapack.Biomes)
	tags := slices.DeleteFunc(e.stack.IDs(registry), func(id string) bool {
		since := upgrade.Arrival(registry, id)
		return since > e.format || since == 0 && e.loaded.Exists(registry, id) != nil
	})
	for _, t := range e.builder.tags {
		if t.registry == datapack.Biomes {
			tags = append(tags, t.id)
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// tagHas reports whether all of some biomes are in a tag.
func (e *biomeEditor) tagHas(tag string, biomes ...string) bool {
	members, _ := e.members(tag) // a broken tag has those that are sound
	return every(biomes, func(id string) bool { return slices.Contains(members, id) })
}

// members expands a biome tag. Unlike Builder.Tag, it sees what the pack adds to a tag that one of another pack holds.
func (e *biomeEditor) members(tag string) ([]string, error) {
	members, err := e.builder.Tag(datapack.Biomes, tag)
	for _, inner := range e.tagsInside(tag) {
		if e.builder.findTag(datapack.Biomes, inner) != nil {
			more, _ := e.builder.Tag(datapack.Biomes, inner) // its faults are the outer tag's too
			members = slices.Concat(members, more)
		}
	}
	return resource.Distinct(members), err
}

// tagsInside returns the tags that a biome tag holds, at any depth.
func (e *biomeEditor) tagsInside(tag string) []string {
	found := []string{tag}
	for i := 0; i < len(found); i++ {
		for _, value := range e.tagValues(found[i]) {
			inner, isTag := strings.CutPrefix(value, "#")
			if isTag && !slices.Contains(found, resource.Qualify(inner)) {
				found = append(found, resource.Qualify(inner))
			}
		}
	}
	return found[1:]
}

// tagValues returns the ids and #tags that the files of a biome tag list, with the pack's on top.
func (e *biomeEditor) tagValues(tag string) []string {
	values := mod.LoaderTagEntries(datapack.Biomes, tag)
	for _, f := range e.stack.Versions(datapack.TagsOf(datapack.Biomes), tag) {
		tree, _ := f.Tree() // one that does not parse lists nothing
		if flag := tree.Get("replace"); flag != nil && flag.Text == "true" {
			values = nil
		}
		for _, entry := range tree.Get("values").Children() {
			values = append(values, cmp.Or(entry.Get("id"), entry).Text)
		}
	}
	own := e.builder.findTag(datapack.Biomes, tag)
	switch {
	case own == nil:
		return values
	case own.replace:
		return own.values
	}
	return append(values, own.values...)
}

// joinTag adds ids and #tags to a tag of biomes.
func (e *biomeEditor) joinTag(id string, values ...string) {
	t := e.builder.findTag(datapack.Biomes, id)
	if t == nil {
		t = &tag{registry: datapack.Biomes, id: id}
		e.builder.tags = append(e.builder.tags, t)
	}
	t.values = append(t.values, values...)

	key := fileKey{datapack.TagsOf(datapack.Biomes), id}
	f := e.open[key]
	if f == nil {
		f = &file{registry: key.registry, id: id, tree: jsontree.NewObject().Set("values", jsontree.NewArray())}
	}
	list := f.tree.Get("values")
	for _, value := range values {
		entry := jsontree.NewString(value)
		if mod.IsLoaderID(strings.TrimPrefix(value, "#")) {
			// Loaders differ in their tags, and one that is missing would empty this one.
			entry = jsontree.NewObject().Set("id", entry).Set("required", jsontree.NewBool(false))
		}
		list.Items = append(list.Items, entry)
	}
	e.save(f)
}
