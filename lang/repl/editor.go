package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/chzyer/readline"

	"hzsh/lang/prompt"
	"hzsh/runtime/console"
)

const (
	// Readline edits one line and takes a tab as a key, so these private-use
	// characters stand in for the line breaks of a recalled block and for a
	// pasted tab.
	breakStandIn = '\U000F000A'
	tabStandIn   = '\U000F0009'
)

// editor reads whole inputs, which may have many lines, from the terminal.
type editor struct {
	lines    *readline.Instance
	keys     *keyboard
	terminal *os.File // where prompts go
	out      io.Writer
	warnings io.Writer
	history  history
	session  prompt.Scope
	earlier  string // the finished lines of the input being read

	// These two belong to readline's goroutine while it reads a line.
	offered   bool   // the line holds only the indentation that it was given
	explained string // the text at which Tab has just shown a call's parameters
}

func newEditor(session prompt.Scope, past history, warnings io.Writer) (*editor, error) {
	ed := &editor{keys: newKeyboard(readline.Stdin), terminal: os.Stdout, out: readline.Stdout, warnings: warnings, history: past, session: session}
	if !ed.screen().Terminal {
		ed.terminal, ed.out = os.Stderr, readline.Stderr
	}
	var err error
	ed.lines, err = readline.NewEx(&readline.Config{
		Stdin:                  readline.NewCancelableStdin(ed.keys),
		Stdout:                 ed.out,
		AutoComplete:           ed,
		Painter:                ed,
		Listener:               ed,
		FuncFilterInputRune:    ed.beforeKey,
		HistoryLimit:           historyLimit,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true,
		EOFPrompt:              "\n",
		FuncGetWidth: func() int {
			columns, _ := ed.screen().Size()
			return columns
		},
	})
	if err != nil {
		return nil, err
	}
	for _, input := range past.load() {
		ed.makeRecallable(input)
	}
	return ed, nil
}

func (ed *editor) close() { ed.lines.Close() }

func (ed *editor) screen() console.Screen { return console.Detect(ed.terminal) }

// read returns the next input, which may be empty, or io.EOF after Ctrl-D.
func (ed *editor) read() (string, error) {
	if os.Getenv("TERM") != "dumb" {
		fmt.Fprint(ed.out, markPastes)
		defer fmt.Fprint(ed.out, stopMarkingPastes)
	}
	ed.earlier = ""
	for {
		line, err := ed.readLine()
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			ed.earlier = ""
			continue
		case err != nil && ed.earlier == "":
			return "", err
		case err == nil:
			ed.earlier += line + "\n"
			if !ed.finished(line) {
				continue
			}
		}
		input := strings.TrimRight(prompt.AsTyped(ed.earlier), " \t\n")
		ed.earlier = ""
		if input != "" {
			ed.remember(input)
		}
		return input, nil
	}
}

func (ed *editor) readLine() (string, error) {
	ed.lines.SetPrompt(prompt.Mark(ed.screen(), ed.earlier != ""))
	line, err := ed.lines.Readline()
	if err == nil {
		ed.makeRecallable("") // adds nothing, but puts the cursor of the history back at its end
	}
	return strings.ReplaceAll(line, string(breakStandIn), "\n"), err
}

// finished reports whether line, which was just read, ends the input.
func (ed *editor) finished(line string) bool {
	pasting, waiting := ed.keys.ahead()
	if pasting {
		return false
	}
	switch prompt.EndingOf(prompt.AsTyped(ed.earlier)) {
	case prompt.MidStatement:
		return false
	case prompt.InBlock:
		// With more keys waiting, a blank line is likely inside a paste that
		// the terminal did not mark.
		return strings.TrimSpace(line) == "" && !waiting
	}
	return true
}

func (ed *editor) remember(input string) {
	if len(input) > longestRemembered {
		return
	}
	ed.makeRecallable(input)
	if err := ed.history.add(input); err != nil {
		fmt.Fprintln(ed.warnings, console.Safe("history will not be saved: "+err.Error()))
		ed.history = ""
	}
}

func (ed *editor) makeRecallable(input string) {
	_ = ed.lines.SaveHistory(strings.ReplaceAll(input, "\n", string(breakStandIn))) // fails only with a file of readline's own
}
