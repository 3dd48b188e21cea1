package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// Remove takes a resource or a #tag out of the pack, with its copies in all overlays.
// The kind is a registry as [Kind] names it. It may be empty if only one has the id.
func (b *Builder) Remove(ws *workspace.Workspace, name, kind string) error {
	key, err := b.findMember(name, kind)
	if err != nil {
		return err
	}
	if b.opened.file(key.registry, key.id) != nil {
		others, err := b.opened.othersIn(ws)
		if err != nil {
			return err
		}
		others.Warn = nil
		b.opened.without = workspace.New(others).Registry
		b.opened.removed = append(b.opened.removed, key)
	}
	b.resources = slices.DeleteFunc(b.resources, func(r addition) bool { return key == fileKey{r.registry, r.id} })
	b.tags = slices.DeleteFunc(b.tags, func(t *tag) bool { return key == fileKey{datapack.TagsOf(t.registry), t.id} })
	if key.registry == datapack.Biomes {
		delete(b.sources, key.id)
	}
	return nil
}

// Kind names a registry, or that of a tag's members, as scripts do: "placed_feature", say.
func Kind(registry string) string {
	members, _ := datapack.TaggedBy(registry)
	return strings.TrimPrefix(members, "worldgen/")
}

// contents lists the resources and tags that the pack has, with the edits so far.
func (b *Builder) contents() (keys []fileKey) {
	for _, r := range b.resources {
		keys = append(keys, fileKey{r.registry, r.id})
	}
	for _, t := range b.tags {
		keys = append(keys, fileKey{datapack.TagsOf(t.registry), t.id})
	}
	if b.opened != nil {
		for _, f := range b.opened.pack.Files() {
			if !b.opened.isRemoved(f.Registry, f.ID) {
				keys = append(keys, fileKey{f.Registry, f.ID})
			}
		}
	}
	return keys
}

// findMember returns the one resource or tag of the pack that a name stands for.
func (b *Builder) findMember(name, kind string) (fileKey, error) {
	text, isTag := strings.CutPrefix(name, "#")
	var found []fileKey
	var known, kinds []string
	for _, key := range b.contents() {
		if isTagRegistry(key.registry) != isTag || kind != "" && Kind(key.registry) != kind {
			continue
		}
		known = append(known, key.id)
		if slices.Contains(found, key) || key.id != text && resource.Split(key.id).Path != text {
			continue
		}
		id, err := b.idIn(key.registry, text)
		if err != nil {
			return fileKey{}, err
		}
		if id == key.id {
			found = append(found, key)
			kinds = append(kinds, fmt.Sprintf("registry=%q", Kind(key.registry)))
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return fileKey{}, fmt.Errorf("the pack has more than one %s; give %s", name, strings.Join(kinds, " or "))
	case kind != "":
		name = kind + " " + name
	}
	return fileKey{}, fmt.Errorf("the pack has no %s%s", name, cmp.Or(b.opened.renamedHint(text), suggest.Hint(text, known)))
}

// renamedHint is for the name of a file whose id has changed in 26.3. It is "" for any other.
func (o *opened) renamedHint(name string) string {
	if o == nil {
		return ""
	}
	ending := "/" + resource.Split(name).Path
	for _, f := range o.pack.Files() {
		if strings.HasSuffix(f.Path, ending+".json") && !strings.HasSuffix("/"+resource.Split(f.ID).Path, ending) {
			return fmt.Sprintf("; %s has the id %s in %s", f.Name(), f.ID, upgrade.Current.Version())
		}
	}
	return ""
}

func (o *opened) isRemoved(registry, id string) bool {
	return o != nil && slices.Contains(o.removed, fileKey{registry, id})
}

// restore takes back a removal.
func (o *opened) restore(registry, id string) {
	o.removed = slices.DeleteFunc(o.removed, func(key fileKey) bool { return key == fileKey{registry, id} })
}
