package bind

import (
	"context"
	"fmt"
	"strconv"

	"go.starlark.net/starlark"

	"hzsh/lang/interp"
)

// Call is one call of a Func or a Method.
type Call struct {
	Thread *starlark.Thread
	// Args has one entry for each parameter, which is nil if it was left out.
	Args   []starlark.Value
	params []Param
}

// Context ends when the statement is interrupted or meets a limit. A long loop
// polls it, and returns context.Cause of it.
func (c *Call) Context() context.Context { return interp.Context(c.Thread) }

// Unpack converts the arguments, in the order declared, as Convert does. A nil
// target skips its argument. For an optional argument that is absent or None,
// the target gets a literal default, and is otherwise left as it was.
func (c *Call) Unpack(targets ...any) error {
	if len(targets) != len(c.params) {
		panic(fmt.Sprintf("unpacking %d parameters into %d targets", len(c.params), len(targets)))
	}
	for i, p := range c.params {
		value := c.Args[i]
		if p.Default != "" && (value == nil || value == starlark.None) {
			value = literal(p.Default)
		}
		if value == nil || targets[i] == nil {
			continue
		}
		if err := Convert(value, targets[i]); err != nil {
			return fmt.Errorf("for parameter %s: %w", p.Name, err)
		}
	}
	return nil
}

// UnpackNamed is Unpack for a function with too many parameters to count along.
// It takes each parameter's name and then its target, in the order declared.
func (c *Call) UnpackNamed(pairs ...any) error {
	targets := make([]any, len(pairs)/2)
	for i := range targets {
		if name := pairs[2*i].(string); name != c.params[i].Name {
			panic(fmt.Sprintf("unpacking the parameter %s into the target of %s", c.params[i].Name, name))
		}
		targets[i] = pairs[2*i+1]
	}
	return c.Unpack(targets...)
}

// literal returns the bool, string or number that text spells, or nil.
func literal(text string) starlark.Value {
	switch text {
	case "None":
		return nil
	case "True", "False":
		return starlark.Bool(text == "True")
	}
	if s, err := strconv.Unquote(text); err == nil {
		return starlark.String(s)
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return starlark.MakeInt64(n)
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return starlark.Float(x)
	}
	return nil
}
