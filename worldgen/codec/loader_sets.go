package codec

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Forge and NeoForge let any holder set be an object: any, and, or, or not.

// A Lister is a Resolver that can list a registry, as the sets any and not need.
type Lister interface {
	IDs(registry string) []string
}

// LoaderSetType returns the name of a set's form, less its namespace, if that is a loader's. Otherwise it returns "".
func LoaderSetType(n *jsontree.Node) string {
	kind := n.Get("type")
	if !kind.Is(jsontree.String) {
		return ""
	}
	id := resource.Split(kind.Text)
	if (id.Namespace == "neoforge" || id.Namespace == "forge") && slices.Contains([]string{"any", "and", "or", "not"}, id.Path) {
		return id.Path
	}
	return ""
}

// DecodeIDs decodes a holder set of ids that must exist, from the file that defines id. It
// decodes none of them. With an error it returns those that are sound.
func DecodeIDs(c Codec, id, registry string, n *jsontree.Node) ([]string, error) {
	d := &Decoder{codec: c, resource: id}
	ids := d.existingIDs(registry, n)
	_, err := d.result(nil)
	return ids, err
}

func (d *Decoder) existingIDs(registry string, n *jsontree.Node) (ids []string) {
	d.IDSet(registry, n, plain, func(id string, at *jsontree.Node) {
		isOfCode := registry == BlockRegistry || registry == FluidRegistry
		if err := d.codec.Resolver.Exists(registry, id); err != nil && (!isOfCode || resource.InGame(id)) {
			d.Fail(at, err)
		} else {
			ids = append(ids, id)
		}
	})
	return ids
}

// loaderSet returns the members of a set that has a LoaderSetType.
func (d *Decoder) loaderSet(registry string, n *jsontree.Node) []string {
	kind := n.Get("type")
	d.WarnOf(kind, Problem{Code: UnknownType, Message: kind.Text + " is a mod loader's form of a set", Modded: true})
	var whole []string
	if lister, ok := d.codec.Resolver.(Lister); ok {
		whole = lister.IDs(registry)
	}
	form, parts := LoaderSetType(n), n.Get("values")
	switch {
	case form == "any":
		return whole
	case form == "not" && n.Get("value") == nil:
		d.Reject(n, "missing value, want a set")
		return nil
	case form == "not":
		return without(whole, d.existingIDs(registry, n.Get("value")))
	case !parts.Is(jsontree.Array):
		d.Reject(n, "got %s for values, want a list of sets", parts.Describe())
		return nil
	}
	var members []string
	for i, part := range parts.Items {
		ids := d.existingIDs(registry, part)
		if form == "or" || i == 0 {
			members = resource.Distinct(append(members, ids...))
		} else {
			lacking := without(members, ids)
			members = without(members, lacking)
		}
	}
	return members
}

// without returns the ids that are not among the others, in their order.
func without(ids, others []string) []string {
	isOther := make(map[string]bool, len(others))
	for _, id := range others {
		isOther[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return isOther[id] })
}
