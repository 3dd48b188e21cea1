package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/builtins"
	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
)

// answerName is the variable in which the learner gives an answer.
const answerName = "answer"

// An Exercise is what a lesson's hidden code defines.
type Exercise struct {
	Hints           []string
	Solution, Moral string

	want  []string
	check starlark.Value
}

// Begin returns a fresh session in which to run the lesson's pages, and its exercise. The exercise's
// code has globals of its own, which the learner's variables can neither see nor spoil.
func (l *Lesson) Begin(ctx context.Context, config builtins.Config) (*builtins.Session, *Exercise, error) {
	config.Data.Vanilla = "none" // so that every learner sees what the prose describes
	config.Data.Packs = nil
	session := builtins.NewSession(config)
	globals, err := session.Run(ctx, l.exercise)
	if err != nil {
		return nil, nil, err
	}
	e := &Exercise{
		Hints:    textsOf(globals["HINTS"]),
		Solution: strings.TrimSpace(bind.Dedent(textOf(globals["SOLUTION"]))),
		Moral:    textOf(globals["MORAL"]),
		want:     textsOf(globals["WANT"]),
		check:    globals["check"],
	}
	if len(e.want) == 0 || len(e.Hints) == 0 || e.Solution == "" || e.Moral == "" || e.check == nil {
		return nil, nil, fmt.Errorf("%s: want WANT, HINTS, SOLUTION, MORAL and check below the task", l.exercise.Name)
	}
	return session, e, nil
}

func textOf(v starlark.Value) string {
	text, _ := starlark.AsString(v)
	return text
}

func textsOf(v starlark.Value) (texts []string) {
	if list, ok := v.(*starlark.List); ok {
		for element := range list.Elements() {
			texts = append(texts, textOf(element))
		}
	}
	return texts
}

// Fault returns what is wrong with the session's answer, or "" if it is right.
// The only error is the end of ctx.
func (e *Exercise) Fault(ctx context.Context, session *builtins.Session) (string, error) {
	answer, err := session.Lookup(answerName)
	if err != nil {
		return "There is no answer to check. Give one with `answer = ...`.", nil
	}
	if !slices.Contains(e.want, answer.Type()) {
		return e.wrongType(answer.Type()), nil
	}
	verdict, err := session.Call(ctx, e.check, answer)
	if failure, ok := errors.AsType[*interp.Error](err); ok && ctx.Err() == nil {
		return "Trying it out failed: " + strings.TrimPrefix(failure.Message, "fail: "), nil
	}
	return textOf(verdict), err
}

func (e *Exercise) wrongType(got string) string {
	message := fmt.Sprintf("Your answer has the type `%s`, and the task wants `%s`.", got, strings.Join(e.want, "` or `"))
	if slices.Contains(e.want, "placed_feature") {
		message += " A placed feature is modifiers and then a feature, joined with `|`."
	}
	return message
}

// SetsAnswer reports whether an input of the shell assigns to the answer.
func SetsAnswer(input string) bool {
	tree, err := interp.Parse("", input)
	return err == nil && slices.ContainsFunc(tree.Stmts, func(statement syntax.Stmt) bool {
		assignment, ok := statement.(*syntax.AssignStmt)
		if !ok {
			return false
		}
		name, ok := assignment.LHS.(*syntax.Ident)
		return ok && name.Name == answerName
	})
}
