package learn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/prompt"
)

// A Lesson is some pages and an exercise.
type Lesson struct {
	Number      int
	Name, Title string
	File        string
	Folder      string // a teacher's; empty for one of hzsh's own lessons
	Pages       []Page
	Task        string

	lines    []string       // of the file
	setup    []Statement    // those above the first page, which run unseen
	exercise Statement      // all that is below the task
	defined  map[string]int // the line of each part of the exercise
}

// A Page is prose, and the statements that show what it says.
type Page struct {
	Prose      string
	Statements []Statement
}

// A Statement is some lines of a lesson's file that run as one input.
type Statement struct {
	Line   int // the first, counted from 1
	Source string
}

// Begin returns a fresh session in which to run the lesson's pages, and its exercise. The exercise's
// code has globals of its own, which the learner's variables can neither see nor spoil.
func (l *Lesson) Begin(ctx context.Context, config builtins.Config) (*builtins.Session, *Exercise, error) {
	config.Data.Vanilla = "none" // so that every learner sees what the prose describes
	config.Data.Packs = nil
	session := builtins.NewSession(config)
	globals, err := session.Run(ctx, l.script(l.exercise))
	if err != nil {
		return nil, nil, err
	}
	exercise, err := l.exerciseOf(globals)
	if err != nil {
		return nil, nil, err
	}
	for _, statement := range l.setup {
		if _, err := session.Eval(ctx, l.script(statement)); err != nil {
			return nil, nil, l.quoteIn(err)
		}
	}
	return session, exercise, nil
}

// Demonstrate is Run, but first writes the statement as it would look if it had been typed.
func (l *Lesson) Demonstrate(ctx context.Context, session *builtins.Session, statement Statement, out io.Writer) error {
	return l.quoteIn(prompt.Demonstrate(ctx, session, l.script(statement), out))
}

// Run runs one statement of a page, and shows its value on out, which is the session's standard output.
func (l *Lesson) Run(ctx context.Context, session *builtins.Session, statement Statement, out io.Writer) error {
	return l.quoteIn(prompt.Evaluate(ctx, session, l.script(statement), out))
}

// script returns a statement under the name of the lesson's file, so that it loads what lies beside that.
// The blank lines keep the line numbers of errors true.
func (l *Lesson) script(statement Statement) interp.Script {
	return interp.Script{Name: l.File, Source: strings.Repeat("\n", statement.Line-1) + statement.Source}
}

// quoteIn adds the lesson's lines to a traceback. The interpreter has only those of the statement that ran last.
func (l *Lesson) quoteIn(err error) error {
	if failure, ok := errors.AsType[*interp.Error](err); ok {
		for i, frame := range failure.Stack {
			if frame.File == l.File && frame.Line <= len(l.lines) {
				failure.Stack[i].Source = l.lines[frame.Line-1]
			}
		}
	}
	return err
}

// faultAt returns an error that blames a line of the lesson's file.
func (l *Lesson) faultAt(line int, format string, args ...any) error {
	return &interp.Error{Message: fmt.Sprintf(format, args...), Stack: []interp.Frame{l.frameAt(line)}}
}

func (l *Lesson) frameAt(line int) interp.Frame {
	return interp.Frame{File: l.File, Line: line, Column: 1, Source: l.lines[line-1]}
}
