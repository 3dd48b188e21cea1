package diagram

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// This file decides what each box says. All text in a box has been made safe to print.

// The limits on one box.
const (
	rowColumns  = 40 // letters in a row
	fieldRows   = 4  // of one field's text
	boxRows     = 30
	listItems   = 12
	stepColumns = 72 // letters in a row of a biome's step
)

// A box is one definition, or one step of a biome.
type box struct {
	title, subtitle string
	tint            tint
	rows            []*row

	column int
	bounds image.Rectangle
}

// A row is one line of a box.
type row struct {
	indent      int
	label, text string

	// A row may stand for a part that has a box of its own. Its text then names the part, if no edge leads there.
	open   func() *box // nil if there is no such part
	key    partKey     // zero unless other rows may stand for the same part
	target *box        // nil if the part is not drawn
}

// A partKey tells apart the definitions that are drawn only once.
type partKey struct {
	family *codec.Family
	id     string
	inline *codec.Def
}

func boxOf(def codec.Definition) *box {
	meta := def.Meta()
	family := meta.Type().Family
	b := &box{title: cut(outline.Short(meta.Title()), rowColumns), tint: tintOf(family)}
	if meta.ID() != "" || meta.Label() != "" {
		b.subtitle = family.Name
		if meta.ID() != "" && len(family.Types) > 1 {
			b.subtitle += ": " + meta.Type().Name
		}
	}
	if placed, isPlaced := def.(*placement.Placed); isPlaced {
		b.addPlacement(placed)
		return b
	}
	for _, a := range codec.Attributes(def) {
		switch {
		case a.IsDefault:
		case family == biome.Family && a.Field.Name == "features":
			b.addSteps(a.Value.Items)
		default:
			b.addValue(0, a.Field.Name, a.Value)
		}
	}
	b.keepRows(boxRows)
	return b
}

// addPlacement lists the modifiers in the order that they run, and then the feature.
func (b *box) addPlacement(placed *placement.Placed) {
	for i, m := range placed.Placement {
		b.addValue(0, fmt.Sprint(i+1), jsontree.Embed(m))
	}
	b.keepRows(boxRows - 1)
	b.addPart(0, "feature", placed.Feature)
}

// addSteps adds a biome's features. If they are too many to draw, each step gets a box that only names them.
func (b *box) addSteps(steps []*jsontree.Node) {
	total := 0
	for _, step := range steps {
		total += len(step.Items)
	}
	for i, step := range steps {
		name := biome.StepName(i)
		switch {
		case step.Is(jsontree.Array) && len(step.Items) == 0:
		case total <= listItems || !step.Is(jsontree.Array):
			b.addValue(0, name, step)
		default:
			open := func() *box { return stepBox(name, step.Items) }
			b.rows = append(b.rows, &row{label: name, text: console.Plural(len(step.Items), "feature"), open: open})
		}
	}
}

func stepBox(name string, features []*jsontree.Node) *box {
	var titles []string
	for _, n := range features {
		if placed, ok := n.Value.(codec.Definition); ok {
			titles = append(titles, outline.Short(unwrapped(placed).Meta().Title()))
		}
	}
	b := &box{title: name, tint: tintOf(placement.PlacedFeatures)}
	for _, line := range console.Wrap(strings.Join(titles, ", "), stepColumns) {
		b.rows = append(b.rows, &row{text: cut(line, stepColumns)})
	}
	b.keepRows(boxRows)
	return b
}

// addValue adds a field or an item: as text if it is short, as a part if it is a definition, and else piece by piece.
func (b *box) addValue(indent int, label string, n *jsontree.Node) {
	text, isPlain := outline.Inline(n)
	// What holds no definition is cut short, rather than spread over many rows.
	isDetail := isPlain && !holdsDefinition(n) && (indent > 0 || len(n.Members) == 0)
	if isDetail || isPlain && len(wrap(label, text)) <= fieldRows {
		b.addText(indent, label, text)
		return
	}
	if def, ok := n.Value.(codec.Definition); ok {
		b.addPart(indent, label, def)
		return
	}
	if words, part := splitEntry(n); part != nil {
		b.addEntry(indent, strings.TrimSpace(label+" "+words), part)
		return
	}
	b.addText(indent, label, "")
	b.addContents(indent+1, n)
}

// addEntry adds a definition or an object, such as a spline within a spline, which gets a box of its own.
func (b *box) addEntry(indent int, label string, n *jsontree.Node) {
	if def, ok := n.Value.(codec.Definition); ok {
		b.addPart(indent, label, def)
		return
	}
	label = cut(label, rowColumns+6)
	open := func() *box {
		inner := &box{title: label, tint: b.tint}
		inner.addContents(0, n)
		inner.keepRows(boxRows)
		return inner
	}
	b.rows = append(b.rows, &row{indent: indent, label: label, open: open})
}

