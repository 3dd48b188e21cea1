package prompt

import (
	"slices"
	"strings"
)

// IndentStep is one level of indentation.
const IndentStep = "    "

// A statement is one logical line, which brackets may carry over several.
type statement struct {
	indent      string
	first, last string // its first and last tokens
}

// outline is what indentation depends on, in lines that each end in a line break.
type outline struct {
	statements []statement
	brackets   []string // for each that is open, the indentation of its line
	inString   bool
}

func outlineOf(lines string) outline {
	var o outline
	indent := ""
	lineStart := true
	for _, t := range scan(lines) {
		o.inString = t.kind == openQuote
		switch {
		case t.text == "\n":
			indent = ""
			lineStart = true
		case t.kind == space && lineStart && t.text != "\\\n":
			indent = t.text
		case t.kind != space && t.kind != comment:
			if lineStart && len(o.brackets) == 0 {
				o.statements = append(o.statements, statement{indent: indent, first: t.text})
			}
			lineStart = false
			o.statements[len(o.statements)-1].last = t.text
			if t.opens() {
				o.brackets = append(o.brackets, indent)
			} else if t.closes() && len(o.brackets) > 0 {
				o.brackets = o.brackets[:len(o.brackets)-1]
			}
		}
	}
	return o
}

// Indent returns the indentation that suits the line after some lines, which each end in a line break.
func Indent(lines string) string {
	o := outlineOf(lines)
	if o.inString || len(o.statements) == 0 {
		return ""
	}
	if len(o.brackets) > 0 {
		return o.brackets[len(o.brackets)-1] + IndentStep
	}
	last := o.statements[len(o.statements)-1]
	switch {
	case last.last == ":":
		return last.indent + IndentStep
	case slices.Contains([]string{"return", "pass", "break", "continue"}, last.first):
		if open := o.openBlocks(); len(open) > 1 {
			return open[1].indent
		}
	}
	return last.indent
}

// openBlocks returns the last statement, and then each whose block holds it, from the inside out.
func (o outline) openBlocks() []statement {
	var open []statement
	for _, s := range slices.Backward(o.statements) {
		if len(open) == 0 || len(s.indent) < len(open[len(open)-1].indent) {
			open = append(open, s)
		}
	}
	return open
}

// AlignBranch moves a line that so far is "else:" or "elif " out to the margin of its if.
// It reports false for any other line, and for one that has no if to go with.
func AlignBranch(earlier, line string) (aligned string, ok bool) {
	word := strings.TrimLeft(line, " \t")
	if word != "else:" && word != "elif " {
		return "", false
	}
	o := outlineOf(earlier)
	if o.inString || len(o.brackets) > 0 {
		return "", false
	}
	for _, s := range o.openBlocks() {
		if (s.first == "if" || s.first == "elif") && len(s.indent+word) <= len(line) {
			return s.indent + word, true
		}
	}
	return "", false
}
