package console

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Safe returns text fit to print within one line: control characters,
// direction overrides and invalid bytes become visible escapes such as \x1b.
func Safe(text string) string { return escape(text, "") }

// SafeLines is Safe for text of several lines: it keeps newlines and tabs.
func SafeLines(text string) string { return escape(text, "\n\t") }

func escape(text, keep string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 || isControl(r) && !strings.ContainsRune(keep, r) {
			out.WriteString(text[copied:i])
			out.WriteString(strings.Trim(strconv.QuoteToASCII(text[i:i+size]), `"`))
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width returns the number of columns that one line of text takes up. Colour
// codes, which run from an escape character to an m, take none.
func Width(text string) int {
	columns := 0
	for text != "" {
		visible, code, _ := strings.Cut(text, "\x1b")
		columns += uniseg.StringWidth(visible)
		_, text, _ = strings.Cut(code, "m")
	}
	return columns
}

// PadRight adds spaces after text until it fills the given columns.
func PadRight(text string, columns int) string { return text + padding(text, columns) }

// PadLeft adds spaces before text until it fills the given columns.
func PadLeft(text string, columns int) string { return padding(text, columns) + text }

func padding(text string, columns int) string {
	return strings.Repeat(" ", max(columns-Width(text), 0))
}

// Wrap breaks a paragraph into lines of at most the given columns. A longer
// word gets a line of its own.
func Wrap(paragraph string, columns int) []string {
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && Width(lines[last])+1+Width(word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Excerpt returns a source line and, for the line below it, a caret under the
// given column, which counts characters from 1. The source is made safe, its
// tabs become spaces, and a long line is cut to the part around the caret.
func Excerpt(line string, column int) (source, caret string) {
	const reach = 80
	line = strings.TrimRight(line, "\r\n")
	before, after := cutAfter(line, column-1)
	if length := utf8.RuneCountInString(before); length > reach {
		_, before = cutAfter(before, length-reach/2)
		before = "..." + before
	}
	if near, far := cutAfter(after, reach); far != "" {
		after = near + "..."
	}
	show := func(part string) string { return Safe(strings.ReplaceAll(part, "\t", "    ")) }
	before = show(before)
	return before + show(after), strings.Repeat(" ", Width(before)) + "^"
}

// cutAfter splits text after n characters. A minified file is one huge line, so it copies nothing.
func cutAfter(text string, n int) (head, tail string) {
	for i := range text {
		if n <= 0 {
			return text[:i], text[i:]
		}
		n--
	}
	return text, ""
}
