// Package source writes a definition as the Starlark that rebuilds it.
package source

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/material"
	"hzsh/worldgen/placement"
)

// Of returns def written out, on several lines if it is wider than columns.
// Named definitions inside it stay references. One that is Unwieldy is only described.
func Of(def codec.Definition, columns int) string {
	if meta := def.Meta(); meta.Unwieldy() {
		return fmt.Sprintf("<%s %s, with over %d parts when written out; graph() shows each once>",
			meta.Type().Family.Name, meta.Title(), codec.MaxWritten)
	}
	return spelled(def).layout(columns)
}

// Chain returns modifiers joined by |.
func Chain(modifiers []placement.Modifier, columns int) string {
	return chain(modifiers, nil).layout(columns)
}

// Line returns the value of a field, on one line however long.
func Line(n *jsontree.Node) string { return value(n).layout(math.MaxInt) }

// Constructor returns the name of a type's constructor within its module.
// Starlark reserves "not".
func Constructor(t *codec.Type) string {
	if t.Name == "not" {
		return "not_"
	}
	return t.Name
}

func spelled(def codec.Definition) text {
	meta := def.Meta()
	module := meta.Type().Family.Module
	if meta.Label() != "" {
		return word(module + ".custom(" + meta.Label() + ")")
	}
	if len(codec.Unmodelled(def)) > 0 {
		if tree, err := codec.Encode(def); err == nil {
			return list(module+".decode(", ")", value(tree))
		}
	}
	if placed, ok := def.(*placement.Placed); ok && len(placed.Placement) > 0 {
		return chain(placed.Placement, placed.Feature)
	}
	if t, ok := arithmetic(def); ok {
		return t
	}
	return list(module+"."+Constructor(meta.Type())+"(", ")", arguments(codec.Attributes(def))...)
}

// arguments passes required fields by position where that still reads well.
func arguments(attributes []codec.Attribute) []text {
	const mostPositional = 3
	required := slices.DeleteFunc(slices.Clone(attributes), func(a codec.Attribute) bool { return !a.Field.Required() })
	byPosition := len(required) <= mostPositional &&
		!slices.ContainsFunc(required, func(a codec.Attribute) bool { return a.Value.Kind == jsontree.Bool })

	var positional, keywords []text
	for _, a := range attributes {
		if a.Field.Required() && a.Field.ByKeyword() {
			byPosition = false
		}
		if a.Field.Required() && byPosition {
			positional = append(positional, value(a.Value))
		} else if !a.IsDefault {
			keywords = append(keywords, value(a.Value).after(a.Field.Name+"="))
		}
	}
	return append(positional, keywords...)
}

func chain(modifiers []placement.Modifier, feature placement.Feature) text {
	t := list("(", ")")
	for _, m := range modifiers {
		t.parts = append(t.parts, spelled(m))
	}
	if feature != nil {
		t.parts = append(t.parts, inner(feature))
	}
	t.operators = slices.Repeat([]string{"|"}, len(t.parts))
	return t
}

// inner writes a definition that is the field of another, in its shortest form.
func inner(def codec.Definition) text {
	meta := def.Meta()
	family, name := meta.Type().Family, meta.Type().Name
	placed, isPlaced := def.(*placement.Placed)
	switch {
	case meta.ID() != "" && (family == material.Rules || family == material.Conditions):
		return word(strconv.Quote(meta.ID())) // a rule and a condition may share an id, and the field tells which
	case meta.ID() != "":
		return word(family.Module + ".get(" + strconv.Quote(meta.ID()) + ")")
	case family == density.Noises && meta.Origin() != "":
		return varied(def, nil) // which keeps the pattern of its original
	case len(codec.Unmodelled(def)) > 0:
	case family.Shorten != nil && (name == "constant" || name == "simple"):
		return value(codec.Attributes(def)[0].Value)
	case isPlaced && len(placed.Placement) == 0:
		return inner(placed.Feature)
	}
	return spelled(def)
}

// varied writes a changed copy of a named definition as that. If it is given the original's
// fields, it leaves out those that are the same.
func varied(def codec.Definition, original []codec.Attribute) text {
	meta := def.Meta()
	t := list(meta.Type().Family.Module+".get("+strconv.Quote(meta.Origin())+").replace(", ")")
	for i, a := range codec.Attributes(def) {
		field := value(a.Value)
		if original == nil || field.layout(math.MaxInt32) != value(original[i].Value).layout(math.MaxInt32) {
			t.parts = append(t.parts, field.after(a.Field.Name+"="))
		}
	}
	return t
}

func value(n *jsontree.Node) text {
	switch n.Kind {
	case jsontree.Null:
		return word("None")
	case jsontree.Bool:
		return word(strings.ToUpper(n.Text[:1]) + n.Text[1:])
	case jsontree.String:
		return word(strconv.Quote(n.Text))
	case jsontree.Array:
		return list("[", "]", values(n.Items)...)
	case jsontree.Object:
		t := list("{", "}")
		for _, m := range n.Members {
			t.parts = append(t.parts, value(m.Value).after(strconv.Quote(m.Key)+": "))
		}
		return t
	case jsontree.Embedded:
		return embedded(n)
	}
	if strings.HasSuffix(n.Text, "1e999") {
		return word(`float("` + strings.TrimSuffix(n.Text, "1e999") + `inf")`)
	}
	return text{open: n.Text, number: true}
}

func values(nodes []*jsontree.Node) []text {
	texts := make([]text, len(nodes))
	for i, n := range nodes {
		texts[i] = value(n)
	}
	return texts
}

func embedded(n *jsontree.Node) text {
	switch v := n.Value.(type) {
	case codec.Definition:
		return inner(v)
	case Call:
		return v.text()
	case Code:
		return word(string(v))
	case Varied:
		return varied(v.Copy, codec.Attributes(v.Original))
	case codec.Tuple:
		return list("(", ")", values(v)...)
	case geom.Pos:
		return word(v.String())
	}
	s := n.Value.(block.State)
	if b := s.Block(); s == b.Default() && !b.IsPlaceholder() {
		return word(strconv.Quote(b.Name()))
	}
	return word(strconv.Quote(s.String()))
}
