package source

import "strings"

const indentStep = "    "

// A text is a word, or parts in brackets that may be broken over lines.
type text struct {
	prefix      string // a keyword or a key
	open, close string
	parts       []text
	piped       bool // the parts are joined by |, and need their brackets only if broken
}

func word(s string) text { return text{open: s} }

func list(open, close string, parts ...text) text {
	return text{open: open, close: close, parts: parts}
}

func (t text) after(prefix string) text {
	t.prefix = prefix
	return t
}

func (t text) layout(columns int) string {
	var b strings.Builder
	t.write(&b, "", columns)
	return b.String()
}

// room returns what is left of the columns after t on one line. It stops
// counting once that is negative.
func (t text) room(columns int) int {
	columns -= len(t.prefix) + len(t.open) + len(t.close)
	for _, part := range t.parts {
		if columns < 0 {
			break
		}
		columns = part.room(columns - len(", "))
	}
	return columns
}

func (t text) write(b *strings.Builder, indent string, columns int) {
	if len(t.parts) == 0 || t.room(columns-len(indent)) >= 0 {
		t.writeFlat(b)
		return
	}
	b.WriteString(t.prefix + t.open)
	if only := t.parts[0]; len(t.parts) == 1 && !t.piped && only.prefix == "" && len(only.open) == 1 {
		only.write(b, indent, columns) // brackets that open together close together
		b.WriteString(t.close)
		return
	}
	for i, part := range t.parts {
		b.WriteString("\n" + indent + indentStep)
		if t.piped && i > 0 {
			b.WriteString("| ")
		}
		part.write(b, indent+indentStep, columns)
		if !t.piped {
			b.WriteString(",")
		}
	}
	b.WriteString("\n" + indent + t.close)
}

func (t text) writeFlat(b *strings.Builder) {
	open, separator, close := t.open, ", ", t.close
	if t.piped {
		open, separator, close = "", " | ", ""
	}
	b.WriteString(t.prefix + open)
	for i, part := range t.parts {
		if i > 0 {
			b.WriteString(separator)
		}
		part.writeFlat(b)
	}
	b.WriteString(close)
}
