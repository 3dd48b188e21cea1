package pack

import (
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A file is one resource or tag, ready to be written.
type file struct {
	registry, id string
	tree         *jsontree.Node // as 26.3 has it
	from         *datapack.File // that it is an edited copy of, or nil
}

func (f file) path() string {
	return resource.Split(f.id).File(f.registry, ".json")
}

func (f file) is(registry, id string) bool { return f.registry == registry && f.id == id }

// indexOf returns where the file of a resource is among some, or -1.
func indexOf(files []file, registry, id string) int {
	return slices.IndexFunc(files, func(f file) bool { return f.is(registry, id) })
}

// files returns the resources and tags that the pack has for a format, sorted by path.
// The stack is what they go on top of.
func (b *Builder) files(stack *datapack.Registry, format upgrade.Format) ([]file, error) {
	files, err := b.biomeFiles(stack, format)
	if err != nil {
		return nil, err
	}
	for _, r := range b.resources {
		if indexOf(files, r.registry, r.id) < 0 {
			files = append(files, file{registry: r.registry, id: r.id, tree: r.tree})
		}
	}
	for _, t := range b.tags {
		tree := jsontree.NewObject()
		if t.replace {
			tree.Set("replace", jsontree.NewBool(true))
		}
		values := stringList(t.values)
		registry := datapack.TagsOf(t.registry)
		if i := indexOf(files, registry, t.id); i >= 0 {
			values.Items = append(values.Items, files[i].tree.Get("values").Items...)
			files = slices.Delete(files, i, i+1)
		}
		files = append(files, file{registry: registry, id: t.id, tree: tree.Set("values", values)})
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
