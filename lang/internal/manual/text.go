// Package manual lays out the topics of package bind: for a terminal, and as
// the Markdown of the reference pages.
package manual

import (
	"fmt"
	"strings"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
)

const indent = "  "

// page is help text being written.
type page struct {
	strings.Builder
	screen  console.Screen
	columns int
}

func newPage(screen console.Screen) *page {
	columns, _ := screen.Size()
	return &page{screen: screen, columns: min(max(columns, 40), 100) - 1}
}

// Text returns the help for one topic.
func Text(topic bind.Topic, screen console.Screen) string {
	p := newPage(screen)
	for i, line := range console.Wrap(console.Safe(title(topic)), p.columns-4) {
		p.WriteString(strings.Repeat(indent, min(i, 1)*2) + screen.Paint(line, console.Bold) + "\n")
	}
	p.prose(console.SafeLines(topic.Doc))
	p.table(parameters(topic))
	p.table(summaries(topic.Members, bind.Topic.ShortName))
	return p.String()
}

// Index returns a list of all the top-level topics, by kind.
func Index(topics []bind.Topic, screen console.Screen) string {
	p := newPage(screen)
	p.WriteString("Ask for more with help(NAME) in the shell, or hzsh doc NAME.\n")
	for _, section := range sections(topics) {
		p.WriteString("\n" + screen.Paint(section.title, console.Bold))
		p.table(summaries(section.topics, func(t bind.Topic) string { return t.Name }))
	}
	return p.String()
}

func title(topic bind.Topic) string {
	switch {
	case topic.Kind == bind.ModuleTopic:
		return "module " + topic.Name
	case topic.Kind == bind.ClassTopic:
		return "type " + topic.Name
	case topic.Returns != "":
		return topic.Signature() + " -> " + topic.Returns
	}
	return topic.Signature()
}

func (p *page) prose(doc string) {
	for paragraph := range strings.SplitSeq(doc, "\n\n") {
		if paragraph == "" {
			continue
		}
		p.WriteString("\n")
		if code, ok := example(paragraph); ok {
			for line := range strings.SplitSeq(code, "\n") {
				p.WriteString(indent + "    " + p.screen.Paint(line, console.Green) + "\n")
			}
			continue
		}
		for _, line := range console.Wrap(paragraph, p.columns-len(indent)) {
			p.WriteString(indent + line + "\n")
		}
	}
}

// example returns the code of an indented paragraph.
func example(paragraph string) (code string, ok bool) {
	return bind.Dedent("\n" + paragraph), strings.HasPrefix(paragraph, "\t") || strings.HasPrefix(paragraph, "  ")
}

type row struct{ name, text string }

func parameters(topic bind.Topic) []row {
	var rows []row
	for _, param := range topic.Params {
		if param.Doc != "" {
			rows = append(rows, row{param.Name, param.Doc})
		}
	}
	return rows
}

func summaries(topics []bind.Topic, name func(bind.Topic) string) []row {
	var rows []row
	for _, topic := range topics {
		r := row{name(topic), topic.Summary()}
		if topic.Kind == bind.FuncTopic {
			r.name += "()"
		}
		rows = append(rows, r)
	}
	return rows
}

// table writes names beside their wrapped texts, after a line break.
func (p *page) table(rows []row) {
	if len(rows) == 0 {
		return
	}
	p.WriteString("\n")
	width := 0
	for _, r := range rows {
		width = max(width, console.Width(r.name))
	}
	for _, r := range rows {
		name := p.screen.Paint(r.name, console.Cyan)
		lines := console.Wrap(r.text, max(p.columns-width-2*len(indent), 20))
		if len(lines) == 0 {
			p.WriteString(indent + name + "\n")
		}
		for _, line := range lines {
			p.WriteString(indent + console.PadRight(name, width) + indent + line + "\n")
			name = ""
		}
	}
}

// Parameters returns a line for each parameter of a function, with a mark at the current one.
// It leaves out what does not fit the screen.
func Parameters(topic bind.Topic, current string, screen console.Screen) string {
	p := newPage(screen)
	name := console.Safe(topic.Name) + "()"
	p.WriteString(screen.Paint(name, console.Bold) + p.rest(name, topic.Summary()) + "\n")
	_, rows := screen.Size()
	shown := topic.Params[:min(len(topic.Params), max(rows-4, 4))]
	const widest = 28
	width := 0
	for _, param := range shown {
		width = max(width, min(console.Width(param.String()), widest))
	}
	for _, param := range shown {
		mark, styles := indent, []console.Style{console.Cyan}
		if param.Name == current {
			mark, styles = "> ", append(styles, console.Bold)
		}
		head := mark + console.PadRight(screen.Paint(console.Safe(bind.Shorten(param.String(), widest)), styles...), width)
		p.WriteString(strings.TrimRight(head+p.rest(head, param.Doc), " ") + "\n")
	}
	if left := len(topic.Params) - len(shown); left > 0 {
		fmt.Fprintf(p, "%sand %d more\n", indent, left)
	}
	return p.String()
}

// rest returns as much of a text as fits on a line after its head.
func (p *page) rest(head, text string) string {
	if text == "" {
		return ""
	}
	return indent + bind.Shorten(console.Safe(text), max(p.columns-console.Width(head)-len(indent), 10))
}
