// Package author builds a data pack from definitions, and writes it for the game.
package author

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A Pack is a data pack in the making. It is a codec.Resolver that finds its own
// resources and tags first, so later definitions can name earlier ones.
type Pack struct {
	codec.Resolver // what lies beneath it

	namespace   string
	description string
	resources   []addition
	tags        []*tag
	insertions  []insertion
}

type addition struct {
	registry, id string
	def          codec.Definition
	tree         *jsontree.Node
}

type tag struct {
	registry, id string
	values       []string // ids and #tags
	replace      bool
}

// New returns an empty pack. Its ids have the namespace, unless they name another.
func New(namespace, description string, beneath codec.Resolver) (*Pack, error) {
	if _, err := resource.ParseFull(namespace + ":x"); err != nil || strings.Trim(namespace, ".") == "" {
		return nil, fmt.Errorf("got the namespace %q, want one of a-z, 0-9 and _.-", namespace)
	}
	return &Pack{Resolver: beneath, namespace: namespace, description: description}, nil
}

// Namespace returns the namespace of the pack's own ids.
func (p *Pack) Namespace() string { return p.namespace }

// Len returns the number of resources and tags that were added.
func (p *Pack) Len() int { return len(p.resources) + len(p.tags) }

// ownID completes an id that is to name a file.
func (p *Pack) ownID(text string) (string, error) {
	if !resource.HasNamespace(text) {
		text = p.namespace + ":" + text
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

// reference completes an id that may be the pack's own, or else is the game's.
func (p *Pack) reference(registry, text string) (string, error) {
	if id, err := p.ownID(text); err == nil && p.find(registry, id) != nil {
		return id, nil
	}
	return resource.ParseFull(text)
}

func (p *Pack) find(registry, id string) *addition {
	i := slices.IndexFunc(p.resources, func(r addition) bool { return r.registry == registry && r.id == id })
	if i < 0 {
		return nil
	}
	return &p.resources[i]
}

// Add gives a definition an id and a file. It returns the named definition,
// which others then refer to by that id.
func (p *Pack) Add(name string, def codec.Definition) (codec.Definition, error) {
	family := def.Meta().Type().Family
	if family.Registry == "" {
		return nil, fmt.Errorf("got the %s %s, which has no file of its own; want a feature, a placed feature, "+
			"a state provider, a processor list or a biome", family.Name, def.Meta().Title())
	}
	id, err := p.ownID(name)
	if err != nil {
		return nil, err
	}
	if p.find(family.Registry, id) != nil {
		return nil, fmt.Errorf("the pack already has the %s %s", family.Name, id)
	}
	tree, err := codec.Encode(def)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", id, err)
	}
	if family.Registry == datapack.Biomes {
		completeBiome(tree)
	}
	named := codec.Named(def, id)
	p.resources = append(p.resources, addition{family.Registry, id, named, tree})
	return named, nil
}

// completeBiome adds the keys that the game requires and hzsh does not model.
func completeBiome(tree *jsontree.Node) {
	if tree.Get("carvers") == nil {
		tree.Set("carvers", jsontree.NewArray())
	}
	if tree.Get("effects") == nil {
		tree.Set("effects", jsontree.NewObject().Set("water_color", jsontree.NewString("#3f76e4")))
	}
}

// AddTag adds ids and #tags to a tag of a registry, and returns the tag's id.
// Unless replace is set, what the packs beneath put in that tag stays.
func (p *Pack) AddTag(registry, name string, values []string, replace bool) (string, error) {
	id, err := p.ownID(strings.TrimPrefix(name, "#"))
	if err != nil {
		return "", err
	}
	values = slices.Clone(values)
	for i, value := range values {
		if values[i], err = p.tagValue(registry, value); err != nil {
			return "", err
		}
	}
	t := p.findTag(registry, id)
	if t == nil {
		t = &tag{registry: registry, id: id}
		p.tags = append(p.tags, t)
	}
	before := *t
	t.values, t.replace = append(t.values, values...), t.replace || replace
	if _, err := p.Tag(registry, id); err != nil {
		*t = before
		return "", err
	}
	return id, nil
}

// tagValue completes a member of a tag, which must exist.
func (p *Pack) tagValue(registry, value string) (string, error) {
	name, isTag := strings.CutPrefix(value, "#")
	if !isTag {
		id, err := p.reference(registry, name)
		if err == nil {
			err = p.Exists(registry, id)
		}
		return id, err
	}
	if id, err := p.ownID(name); err == nil && p.findTag(registry, id) != nil {
		return "#" + id, nil
	}
	id, err := resource.ParseFull(name)
	return "#" + id, err
}

func (p *Pack) findTag(registry, id string) *tag {
	i := slices.IndexFunc(p.tags, func(t *tag) bool { return t.registry == registry && t.id == id })
	if i < 0 {
		return nil
	}
	return p.tags[i]
}

// Definition implements codec.Resolver.
func (p *Pack) Definition(f *codec.Family, id string) (codec.Definition, error) {
	if r := p.find(f.Registry, id); r != nil {
		return r.def, nil
	}
	return p.Resolver.Definition(f, id)
}

// Exists implements codec.Resolver.
func (p *Pack) Exists(registry, id string) error {
	if p.find(registry, id) != nil {
		return nil
	}
	return p.Resolver.Exists(registry, id)
}

// Tag implements codec.Resolver.
func (p *Pack) Tag(registry, id string) ([]string, error) { return p.members(registry, id, nil) }

func (p *Pack) members(registry, id string, inside []string) ([]string, error) {
	beneath, err := p.Resolver.Tag(registry, id)
	t := p.findTag(registry, id)
	if t == nil {
		return beneath, err
	}
	if slices.Contains(inside, id) {
		return nil, errors.New("the tag #" + id + " contains itself")
	}
	var members []string
	if !t.replace {
		members = slices.Clone(beneath)
	}
	for _, value := range t.values {
		more := []string{value}
		if nested, isTag := strings.CutPrefix(value, "#"); isTag {
			if more, err = p.members(registry, nested, append(inside, id)); err != nil {
				return nil, err
			}
		}
		for _, member := range more {
			if !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	return members, nil
}
