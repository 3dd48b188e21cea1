package pack

import (
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A file is one resource or tag, ready to be written.
type file struct {
	registry, id string
	tree         *jsontree.Node
}

func (f file) path() string {
	return resource.Split(f.id).File(f.registry, ".json")
}

// files returns all that goes under data, sorted by path.
func (b *Builder) files(stack *datapack.Registry) ([]file, error) {
	biomes, err := b.editBiomes(stack)
	if err != nil {
		return nil, err
	}
	var files []file
	for id, tree := range biomes {
		files = append(files, file{datapack.Biomes, id, tree})
	}
	for _, r := range b.resources {
		if r.registry != datapack.Biomes || biomes[r.id] == nil {
			files = append(files, file{r.registry, r.id, r.tree})
		}
	}
	for _, t := range b.tags {
		tree := jsontree.NewObject()
		if t.replace {
			tree.Set("replace", jsontree.NewBool(true))
		}
		tree.Set("values", stringList(t.values))
		files = append(files, file{datapack.TagsOf(t.registry), t.id, tree})
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.path(), b.path()) })
	return files, nil
}

func stringList(texts []string) *jsontree.Node {
	list := jsontree.NewArray()
	for _, text := range texts {
		list.Items = append(list.Items, jsontree.NewString(text))
	}
	return list
}

// dependencies returns the packs that must be loaded before the files: those with
// a resource that the files override or refer to.
func dependencies(files []file, stack *datapack.Registry) []*datapack.Pack {
	needed := map[*datapack.Pack]bool{}
	note := func(registry, id string) {
		if provider := stack.File(registry, id); provider != nil && !provider.Pack.Vanilla {
			needed[provider.Pack] = true
		}
	}
	for _, f := range files {
		note(f.registry, f.id)
		for n := range f.tree.All() {
			id, err := resource.Parse(n.Text)
			if n.Kind != jsontree.String || err != nil {
				continue
			}
			for _, registry := range referable {
				if id.Tag {
					registry = datapack.TagsOf(registry)
				}
				note(registry, id.Full())
			}
			note(datapack.TagsOf(datapack.Blocks), id.Full()) // tag_match writes no #
		}
	}
	return slices.DeleteFunc(stack.Packs(), func(pack *datapack.Pack) bool { return !needed[pack] })
}

// referable are the registries that a definition can name.
var referable = append([]string{
	datapack.Features, datapack.PlacedFeatures, datapack.StateProviders, datapack.ProcessorLists,
	datapack.Biomes, datapack.Templates, datapack.Fluids,
}, datapack.TerrainParts...)
