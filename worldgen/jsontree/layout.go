package jsontree

import (
	"bytes"
	"strings"
)

// A layout is how a file is laid out, for new text to follow.
type layout struct {
	newline string // "\n" or "\r\n"
	indent  string // of one level
	colon   string // with the spaces around it
	space   string // after a comma within a line
}

// layoutOf takes the layout from the first places in a file that show it.
func (r *rewriter) layoutOf(root *Node) layout {
	l := layout{newline: "\n", indent: "  ", colon: ": ", space: " "}
	if end := bytes.IndexByte(r.text, '\n'); end > 0 && r.text[end-1] == '\r' {
		l.newline = "\r\n"
	}
	for n := range root.All() {
		if len(n.Members) > 0 {
			between := r.text[n.Members[0].Place.Offset:n.Members[0].Value.Place.Offset]
			colon := string(between[bytes.LastIndexByte(between, '"')+1:])
			if strings.Trim(colon, " ") == ":" {
				l.colon = colon
			}
			break
		}
	}
	if l.colon == ":" {
		l.space = ""
	}
	for n := range root.All() {
		if children := n.Children(); len(children) > 0 && r.spansLines(n.Place.Offset, children[0].Place.Offset) {
			l.indent = strings.TrimPrefix(r.marginAt(children[0].Place.Offset), r.marginAt(n.Place.Offset))
			break
		}
	}
	return l
}

// MarshalLike is Marshal, with the indentation, the line ends and the ending of another file.
// A sample that shows none of them counts for nothing.
func (n *Node) MarshalLike(sample []byte) []byte {
	root, err := ParseLenient("", sample)
	if err != nil || !bytes.Contains(bytes.TrimSpace(sample), []byte("\n")) {
		return n.Marshal()
	}
	l := (&rewriter{text: root.Place.Source.Text}).layoutOf(root)
	text := l.write(n, spot{})
	if bytes.HasSuffix(sample, []byte("\n")) {
		text += l.newline
	}
	return []byte(text)
}

// A spot is where a new value is written.
type spot struct {
	margin string // the indentation of its first line
	inline bool   // it stays on that line
}

// write returns the text of a new value.
func (l layout) write(n *Node, at spot) string {
	children := n.Children()
	if len(children) == 0 {
		return string(n.Compact())
	}
	inner := spot{at.margin + l.indent, at.inline}
	parts := make([]string, len(children))
	for i, child := range children {
		parts[i] = l.write(child, inner)
		if n.Kind == Object {
			parts[i] = l.key(n.Members[i].Key) + parts[i]
		}
	}
	opener, closer := "[", "]"
	if n.Kind == Object {
		opener, closer = "{", "}"
	}
	if at.inline {
		return opener + strings.Join(parts, ","+l.space) + closer
	}
	lineBreak := l.newline + inner.margin
	return opener + lineBreak + strings.Join(parts, ","+lineBreak) + l.newline + at.margin + closer
}

// key returns what stands before a member's value.
func (l layout) key(key string) string { return string(appendString(nil, key)) + l.colon }

func (r *rewriter) spansLines(from, to int) bool { return bytes.IndexByte(r.text[from:to], '\n') >= 0 }

// marginAt returns the indentation of the line that holds an offset.
func (r *rewriter) marginAt(offset int) string {
	line := r.text[bytes.LastIndexByte(r.text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}
