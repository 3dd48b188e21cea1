package transcript

import (
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/syntax"
)

// An edit puts text in the place of a stretch of an input.
type edit struct {
	from, to syntax.Position
	text     string
}

// editsOf returns what must differ in a statement once it stands in a script: its paths start
// from the script's folder, and it saves no test again.
func editsOf(stmt syntax.Stmt, o Options) []edit {
	var edits []edit
	movePath := func(e syntax.Expr) {
		literal, isLiteral := e.(*syntax.Literal)
		if !isLiteral {
			return
		}
		if path, isText := literal.Value.(string); isText && !strings.HasPrefix(path, "@") {
			from, to := literal.Span()
			edits = append(edits, edit{from, to, strconv.Quote(o.Beside(path))})
		}
	}
	syntax.Walk(stmt, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.LoadStmt:
			movePath(n.Module)
		case *syntax.CallExpr:
			method, isMethod := n.Fn.(*syntax.DotExpr)
			switch {
			case isMethod && method.Name.Name == "beside" && len(n.Args) == 1:
				movePath(n.Args[0])
			case isMethod && method.Name.Name == "save_test":
				edits = append(edits, edit{from: method.Dot, to: syntax.End(n)})
			}
		}
		return true
	})
	return edits
}

// edited returns the bytes of source from start to end, with some edits made. One that lies inside another is dropped.
func edited(source string, start, end int, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return offsetOf(source, a.from) - offsetOf(source, b.from) })
	var text strings.Builder
	for _, e := range edits {
		if from := offsetOf(source, e.from); from >= start {
			text.WriteString(source[start:from] + e.text)
			start = offsetOf(source, e.to)
		}
	}
	return text.String() + source[start:end]
}
