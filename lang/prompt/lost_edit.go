package prompt

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
)

// editingMethods are those of a list or a dict that are called only to change it.
var editingMethods = []string{"append", "clear", "extend", "insert", "remove", "update"}

// checkLostEdit refuses an input such as plains.features[6].append(ore). A definition hands out
// a new list each time that its field is read, so that would change nothing, and say nothing.
func checkLostEdit(session Scope, input interp.Script) error {
	file, err := interp.Parse(input.Name, input.Source)
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	variable, field := rootOf(editedBy(file.Stmts[0]))
	if field == "" {
		return nil
	}
	value, _ := session.Lookup(variable.Name) // nil if undefined
	if _, isDefinition := value.(bind.Definition); !isDefinition {
		return nil
	}
	const message = "this would change only a copy of .%[2]s, since a definition never changes; replace makes a changed one:\n" +
		"    %[1]s = %[1]s.replace(%[2]s = ...)"
	at := variable.NamePos
	return &interp.Error{
		Message: fmt.Sprintf(message, variable.Name, field),
		Stack:   []interp.Frame{{File: input.Name, Line: int(at.Line), Column: int(at.Col), Source: strings.Split(input.Source, "\n")[at.Line-1]}},
	}
}

// editedBy returns the list or dict that a statement changes, or nil.
func editedBy(stmt syntax.Stmt) syntax.Expr {
	switch stmt := stmt.(type) {
	case *syntax.AssignStmt:
		if item, ok := stmt.LHS.(*syntax.IndexExpr); ok {
			return item.X
		}
	case *syntax.ExprStmt:
		if call, ok := stmt.X.(*syntax.CallExpr); ok {
			if method, ok := call.Fn.(*syntax.DotExpr); ok && slices.Contains(editingMethods, method.Name.Name) {
				return method.X
			}
		}
	}
	return nil
}

// rootOf returns the variable and the field with which a chain of fields and indexes starts.
// The field is "" for any other expression.
func rootOf(e syntax.Expr) (variable *syntax.Ident, field string) {
	switch e := e.(type) {
	case *syntax.IndexExpr:
		return rootOf(e.X)
	case *syntax.DotExpr:
		if variable, ok := e.X.(*syntax.Ident); ok {
			return variable, e.Name.Name
		}
		return rootOf(e.X)
	}
	return nil, ""
}
