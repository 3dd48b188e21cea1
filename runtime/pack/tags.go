package pack

import (
	"errors"
	"slices"
	"strings"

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
	id, err := b.ownID(strings.TrimPrefix(name, "#"))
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
	if id, err := b.ownID(name); err == nil && b.findTag(registry, id) != nil {
		return "#" + id, nil
	}
	id, err := resource.ParseFull(name)
	return "#" + id, err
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
	beneath, err := b.Resolver.Tag(registry, id)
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
	for _, value := range t.values {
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
