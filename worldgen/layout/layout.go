// Package layout declares what lays structures out in a world: structures, their sets
// and their template pools, as every version from 1.20 writes them.
//
// hzsh does not generate structures, so these are only read, to be checked. One names
// another by a dated.Ref, which is not followed.
package layout

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Families returns the families that this package declares.
func Families() []*codec.Family { return []*codec.Family{structures, aliases, placements, elements} }

// The registries that the declarations name.
type (
	inBiomes     struct{}
	inStructures struct{}
	inSets       struct{}
	inPools      struct{}
)

func (inBiomes) Folder() string     { return codec.BiomeRegistry }
func (inStructures) Folder() string { return "worldgen/structure" }
func (inSets) Folder() string       { return "worldgen/structure_set" }
func (inPools) Folder() string      { return "worldgen/template_pool" }

// modsType is the name, which no file can write, of the type that stands for all of mods' in a family.
const modsType = "of a mod"

// A dispatch is the Expand of a family whose keys depend on the version, and to which mods add types.
type dispatch struct {
	noun, typeKey string
	keys          map[string]dated.Keys // by type; those under "" are of all types
	spans         map[string]dated.Span // of the types that not all versions have
	// standIns has the required keys that all types share. A mod's type may do without
	// them, as one that wraps another does, and is then read as if it had these.
	standIns string
}

// expand takes the family's types, which hold the declaration of modsType.
func (x dispatch) expand(types []*codec.Type) func(*codec.Decoder, *jsontree.Node) (string, *jsontree.Node) {
	standIns, err := jsontree.Parse("stand-ins", []byte(x.standIns))
	if err != nil {
		panic(err)
	}
	for n := range standIns.All() {
		n.Place = jsontree.Place{}
	}
	return func(d *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
		kind := n.Get(x.typeKey)
		if !kind.Is(jsontree.String) {
			return "", nil
		}
		id, err := resource.ParseFull(kind.Text)
		if err != nil {
			return "", nil
		}
		name := resource.Short(id)
		if !resource.InGame(id) {
			name = modsType
		}
		i := slices.IndexFunc(types, func(t *codec.Type) bool { return t.Name == name })
		if i < 0 {
			return "", nil
		}
		if reason := x.spans[name].Lacks(d); reason != "" {
			d.Fail(kind, &codec.Problem{Code: codec.UnknownType, Message: fmt.Sprintf("the %s type %s %s", x.noun, id, reason)})
		}
		if name == modsType {
			d.WarnOf(kind, codec.Problem{
				Code: codec.UnknownType, Message: fmt.Sprintf("unknown %s type %s", x.noun, id), Modded: true,
				Fix: "it belongs to a mod, so hzsh checks only the fields that all types have",
			})
			n = sharedFields(n, types[i], standIns)
		}
		return name, slices.Concat(x.keys[""], x.keys[name]).Apply(d, n)
	}
}

// sharedFields returns n with only the fields of t, and with stand-ins for those that it lacks.
func sharedFields(n *jsontree.Node, t *codec.Type, standIns *jsontree.Node) *jsontree.Node {
	shared := jsontree.NewObject()
	for _, f := range t.Fields() {
		if value := n.Get(f.Name); value != nil {
			i := slices.IndexFunc(n.Members, func(m jsontree.Member) bool { return m.Value == value })
			shared.Members = append(shared.Members, n.Members[i])
		} else if standIn := standIns.Get(f.Name); standIn != nil {
			shared.Set(f.Name, standIn)
		}
	}
	shared.Place = n.Place
	return shared
}

// newFamily completes a family whose types are told apart by x.
func newFamily[T codec.Definition](x dispatch, doc string, types ...*codec.Type) *codec.Family {
	return codec.NewFamily[T](codec.Family{Name: x.noun, Doc: doc, TypeKey: x.typeKey, Types: types, Expand: x.expand(types)})
}
