package jsontree

import (
	"slices"
	"strings"
)

// A sequence is the text of a list or an object that is not empty, cut into its elements.
type sequence struct {
	layout
	opener        string
	elements      []element
	closer        string // with the space and the comments before it
	trailingComma bool
	broken        bool   // its elements start lines
	margin        string // of those lines
}

// An element is an item, or a key with its value.
type element struct {
	lead    string // space and comments before it
	body    string
	comma   string // with any space before it; empty if it has none
	trail   string // the rest of its line, if that holds no more than a comment
	removed bool
}

func (r *rewriter) split(n *Node) *sequence {
	offset := n.Place.Offset + 1
	s := &sequence{layout: r.layout, opener: string(r.text[n.Place.Offset:offset])}
	for i, child := range n.Children() {
		start := child.Place.Offset
		if n.Kind == Object {
			start = n.Members[i].Place.Offset
		}
		e := element{lead: string(r.text[offset:start]), body: string(r.text[start:r.ends[child]])}
		offset = r.ends[child]
		p := lenientParser{source: &Source{Text: r.text}, offset: offset}
		if p.accept(",", ";") {
			e.comma = string(r.text[offset:p.offset])
			offset = p.offset
		}
		p.skip()
		line, _, hasEnd := strings.Cut(string(r.text[offset:p.offset]), "\n")
		opensComment := strings.Count(line, "/*") > strings.Count(line, "*/")
		if hasEnd && !opensComment {
			e.trail = strings.TrimSuffix(line, "\r")
			offset += len(e.trail)
		}
		if !s.broken && strings.Contains(e.lead, "\n") {
			s.broken = true
			s.margin = r.marginAt(start)
		}
		s.trailingComma = e.comma != ""
		s.elements = append(s.elements, e)
	}
	s.closer = string(r.text[offset:r.ends[n]])
	return s
}

func (s *sequence) spot() spot { return spot{s.margin, !s.broken} }

// fresh returns a new element.
func (s *sequence) fresh(body string) element {
	if s.broken {
		return element{lead: s.newline + s.margin, body: body}
	}
	return element{lead: s.gap(), body: body}
}

// gap returns the space between two elements on one line.
func (s *sequence) gap() string {
	if len(s.elements) > 1 && strings.Trim(s.elements[1].lead, " ") == "" {
		return s.elements[1].lead
	}
	return s.space
}

// join puts elements between the sequence's brackets. Comments on the lines above
// a removed element stay, since they may head those that follow.
func (s *sequence) join(elements []element) string {
	left := len(slices.DeleteFunc(slices.Clone(elements), func(e element) bool { return e.removed }))
	var text strings.Builder
	inComment := false // the line may end in a comment, so what follows must start another
	write := func(part string) {
		if inComment && !strings.HasPrefix(strings.TrimLeft(part, " \t\r"), "\n") {
			text.WriteString(s.newline + s.margin)
			part = strings.TrimLeft(part, " \t")
		}
		text.WriteString(part)
	}
	for _, e := range elements {
		if e.removed {
			if above := strings.TrimRight(e.lead, whitespace); above != "" && strings.Contains(e.lead, "\n") {
				write(above)
				inComment = true
			}
			continue
		}
		left--
		write(s.leadOf(e, text.Len() == 0))
		text.WriteString(e.body + s.commaOf(e, left == 0) + e.trail)
		inComment = strings.TrimSpace(e.trail) != ""
	}
	if text.Len() == 0 && len(strings.TrimSpace(s.closer)) == 1 {
		return s.opener + strings.TrimSpace(s.closer)
	}
	write(s.closer)
	return s.opener + text.String()
}

// leadOf returns what goes before an element. Within a line, that depends on whether it is the first.
func (s *sequence) leadOf(e element, first bool) string {
	original := s.elements[0].lead
	switch {
	case strings.Trim(e.lead, " ") != "":
		return e.lead
	case first && strings.Trim(original, " ") == "":
		return original
	case first && s.broken:
		return s.newline + s.margin
	case !first && e.lead == original:
		return s.gap()
	}
	return e.lead
}

func (s *sequence) commaOf(e element, last bool) string {
	switch {
	case last && !s.trailingComma:
		return strings.TrimRight(e.comma, ",;")
	case e.comma == "":
		return ","
	}
	return e.comma
}
