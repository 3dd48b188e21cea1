package shell

import (
	"context"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/prompt"
)

// This file helps with code as it is typed. It runs none of that code.

type completion struct {
	Word       string   `json:"word"` // the end of the code, which each candidate would replace
	Candidates []string `json:"candidates"`
}

// complete takes the code before the cursor.
func (s *Shell) complete(ctx context.Context, before code) (completion, error) {
	session, err := s.sessionFor(ctx, before.Lesson)
	if err != nil {
		return completion{}, err
	}
	word, candidates := prompt.Complete(session, before.Source)
	return completion{word, append([]string{}, candidates...)}, nil
}

// describe takes the code up to the end of the name at the cursor.
func (s *Shell) describe(ctx context.Context, before code) (*prompt.Description, error) {
	session, err := s.sessionFor(ctx, before.Lesson)
	if err != nil {
		return nil, err
	}
	if description, found := prompt.Describe(session, before.Source, s.out.Screen()); found {
		return &description, nil
	}
	return nil, nil
}

// mistakes takes a whole script, or the answer to a lesson.
func (s *Shell) mistakes(ctx context.Context, whole code) ([]failure, error) {
	session, err := s.sessionFor(ctx, whole.Lesson)
	if err != nil {
		return nil, err
	}
	if whole.Lesson == "" {
		session = builtins.NewSession(s.config()) // a script does not see the prompt's variables
	}
	failures := []failure{}
	for _, mistake := range session.Mistakes(interp.Script{Source: whole.Source}) {
		failures = append(failures, s.failureOf(mistake))
	}
	return failures, nil
}
