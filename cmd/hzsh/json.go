package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"hzsh/runtime/console"
	"hzsh/runtime/request"
)

// jsonOutput lets the command that embeds it print a T, a struct with json
// tags. The record of the public surface takes the command's keys from T.
type jsonOutput[T any] struct{ _ [0]T }

// writeJSON writes result as one object whose first key is "format".
func (jsonOutput[T]) writeJSON(w io.Writer, result T) error {
	compact, err := request.JSON(result)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, escapeControls(compact), "", "  "); err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, &indented)
	return err
}

// print writes a result to stdout in the format that was asked for. Render gives it as text.
func (o jsonOutput[T]) print(a *app, format formatFlag, result T, render func(console.Screen) string) error {
	if format.wantsJSON() {
		return o.writeJSON(a.stdout, result)
	}
	fmt.Fprint(a.stdout, render(a.screen()))
	return nil
}

// writeCompactJSON is writeJSON without the spaces, for output too long to be read.
func (jsonOutput[T]) writeCompactJSON(w io.Writer, result T) error {
	compact, err := request.JSON(result)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s\n", escapeControls(compact))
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
