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

// A bundle gathers the files of a pack that would stand in for the user's own.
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
		tree, bad := codec.Encode(part)
		if err = errors.Join(err, bad); bad == nil {
			b.files[path] = tree.Compact()
			b.addTagsIn("", tree)
		}
		return true
	})
	return err
}

// taggedRegistries are those whose tags a definition can name.
var taggedRegistries = []string{datapack.Blocks, datapack.Fluids, datapack.Biomes, datapack.PlacedFeatures}

// addTagsIn adds a tag from each registry that has it: JSON alone does not say which is meant.
func (b bundle) addTagsIn(key string, n *jsontree.Node) {
	if id, marked := strings.CutPrefix(n.Text, "#"); n.Kind == jsontree.String && (marked || key == "tag") {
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
	b.files[packPath(datapack.TagsOf(registry), id)] = jsontree.NewObject().Set("replace", jsontree.NewBool(true)).Set("values", values).Compact()
}
