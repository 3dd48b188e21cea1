package interp

import (
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A compiled program has globals of its own, so a function from one input of a shell
// would never see what a later input assigns. But a program looks a predeclared name up
// at each use. So all the inputs share one dict of predeclared names, and each statement
// is rewritten before it runs:
//
//	x = y + 1    becomes    x = $y + 1; <keep>("x", x)
//
// Every use of a variable reads the dict, and every assignment writes to it at once, even
// in the middle of a loop. The $ keeps a use apart from the program's own global.

// variables is that dict.
type variables starlark.StringDict

const (
	usePrefix = "$"
	keepName  = "<keep>"
)

func newVariables() variables {
	v := variables{}
	v[keepName] = starlark.NewBuiltin(keepName, v.keep)
	return v
}

func (v variables) keep(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	v.set(string(args[0].(starlark.String)), args[1])
	NoteChange(thread)
	return starlark.None, nil
}

func (v variables) get(name string) starlark.Value        { return v[usePrefix+name] }
func (v variables) has(name string) bool                  { return v.get(name) != nil }
func (v variables) set(name string, value starlark.Value) { v[usePrefix+name] = value }

func (v variables) names() []string {
	var names []string
	for key := range v {
		if name, isVariable := strings.CutPrefix(key, usePrefix); isVariable {
			names = append(names, name)
		}
	}
	return names
}

// isShared reports whether a name in a rewritten statement belongs to the dict.
func isShared(name string) bool { return name == keepName || strings.HasPrefix(name, usePrefix) }

// rewrite returns what to run for a top-level statement, which has been resolved,
// and the variables that it uses.
func rewrite(stmt syntax.Stmt) (rewritten []syntax.Stmt, used []string) {
	r := rewriter{own: map[*syntax.Ident]bool{}}
	rewritten = r.statement(stmt)
	for _, each := range rewritten {
		syntax.Walk(each, func(n syntax.Node) bool {
			if id, ok := n.(*syntax.Ident); ok && isGlobal(id) && !r.own[id] {
				used = append(used, id.Name)
				id.Name = usePrefix + id.Name
			}
			return true
		})
	}
	return rewritten, used
}

// isGlobal reports whether a resolved name is a variable that no function or comprehension owns.
func isGlobal(id *syntax.Ident) bool {
	binding, resolved := id.Binding.(*resolve.Binding)
	return resolved && !slices.Contains([]resolve.Scope{resolve.Local, resolve.Cell, resolve.Free}, binding.Scope)
}

// A rewriter follows each assignment of a global with a call that keeps it.
type rewriter struct {
	own map[*syntax.Ident]bool // the names that stand for the program's own global, as targets do
}

func (r rewriter) block(stmts []syntax.Stmt) []syntax.Stmt {
	var rewritten []syntax.Stmt
	for _, stmt := range stmts {
		rewritten = append(rewritten, r.statement(stmt)...)
	}
	return rewritten
}

func (r rewriter) statement(stmt syntax.Stmt) []syntax.Stmt {
	var before, after []syntax.Stmt
	switch stmt := stmt.(type) {
	case *syntax.AssignStmt:
		after = r.keep(stmt.LHS)
		if id, isName := unparenthesized(stmt.LHS).(*syntax.Ident); isName && stmt.Op != syntax.EQ {
			before = []syntax.Stmt{fetch(id)}
		}
	case *syntax.DefStmt:
		after = r.keep(stmt.Name)
	case *syntax.LoadStmt:
		for _, id := range stmt.To {
			after = append(after, r.keep(id)...)
		}
	case *syntax.ForStmt:
		stmt.Body = append(r.keep(stmt.Vars), r.block(stmt.Body)...)
	case *syntax.WhileStmt:
		stmt.Body = r.block(stmt.Body)
	case *syntax.IfStmt:
		stmt.True = r.block(stmt.True)
		stmt.False = r.block(stmt.False)
	}
	return slices.Concat(before, []syntax.Stmt{stmt}, after)
}

// keep returns a call of keep for each variable in the target of an assignment.
func (r rewriter) keep(whole syntax.Expr) []syntax.Stmt {
	var calls []syntax.Stmt
	var names []string
	for _, target := range targetsIn(whole) {
		if id, isName := target.(*syntax.Ident); isName {
			r.own[id] = true
			names = append(names, id.Name)
			calls = append(calls, keepCall(id))
			continue
		}
		// In i, a[i] = 1, 2 the second target must read an i that has not been kept yet.
		syntax.Walk(target, func(n syntax.Node) bool {
			if id, isName := n.(*syntax.Ident); isName && slices.Contains(names, id.Name) {
				r.own[id] = true
			}
			return true
		})
	}
	return calls
}

// targetsIn returns the names, elements and fields that the left side of an assignment sets, in order.
func targetsIn(whole syntax.Expr) []syntax.Expr {
	var parts []syntax.Expr
	switch whole := unparenthesized(whole).(type) {
	case *syntax.TupleExpr:
		parts = whole.List
	case *syntax.ListExpr:
		parts = whole.List
	default:
		return []syntax.Expr{whole}
	}
	var targets []syntax.Expr
	for _, part := range parts {
		targets = append(targets, targetsIn(part)...)
	}
	return targets
}

// keepCall returns <keep>("x", x).
func keepCall(id *syntax.Ident) syntax.Stmt {
	at := id.NamePos
	name := &syntax.Literal{Token: syntax.STRING, TokenPos: at, Value: id.Name}
	args := []syntax.Expr{name, &syntax.Ident{NamePos: at, Name: id.Name}}
	return &syntax.ExprStmt{X: &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: keepName}, Lparen: at, Args: args, Rparen: at}}
}

// fetch returns x = $x, which gives x += 1 its old value.
func fetch(id *syntax.Ident) syntax.Stmt {
	use := *id
	return &syntax.AssignStmt{OpPos: id.NamePos, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: id.NamePos, Name: id.Name}, RHS: &use}
}

func unparenthesized(e syntax.Expr) syntax.Expr {
	if outer, ok := e.(*syntax.ParenExpr); ok {
		return unparenthesized(outer.X)
	}
	return e
}

var uninitialized = regexp.MustCompile(`^internal error: predeclared variable \` + usePrefix + `(.+) is uninitialized$`)

// plainUndefined rewords Starlark's message for the use of a variable that the dict lacks.
func plainUndefined(message string) string {
	return uninitialized.ReplaceAllString(message, "undefined: $1")
}
