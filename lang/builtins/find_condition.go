package builtins

import (
	"context"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/find"
)

// Condition compiles an expression of seed, chunk, run and world into the test
// of a search. Errors call the expression by the given name.
//
// Those parts of "a and b and c" that need no blocks also become a test of their own,
// which the search applies before it makes any terrain.
func (s *Session) Condition(ctx context.Context, name, expression string) (*find.Condition, error) {
	script := interp.Script{Name: name, Source: strings.TrimSpace(expression)}
	whole, err := s.Function(ctx, script, nil, trialNames...)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex // a session does one thing at a time
	condition := &find.Condition{Source: expression}
	condition.Holds = func(t *find.Trial) (bool, error) {
		mu.Lock()
		defer mu.Unlock()
		return truthOf(s.Call(ctx, whole, s.trialValues(t)...))
	}

	var early []syntax.Expr
	narrow := func(e syntax.Expr) syntax.Expr {
		early = slices.DeleteFunc(conjuncts(e), needsTheRun)
		return conjunction(early)
	}
	part, err := s.Function(ctx, script, narrow, trialNames...)
	if err != nil || len(early) == 0 {
		return condition, err
	}
	condition.MayHold = func(t *find.Trial) bool {
		mu.Lock()
		defer mu.Unlock()
		holds, err := truthOf(s.Call(ctx, part, bind.Int(t.Seed), bind.Chunk(t.Chunk), starlark.None, s.hold(t.World)))
		return holds || err != nil // the whole condition reports the error, if it gets that far
	}
	return condition, nil
}

// conjuncts returns the parts of an expression that must all be true.
func conjuncts(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return conjuncts(e.X)
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND {
			return append(conjuncts(e.X), conjuncts(e.Y)...)
		}
	}
	return []syntax.Expr{e}
}

// conjunction joins some parts with "and".
func conjunction(parts []syntax.Expr) syntax.Expr {
	var all syntax.Expr = &syntax.Ident{Name: "True"}
	for _, part := range parts {
		all = &syntax.BinaryExpr{X: all, OpPos: syntax.Start(part), Op: syntax.AND, Y: part}
	}
	return all
}

// blocklessAttributes are those of a world that no run changes.
var blocklessAttributes = []string{"biome", "locate", "seed"}

// needsTheRun reports whether an expression may depend on what a trial places, or may
// have an effect that would show if it were worked out early, or twice.
func needsTheRun(e syntax.Expr) (needs bool) {
	var visit func(syntax.Node) bool
	visit = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DotExpr:
			if of, ok := n.X.(*syntax.Ident); !ok || of.Name != "world" || !slices.Contains(blocklessAttributes, n.Name.Name) {
				syntax.Walk(n.X, visit)
			}
			return false // the attribute's name is no variable
		case *syntax.Ident:
			isGlobal := slices.ContainsFunc(globals, func(m bind.Member) bool { return bind.NameOf(m) == n.Name })
			needs = needs || isGlobal || slices.Contains([]string{"run", "world", "print"}, n.Name)
		}
		return true
	}
	syntax.Walk(e, visit)
	return needs
}
