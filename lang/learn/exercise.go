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

// An exercise is what a lesson's hidden code defines.
type exercise struct {
	want, hints     []string
	solution, moral string
	check           starlark.Value
}

// loadExercise runs that code with globals of its own, which the learner's
// variables can neither see nor spoil.
func (l *Lesson) loadExercise(ctx context.Context, session *builtins.Session) (*exercise, error) {
	globals, err := session.Run(ctx, l.exercise)
	if err != nil {
		return nil, err
	}
	e := &exercise{
		want:     textsOf(globals["WANT"]),
		hints:    textsOf(globals["HINTS"]),
		solution: strings.TrimSpace(bind.Dedent(textOf(globals["SOLUTION"]))),
		moral:    textOf(globals["MORAL"]),
		check:    globals["check"],
	}
	if len(e.want) == 0 || len(e.hints) == 0 || e.solution == "" || e.moral == "" || e.check == nil {
		return nil, fmt.Errorf("%s: want WANT, HINTS, SOLUTION, MORAL and check below the task", l.exercise.Name)
	}
	return e, nil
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

// fault returns what is wrong with the session's answer, or "" if it is right.
// The only error is the end of ctx.
func (e *exercise) fault(ctx context.Context, session *builtins.Session) (string, error) {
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

func (e *exercise) wrongType(got string) string {
	message := fmt.Sprintf("Your answer has the type `%s`, and the task wants `%s`.", got, strings.Join(e.want, "` or `"))
	if slices.Contains(e.want, "placed_feature") {
		message += " A placed feature is modifiers and then a feature, joined with `|`."
	}
	return message
}

// setsAnswer reports whether an input of the shell assigns to the answer.
func setsAnswer(input string) bool {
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
