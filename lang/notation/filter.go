package notation

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"hzsh/runtime/trace"
)

type filterSyntax struct {
	Clauses []clauseSyntax `parser:"@@ ('or' @@)*"`
}

type clauseSyntax struct {
	Terms []termSyntax `parser:"@@ ('and' @@ | (?! 'or') @@)*"`
}

type termSyntax struct {
	Not      bool          `parser:"@'not'?"`
	Key      lexer.Token   `parser:"@Word"`
	Relation string        `parser:"(@('=' '='? | '!' '=' | '<' '='? | '>' '='?)"`
	Values   []lexer.Token `parser:" @Word (',' @Word)*)?"`
}

// A word may be a range, or a state with its properties.
var filterGrammar = newGrammar[filterSyntax](`[-+\w:./]+(?:\[[^\]]*\])?`)

// ParseFilter reads a filter of trace events, such as "write state=oak_log y>=70"
// or "draw in=in_square or note". A bare word is a kind of event.
func ParseFilter(text string) (trace.Filter, error) {
	return parse(filterGrammar, text, `a filter such as "write state=oak_log y>=70"`, func(s *filterSyntax) (filter trace.Filter, _ *fault) {
		for _, clause := range s.Clauses {
			conditions := make([]trace.Condition, len(clause.Terms))
			for i, term := range clause.Terms {
				var bad *fault
				if conditions[i], bad = term.condition(); bad != nil {
					return nil, bad
				}
			}
			filter = append(filter, conditions)
		}
		return filter, nil
	})
}

func (t termSyntax) condition() (trace.Condition, *fault) {
	key, relation, values, negated := t.Key.Value, t.Relation, t.Values, t.Not
	switch relation {
	case "":
		key, relation, values = "kind", "=", []lexer.Token{t.Key}
	case "==":
		relation = "="
	case "!=":
		relation, negated = "=", !negated
	}
	var choices []trace.Condition
	for _, value := range values {
		c, err := trace.NewCondition(key, relation, value.Value)
		if err != nil {
			return nil, &fault{t.Key.Pos.Offset, err.Error()}
		}
		choices = append(choices, c)
	}
	return func(n *trace.Node) bool {
		return slices.ContainsFunc(choices, func(c trace.Condition) bool { return c(n) }) != negated
	}, nil
}
