package prompt

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Starlark's scanner stops at the first fault. The one here takes any text,
// since the shell works on lines that are half typed.

type tokenKind uint8

const (
	mark tokenKind = iota // one character of punctuation, or a line break
	space
	comment
	name
	number
	quoted
	openQuote // a string that is not closed
)

type token struct {
	kind tokenKind
	text string
}

func (t token) opens() bool  { return t.kind == mark && strings.Contains("([{", t.text) }
func (t token) closes() bool { return t.kind == mark && strings.Contains(")]}", t.text) }

// scan splits text into tokens that join up to it again.
func scan(text string) []token {
	var tokens []token
	for text != "" {
		kind, length := firstToken(text)
		tokens = append(tokens, token{kind, text[:length]})
		text = text[length:]
	}
	return tokens
}

func firstToken(text string) (kind tokenKind, length int) {
	while := func(holds func(rune) bool) int { return len(text) - len(strings.TrimLeftFunc(text, holds)) }
	switch first, size := utf8.DecodeRuneInString(text); {
	case first == '"' || first == '\'':
		return firstString(text)
	case first == '#':
		return comment, while(func(r rune) bool { return r != '\n' })
	case first == ' ' || first == '\t':
		return space, while(func(r rune) bool { return r == ' ' || r == '\t' })
	case unicode.IsDigit(first):
		return number, while(func(r rune) bool { return isNamePart(r) || r == '.' })
	case isNamePart(first):
		return name, while(isNamePart)
	case strings.HasPrefix(text, "\\\n"):
		return space, 2
	default:
		return mark, size
	}
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstString(text string) (kind tokenKind, length int) {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], quote):
			return quoted, i + len(quote)
		case text[i] == '\n' && len(quote) == 1:
			return openQuote, i
		}
	}
	return openQuote, len(text)
}

// significant returns tokens without spaces and comments.
func significant(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind == space || t.kind == comment })
}

// Ending is the state in which some lines leave an input.
type Ending uint8

// The endings.
const (
	AtTopLevel   Ending = iota
	InBlock             // more indented lines may follow
	MidStatement        // a bracket or a string is open, or a backslash continues the line
)

// EndingOf judges lines that each end in a line break.
func EndingOf(lines string) Ending {
	result, depth := AtTopLevel, 0
	lineStart, indented := true, false
	var last token
	for _, last = range scan(lines) {
		switch {
		case last.text == "\n" && depth <= 0:
			lineStart, indented = true, false
		case last.kind == space:
			indented = indented || lineStart
		case last.kind == comment || last.text == "\n":
		case last.kind == openQuote && !strings.HasSuffix(last.text, "\n"):
			return AtTopLevel // no further line can mend it
		default:
			lineStart, result = false, AtTopLevel
			if indented || last.text == ":" {
				result = InBlock
			}
			depth += nesting(last)
		}
	}
	if depth > 0 || last.kind == openQuote || last.text == "\\\n" {
		return MidStatement
	}
	return result
}

// nesting returns the change that t makes to the depth of brackets.
func nesting(t token) int {
	switch {
	case t.opens():
		return 1
	case t.closes():
		return -1
	}
	return 0
}
