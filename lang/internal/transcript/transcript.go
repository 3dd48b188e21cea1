// Package transcript turns what was typed at a prompt into a script that does the same.
//
// A prompt and a script differ in a few ways, and each has its remedy here. A prompt shows
// the value of an expression, and keeps it in _. Its load and files.beside start from the
// working folder. And its functions may name what nothing has defined.
package transcript

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"hzsh/lang/interp"
)

// Options say where the script is to stand.
type Options struct {
	Preamble  string                   // statements that come first
	IsBuiltin func(name string) bool   // whether every script starts with a name
	Beside    func(path string) string // turns a path from the working folder into one from the script's
}

// A statement is one top-level statement that was typed.
type statement struct {
	syntax.Stmt
	before  string // the comments above it, at the start of an input
	code    string
	after   string // the comments beside and below it
	shown   bool   // the prompt showed its value
	stopped bool   // it failed, or was interrupted
}

// Script returns the statements that ran to their end. One that changed something and
// then stopped is kept as a comment: unfinished counts those.
func Script(inputs []*interp.Input, o Options) (script string, unfinished int) {
	var statements []statement
	for _, input := range inputs {
		statements = append(statements, statementsOf(input, o)...)
	}
	statements = slices.DeleteFunc(statements, isForThePrompt)
	texts := make([]string, len(statements))
	// A function may be called at any time after its definition.
	firstReader := slices.IndexFunc(statements, func(s statement) bool { return !s.stopped && functionReadsLastValue(s.Stmt) })
	lastValueUsed := false // by a later statement, before another value takes its place in _
	for i, s := range slices.Backward(statements) {
		texts[i] = s.text(lastValueUsed || firstReader >= 0 && i >= firstReader)
		if s.stopped {
			unfinished++
		} else {
			lastValueUsed = lastValueUsed && !s.shown || interp.HasName(s.Stmt, isLastValue)
		}
	}
	body := o.Preamble
	for _, text := range texts {
		if body == "" || strings.HasSuffix(body, "\n\n") {
			text = strings.TrimPrefix(text, "\n")
		}
		body += text
	}
	body = strings.TrimSpace(body) + "\n"
	return declarations(body, o) + body, unfinished
}

func statementsOf(input *interp.Input, o Options) []statement {
	file, _ := interp.Parse(input.Name, input.Source) // as it did when it ran
	isDefined := func(string) bool { return true }
	_ = resolve.File(file, isDefined, isDefined)
	var statements []statement
	for i, stmt := range file.Stmts[:min(input.Finished+1, len(file.Stmts))] {
		startsAt, endsAt := stmt.Span()
		start, end := offsetOf(input.Source, startsAt), len(input.Source)
		if i+1 < len(file.Stmts) {
			end = offsetOf(input.Source, syntax.Start(file.Stmts[i+1]))
		}
		// A span may end a bracket short, so the code runs on to the first comment after it.
		codeEnd := min(offsetOf(input.Source, endsAt), end)
		rest, _, _ := strings.Cut(input.Source[codeEnd:end], "#")
		codeEnd += len(strings.TrimRight(rest, "; \t\n"))
		s := statement{
			Stmt:    stmt,
			code:    edited(input.Source, start, codeEnd, editsOf(stmt, o)),
			after:   strings.TrimRight(strings.TrimPrefix(input.Source[codeEnd:end], ";"), "; \t\n"),
			shown:   input.Shown && i == len(file.Stmts)-1,
			stopped: i == input.Finished,
		}
		if i == 0 {
			s.before = strings.TrimLeft(input.Source[:start], " \t\n")
		}
		// A loop may have changed a list or a dict, which goes unnoted.
		if !s.stopped || input.Partial || isLoop(stmt) {
			statements = append(statements, s)
		}
	}
	return statements
}

// offsetOf returns the number of bytes before a position, whose column counts characters.
func offsetOf(source string, at syntax.Position) int {
	line, column := int32(1), int32(1)
	for offset, r := range source {
		if line > at.Line || line == at.Line && column >= at.Col {
			return offset
		}
		column++
		if r == '\n' {
			line++
			column = 1
		}
	}
	return len(source)
}

func isLoop(stmt syntax.Stmt) bool {
	switch stmt.(type) {
	case *syntax.ForStmt, *syntax.WhileStmt:
		return true
	}
	return false
}

// isForThePrompt reports whether a statement only asks for help, or saves what was typed.
func isForThePrompt(s statement) bool {
	expression, _ := s.Stmt.(*syntax.ExprStmt)
	if expression == nil {
		return false
	}
	call, _ := expression.X.(*syntax.CallExpr)
	if call == nil {
		return false
	}
	switch callee := call.Fn.(type) {
	case *syntax.Ident:
		return callee.Name == "help" || callee.Name == "save_script"
	case *syntax.DotExpr:
		_, isOfVariable := callee.X.(*syntax.Ident) // any other receiver makes a run, which must stay
		return callee.Name.Name == "save_test" && isOfVariable
	}
	return false
}

func (s statement) text(valueUsed bool) string {
	code := s.code
	switch {
	case s.stopped:
		return "\n# This stopped before its end, so it is left out:\n# " + strings.ReplaceAll(code, "\n", "\n# ") + "\n\n"
	case s.shown && valueUsed:
		code = "_ = " + code + "\nprint(_)"
	case s.shown:
		code = "print(" + asOneArgument(s.Stmt.(*syntax.ExprStmt).X, code) + ")"
	}
	text := s.before + code + s.after + "\n"
	if _, isDef := s.Stmt.(*syntax.DefStmt); isDef || isLoop(s.Stmt) {
		return "\n" + text + "\n"
	}
	return text
}

// asOneArgument puts brackets around a tuple that was typed without them.
func asOneArgument(value syntax.Expr, code string) string {
	if tuple, isTuple := value.(*syntax.TupleExpr); isTuple && len(tuple.List) > 0 {
		return "(" + code + ")"
	}
	return code
}

// isLastValue reports whether a resolved name is the _ that the prompt set, and not one that its own input binds.
func isLastValue(id *syntax.Ident) bool {
	binding, resolved := id.Binding.(*resolve.Binding)
	return resolved && id.Name == "_" && binding.Scope == resolve.Predeclared
}

func functionReadsLastValue(stmt syntax.Stmt) (found bool) {
	interp.WalkFunctions(stmt, func(id *syntax.Ident) { found = found || isLastValue(id) })
	return found
}

// declarations returns an assignment for each name that only a function has, since a script may leave none undefined.
func declarations(script string, o Options) string {
	file, err := interp.Parse("", script)
	if err != nil {
		return ""
	}
	_ = resolve.File(file, o.IsBuiltin, o.IsBuiltin) // its errors are the undefined names, which it also marks
	var lines []string
	interp.WalkFunctions(file, func(id *syntax.Ident) {
		if binding, resolved := id.Binding.(*resolve.Binding); resolved && binding.Scope == resolve.Undefined {
			lines = append(lines, id.Name+" = None  # a function below names it, and nothing defined it\n")
		}
	})
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}
