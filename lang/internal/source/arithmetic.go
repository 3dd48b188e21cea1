package source

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
)

// This file writes density functions with operators. Floats do not associate, so
// it keeps every bracket that the shape of the sum needs: a + (b + c) stays so.

// A precedence says how tightly an expression binds, as in Starlark.
type precedence uint8

const (
	atom precedence = iota // a name, a number or a call
	negation
	product
	sum
)

var operators = map[string]struct {
	sign string
	precedence
}{
	"add": {"+", sum},
	"sub": {"-", sum},
	"mul": {"*", product},
	"div": {"/", product},
}

// arithmetic writes def with an operator, if there is one that would rebuild it.
func arithmetic(def codec.Definition) (t text, ok bool) {
	typ := def.Meta().Type()
	operator, isBinary := operators[typ.Name]
	if typ.Family != density.Functions || !isBinary && typ.Name != "negate" {
		return t, false
	}
	operands := codec.Children(def)
	first, last := operands[0], operands[len(operands)-1]
	if isNumber(first) && isNumber(last) {
		return t, false // Starlark would work it out
	}
	if !isBinary {
		t = inner(first).operand(negation)
		t.open = "-" + t.open
		t.precedence = negation
		return t, true
	}
	left, right := inner(first), inner(last).operand(operator.precedence)
	if left.precedence != operator.precedence {
		left = text{parts: []text{left.operand(operator.precedence)}, open: "(", close: ")", precedence: operator.precedence}
	}
	left.parts = append(left.parts, right)
	left.operators = append(left.operators, operator.sign)
	return left, true
}

// isNumber reports whether inner writes a density function as a bare number.
func isNumber(def codec.Definition) bool {
	return def.Meta().ID() == "" && def.Meta().Type().Name == "constant" && len(codec.Unmodelled(def)) == 0
}

// operand returns t in brackets, unless it binds more tightly than its operator.
func (t text) operand(of precedence) text {
	switch {
	case t.precedence < of:
		return t
	case t.operators == nil:
		t.open, t.close = "("+t.open, t.close+")"
	default:
		t.bracketed = true
	}
	t.precedence = atom
	return t
}
