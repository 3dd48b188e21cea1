package builtins

import (
	"fmt"
	"strings"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/runtime/console"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A summaryRow is a line of a summary: a field, or a step of a biome's features.
type summaryRow struct {
	name  string
	items []string // the value, or the members of a list, of which the line shows those that fit
}

// Summary implements bind.Definition, with a line for each field that is not at its default.
func (d definition) Summary(screen console.Screen) string {
	var rows []summaryRow
	for _, attribute := range codec.Attributes(d.def) {
		b, isBiome := d.def.(*biome.Biome)
		switch {
		case isBiome && attribute.Field.Name == "features":
			rows = append(rows, stepRows(b)...)
		case !attribute.IsDefault:
			rows = append(rows, summaryRow{attribute.Field.Name, briefItems(attribute.Value)})
		}
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row.name))
	}
	columns, _ := screen.Size()
	var text strings.Builder
	text.WriteString(screen.Paint(console.Safe(d.heading()), console.Bold) + "\n")
	for _, row := range rows {
		name := console.PadRight(screen.Paint(row.name, console.Cyan), width)
		fmt.Fprintf(&text, "  %s  %s\n", name, row.fitted(max(min(columns, printWidth)-width-5, 20)))
	}
	return text.String()
}

// heading returns such as "feature minecraft:oak, of type tree".
func (d definition) heading() string {
	meta := d.def.Meta()
	heading := strings.TrimSpace(d.family().Name + " " + meta.ID())
	if d.family().TypeKey != "" {
		heading += ", of type " + meta.Type().Name
	}
	return heading
}

func stepRows(b *biome.Biome) (rows []summaryRow) {
	rows = []summaryRow{{"features", []string{"a list for each step:"}}}
	for step, features := range b.Features {
		row := summaryRow{name: fmt.Sprintf("%4d", step)}
		if step < len(biome.Steps) {
			row.name += " " + biome.Steps[step]
		}
		for _, placed := range features.Items {
			row.items = append(row.items, resource.Short(placed.Meta().Title()))
		}
		if len(row.items) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// briefItems returns each member of a list, each key of a large dict, or else the one value.
func briefItems(value *jsontree.Node) (items []string) {
	const longestDict = 60
	for _, item := range value.Items {
		items = append(items, briefValue(item))
	}
	if len(value.Members) > 0 && len(briefValue(value)) > longestDict {
		for _, member := range value.Members {
			items = append(items, resource.Short(member.Key))
		}
	}
	if len(items) == 0 {
		return []string{briefValue(value)}
	}
	return items
}

func briefValue(value *jsontree.Node) string {
	if def, ok := value.Value.(codec.Definition); ok && def.Meta().ID() != "" {
		return resource.Short(def.Meta().ID())
	}
	return resource.ShortenAll(source.Line(value))
}

// fitted returns as many items as fit the columns, and a count of the rest.
func (r summaryRow) fitted(columns int) string {
	shown := len(r.items)
	more := ""
	for shown > 1 && (shown > columns || console.Width(strings.Join(r.items[:shown], ", ")+more) > columns) {
		shown--
		more = fmt.Sprintf(" and %d more", len(r.items)-shown)
	}
	return bind.Shorten(console.Safe(strings.Join(r.items[:shown], ", ")), max(columns-len(more), 10)) + more
}
