package jsontree

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// ParseLenient reads what the game took before its parser became strict:
// comments (//, # and /* */), single quotes, keys and strings without quotes,
// = or => for a colon, a semicolon for a comma, raw line breaks in strings, and
// anything after the value. It also lets a trailing comma pass. Valid JSON gives
// the same tree as Parse.
func ParseLenient(name string, data []byte) (*Node, error) {
	source, err := newSource(name, data)
	if err != nil {
		return nil, err
	}
	p := &lenientParser{source: source}
	root, err := p.value(1)
	if err != nil {
		return nil, err
	}
	p.skip()
	if len(p.rest()) > 0 {
		source.Asides = append(source.Asides, Place{source, p.offset})
	}
	return root, nil
}

type lenientParser struct {
	source *Source
	offset int
	ends   map[*Node]int // if not nil, is given the offset after each value
}

func (p *lenientParser) rest() []byte { return p.source.Text[p.offset:] }

// skip passes over white space and comments.
func (p *lenientParser) skip() {
	for {
		rest := bytes.TrimLeft(p.rest(), whitespace)
		p.offset = len(p.source.Text) - len(rest)
		switch {
		case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("#")):
			_, rest, _ = bytes.Cut(rest, []byte("\n"))
		case bytes.HasPrefix(rest, []byte("/*")):
			_, rest, _ = bytes.Cut(rest[2:], []byte("*/"))
		default:
			return
		}
		p.source.Asides = append(p.source.Asides, Place{p.source, p.offset})
		p.offset = len(p.source.Text) - len(rest)
	}
}

// accept consumes one of the symbols, if one comes next.
func (p *lenientParser) accept(symbols ...string) bool {
	p.skip()
	for _, symbol := range symbols {
		if bytes.HasPrefix(p.rest(), []byte(symbol)) {
			p.offset += len(symbol)
			return true
		}
	}
	return false
}

func (p *lenientParser) want(what string) error {
	got := "the end of the file"
	if r, size := utf8.DecodeRune(p.rest()); size > 0 {
		got = fmt.Sprintf("%q", r)
	}
	return p.source.errorAt(p.offset, p.source.cause(p.offset, "got "+got+", want "+what))
}

func (p *lenientParser) value(depth int) (*Node, error) {
	p.skip()
	n := &Node{Place: Place{p.source, p.offset}}
	if p.ends != nil {
		defer func() { p.ends[n] = p.offset }()
	}
	switch {
	case p.accept("["):
		n.Kind = Array
		return n, p.sequence(n, depth, "]", p.item)
	case p.accept("{"):
		n.Kind = Object
		return n, p.sequence(n, depth, "}", p.member)
	}
	text, quoted, err := p.word("a value")
	n.Kind, n.Text = String, text
	switch lower := strings.ToLower(text); {
	case quoted:
	case lower == "null":
		n.Kind, n.Text = Null, ""
	case lower == "true", lower == "false":
		n.Kind, n.Text = Bool, lower
	case jsontext.Value(text).Kind() == jsontext.KindNumber && jsontext.Value(text).IsValid():
		n.Kind = Number
	}
	return n, err
}

// sequence reads the elements of n up to its closing bracket.
func (p *lenientParser) sequence(n *Node, depth int, closer string, element func(*Node, int) error) error {
	if depth > maxNesting {
		return p.source.tooDeep(n.Place.Offset)
	}
	for !p.accept(closer) {
		if err := element(n, depth+1); err != nil {
			return err
		}
		if !p.accept(",", ";") && !bytes.HasPrefix(p.rest(), []byte(closer)) {
			return p.want("',' or '" + closer + "'")
		}
	}
	return nil
}

func (p *lenientParser) item(array *Node, depth int) error {
	item, err := p.value(depth)
	array.Items = append(array.Items, item)
	return err
}

func (p *lenientParser) member(object *Node, depth int) (err error) {
	member := Member{Place: Place{p.source, p.offset}}
	if member.Key, _, err = p.word("a key"); err != nil {
		return err
	}
	if !p.accept(":", "=>", "=") {
		return p.want("':'")
	}
	member.Value, err = p.value(depth)
	object.Members = append(object.Members, member)
	return err
}

// word reads a string in either kind of quotes, or a run of bare characters.
func (p *lenientParser) word(what string) (text string, quoted bool, err error) {
	rest := p.rest()
	if len(rest) > 0 && (rest[0] == '"' || rest[0] == '\'') {
		text, err = p.quoted(rest[0])
		return text, true, err
	}
	end := bytes.IndexAny(rest, whitespace+"{}[],:;=#/\\\f\x00")
	if end < 0 {
		end = len(rest)
	}
	if end == 0 {
		return "", false, p.want(what)
	}
	p.offset += end
	return string(rest[:end]), false, nil
}

// quoted respells a string as strict JSON, and has jsontext undo the escapes.
func (p *lenientParser) quoted(quote byte) (string, error) {
	rest, strict := p.rest(), []byte{'"'}
	for i := 1; i < len(rest); i++ {
		c := rest[i]
		switch {
		case c == quote:
			token, err := jsontext.NewDecoder(bytes.NewBuffer(append(strict, '"')), jsontext.AllowInvalidUTF8(true)).ReadToken()
			if err != nil {
				return "", p.source.errorAt(p.offset, "this string has an invalid escape sequence")
			}
			p.offset += i + 1
			return token.String(), nil
		case c == '\\' && i+1 < len(rest):
			i++
			c = rest[i]
			if c != '\'' && c != '\n' {
				strict = append(strict, '\\', c)
				continue
			}
		}
		if c < ' ' || c == '"' {
			strict = fmt.Appendf(strict, `\u%04x`, c)
		} else {
			strict = append(strict, c)
		}
	}
	return "", p.source.errorAt(p.offset, "this string is never closed")
}
