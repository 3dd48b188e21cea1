package repl

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"sync/atomic"
	"unicode"
)

// The control sequences of bracketed paste.
const (
	markPastes        = "\x1b[?2004h"
	stopMarkingPastes = "\x1b[?2004l"
	pasteStart        = "\x1b[200~"
	pasteEnd          = "\x1b[201~"
)

// keyboard stands between the terminal and readline, which knows nothing of
// pasting. It passes on one byte at a time, so that when readline returns a
// line, keyboard knows what comes after it.
type keyboard struct {
	typed            *bufio.Reader
	pasted           strings.Reader
	pasting, waiting atomic.Bool
}

func newKeyboard(terminal io.Reader) *keyboard { return &keyboard{typed: bufio.NewReader(terminal)} }

// ahead reports whether a paste goes on, and whether other keys are waiting.
func (k *keyboard) ahead() (pasting, waiting bool) { return k.pasting.Load(), k.waiting.Load() }

func (k *keyboard) Read(into []byte) (int, error) {
	key, err := k.next()
	if err != nil {
		return 0, err
	}
	k.pasting.Store(k.pasted.Len() > 0)
	k.waiting.Store(k.typed.Buffered() > 0)
	into[0] = key
	return 1, nil
}

func (k *keyboard) next() (byte, error) {
	for k.pasted.Len() == 0 {
		key, err := k.typed.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case key == 0: // Ctrl-Space, which readline would take for the end of input
		case key == pasteStart[0] && k.skip(pasteStart[1:]):
			k.pasted.Reset(asKeys(k.readPaste()))
		case key == '\r':
			k.skip("\n")
			return key, nil
		default:
			return key, nil
		}
	}
	return k.pasted.ReadByte()
}

// skip drops text if it has already arrived and comes next.
func (k *keyboard) skip(text string) bool {
	arrived, _ := k.typed.Peek(k.typed.Buffered())
	if !bytes.HasPrefix(arrived, []byte(text)) {
		return false
	}
	_, err := k.typed.Discard(len(text))
	return err == nil
}

func (k *keyboard) readPaste() string {
	var text []byte
	for {
		part, err := k.typed.ReadBytes(pasteEnd[len(pasteEnd)-1])
		text = append(text, part...)
		if paste, ended := bytes.CutSuffix(text, []byte(pasteEnd)); ended || err != nil {
			return string(paste)
		}
	}
}

// asKeys returns the keys that type text, with none that edits or completes.
func asKeys(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return tabStandIn
		case r == '\n' || r == '\r':
			return '\r'
		case unicode.IsControl(r) || r == '\uFEFF':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
