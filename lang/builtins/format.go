package builtins

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
)

var formatFunc = &bind.Func{
	Name: "format",
	Doc: "Returns a value as text with a given width and precision, as Python's format does.\n\n" +
		"The spec is `[[fill]align][+][0][width][,][.precision][type]`. Align is `<`, `>` or `^`. " +
		"The types are `d`, `x`, `X` and `b` for ints, `f`, `e`, `g` and `%` for any number, and `s`.\n\n" +
		"\tformat(3.14159, \".2f\")    # \"3.14\"\n" +
		"\tformat(1234567, \">10,\")   # \" 1,234,567\"\n" +
		"\tformat(0.256, \".1%\")      # \"25.6%\"\n" +
		"\tformat(255, \"04x\")        # \"00ff\"",
	Params: []bind.Param{bind.Arg("x", "any value"), bind.Opt("spec", `""`, "how to lay it out")},
	Do:     format,
}

var specPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(.)?([<>^]))?(\+)?(0)?(\d{1,4})?(,)?(?:\.(\d{1,3}))?([dxXbfeg%s])?$`)
})

// formatSpec is the parts of a spec; an absent one is empty.
type formatSpec struct{ fill, align, plus, zero, width, comma, precision, verb string }

func format(c *bind.Call) (starlark.Value, error) {
	var text string
	if err := c.Unpack(nil, &text); err != nil {
		return nil, err
	}
	m := specPattern().FindStringSubmatch(text)
	if m == nil {
		return nil, fmt.Errorf(`got the spec %q, want one such as "8.2f", ">10," or "04x"`, text)
	}
	spec := formatSpec{m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]}
	x := c.Args[0]
	if _, numeric := starlark.AsFloat(x); spec.verb == "s" || spec.verb == "" && !numeric {
		return starlark.String(spec.pad("", fmt.Sprintf(spec.printf("s"), plainText(x)), "<")), nil
	}
	digits, err := spec.digits(x)
	if err != nil {
		return nil, err
	}
	sign := spec.plus
	if digits[0] == '-' {
		sign = "-"
	}
	digits = strings.TrimLeft(digits, "+-")
	if spec.comma != "" {
		digits = console.Thousands(digits)
	}
	return starlark.String(spec.pad(sign, digits, ">")), nil
}

// plainText is Starlark's str.
func plainText(x starlark.Value) string {
	if text, ok := starlark.AsString(x); ok {
		return text
	}
	return x.String()
}

func (s formatSpec) printf(verb string) string {
	if s.precision == "" {
		return "%" + verb
	}
	return "%." + s.precision + verb
}

func (s formatSpec) digits(x starlark.Value) (string, error) {
	if s.verb != "" && strings.Contains("dxXb", s.verb) {
		n, ok := x.(starlark.Int)
		if !ok {
			return "", fmt.Errorf("got %s, want int for the type %s", x.Type(), s.verb)
		}
		return fmt.Sprintf("%"+s.verb, n.BigInt()), nil
	}
	f, ok := starlark.AsFloat(x)
	switch {
	case !ok:
		return "", fmt.Errorf("got %s, want float or int for the type %s", x.Type(), s.verb)
	case s.verb == "" && s.precision == "", math.IsNaN(f), math.IsInf(f, 0):
		return x.String(), nil
	case s.verb == "%":
		return fmt.Sprintf(s.printf("f")+"%%", f*100), nil
	}
	s.precision = cmp.Or(s.precision, "6")
	return fmt.Sprintf(s.printf(cmp.Or(s.verb, "g")), f), nil
}

// pad widens sign and body to the spec's width.
func (s formatSpec) pad(sign, body, defaultAlign string) string {
	width, _ := strconv.Atoi(s.width) // zero if absent
	missing := max(width-utf8.RuneCountInString(sign+body), 0)
	fill := func(n int) string { return strings.Repeat(cmp.Or(s.fill, s.zero, " "), n) }
	switch align := cmp.Or(s.align, defaultAlign); {
	case align == "<":
		return sign + body + fill(missing)
	case align == "^":
		return fill(missing/2) + sign + body + fill(missing-missing/2)
	case s.align == "" && s.zero != "":
		return sign + fill(missing) + body
	}
	return fill(missing) + sign + body
}
