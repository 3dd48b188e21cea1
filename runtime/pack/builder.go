package pack

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A Builder is a data pack in the making, or the edits to one that was opened. It is a
// codec.Resolver that finds its own resources and tags first, so later definitions can
// name earlier ones.
type Builder struct {
	codec.Resolver // of the loaded packs

	namespace   string
	description string
	resources   []addition
	tags        []*tag
	biomeEdits
	others []content // the files of AddFile, sorted by path

	opened *opened // nil for a new pack
}

// An addition is a definition that was given an id.
type addition struct {
	registry, id string
	def          codec.Definition
	tree         *jsontree.Node
}

// NewBuilder returns an empty pack. Its ids have the namespace, unless they name another.
func NewBuilder(namespace, description string, beneath codec.Resolver) (*Builder, error) {
	if _, err := resource.ParseFull(namespace + ":x"); err != nil || strings.Trim(namespace, ".") == "" {
		return nil, fmt.Errorf("got the namespace %q, want one of a-z, 0-9 and _.-", namespace)
	}
	return &Builder{Resolver: beneath, namespace: namespace, description: description}, nil
}

// Namespace returns the namespace of the pack's own ids.
func (b *Builder) Namespace() string { return b.namespace }

// Len returns the number of resources, tags and other files that were added.
func (b *Builder) Len() int { return len(b.resources) + len(b.tags) + len(b.others) }

// ownID gives an id the pack's namespace if it has none, and checks that it can name a file.
func (b *Builder) ownID(text string) (string, error) {
	if !resource.HasNamespace(text) {
		text = b.namespace + ":" + text
	}
	id, err := resource.ParseFull(text)
	if err != nil {
		return "", err
	}
	for part := range strings.SplitSeq(strings.Replace(id, ":", "/", 1), "/") {
		if part == "" || part == "." || part == ".." {
			return "", fmt.Errorf("got the id %q, want one that can name a file", text)
		}
	}
	return id, nil
}

// idIn is ownID for a member of a registry. In an opened pack, a name without a
// namespace means the file of that name that the pack has, if it has one.
func (b *Builder) idIn(registry, text string) (string, error) {
	id, err := b.ownID(text)
	if err != nil || resource.HasNamespace(text) || b.opened == nil || b.has(registry, id) {
		return id, err
	}
	namesakes := slices.DeleteFunc(b.opened.pack.IDs(registry), func(other string) bool { return resource.Split(other).Path != text })
	switch len(namesakes) {
	case 0:
		return id, nil
	case 1:
		return namesakes[0], nil
	}
	return "", fmt.Errorf("got %s, want an id with its namespace: the pack has %s", text, strings.Join(namesakes, " and "))
}

// has reports whether the pack has a file for a resource or a tag, or will have.
func (b *Builder) has(registry, id string) bool {
	tagged, isTag := datapack.TaggedBy(registry)
	return b.find(registry, id) != nil || isTag && b.findTag(tagged, id) != nil || b.opened.file(registry, id) != nil
}

// reference completes an id that refers to a resource. Without a namespace, it means
// the pack's own resource if there is one, and otherwise the game's.
func (b *Builder) reference(registry, text string) (string, error) {
	if id, err := b.idIn(registry, text); err == nil && b.has(registry, id) {
		return id, nil
	}
	return resource.ParseFull(text)
}

func (b *Builder) find(registry, id string) *addition {
	i := slices.IndexFunc(b.resources, func(r addition) bool { return r.registry == registry && r.id == id })
	if i < 0 {
		return nil
	}
	return &b.resources[i]
}

// Addable lists, in prose, what Add takes.
const Addable = "a feature, a placed feature, a state provider, a processor list, a biome, " +
	"or any part of terrain but a generator or a biome source"

// Add gives a definition an id and a file. In an opened pack, it replaces any that has the id. It returns
// the named definition, which others then refer to by that id.
func (b *Builder) Add(name string, def codec.Definition) (codec.Definition, error) {
	family := def.Meta().Type().Family
	if family.Registry == "" {
		return nil, fmt.Errorf("got the %s %s, which has no file of its own; want %s", family.Name, def.Meta().Title(), Addable)
	}
	id, err := b.idIn(family.Registry, name)
	if err != nil {
		return nil, err
	}
	if b.opened == nil && b.find(family.Registry, id) != nil {
		return nil, fmt.Errorf("the pack already has the %s %s", family.Name, id)
	}
	tree, err := codec.Encode(def)
	if err == nil {
		err = checkNoisesNamed(def)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", id, err)
	}
	if family.Registry == datapack.Biomes {
		b.noteBiome(id, def, tree)
	}
	named := codec.Named(def, id)
	if b.opened != nil {
		named = codec.Located(def, id, b.opened.placeOf(family.Registry, id))
		b.opened.restore(family.Registry, id)
	}
	added := addition{family.Registry, id, named, tree}
	if earlier := b.find(family.Registry, id); earlier != nil {
		*earlier = added
	} else {
		b.resources = append(b.resources, added)
	}
	return named, nil
}

// checkNoisesNamed refuses a definition whose file would hold a noise written out.
// The game reads such a file, and then fails to make the world.
func checkNoisesNamed(def codec.Definition) (err error) {
	codec.Walk(def, func(part codec.Definition) bool {
		if part == def {
			return true
		}
		meta := part.Meta()
		if meta.Type().Family == density.Noises && meta.ID() == "" {
			err = errors.New("it holds a noise that has no id, and the game seeds a noise by its id; " +
				`add the noise first, as in hills = pack.add("hills", noises.noise(...)), and use the result`)
		}
		// What has an id has a file of its own, but a world preset writes its dimensions out.
		return meta.ID() == "" || meta.Type().Family == generator.Dimensions
	})
	return err
}

// Definition implements codec.Resolver.
func (b *Builder) Definition(f *codec.Family, id string) (codec.Definition, error) {
	if b.opened != nil && len(b.resources)+len(b.opened.removed) > 0 {
		return (&rebinder{b, map[fileKey]codec.Definition{}}).Definition(f, id)
	}
	return b.boundDefinition(f, id)
}

// boundDefinition returns a definition with the parts that it had when it was made.
func (b *Builder) boundDefinition(f *codec.Family, id string) (codec.Definition, error) {
	if r := b.find(f.Registry, id); r != nil {
		return r.def, nil
	}
	return b.under(f.Registry, id).Definition(f, id)
}

// under returns what to ask about an id that was not added.
func (b *Builder) under(registry, id string) codec.Resolver {
	if b.opened.isRemoved(registry, id) {
		return b.opened.without
	}
	return b.Resolver
}

// Exists implements codec.Resolver.
func (b *Builder) Exists(registry, id string) error {
	if b.find(registry, id) != nil {
		return nil
	}
	return b.under(registry, id).Exists(registry, id)
}
