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

// parts are the names that a lesson's hidden code must define.
var parts = []string{"WANT", "HINTS", "SOLUTION", "MORAL", "check"}

// An Exercise is what a lesson's hidden code defines.
type Exercise struct {
	Hints    []string // from gentle to plain
	Solution string   // code that sets answer to a right one
	Moral    string   // what to say after a right answer

	lesson *Lesson
	want   []string       // the names of the types that an answer may have
	check  starlark.Value // returns what is wrong with an answer, or None
}

func (l *Lesson) exerciseOf(globals starlark.StringDict) (*Exercise, error) {
	e := &Exercise{
		Hints:    textsOf(globals["HINTS"]),
		Solution: textOf(globals["SOLUTION"]),
		Moral:    textOf(globals["MORAL"]),
		lesson:   l,
		want:     textsOf(globals["WANT"]),
		check:    globals["check"],
	}
	refuse := func(part, want string) error {
		return l.faultAt(l.defined[part], "%s: got %s, want %s", part, bind.Brief(globals[part]), want)
	}
	check, isFunction := e.check.(*starlark.Function)
	switch {
	case len(e.want) == 0:
		return nil, refuse("WANT", `a list of the names of types, such as ["placed_feature"]`)
	case len(e.Hints) == 0:
		return nil, refuse("HINTS", "a list of one or more strings")
	case e.Solution == "":
		return nil, refuse("SOLUTION", "a string of code that sets answer")
	case e.Moral == "":
		return nil, refuse("MORAL", "a string to show after a right answer")
	case !isFunction || check.NumParams() == 0:
		return nil, refuse("check", "a function that takes the answer")
	}
	return e, nil
}

// textOf returns a string without the indentation that it has in the file, or "" for any other value.
func textOf(v starlark.Value) string {
	text, _ := starlark.AsString(v)
	if strings.HasPrefix(text, "\n") {
		return bind.Dedent(text)
	}
	return strings.TrimSpace(text)
}

// textsOf returns the strings of a list, or nil if it holds anything else.
func textsOf(v starlark.Value) (texts []string) {
	list, ok := bind.Elements(v)
	if !ok {
		return nil
	}
	for i := range list.Len() {
		texts = append(texts, textOf(list.Index(i)))
	}
	if slices.Contains(texts, "") {
		return nil
	}
	return texts
}

// Fault returns what is wrong with the session's answer, or "" if it is right.
// An error is the end of ctx, or a fault of the lesson's.
func (e *Exercise) Fault(ctx context.Context, session *builtins.Session) (string, error) {
	fault, err := e.judge(ctx, session)
	if failure, ok := errors.AsType[checkFailure](err); ok && ctx.Err() == nil {
		return failure.prose(e.lesson), nil
	}
	return fault, err
}

// judge is Fault, but leaves a failure of the check as an error.
func (e *Exercise) judge(ctx context.Context, session *builtins.Session) (string, error) {
	answer, err := session.Lookup(answerName)
	if err != nil {
		return "There is no answer to check. Give one with `answer = ...`.", nil
	}
	if !slices.Contains(e.want, answer.Type()) {
		return e.wrongType(answer.Type()), nil
	}
	verdict, err := session.Call(ctx, e.check, answer)
	if failure, ok := errors.AsType[*interp.Error](e.lesson.quoteIn(err)); ok {
		return "", checkFailure{failure}
	}
	if _, isText := verdict.(starlark.String); !isText && verdict != starlark.None {
		// To take False for "nothing is wrong" would pass every wrong answer.
		const message = "check returned %s, want None for a right answer, or a string that says what is wrong"
		return "", e.lesson.faultAt(e.lesson.defined["check"], message, bind.Brief(verdict))
	}
	return textOf(verdict), nil
}

// A checkFailure is an error inside check. Most often the answer caused it, but it may be a slip of the teacher's.
type checkFailure struct{ cause *interp.Error }

func (f checkFailure) Error() string { return f.cause.Error() }
func (f checkFailure) Unwrap() error { return f.cause }

// prose words the failure for a learner. It quotes no line, since that might give the answer away.
func (f checkFailure) prose(lesson *Lesson) string {
	text := "Trying it out failed: " + strings.TrimPrefix(f.cause.Message, "fail: ")
	if lesson.Folder != "" && len(f.cause.Stack) > 0 {
		text += fmt.Sprintf("\n\nThe check was at `%v`.", f.cause.Stack[0])
	}
	return text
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
	return err == nil && slices.ContainsFunc(tree.Stmts, func(statement syntax.Stmt) bool { return nameSetBy(statement) == answerName })
}
