package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	encodings "golang.org/x/text/encoding/unicode"
)

// maxNesting leaves room for four levels of JSON for each of the 256 levels
// that a definition may have, so that the decoder's limit is the one users meet.
const maxNesting = 1100

// A SyntaxError tells where and why a file is not JSON.
type SyntaxError struct {
	Place   Place
	Message string
}

func (e *SyntaxError) Error() string { return e.Place.String() + ": " + e.Message }

func (s *Source) errorAt(offset int, message string) error {
	return &SyntaxError{Place{s, min(offset, len(s.Text))}, message}
}

func (s *Source) tooDeep(offset int) error {
	return s.errorAt(offset, fmt.Sprintf("nesting is deeper than the limit of %d levels", maxNesting))
}

// newSource decodes a file as the game does: as UTF-8, with or without a byte-order mark.
func newSource(name string, data []byte) (*Source, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, (&Source{Name: name}).errorAt(0, "got a file in UTF-16, which the game cannot read; save it as UTF-8")
	}
	text, err := encodings.UTF8BOM.NewDecoder().Bytes(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Source{Name: name, Text: text}, nil
}

// Parse reads one JSON value as strictly as the game does. Keys may repeat. The
// name is what places will show. Bad text gives a *SyntaxError.
func Parse(name string, data []byte) (*Node, error) {
	source, err := newSource(name, data)
	if err != nil {
		return nil, err
	}
	p := strictParser{source, jsontext.NewDecoder(bytes.NewBuffer(source.Text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	root, err := p.value()
	if err != nil {
		return nil, err
	}
	if rest := bytes.TrimLeft(source.Text[p.decoder.InputOffset():], whitespace); len(rest) > 0 {
		at := len(source.Text) - len(rest)
		return nil, source.errorAt(at, source.cause(at, "got more text after the value, want the end of the file"))
	}
	return root, nil
}

const whitespace = " \t\r\n"

type strictParser struct {
	source  *Source
	decoder *jsontext.Decoder
}

// token reads the next token and tells where it starts.
func (p strictParser) token() (jsontext.Token, Place, error) {
	rest := bytes.TrimLeft(p.source.Text[p.decoder.InputOffset():], whitespace+",:")
	token, err := p.decoder.ReadToken()
	if err != nil {
		return token, Place{}, p.explain(err)
	}
	return token, Place{p.source, len(p.source.Text) - len(rest)}, nil
}

func (p strictParser) value() (*Node, error) {
	token, place, err := p.token()
	if err != nil {
		return nil, err
	}
	if p.decoder.StackDepth() > maxNesting {
		return nil, p.source.tooDeep(place.Offset)
	}
	n := &Node{Place: place}
	switch token.Kind() {
	case jsontext.KindTrue, jsontext.KindFalse:
		n.Kind, n.Text = Bool, token.String()
	case jsontext.KindNumber:
		n.Kind, n.Text = Number, token.String()
	case jsontext.KindString:
		n.Kind, n.Text = String, token.String()
	case jsontext.KindBeginArray:
		return n, p.array(n)
	case jsontext.KindBeginObject:
		return n, p.object(n)
	}
	return n, nil
}

func (p strictParser) array(n *Node) error {
	n.Kind = Array
	for p.decoder.PeekKind() != jsontext.KindEndArray {
		item, err := p.value()
		if err != nil {
			return err
		}
		n.Items = append(n.Items, item)
	}
	_, _, err := p.token()
	return err
}

func (p strictParser) object(n *Node) error {
	n.Kind = Object
	for {
		key, place, err := p.token()
		if err != nil || key.Kind() == jsontext.KindEndObject {
			return err
		}
		member := Member{Key: key.String(), Place: place}
		if member.Value, err = p.value(); err != nil {
			return err
		}
		n.Members = append(n.Members, member)
	}
}

// explain turns the decoder's error into one that names the likely slip.
func (p strictParser) explain(err error) error {
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return p.source.errorAt(len(p.source.Text), "the file ends before its brackets or quotes are closed")
	case !errors.As(err, &syntax):
		return p.source.errorAt(0, "the file is empty, want a JSON value")
	}
	at := min(int(syntax.ByteOffset), len(p.source.Text))
	message := syntax.Err.Error()
	if kind, count := p.decoder.StackIndex(p.decoder.StackDepth()); kind == jsontext.KindBeginObject && count%2 == 0 {
		if first, _ := utf8.DecodeRune(p.source.Text[at:]); unicode.IsLetter(first) || errors.Is(err, jsontext.ErrNonStringName) {
			message = "got a key without quotes, want one in double quotes"
		}
	}
	return p.source.errorAt(at, p.source.cause(at, message))
}

// cause names the habit from other formats that shows at the offset, if one does.
func (s *Source) cause(offset int, otherwise string) string {
	rest := string(s.Text[offset:])
	closes := func(text string) bool { return strings.IndexAny(strings.TrimLeft(text, whitespace), "]}") == 0 }
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), first == '#':
		return "got a comment, which the game's JSON does not allow"
	case first == '\'':
		return "got single quotes, want double quotes"
	case first == '“', first == '”':
		return "got curly quotes, want straight double quotes"
	case first == '`':
		return "got a Markdown code fence, want only the JSON inside it"
	case strings.HasPrefix(rest, "NaN"), strings.HasPrefix(rest, "Infinity"):
		return "got NaN or Infinity, which JSON lacks; want a finite number"
	case first > unicode.MaxASCII && (unicode.IsSpace(first) || unicode.Is(unicode.Cf, first)):
		return fmt.Sprintf("got the invisible character %U, as text copied from a web page may have; want a plain space", first)
	case first == 0:
		return "got a zero byte: save the file as UTF-8"
	case first == ',' && closes(rest[1:]),
		closes(rest) && bytes.HasSuffix(bytes.TrimRight(s.Text[:offset], whitespace), []byte(",")):
		return "got a trailing comma, which the game's JSON does not allow"
	}
	return otherwise
}