// addContents adds the items of a list, or the members of an object.
func (b *box) addContents(indent int, n *jsontree.Node) {
	items := itemsOf(n)
	for i, item := range items[:min(len(items), listItems)] {
		b.addValue(indent, fmt.Sprint(i+1), item)
	}
	if len(items) > listItems {
		b.addText(indent, fmt.Sprintf("… and %d more", len(items)-listItems), "")
	}
	for _, m := range n.Members {
		b.addValue(indent, outline.Short(m.Key), m.Value)
	}
}

// wrap breaks a value into lines, of which the first stands beside its label.
func wrap(label, text string) []string {
	if strings.TrimSpace(text) == "" || console.Width(label+" "+text) <= rowColumns {
		return []string{text}
	}
	// Values have few spaces, so a line may also end after a bracket.
	lines := console.Wrap(strings.NewReplacer("(", "( ", "[", "[ ").Replace(label+" "+text), rowColumns)
	for i, line := range lines {
		lines[i] = strings.NewReplacer("( ", "(", "[ ", "[").Replace(line)
	}
	lines[0] = strings.TrimSpace(strings.TrimPrefix(lines[0], label))
	return lines
}

func (b *box) addText(indent int, label, text string) {
	label = cut(label, rowColumns)
	lines := wrap(label, text)
	if len(lines) > fieldRows {
		lines = lines[:fieldRows]
		lines[fieldRows-1] += " …"
	}
	b.rows = append(b.rows, &row{indent: indent, label: label, text: cut(lines[0], rowColumns)})
	for _, line := range lines[1:] {
		b.rows = append(b.rows, &row{indent: indent + 1, text: cut(line, rowColumns+2)})
	}
}

func (b *box) addPart(indent int, label string, def codec.Definition) {
	def = unwrapped(def)
	meta := def.Meta()
	r := &row{
		indent: indent, label: cut(label, rowColumns+6), text: cut(outline.Short(meta.Title()), rowColumns),
		open: func() *box { return boxOf(def) },
	}
	if family := meta.Type().Family; meta.ID() != "" {
		r.key = partKey{family: family, id: meta.ID()}
	} else if family.Shared {
		r.key = partKey{inline: meta}
	}
	b.rows = append(b.rows, r)
}

func (b *box) keepRows(most int) {
	if more := len(b.rows) - most + 1; more > 1 {
		b.rows = append(b.rows[:most-1], &row{label: fmt.Sprintf("… and %d more lines", more)})
	}
}

// unwrapped skips a placed feature that has no name and no modifiers, whose box would say nothing.
func unwrapped(def codec.Definition) codec.Definition {
	if placed, ok := def.(*placement.Placed); ok && placed.ID() == "" && len(placed.Placement) == 0 {
		return placed.Feature
	}
	return def
}

// splitEntry takes apart an object of some short values and one large definition or object,
// such as a feature with its chance. That then takes one row. For any other node the part is nil.
func splitEntry(n *jsontree.Node) (words string, part *jsontree.Node) {
	if entry, isWeighted := n.Value.(codec.Tuple); isWeighted && len(entry) == 2 {
		if _, isDefinition := entry[0].Value.(codec.Definition); isDefinition {
			return "weight " + outline.Value(entry[1]), entry[0]
		}
	}
	var short []string
	var key string
	for _, m := range n.Members {
		text, isPlain := outline.Inline(m.Value)
		_, isDefinition := m.Value.Value.(codec.Definition)
		switch {
		case isPlain && console.Width(text) <= rowColumns*2/3:
			short = append(short, console.Safe(m.Key)+" "+text)
		case (isDefinition || len(m.Value.Members) > 0 && !isPlain) && part == nil:
			key = console.Safe(m.Key)
			part = m.Value
		default:
			return "", nil
		}
	}
	return strings.Join(append(short, key), ", "), part
}

func itemsOf(n *jsontree.Node) []*jsontree.Node {
	if tuple, ok := n.Value.(codec.Tuple); ok {
		return tuple
	}
	return n.Items
}

func holdsDefinition(n *jsontree.Node) bool {
	_, isDefinition := n.Value.(codec.Definition)
	inMember := func(m jsontree.Member) bool { return holdsDefinition(m.Value) }
	return isDefinition || slices.ContainsFunc(itemsOf(n), holdsDefinition) || slices.ContainsFunc(n.Members, inMember)
}

// cut shortens text to so many columns, and ends it with an ellipsis if it did.
func cut(text string, columns int) string {
	if console.Width(text) <= columns {
		return text
	}
	var kept strings.Builder
	letters := uniseg.NewGraphemes(text)
	for used := 0; letters.Next() && used+letters.Width() < columns; used += letters.Width() {
		kept.WriteString(letters.Str())
	}
	return kept.String() + "…"
}
