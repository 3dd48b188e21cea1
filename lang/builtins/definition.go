package builtins

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// printWidth is where a printed definition is broken into lines.
const printWidth = 100

// A definition is any provider, predicate, modifier, feature, biome or part of terrain. Its
// fields and its class come from its declaration.
type definition struct{ def codec.Definition }

func (d definition) family() *codec.Family { return d.def.Meta().Type().Family }

func (d definition) String() string       { return source.Of(d.def, printWidth) }
func (d definition) Type() string         { return className(d.family()) }
func (d definition) Freeze()              {}
func (d definition) Truth() starlark.Bool { return true }

func (d definition) Hash() (uint32, error) { return starlark.String(d.def.Meta().Type().Name).Hash() }

// Source implements bind.Definition.
func (d definition) Source(columns int) string { return source.Of(d.def, min(columns, printWidth)) }

// Topic makes help(x) describe x's own type and fields.
func (d definition) Topic() bind.Topic {
	class := classOf(d.family()).Topic()
	if d.def.Meta().Label() != "" {
		return class
	}
	topic := constructor(d.def.Meta().Type()).Topic(d.family().Module)
	topic.Members = class.Members
	return topic
}

func (d definition) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return equality(op, d, codec.Equal(d.def, other.(definition).def))
}

// Binary lets a modifier start a chain, and a density function do arithmetic.
func (d definition) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if m, ok := d.def.(placement.Modifier); ok {
		return chain{[]placement.Modifier{m}}.Binary(op, other, side)
	}
	switch {
	case op == syntax.PIPE && side == starlark.Left:
		return nil, fmt.Errorf("got %s before |, want a modifier: a chain lists its modifiers first, and its feature last", d.Type())
	case d.isDensity():
		return d.arithmetic(op, other, side)
	case d.family() == density.Noises && densityOperators[op] != "":
		return nil, noiseAsOperand(op)
	}
	return nil, nil
}

// equality answers == and != for a value that has no order.
func equality(op syntax.Token, v starlark.Value, equal bool) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("%s %s %s not implemented", v.Type(), op, v.Type())
	}
	return equal == (op == syntax.EQL), nil
}

func (d definition) AttrNames() []string {
	names := classOf(d.family()).AttrNames()
	for _, f := range d.def.Meta().Type().Fields() {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (d definition) Attr(name string) (starlark.Value, error) {
	member, err := classOf(d.family()).Attr(d, name)
	i := slices.IndexFunc(d.def.Meta().Type().Fields(), func(f *codec.Field) bool { return f.Name == name })
	if i < 0 {
		return member, err
	}
	field := valueOf(codec.Attributes(d.def)[i].Value)
	if method, ok := member.(starlark.Callable); ok {
		return fieldAndMethod{field.(*starlark.List), method}, nil
	}
	return field, nil
}

// A fieldAndMethod is the distribution of a weighted_list: the game's name for
// its entries, and ours for a method of every provider.
type fieldAndMethod struct {
	entries *starlark.List
	starlark.Callable
}

func (f fieldAndMethod) String() string             { return f.entries.String() }
func (f fieldAndMethod) Type() string               { return "weighted_entries" }
func (f fieldAndMethod) Len() int                   { return f.entries.Len() }
func (f fieldAndMethod) Index(i int) starlark.Value { return f.entries.Index(i) }
func (f fieldAndMethod) Iterate() starlark.Iterator { return f.entries.Iterate() }

func className(f *codec.Family) string { return strings.ReplaceAll(f.Name, " ", "_") }

var definitionClasses sync.Map // *codec.Family to *bind.Class[definition]

// classOf returns what the members of a family have beside their fields.
func classOf(f *codec.Family) *bind.Class[definition] {
	class, ok := definitionClasses.Load(f)
	if !ok {
		class, _ = definitionClasses.LoadOrStore(f, newClass(f))
	}
	return class.(*bind.Class[definition])
}

func newClass(f *codec.Family) *bind.Class[definition] {
	attrs, methods := familyMembers(f)
	if f != generator.Dimensions { // whose type is a field
		attrs = append(attrs, bind.Attr[definition]{Name: "type", Doc: "The id of its type.", Get: definition.typeID})
	}
	if f.Registry != "" {
		attrs = append(attrs, bind.Attr[definition]{
			Name: "id", Doc: "Its name in the loaded packs, or None if it is inline.",
			Get: func(d definition) (starlark.Value, error) { return stringOrNone(d.def.Meta().ID()), nil },
		}, bind.Attr[definition]{
			Name: "file", Doc: "The path of the file that it was read from, or None if a script made it.",
			Get: func(d definition) (starlark.Value, error) { return stringOrNone(d.def.Meta().Source().File()), nil },
		})
	}
	methods = append(methods, bind.Method[definition]{
		Name: "replace", Doc: replaceDoc, Returns: className(f),
		Params: []bind.Param{
			bind.Rest("paths", "dicts from paths to new values"),
			bind.RestKeywords("fields", "the new values; None restores a default"),
		},
		Do: definition.replace,
	}, bind.Method[definition]{
		Name: "to_json", Doc: "Returns it as the game's JSON data, without the fields that hold their default.",
		Do: definition.toJSON,
	}, graphMethod)
	doc := bind.Topic{Doc: f.Doc}.Summary() + "\n\nThe " + f.Module + " module makes one. It never changes, has its fields as attributes, " +
		"equals any other with the same fields, and prints as the Starlark that rebuilds it."
	return &bind.Class[definition]{Name: className(f), Doc: doc, Attrs: attrs, Methods: methods}
}

func (d definition) typeID() (starlark.Value, error) {
	if d.def.Meta().Label() != "" {
		return starlark.String("hzsh:custom"), nil
	}
	return starlark.String(resource.Qualify(d.def.Meta().Type().Name)), nil
}

func (d definition) toJSON(*bind.Call) (starlark.Value, error) {
	tree, err := codec.Encode(d.def)
	if err != nil {
		return nil, err
	}
	return valueOf(tree), nil
}

// MarshalJSON has json.encode write a definition as its file would.
func (d definition) MarshalJSON() ([]byte, error) {
	tree, err := codec.Encode(d.def)
	if err != nil {
		return nil, err
	}
	return []byte(tree.Compact()), nil
}

func definitionOrError(def codec.Definition, err error) (starlark.Value, error) {
	if err != nil {
		return nil, err
	}
	return definition{def}, nil
}

func stringOrNone(text string) starlark.Value {
	if text == "" {
		return starlark.None
	}
	return starlark.String(text)
}

// definitionArg unpacks an argument as a constructor would unpack a field of
// the family, so a number is a constant and a string is an id or a state.
func definitionArg[T codec.Definition](c *bind.Call, f *codec.Family, target *T) func(starlark.Value) error {
	return func(v starlark.Value) error {
		tree, err := treeOf(v)
		if err != nil {
			return err
		}
		def, err := sessionOf(c).constructing().Decode(f, tree)
		if err == nil {
			*target = def.(T)
		}
		return err
	}
}
