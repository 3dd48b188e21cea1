package interp

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A script may assign to a built-in name, such as world. Starlark then takes that name for two
// variables: the built-in one above the first assignment, and a global below it and inside
// functions. So in this loop, each pass would fork the first world again:
//
//	for i in range(3):
//	    world = world.fork()
//
// To make them one variable, as at the prompt, such a script is given the first line world = world.

// unifyBuiltins adds those lines. It spares a name that is plainly assigned before anything
// could read it, since making a built-in value can be slow.
func (in *Interpreter) unifyBuiltins(file *syntax.File) {
	if resolve.File(file, in.IsBuiltin, in.IsBuiltin) != nil {
		return // compiling it reports the same faults
	}
	var assigned []string
	for _, global := range file.Module.(*resolve.Module).Globals {
		if in.IsBuiltin(global.First.Name) {
			assigned = append(assigned, global.First.Name)
		}
	}
	for _, name := range assigned {
		first := file.Stmts[slices.IndexFunc(file.Stmts, func(stmt syntax.Stmt) bool { return mentionsGlobal(stmt, name) })]
		if !onlyAssigns(first, name) {
			file.Stmts = slices.Insert(file.Stmts, 0, fetch(&syntax.Ident{NamePos: syntax.Start(first), Name: name}))
		}
	}
}

// onlyAssigns reports whether a top-level statement that mentions a name gives it a value without reading it.
func onlyAssigns(stmt syntax.Stmt, name string) bool {
	assignment, isAssignment := stmt.(*syntax.AssignStmt)
	if !isAssignment || assignment.Op != syntax.EQ || mentionsGlobal(assignment.RHS, name) {
		return false
	}
	return slices.ContainsFunc(targetsIn(assignment.LHS), func(target syntax.Expr) bool {
		id, isName := target.(*syntax.Ident)
		return isName && id.Name == name
	})
}

func mentionsGlobal(root syntax.Node, name string) bool {
	return HasName(root, func(id *syntax.Ident) bool { return id.Name == name && isGlobal(id) })
}
