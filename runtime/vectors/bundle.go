package vectors

import (
	"encoding/json"
	"errors"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A bundle gathers the definitions and tags that a feature needs, as the files of a pack.
type bundle struct {
	registry *datapack.Registry
	files    map[string]json.RawMessage
}

func packPath(registry, id string) string {
	return resource.Split(id).File(registry, ".json")
}

// addDefinition adds def and each named definition inside it, with the tags that they name.
func (b bundle) addDefinition(def codec.Definition) (err error) {
	codec.Walk(def, func(part codec.Definition) bool {
		meta := part.Meta()
		if meta.ID() == "" {
			return true
		}
		path := packPath(meta.Type().Family.Registry, meta.ID())
		if b.files[path] != nil {
			return false
		}
		tree, encodeErr := codec.Encode(part)
		if encodeErr != nil {
			err = errors.Join(err, encodeErr)
			return true
		}
		b.files[path] = tree.Compact()
		b.addTagsIn("", tree)
		return true
	})
	return err
}

// taggedRegistries are those whose tags a definition can name.
var taggedRegistries = []string{datapack.Blocks, datapack.Fluids, datapack.Biomes, datapack.PlacedFeatures}

// addTagsIn adds the tags that are named in n, which is the value of key. JSON alone does
// not say which registry a tag is of, so it is taken from each one that has it.
func (b bundle) addTagsIn(key string, n *jsontree.Node) {
	id, hasHash := strings.CutPrefix(n.Text, "#")
	if n.Kind == jsontree.String && (hasHash || key == "tag") {
		for _, registry := range taggedRegistries {
			b.addTag(registry, id)
		}
	}
	for _, item := range n.Items {
		b.addTagsIn("", item)
	}
	for _, m := range n.Members {
		b.addTagsIn(m.Key, m.Value)
	}
}

// addOverriddenTags adds the game's tags that a pack has changed, since the engine
// reads some of those by itself.
func (b bundle) addOverriddenTags() {
	for _, registry := range []string{datapack.Blocks, datapack.Fluids} {
		for _, id := range b.registry.IDs(datapack.TagsOf(registry)) {
			if len(b.registry.Versions(datapack.TagsOf(registry), id)) > 1 {
				b.addTag(registry, id)
			}
		}
	}
}

func (b bundle) addTag(registry, id string) {
	members, err := b.registry.Tag(registry, id)
	if err != nil {
		return // this registry has no such tag
	}
	values := jsontree.NewArray()
	for _, member := range members {
		values.Items = append(values.Items, jsontree.NewString(member))
	}
	tag := jsontree.NewObject().Set("replace", jsontree.NewBool(true)).Set("values", values)
	b.files[packPath(datapack.TagsOf(registry), id)] = tag.Compact()
}
