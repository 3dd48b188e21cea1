package interp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An Input is what Eval was given, and how far it got.
type Input struct {
	Script
	Finished int  // the number of its top-level statements that ran to their end
	Shown    bool // the last of them gave a value, which _ then held
	Partial  bool // the next one changed something before it failed
}

// Evaluated lists the inputs that Eval has begun to run, in order.
func (in *Interpreter) Evaluated() []*Input { return in.inputs }

// NoteChange records that the statement which thread is running has changed something that lasts, such as a world.
func NoteChange(thread *starlark.Thread) { stateOf(thread).changed.Store(true) }

// Eval executes one input of a REPL. Its variables last, also after an error, and a
// function sees whatever they hold when it is called. If the input ends in an
// expression, Eval returns its value and keeps that in _, unless it is None.
func (in *Interpreter) Eval(ctx context.Context, script Script) (starlark.Value, error) {
	thread := in.thread
	result, err := supervise(ctx, in, func() (starlark.Value, error) { return in.evaluate(thread, script) })
	if result == nil {
		return starlark.None, err
	}
	return result, err
}

func (in *Interpreter) evaluate(thread *starlark.Thread, script Script) (starlark.Value, error) {
	file, err := in.parse(script)
	if err != nil {
		return nil, err
	}
	faults := in.resolveInput(file)
	if faults = withoutLateNames(faults, file); len(faults) > 0 {
		return nil, faults
	}
	input := &Input{Script: script}
	in.inputs = append(in.inputs, input)
	changed := &stateOf(thread).changed
	var result starlark.Value
	for _, stmt := range file.Stmts {
		changed.Store(false)
		if result, err = in.evaluateStatement(thread, file, stmt); err != nil {
			input.Partial = changed.Load()
			return nil, err
		}
		input.Finished++
	}
	if result != nil && result != starlark.None {
		in.variables.set("_", result)
		input.Shown = true
	}
	return result, nil
}

// evaluateStatement runs a top-level statement as a program of its own. It returns nil unless that is an expression.
func (in *Interpreter) evaluateStatement(thread *starlark.Thread, file *syntax.File, stmt syntax.Stmt) (starlark.Value, error) {
	stmts, used := rewrite(stmt)
	if expression, ok := stmt.(*syntax.ExprStmt); ok {
		stmts = []syntax.Stmt{assignResult(expression.X)}
	}
	for _, name := range used {
		if in.variables.has(name) || !in.IsBuiltin(name) {
			continue
		}
		value, err := in.Lookup(name)
		// Making a value can take so long that this input has been left behind, and the next has begun.
		if err := cmp.Or(context.Cause(Context(thread)), err); err != nil {
			return nil, err
		}
		in.variables.set(name, value)
	}
	program, err := starlark.FileProgram(&syntax.File{Path: file.Path, Stmts: stmts, Options: file.Options}, isShared)
	if err != nil {
		return nil, err
	}
	globals, err := program.Init(thread, starlark.StringDict(in.variables))
	return globals[resultName], err
}

// resolveInput works out what each name of an input stands for, and returns what is wrong with them.
func (in *Interpreter) resolveInput(file *syntax.File) resolve.ErrorList {
	file.Options.LoadBindsGlobally = true
	err := resolve.REPLChunk(file, in.variables.has, in.IsBuiltin, starlark.Universe.Has)
	faults, _ := errors.AsType[resolve.ErrorList](err)
	return faults
}

// withoutLateNames forgives the undefined names inside functions, since a later input may define them.
func withoutLateNames(faults resolve.ErrorList, file *syntax.File) resolve.ErrorList {
	late := map[syntax.Position]bool{}
	WalkFunctions(file, func(id *syntax.Ident) { late[id.NamePos] = true })
	return slices.DeleteFunc(faults, func(fault resolve.Error) bool {
		return late[fault.Pos] && strings.HasPrefix(fault.Msg, "undefined: ")
	})
}

// HasName reports whether some code holds a name that passes a test.
func HasName(root syntax.Node, test func(*syntax.Ident) bool) (found bool) {
	syntax.Walk(root, func(n syntax.Node) bool {
		id, isName := n.(*syntax.Ident)
		found = found || isName && test(id)
		return !found
	})
	return found
}

// WalkFunctions calls visit for each name that stands inside a def or a lambda.
func WalkFunctions(root syntax.Node, visit func(*syntax.Ident)) {
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			syntax.Walk(n, func(inner syntax.Node) bool {
				if id, ok := inner.(*syntax.Ident); ok {
					visit(id)
				}
				return true
			})
			return false
		}
		return true
	})
}

// IsBuiltin reports whether every script starts with a name.
func (in *Interpreter) IsBuiltin(name string) bool {
	return starlark.Universe.Has(name) || slices.Contains(in.env.Names(), name)
}

// Names lists every name that Eval's next input could use, in order.
func (in *Interpreter) Names() []string {
	names := slices.Concat(in.variables.names(), in.env.Names(), starlark.Universe.Keys())
	slices.Sort(names)
	return slices.Compact(names)
}

// Lookup returns what one of those names stands for.
func (in *Interpreter) Lookup(name string) (starlark.Value, error) {
	switch {
	case in.variables.has(name):
		return in.variables.get(name), nil
	case slices.Contains(in.env.Names(), name):
		err := in.provide(name)
		return in.predeclared[name], err
	case starlark.Universe.Has(name):
		return starlark.Universe[name], nil
	}
	return nil, errors.New("undefined: " + name)
}
