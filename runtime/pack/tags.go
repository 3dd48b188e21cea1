package pack

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A tag is what the pack adds to one tag of a registry.
type tag struct {
	registry, id string
	values       []string // ids and #tags
	replace      bool
}

// AddTag adds ids and #tags to a tag of a registry, and returns the tag's id.
// Unless replace is set, what the packs beneath put in that tag stays.
func (b *Builder) AddTag(registry, name string, values []string, replace bool) (string, error) {
	id, err := b.idIn(datapack.TagsOf(registry), strings.TrimPrefix(name, "#"))
	if err != nil {
		return "", err
	}
	values = slices.Clone(values)
	for i, value := range values {
		values[i], err = b.tagValue(registry, value)
		if err != nil {
			return "", err
		}
	}
	tagsBefore := b.tags
	t := b.findTag(registry, id)
	if t == nil {
		t = &tag{registry: registry, id: id}
		b.tags = append(b.tags, t)
	}
	before := *t
	t.values = append(t.values, values...)
	t.replace = t.replace || replace
	if _, err := b.Tag(registry, id); err != nil {
		*t = before
		b.tags = tagsBefore
		return "", err
	}
	return id, nil
}

// tagValue completes a member of a tag, which must exist.
func (b *Builder) tagValue(registry, value string) (string, error) {
	name, isTag := strings.CutPrefix(value, "#")
	if !isTag {
		id, err := b.reference(registry, name)
		if err == nil {
			err = b.Exists(registry, id)
		}
		return id, err
	}
	if id, err := b.idIn(datapack.TagsOf(registry), name); err == nil && b.has(datapack.TagsOf(registry), id) {
		return "#" + id, nil
	}
	id, err := resource.ParseFull(name)
	return "#" + id, err
}

// savedMembers returns the entries of an opened pack's own file for a tag, less the optional ones that are missing.
func (b *Builder) savedMembers(registry, id string) (values []string) {
	saved := b.opened.file(datapack.TagsOf(registry), id)
	if saved == nil {
		return nil
	}
	tree, _ := saved.Tree() // one that does not parse has none
	for _, entry := range tree.Get("values").Children() {
		value := memberOf(entry)
		name, isTag := strings.CutPrefix(value, "#")
		if isTag && b.Exists(datapack.TagsOf(registry), name) == nil || !isTag && b.Exists(registry, name) == nil {
			values = append(values, value)
		}
	}
	return values
}

// memberOf returns the full id or #tag that an entry of a tag's file names.
func memberOf(entry *jsontree.Node) string {
	name, isTag := strings.CutPrefix(cmp.Or(entry.Get("id"), entry).Text, "#")
	if isTag {
		return "#" + resource.Qualify(name)
	}
	return resource.Qualify(name)
}

// extendTag returns a tag's file with what another file for that tag adds.
func extendTag(old, more *jsontree.Node) *jsontree.Node {
	if !old.Get("values").Is(jsontree.Array) {
		return more
	}
	joined := old.Clone()
	values := joined.Get("values")
	for _, entry := range more.Get("values").Children() {
		if !slices.ContainsFunc(values.Items, func(other *jsontree.Node) bool { return memberOf(other) == memberOf(entry) }) {
			values.Items = append(values.Items, entry)
		}
	}
	if replace := more.Get("replace"); replace != nil && replace.Text == "true" {
		joined.Set("replace", replace)
	}
	return joined
}

func isTagRegistry(registry string) bool {
	_, isTag := datapack.TaggedBy(registry)
	return isTag
}

func (b *Builder) findTag(registry, id string) *tag {
	i := slices.IndexFunc(b.tags, func(t *tag) bool { return t.registry == registry && t.id == id })
	if i < 0 {
		return nil
	}
	return b.tags[i]
}

// Tag implements codec.Resolver.
func (b *Builder) Tag(registry, id string) ([]string, error) { return b.members(registry, id, nil) }

// members expands a tag. Inside lists the tags that are being expanded around it.
func (b *Builder) members(registry, id string, inside []string) ([]string, error) {
	beneath, err := b.under(datapack.TagsOf(registry), id).Tag(registry, id)
	t := b.findTag(registry, id)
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
	values := t.values
	if t.replace {
		values = slices.Concat(b.savedMembers(registry, id), values)
	}
	for _, value := range values {
		more := []string{value}
		if nested, isTag := strings.CutPrefix(value, "#"); isTag {
			more, err = b.members(registry, nested, append(inside, id))
			if err != nil {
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
