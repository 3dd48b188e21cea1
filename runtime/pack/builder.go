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

// A Builder is a data pack in the making. It is a codec.Resolver that finds its own
// resources and tags first, so later definitions can name earlier ones.
type Builder struct {
	codec.Resolver // of the loaded packs

	namespace   string
	description string
	resources   []addition
	tags        []*tag
	biomeEdits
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

// Len returns the number of resources and tags that were added.
func (b *Builder) Len() int { return len(b.resources) + len(b.tags) }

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

// reference completes an id that refers to a resource. Without a namespace, it means
// the pack's own resource if there is one, and otherwise the game's.
func (b *Builder) reference(registry, text string) (string, error) {
	if id, err := b.ownID(text); err == nil && b.find(registry, id) != nil {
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

// Add gives a definition an id and a file. It returns the named definition,
// which others then refer to by that id.
func (b *Builder) Add(name string, def codec.Definition) (codec.Definition, error) {
	family := def.Meta().Type().Family
	if family.Registry == "" {
		return nil, fmt.Errorf("got the %s %s, which has no file of its own; want %s", family.Name, def.Meta().Title(), Addable)
	}
	id, err := b.ownID(name)
	if err != nil {
		return nil, err
	}
	if b.find(family.Registry, id) != nil {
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
		completeBiome(tree)
	}
	named := codec.Named(def, id)
	b.resources = append(b.resources, addition{family.Registry, id, named, tree})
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
	if r := b.find(f.Registry, id); r != nil {
		return r.def, nil
	}
	return b.Resolver.Definition(f, id)
}

// Exists implements codec.Resolver.
func (b *Builder) Exists(registry, id string) error {
	if b.find(registry, id) != nil {
		return nil
	}
	return b.Resolver.Exists(registry, id)
}
