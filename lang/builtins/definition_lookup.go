package builtins

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/material"
	"hzsh/worldgen/suggest"
)

// lookupFuncs returns a module's get and ids, if any of its families has a registry.
func lookupFuncs(families []*codec.Family) []bind.Member {
	if families[0] == material.Rules {
		return []bind.Member{getMaterialFunc, materialIDsFunc}
	}
	for _, f := range families {
		if f.Registry != "" {
			return []bind.Member{getFunc(f), idsFunc(f)}
		}
	}
	return nil
}

const idDoc = "its id; the namespace minecraft may be left out"

func getFunc(f *codec.Family) *bind.Func {
	doc := idDoc
	if f == generator.Dimensions {
		doc += ", and nether and end stand for the_nether and the_end"
	}
	return &bind.Func{
		Name: "get", Doc: "Returns the " + f.Name + " that the loaded packs have under an id.", Returns: className(f),
		Params: []bind.Param{bind.Arg("id", doc).Completing(f.Registry)},
		Do: func(c *bind.Call) (starlark.Value, error) {
			var id string
			if err := c.Unpack(idArg(&id)); err != nil {
				return nil, err
			}
			if name, ok := starlark.AsString(c.Args[0]); ok && f == generator.Dimensions {
				id = datapack.DimensionID(name)
			}
			return definitionOrError(sessionOf(c).resolver.Definition(f, id))
		},
	}
}

func idsFunc(f *codec.Family) *bind.Func {
	member := f.Name
	if f == generator.NoiseSettings {
		member = "set of " + member
	}
	return &bind.Func{
		Name: "ids", Doc: "Returns the sorted id of every " + member + " in the loaded packs.",
		Do: func(c *bind.Call) (starlark.Value, error) {
			ids, err := sessionOf(c).idsOf(f)
			return bind.Strings(ids), err
		},
	}
}

// idsOf returns the ids of some families' members, sorted and each once.
func (s *Session) idsOf(families ...*codec.Family) ([]string, error) {
	registry, err := s.workspace.Registry()
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, f := range families {
		if f == generator.Dimensions {
			ids = append(ids, registry.DimensionIDs()...) // not all have a file of their own
		} else {
			ids = append(ids, registry.IDs(f.Registry)...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// materialKind indexes materialFamilies, which share a module and have a registry each.
type materialKind uint8

var materialFamilies = []*codec.Family{material.Rules, material.Conditions}

func (materialKind) Names() []string { return []string{"rule", "condition"} }

var materialKindParam = bind.Opt("kind", "None", "rule or condition; by default both").Completing(wordsHint(materialKind(0).Names()))

// materialKindArg unpacks the families to look in.
func materialKindArg(families *[]*codec.Family) func(starlark.Value) error {
	*families = materialFamilies
	return func(v starlark.Value) error {
		var kind materialKind
		err := enumArg(&kind)(v)
		*families = []*codec.Family{materialFamilies[kind]}
		return err
	}
}

var materialIDsFunc = &bind.Func{
	Name: "ids", Doc: "Returns the sorted id of every material rule and condition in the loaded packs.",
	Params: []bind.Param{materialKindParam},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var families []*codec.Family
		if err := c.Unpack(materialKindArg(&families)); err != nil {
			return nil, err
		}
		ids, err := sessionOf(c).idsOf(families...)
		return bind.Strings(ids), err
	},
}

var getMaterialFunc = &bind.Func{
	Name: "get", Doc: "Returns the material rule or condition that the loaded packs have under an id.",
	Params: []bind.Param{
		bind.Arg("id", idDoc).Completing(datapack.MaterialRules + "," + datapack.MaterialConditions),
		materialKindParam,
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var id string
		var families []*codec.Family
		if err := c.Unpack(idArg(&id), materialKindArg(&families)); err != nil {
			return nil, err
		}
		if len(families) == 1 {
			return definitionOrError(sessionOf(c).resolver.Definition(families[0], id))
		}
		return definitionOrError(sessionOf(c).material(id))
	},
}

// material returns the rule or the condition with an id, if there is only one.
func (s *Session) material(id string) (codec.Definition, error) {
	noRule := s.resolver.Exists(material.Rules.Registry, id)
	noCondition := s.resolver.Exists(material.Conditions.Registry, id)
	switch {
	case noRule == nil && noCondition == nil:
		return nil, fmt.Errorf(`%s is both a rule and a condition; give kind="rule" or kind="condition"`, id)
	case noRule == nil:
		return s.resolver.Definition(material.Rules, id)
	case noCondition == nil:
		return s.resolver.Definition(material.Conditions, id)
	}
	if p, ok := errors.AsType[*codec.Problem](noRule); !ok || p.NeedsGameData {
		return nil, noRule
	}
	known, err := s.idsOf(materialFamilies...)
	if err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("no material rule or condition is called %s%s", id, suggest.Hint(id, known))
}
