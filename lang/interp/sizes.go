package interp

import (
	"cmp"
	"fmt"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Go cannot recover from a stack that overflows, or from one allocation that the
// machine refuses. This file turns the easy ways to either into errors.

const (
	// maxSyntaxDepth bounds chains such as 1+1+1..., which the parser reads in a
	// loop and the compiler by recursion.
	maxSyntaxDepth = 10_000
	// maxItems and maxBytes bound a list or a string that is made in one go: 256 MiB.
	maxItems = 1 << 24
	maxBytes = 1 << 28
)

func checkDepth(file *syntax.File) (err error) {
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			depth--
		} else if depth < maxSyntaxDepth {
			depth++
			return true
		} else if err == nil {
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

// timesName stands for a times. No program can spell it.
const timesName = "<times>"

// guardSizes turns a * b into <times> * (a, b) wherever it repeats a sequence that
// is written out. Checking every product would halve the speed of arithmetic.
func guardSizes(file *syntax.File) {
	syntax.Walk(file, func(n syntax.Node) bool {
		if product, ok := n.(*syntax.BinaryExpr); ok && product.Op == syntax.STAR && (isSequence(product.X) || isSequence(product.Y)) {
			product.Y = &syntax.TupleExpr{List: []syntax.Expr{product.X, product.Y}}
			product.X = &syntax.Ident{NamePos: product.OpPos, Name: timesName}
		}
		return true
	})
}

func isSequence(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return isSequence(e.X)
	case *syntax.ListExpr, *syntax.TupleExpr:
		return true
	case *syntax.Literal:
		return e.Token == syntax.STRING || e.Token == syntax.BYTES
	}
	return false
}

// times multiplies a pair, unless that would repeat a sequence too often.
type times struct{ starlark.NoneType }

func (times) Binary(_ syntax.Token, pair starlark.Value, _ starlark.Side) (starlark.Value, error) {
	a, b := pair.(starlark.Tuple)[0], pair.(starlark.Tuple)[1]
	if err := cmp.Or(checkRepeat(a, b), checkRepeat(b, a)); err != nil {
		return nil, err
	}
	return starlark.Binary(syntax.STAR, a, b)
}

func checkRepeat(sequence, count starlark.Value) error {
	var unit string
	var most starlark.Float
	switch sequence.(type) {
	case *starlark.List, starlark.Tuple:
		unit, most = "items", maxItems
	case starlark.String, starlark.Bytes:
		unit, most = "bytes", maxBytes
	default:
		return nil
	}
	if n, ok := count.(starlark.Int); ok {
		if size := n.Mul(starlark.MakeInt(starlark.Len(sequence))); size.Float() > most {
			return fmt.Errorf("got a %s of %v %s, past the limit of %d", sequence.Type(), size, unit, int(most))
		}
	}
	return nil
}

// guardUniverse makes the builtins that copy a sequence look at its length first.
// A range costs nothing, however long, until one of them spells it out.
var guardUniverse = sync.OnceFunc(func() {
	for _, name := range []string{"bytes", "enumerate", "list", "reversed", "set", "sorted", "tuple", "zip"} {
		builtin := starlark.Universe[name].(*starlark.Builtin)
		starlark.Universe[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if n := shortestRange(args); n > maxItems {
				return nil, fmt.Errorf("%s: got %d items, past the limit of %d", name, n, maxItems)
			}
			return builtin.CallInternal(thread, args, kwargs)
		})
	}
	starlark.Universe[timesName] = times{}
})

// shortestRange returns the least length of the arguments, or 0 if any is no range.
func shortestRange(args starlark.Tuple) (shortest int) {
	for i, arg := range args {
		if arg.Type() != "range" {
			return 0
		}
		if n := starlark.Len(arg); i == 0 || n < shortest {
			shortest = n
		}
	}
	return shortest
}
