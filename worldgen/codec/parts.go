package codec

import (
	"fmt"

	"hzsh/worldgen/jsontree"
)

// This file writes a definition for hzsh's own files. The game's JSON would repeat a
// part wherever it is used, and would lose a part's Origin, which seeds a noise.

// maxInlined is the greatest length of a part that EncodeParts leaves where it is used.
const maxInlined = 64

// partID is what stands for the part at an index of the list.
func partID(index int) string { return fmt.Sprint("hzsh:part/", index) }

// A partList is the parts that an Encoder has set aside, each after those that it holds.
type partList struct {
	list *jsontree.Node
	ids  map[*Def]string
}

// EncodeParts is Encode, but the inline parts of def that are large, or have an Origin
// or an alias, go into a list, each once. It fails only for a Custom definition.
func EncodeParts(def Definition) (root, parts *jsontree.Node, err error) {
	e := Encoder{parts: &partList{jsontree.NewArray(), map[*Def]string{}}}
	root = e.definition(def)
	return root, e.parts.list, e.err
}

func (d *Def) isPart() bool {
	return d.typ.Family.Registry != "" && (d.origin != "" || d.alias != "" || d.length > maxInlined)
}

// part sets def aside, and returns a reference to it.
func (e *Encoder) part(def Definition) *jsontree.Node {
	meta, parts := def.Meta(), e.parts
	if parts.ids[meta] == "" {
		part := jsontree.NewObject().
			Set("registry", jsontree.NewString(meta.typ.Family.Registry)).
			Set("origin", jsontree.NewString(meta.origin)).
			Set("alias", jsontree.NewString(meta.alias)).
			Set("value", e.definition(def))
		parts.ids[meta] = partID(len(parts.list.Items))
		parts.list.Items = append(parts.list.Items, part)
	}
	return jsontree.NewString(parts.ids[meta])
}

// DecodeParts is Decode for what EncodeParts gave.
func (c Codec) DecodeParts(f *Family, root, parts *jsontree.Node) (Definition, error) {
	resolver := partResolver{c.Resolver, map[string]Definition{}}
	c.Resolver = resolver
	for i, part := range parts.Items {
		registry, value := part.Get("registry"), part.Get("value")
		origin, alias := part.Get("origin"), part.Get("alias")
		if registry == nil || origin == nil || alias == nil || value == nil || c.Schema.FamilyIn(registry.Text) == nil {
			return nil, fmt.Errorf("part %d of the %s is damaged", i, f.Name)
		}
		def, err := c.DecodeFile(c.Schema.FamilyIn(registry.Text), "", value)
		if err != nil {
			return nil, err
		}
		def.Meta().origin = origin.Text
		def.Meta().alias = alias.Text
		resolver.parts[partID(i)] = def
	}
	return c.Decode(f, root)
}

// A partResolver knows the parts that have been decoded so far.
type partResolver struct {
	Resolver
	parts map[string]Definition
}

func (r partResolver) Definition(f *Family, id string) (Definition, error) {
	if part := r.parts[id]; part != nil && part.Meta().typ.Family == f {
		return part, nil
	}
	return r.Resolver.Definition(f, id)
}
