package prompt

import (
	"strings"

	"hzsh/runtime/console"
)

// arrange breaks Starlark text at its brackets and commas until it fits the columns.
// Unless listLines is 0, each bracket's elements stop after that many lines.
func arrange(text string, columns, listLines int) string {
	a := arranger{columns: columns, listLines: listLines}
	a.item(oneLine(scan(text)), "")
	return strings.Join(a.lines, "\n")
}

// oneLine takes out the line breaks with which a long definition prints, since
// they would not fit its place inside a list.
func oneLine(tokens []token) []token {
	var line []token
	broken := false
	for _, t := range tokens {
		if t.text == "\n" || broken && strings.TrimSpace(t.text) == "" {
			broken = true
			continue
		}
		if broken && t.closes() {
			line, _ = cutLast(line, ",")
		} else if broken && len(line) > 0 && !line[len(line)-1].opens() {
			line = append(line, token{space, " "})
		}
		line, broken = append(line, t), false
	}
	return line
}

type arranger struct {
	columns   int
	listLines int
	lines     []string
}

func (a *arranger) fits(line string) bool { return console.Width(line) < a.columns }

// item writes tokens from a new line, opening up each bracket that does not fit.
func (a *arranger) item(tokens []token, indent string) {
	line := indent
	for len(tokens) > 0 {
		length := 1
		if tokens[0].opens() {
			length = groupLength(tokens)
		}
		group := tokens[:length]
		tokens = tokens[length:]
		switch {
		case group[0].text == "|" && !a.fits(line+"|"+join(tokens)):
			a.lines = append(a.lines, strings.TrimRight(line, " "))
			line = indent + "|"
		case length <= 2 || a.fits(line+join(group)+",") || len(indent) > a.columns/2:
			line += join(group)
		default:
			a.lines = append(a.lines, line+group[0].text)
			inner, closer := group[1:], ""
			if last := group[length-1]; last.closes() {
				inner, closer = inner[:len(inner)-1], last.text
			}
			a.elements(splitAtCommas(inner), indent+"    ")
			line = indent + closer
		}
	}
	a.lines = append(a.lines, line)
}

// elements gives each element a line, unless all are short enough to share lines.
func (a *arranger) elements(elements [][]token, indent string) {
	const short = 28
	share := true
	for _, element := range elements {
		share = share && console.Width(join(element)) <= short
	}
	first := len(a.lines)
	for i, element := range elements {
		if a.listLines > 0 && len(a.lines)-first > a.listLines && len(elements) > a.listLines {
			a.lines = append(a.lines, indent+"...")
			return
		}
		last := &a.lines[len(a.lines)-1]
		if longer := *last + " " + join(element); share && i > 0 && a.fits(longer) {
			*last = longer
		} else {
			a.item(element, indent)
		}
	}
}

// groupLength returns the number of tokens up to the bracket that closes the
// first, or all of them in a text that was cut short.
func groupLength(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		if depth += nesting(t); depth == 0 {
			return i + 1
		}
	}
	return len(tokens)
}

// splitAtCommas splits the inside of a bracket. Each part keeps its comma.
func splitAtCommas(tokens []token) [][]token {
	var parts [][]token
	depth, start := 0, 0
	for i, t := range tokens {
		depth += nesting(t)
		switch {
		case i == start && t.kind == space:
			start++
		case t.text == "," && depth == 0 || i == len(tokens)-1:
			parts, start = append(parts, tokens[start:i+1]), i+1
		}
	}
	return parts
}

func join(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.text)
	}
	return text.String()
}
