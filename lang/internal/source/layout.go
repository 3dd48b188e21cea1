package source

import (
	"slices"
	"strings"
)

const indentStep = "    "

// A text is a word, or parts in brackets that may be broken over lines.
type text struct {
	prefix      string // a keyword or a key
	open, close string
	parts       []text
	number      bool // the word is one

	// operators, unless nil, stand between the parts in place of commas. The brackets
	// are then written only if the text is broken, or is bracketed.
	operators  []string
	bracketed  bool
	precedence precedence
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
	switch {
	case len(t.parts) == 0 || t.room(columns-len(indent)) >= 0:
		t.writeFlat(b)
	case t.operators != nil:
		t.writeOperation(b, indent, columns)
	default:
		t.writeList(b, indent, columns)
	}
}

func (t text) writeList(b *strings.Builder, indent string, columns int) {
	b.WriteString(t.prefix + t.open)
	if only := t.parts[0]; len(t.parts) == 1 && only.prefix == "" && len(only.open) == 1 && only.precedence == atom {
		only.write(b, indent, columns) // brackets that open together close together
		b.WriteString(t.close)
		return
	}
	inside := indent + indentStep
	for _, part := range t.parts {
		b.WriteString("\n" + inside)
		if part.precedence > negation && part.prefix == "" && part.loneTerm() < 0 && part.room(columns-len(inside)) < 0 {
			part.writeOperands(b, inside, columns) // the list's brackets serve it too
		} else {
			part.write(b, inside, columns)
		}
		b.WriteString(",")
	}
	b.WriteString("\n" + indent + t.close)
}

func (t text) writeOperation(b *strings.Builder, indent string, columns int) {
	lone := t.loneTerm()
	if lone < 0 {
		b.WriteString(t.prefix + t.open + "\n" + indent + indentStep)
		t.writeOperands(b, indent+indentStep, columns)
		b.WriteString("\n" + indent + t.close)
		return
	}
	// Numbers stay on the first and the last line of the term that they go with.
	before, after := t.prefix, ""
	if t.bracketed {
		before += t.open
	}
	for i, part := range t.parts {
		if i < lone {
			before += part.open + " " + t.operators[i] + " "
		} else if i > lone {
			after += " " + t.operators[i-1] + " " + part.open
		}
	}
	if t.bracketed {
		after += t.close
	}
	t.parts[lone].after(before).write(b, indent, columns-len(after))
	b.WriteString(after)
}

// loneTerm returns the index of the only operand that is not a number, if there are
// few numbers and it can be broken. Otherwise it returns -1.
func (t text) loneTerm() int {
	const mostNumbers = 2
	isTerm := func(part text) bool { return !part.number }
	i := slices.IndexFunc(t.parts, isTerm)
	if i < 0 || len(t.parts) == 1 || len(t.parts) > 1+mostNumbers || len(t.parts[i].parts) == 0 || slices.ContainsFunc(t.parts[i+1:], isTerm) {
		return -1
	}
	return i
}

// writeOperands gives each a line, which opens with its operator.
func (t text) writeOperands(b *strings.Builder, indent string, columns int) {
	for i, part := range t.parts {
		if i > 0 {
			b.WriteString("\n" + indent + t.operators[i-1] + " ")
		}
		part.write(b, indent, columns)
	}
}

func (t text) writeFlat(b *strings.Builder) {
	open, close := t.open, t.close
	if t.operators != nil && !t.bracketed {
		open, close = "", ""
	}
	b.WriteString(t.prefix + open)
	for i, part := range t.parts {
		if i > 0 && t.operators != nil {
			b.WriteString(" " + t.operators[i-1] + " ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		part.writeFlat(b)
	}
	b.WriteString(close)
}
