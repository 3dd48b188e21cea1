package builtins

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/material"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// definitionModules returns a module for each that the families name, with a
// constructor for every declared type.
func definitionModules() []bind.Member {
	var modules []bind.Member
	for _, f := range datapack.Schema.Families {
		families := familiesIn(f.Module)
		if f != families[0] {
			continue
		}
		var docs []string
		for _, each := range families {
			docs = append(docs, each.Doc)
		}
		members := func() []bind.Member { return moduleMembers(families) }
		modules = append(modules, &bind.Module{Name: f.Module, Doc: strings.Join(docs, " "), Members: members})
	}
	return modules
}

func familiesIn(module string) []*codec.Family {
	return slices.DeleteFunc(slices.Clone(datapack.Schema.Families), func(f *codec.Family) bool { return f.Module != module })
}

// familyClass puts off building a family's class until help wants it.
type familyClass struct{ family *codec.Family }

func (c familyClass) Topic() bind.Topic { return classOf(c.family).Topic() }

func definitionClassList() []bind.Documented {
	var list []bind.Documented
	for _, f := range datapack.Schema.Families {
		list = append(list, familyClass{f})
	}
	return list
}

func moduleMembers(families []*codec.Family) []bind.Member {
	members := append(lookupFuncs(families), decodeFunc(families))
	for _, f := range families {
		for _, t := range f.Types {
			members = append(members, constructor(t))
		}
		members = append(members, familyFuncs(f)...)
	}
	return members
}

// constructor takes a type's required fields by position, and the others by keyword.
func constructor(t *codec.Type) *bind.Func {
	var required, optional []bind.Param
	doc := t.Doc
	for _, f := range t.Fields() {
		shape := datapack.Schema.Shape(f)
		param := bind.Arg(f.Name, fieldDoc(f, shape)).Completing(hintOf(shape))
		if f.Required() {
			required = append(required, param)
		} else {
			param.Kind, param.Default = bind.KeywordOnly, defaultText(f.Default)
			optional = append(optional, param)
		}
		doc += recordDoc(f.Name, shape)
	}
	params := append(required, optional...)
	return &bind.Func{
		Name: source.Constructor(t), Doc: doc, Params: params, Returns: className(t.Family),
		Do: func(c *bind.Call) (starlark.Value, error) {
			fields := jsontree.NewObject()
			for i, arg := range c.Args {
				if arg == nil {
					continue
				}
				tree, err := treeOf(arg)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", params[i].Name, err)
				}
				fields.Set(params[i].Name, tree)
			}
			return definitionOrError(sessionOf(c).constructing().Construct(t, fields))
		},
	}
}

// fieldDoc turns a field's sentence into a parameter's phrase.
func fieldDoc(f *codec.Field, shape codec.Shape) string {
	if f.Doc == "" {
		return shape.Text
	}
	return fmt.Sprintf("%s%s (%s)", strings.ToLower(f.Doc[:1]), strings.TrimSuffix(f.Doc[1:], "."), shape.Text)
}

// recordDoc describes the dicts that a field holds, and those inside them.
func recordDoc(name string, shape codec.Shape) string {
	if len(shape.Fields) == 0 {
		return ""
	}
	doc, nested := "\n\nThe keys of each dict in "+name+":\n", ""
	for _, f := range shape.Fields {
		inner := datapack.Schema.Shape(f)
		key := f.Name
		if !f.Required() {
			key += "=" + defaultText(f.Default)
		}
		doc += "\n\t" + key + ": " + fieldDoc(f, inner)
		nested += recordDoc(f.Name, inner)
	}
	return doc + nested
}

func defaultText(n *jsontree.Node) string { return valueOf(n).String() }

// hintOf names what completes inside a string given for the field.
func hintOf(shape codec.Shape) string {
	switch {
	case shape.Names != nil:
		return wordsHint(shape.Names)
	case shape.Registry == datapack.StateProviders:
		return datapack.Blocks // in a constructor, a string is a state
	case shape.Family == material.Rules:
		return datapack.MaterialRules + "," + datapack.Blocks
	case shape.Family == climate.Sources:
		return climate.Presets.Registry
	}
	return shape.Registry
}

func decodeFunc(families []*codec.Family) *bind.Func {
	f := &bind.Func{
		Name: "decode", Doc: "Builds one from JSON data, checked as a pack's file would be.",
		Params: []bind.Param{bind.Arg("value", "dicts, lists, strings and numbers, as json.decode gives them")},
		Do: func(c *bind.Call) (starlark.Value, error) {
			tree, err := treeOf(c.Args[0])
			if err != nil {
				return nil, err
			}
			if families[0] == material.Rules && tree.Kind == jsontree.String {
				return definitionOrError(sessionOf(c).material(resource.Qualify(tree.Text)))
			}
			family, err := familyOfTree(families, tree)
			if err != nil {
				return nil, err
			}
			return definitionOrError(sessionOf(c).decoding().Decode(family, tree))
		},
	}
	if len(families) == 1 {
		f.Returns = className(families[0])
	}
	return f
}

// familyOfTree picks, among families that share a module, the one with the tree's type.
func familyOfTree(families []*codec.Family, tree *jsontree.Node) (*codec.Family, error) {
	if def, ok := tree.Value.(codec.Definition); ok && slices.Contains(families, def.Meta().Type().Family) {
		return def.Meta().Type().Family, nil
	}
	var known []string
	var named *jsontree.Node
	for _, f := range families {
		key := tree.Get(f.TypeKey)
		if key == nil {
			continue
		}
		if named = key; f.Lookup(key.Text) != nil {
			return f, nil
		}
		for _, t := range f.Types {
			known = append(known, resource.Qualify(t.Name))
		}
	}
	if named != nil && len(families) > 1 {
		return nil, fmt.Errorf("unknown type %s%s", named.Describe(), suggest.Hint(named.Text, known))
	}
	untyped := slices.IndexFunc(families, func(f *codec.Family) bool { return f.TypeKey == "" })
	return families[max(untyped, 0)], nil
}

// idArg unpacks an id, and gives it its namespace.
func idArg(id *string) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		if d, ok := v.(definition); ok && d.def.Meta().ID() != "" {
			*id = d.def.Meta().ID()
			return nil
		}
		if err = bind.Convert(v, id); err == nil {
			*id, err = resource.ParseFull(*id)
		}
		return err
	}
}

// enumArg unpacks one of an enum's names.
func enumArg[E interface {
	~uint8
	codec.Enum
}](target *E) func(starlark.Value) error {
	return func(v starlark.Value) error {
		names := (*target).Names()
		name, _ := starlark.AsString(v)
		i := slices.Index(names, name)
		if i < 0 {
			return notAmong(names, v)
		}
		*target = E(i)
		return nil
	}
}

// notAmong returns the error for a value that is none of some names.
func notAmong(names []string, v starlark.Value) error {
	return fmt.Errorf("got %s, want one of %s", bind.Brief(v), strings.Join(names, ", "))
}
