package shell

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/learn"
	"hzsh/lang/prompt"
	"hzsh/lang/startest"
)

type script struct {
	Name   string   `json:"name"`
	Source string   `json:"source"`
	Args   []string `json:"args"`
}

// run runs a script in a fresh session, which the prompt then carries on with.
func (s *Shell) run(ctx context.Context, file script) (none, error) {
	config := s.config()
	config.Args = file.Args
	s.session = builtins.NewSession(config)
	code := interp.Script{Name: file.Name, Source: file.Source}
	if strings.HasSuffix(file.Name, builtins.TestFileSuffix) {
		return none{}, s.test(ctx, code, config)
	}
	// A prompt lets a function name what is not defined yet. A script does not.
	if mistakes := s.session.Mistakes(code); len(mistakes) > 0 {
		return none{}, mistakes[0]
	}
	return none{}, prompt.Evaluate(ctx, s.session, code, s.out)
}

func (s *Shell) test(ctx context.Context, code interp.Script, config builtins.Config) error {
	config.Data.Warn = nil // so that a warning goes with the output of its test
	var report startest.Report
	for result := range startest.Run(ctx, []interp.Script{code}, startest.Options{Config: config}) {
		report.Add(result)
		fmt.Fprint(s.out, result.Render(s.out.Screen()))
	}
	if len(report.Tests) == 0 {
		return errors.New("no tests found: a script named *_test.star wants functions named test_*")
	}
	fmt.Fprint(s.out, report.Summary(s.out.Screen()))
	return nil
}

// code is text that was typed, at the prompt or in an editor.
type code struct {
	Source string `json:"source"`
	Lesson string `json:"lesson"` // the name of the one that it belongs to, or ""
}

// sessionFor returns that of a lesson, or with "" the user's own.
func (s *Shell) sessionFor(ctx context.Context, lesson string) (*builtins.Session, error) {
	if lesson == "" {
		if s.session == nil {
			s.session = builtins.NewSession(s.config())
		}
		return s.session, nil
	}
	if s.sitting == nil || s.sitting.lesson.Name != lesson {
		if err := s.sitSilently(ctx, lesson); err != nil {
			return nil, err
		}
	}
	return s.sitting.session, nil
}

// evaluate runs one input of the prompt. If that answers a lesson's exercise, it returns the verdict.
func (s *Shell) evaluate(ctx context.Context, input code) (*verdict, error) {
	session, err := s.sessionFor(ctx, input.Lesson)
	if err != nil {
		return nil, err
	}
	source := strings.TrimRight(prompt.AsTyped(input.Source), " \t\n")
	s.inputs++
	err = prompt.Demonstrate(ctx, session, interp.Script{Name: fmt.Sprintf("<input %d>", s.inputs), Source: source}, s.out)
	if err != nil || input.Lesson == "" || !learn.SetsAnswer(source) {
		return nil, err
	}
	return s.sitting.judge(ctx)
}
