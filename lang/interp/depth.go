package interp

import (
	"fmt"

	"go.starlark.net/syntax"
)

// maxSyntaxDepth bounds chains such as 1+1+1..., which the parser reads in a
// loop and the compiler by recursion. Go cannot recover from a stack overflow.
const maxSyntaxDepth = 10_000

// checkDepth refuses a file whose syntax tree is deeper than maxSyntaxDepth.
func checkDepth(file *syntax.File) error {
	var err error
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil { // Walk has finished with a node's children
			depth--
			return false
		}
		if depth < maxSyntaxDepth {
			depth++
			return true
		}
		if err == nil {
			message := fmt.Sprintf("an expression is nested more than %d deep", maxSyntaxDepth)
			err = syntax.Error{Pos: operatorOf(n, file), Msg: message}
		}
		return false
	})
	return err
}

// operatorOf finds a place in n without descending, as n.Span would.
func operatorOf(n syntax.Node, file *syntax.File) syntax.Position {
	switch n := n.(type) {
	case *syntax.BinaryExpr:
		return n.OpPos
	case *syntax.CallExpr:
		return n.Lparen
	case *syntax.DotExpr:
		return n.Dot
	case *syntax.IndexExpr:
		return n.Lbrack
	}
	return syntax.MakePosition(&file.Path, 1, 1)
}
