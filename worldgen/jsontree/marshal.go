package jsontree

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Marshal returns n as the text of a file: indented by two spaces, with keys in
// their order and numbers as written, and ending in a newline. An Embedded node
// has no JSON and is written as null.
func (n *Node) Marshal() []byte { return append(n.appendJSON(nil, "\n"), '\n') }

// Compact returns n on one line, without spaces.
func (n *Node) Compact() []byte { return n.appendJSON(nil, "") }

// appendJSON writes n. The margin starts each line at n's depth; an empty one
// means no layout at all.
func (n *Node) appendJSON(out []byte, margin string) []byte {
	if n == nil {
		return append(out, "null"...)
	}
	inner, colon := "", ":"
	if margin != "" && (n.Kind == Array || n.Kind == Object) {
		inner, colon = margin+"  ", ": "
	}
	switch n.Kind {
	case Bool, Number:
		return append(out, n.Text...)
	case String:
		return appendString(out, n.Text)
	case Array:
		return appendSequence(out, "[]", margin, inner, n.Items, func(out []byte, item *Node) []byte {
			return item.appendJSON(out, inner)
		})
	case Object:
		return appendSequence(out, "{}", margin, inner, n.Members, func(out []byte, m Member) []byte {
			return m.Value.appendJSON(append(appendString(out, m.Key), colon...), inner)
		})
	}
	return append(out, "null"...)
}

func appendSequence[E any](out []byte, brackets, margin, inner string, elements []E, write func([]byte, E) []byte) []byte {
	out = append(out, brackets[0])
	for i, element := range elements {
		out = write(append(out, inner...), element)
		if i < len(elements)-1 {
			out = append(out, ',')
		} else {
			out = append(out, margin...)
		}
	}
	return append(out, brackets[1])
}

func appendString(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, strings.ToValidUTF8(s, "\uFFFD")) // fails only on invalid UTF-8
	return out
}
