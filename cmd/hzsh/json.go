package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// jsonFormat is the version that every JSON output states. It changes only if
// a key is removed or takes a new meaning.
const jsonFormat = 1

// jsonOutput lets the command that embeds it print a T, a struct with json
// tags. The record of the public surface takes the command's keys from T.
// Seeds are strings, since JavaScript would round them: `json:"seed,string"`.
type jsonOutput[T any] struct{ _ [0]T }

// writeJSON writes result as one object whose first key is "format".
func (jsonOutput[T]) writeJSON(w io.Writer, result T) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return err
	}
	members := escapeControls(text.Bytes()[len("{"):])
	separator := ","
	if members[0] == '}' {
		separator = "\n"
	}
	_, err := fmt.Fprintf(w, "{\n  \"format\": %d%s%s", jsonFormat, separator, members)
	return err
}

// escapeControls escapes what JSON may hold as it is, but a terminal would obey.
func escapeControls(text []byte) []byte {
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r >= '\x7f' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

// writeCompactJSON is writeJSON without the spaces, for output too long to be read.
func (o jsonOutput[T]) writeCompactJSON(w io.Writer, result T) error {
	var spaced, compact bytes.Buffer
	if err := o.writeJSON(&spaced, result); err != nil {
		return err
	}
	if err := json.Compact(&compact, spaced.Bytes()); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, &compact)
	return err
}
