// Package notation parses the short texts that scripts and flags share: block
// states, superflat layers, positions, ranges and trace filters. It knows the
// built-in blocks, and no pack.
package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// maxLength bounds a text. The longest layer string of a real world is far shorter.
const maxLength = 1 << 18

// A textError is a fault in a text.
type textError struct {
	Text    string
	Column  int // in characters, from 1
	Problem string
}

func (e *textError) Error() string {
	return fmt.Sprintf("%.80q, column %d: %s", e.Text, e.Column, e.Problem)
}

// fault is a problem at a byte offset, before its text is attached.
type fault struct {
	offset  int
	problem string
}

func faultAt(token lexer.Token, want string) *fault {
	got := "nothing more"
	if !token.EOF() {
		got = fmt.Sprintf("%.40q", token.Value)
	}
	return &fault{token.Pos.Offset, "got " + got + ", want " + want}
}

// grammar parses texts into G. It is built on first use, to keep start-up short.
type grammar[G any] func() *participle.Parser[G]

// newGrammar returns a grammar whose tokens are words that match the given
// pattern, "..", and single characters.
func newGrammar[G any](word string) grammar[G] {
	return sync.OnceValue(func() *participle.Parser[G] {
		return participle.MustBuild[G](participle.UseLookahead(0), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "space", Pattern: `\s+`}, // a lower-case name makes the lexer drop it
			{Name: "Word", Pattern: word},
			{Name: "Mark", Pattern: `\.\.|(?s:.)`},
		})))
	})
}

// parse reads text with g, and has build make a value of the tree. want
// describes a good text.
func parse[G, T any](g grammar[G], text, want string, build func(*G) (T, *fault)) (T, error) {
	var none T
	if len(text) > maxLength {
		return none, &textError{text, 1, fmt.Sprintf("got %d bytes, want at most %d", len(text), maxLength)}
	}
	tree, err := g().ParseString("", text)
	bad := &fault{0, "want " + want}
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		bad = faultAt(unexpected.Unexpected, want)
	} else if err == nil {
		var value T
		if value, bad = build(tree); bad == nil {
			return value, nil
		}
	}
	return none, &textError{text, utf8.RuneCountInString(text[:bad.offset]) + 1, bad.problem}
}

// integer reads a token as a number from least to most.
func integer[I int32 | int64](token lexer.Token, least, most I) (I, *fault) {
	n, err := strconv.ParseInt(token.Value, 10, 64)
	if err != nil || n < int64(least) || n > int64(most) {
		return 0, faultAt(token, fmt.Sprintf("a whole number from %d to %d", least, most))
	}
	return I(n), nil
}

// ParseShare reads a part of a whole, as "2%" or as "0.02". It is above 0 and below 1.
func ParseShare(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		share /= 100
	}
	if err != nil || !(share > 0 && share < 1) {
		return 0, fmt.Errorf("got %q, want a share above 0%% and below 100%%, such as 2%% or 0.02", text)
	}
	return share, nil
}
