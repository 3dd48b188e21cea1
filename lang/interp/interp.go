// Package interp runs hzsh's dialect of Starlark: it loads modules, enforces
// limits, stops when asked, and turns failures into errors that show their
// source. It knows nothing of the game; an Environment supplies the names.
package interp

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"hzsh/worldgen/hostfs"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Environment supplies the names that every file sees without loading them.
type Environment interface {
	// Names lists them.
	Names() []string
	// Value makes the value of one of them. An interpreter asks once, when it
	// first compiles code that uses the name.
	Value(name string) (starlark.Value, error)
}

// Interpreter is one run of a script, one test or one REPL. It shares no
// Starlark value with another, so nothing is ever frozen. It is not safe for
// concurrent use.
type Interpreter struct {
	env    Environment
	host   hostfs.FS
	out    io.Writer
	limits Limits
	thread *starlark.Thread

	predeclared starlark.StringDict // the values that env has made so far
	variables   variables           // of Eval
	inputs      []*Input            // of Eval
	modules     map[string]*module
	loading     []*module
	sources     map[string][]string // lines by file name, for error excerpts
}

// New returns an interpreter that loads modules from host, and whose print writes to out.
func New(env Environment, host hostfs.FS, out io.Writer, limits Limits) *Interpreter {
	guardUniverse()
	in := &Interpreter{
		env:         env,
		host:        host,
		out:         out,
		limits:      limits,
		predeclared: starlark.StringDict{},
		variables:   newVariables(),
		modules:     map[string]*module{},
		sources:     map[string][]string{},
	}
	in.thread = in.newThread()
	return in
}

// EnvironmentOf returns the environment of the interpreter that owns thread.
func EnvironmentOf(thread *starlark.Thread) Environment { return stateOf(thread).env }

// Thread returns the thread on which Go code calls back into Starlark while a
// statement is running.
func (in *Interpreter) Thread() *starlark.Thread { return in.thread }

// Parse parses source in hzsh's dialect.
func Parse(name, source string) (*syntax.File, error) {
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse(name, source, 0)
	if err != nil {
		return nil, err
	}
	return file, checkDepth(file)
}

// Run executes a script and returns its globals. Like every error of Call,
// Eval and Load, its error is an *Error.
func (in *Interpreter) Run(ctx context.Context, script Script) (starlark.StringDict, error) {
	return supervise(ctx, in, func() (starlark.StringDict, error) { return in.execute(script) })
}

// Load returns the globals of the module that load would find under name.
func (in *Interpreter) Load(ctx context.Context, name string) (starlark.StringDict, error) {
	return supervise(ctx, in, func() (starlark.StringDict, error) { return in.load(in.thread, name) })
}

// Call calls a Starlark function from outside any running statement.
func (in *Interpreter) Call(ctx context.Context, fn starlark.Value, args ...starlark.Value) (starlark.Value, error) {
	return supervise(ctx, in, func() (starlark.Value, error) { return starlark.Call(in.thread, fn, args, nil) })
}

// Do runs Go code as if a statement had called it: Ctrl-C and the limits stop it, and it may call back into Starlark.
func (in *Interpreter) Do(ctx context.Context, work func(context.Context) error) error {
	thread := in.thread
	_, err := supervise(ctx, in, func() (struct{}, error) { return struct{}{}, work(Context(thread)) })
	return err
}

// Function makes a function of an expression, whose places stay as they were written.
// Unless narrow is nil, the function gives what that makes of the expression.
func (in *Interpreter) Function(
	ctx context.Context, expression Script, narrow func(syntax.Expr) syntax.Expr, parameters ...string,
) (starlark.Value, error) {
	globals, err := supervise(ctx, in, func() (starlark.StringDict, error) {
		file, err := in.parse(expression)
		if err != nil {
			return nil, err
		}
		var body *syntax.ExprStmt
		if len(file.Stmts) == 1 {
			body, _ = file.Stmts[0].(*syntax.ExprStmt)
		}
		if body == nil {
			return nil, fmt.Errorf("%s: want one expression", expression.Name)
		}
		lambda := &syntax.LambdaExpr{Lambda: syntax.Start(body), Body: body.X}
		if narrow != nil {
			lambda.Body = narrow(body.X)
		}
		for _, name := range parameters {
			lambda.Params = append(lambda.Params, &syntax.Ident{NamePos: lambda.Lambda, Name: name})
		}
		file.Stmts[0] = assignResult(lambda)
		return in.executeFile(file)
	})
	return globals[resultName], err
}

// resultName holds the value of an expression that was run as a statement. No program can spell it.
const resultName = "<result>"

func assignResult(value syntax.Expr) syntax.Stmt {
	at := syntax.Start(value)
	return &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: at, Name: resultName}, RHS: value}
}

func (in *Interpreter) parse(script Script) (*syntax.File, error) {
	in.sources[script.Name] = strings.Split(script.Source, "\n")
	return Parse(script.Name, script.Source)
}

func (in *Interpreter) execute(script Script) (starlark.StringDict, error) {
	file, err := in.parse(script)
	if err != nil {
		return nil, err
	}
	return in.executeFile(file)
}

func (in *Interpreter) executeFile(file *syntax.File) (starlark.StringDict, error) {
	in.unifyBuiltins(file)
	var used []string
	program, err := starlark.FileProgram(file, in.noting(&used))
	if err != nil {
		return nil, err
	}
	if err := in.provide(used...); err != nil {
		return nil, err
	}
	return program.Init(in.thread, in.predeclared)
}

// noting returns the resolver's test for predeclared names, which adds each that it finds to used.
func (in *Interpreter) noting(used *[]string) func(string) bool {
	names := in.env.Names()
	return func(name string) bool {
		found := slices.Contains(names, name)
		if found {
			*used = append(*used, name)
		}
		return found
	}
}

// provide makes the values of predeclared names, unless it has already.
func (in *Interpreter) provide(names ...string) error {
	for _, name := range names {
		if in.predeclared.Has(name) {
			continue
		}
		value, err := in.env.Value(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		in.predeclared[name] = value
	}
	return nil
}
