// Package bind declares Starlark builtins once. Calls, help, completion, the
// reference pages and the record of the public surface all derive from a
// declaration:
//
//	var repeat = &bind.Func{
//		Name: "repeat", Doc: "Returns text several times over.",
//		Params: []bind.Param{
//			bind.Arg("text", "what to repeat"),
//			bind.Opt("times", "2", "how often"),
//		},
//		Do: func(c *bind.Call) (starlark.Value, error) {
//			var text string
//			var times int
//			if err := c.Unpack(&text, &times); err != nil {
//				return nil, err
//			}
//			return starlark.String(strings.Repeat(text, times)), nil
//		},
//	}
//
// Declarations are immutable, and shared by all sessions and goroutines.
package bind

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/worldgen/suggest"
)

// ParamKind says how an argument may be passed.
type ParamKind uint8

// The kinds, in the order in which a function lists them.
const (
	Positional    ParamKind = iota // by position or by keyword
	ExtraArgs                      // *args
	KeywordOnly                    // by keyword
	ExtraKeywords                  // **kwargs
)

// Param declares a parameter.
type Param struct {
	Name string
	Doc  string // a phrase, in lower case and with no full stop
	Kind ParamKind
	// Default is the Starlark text of an optional parameter's default, and is
	// empty for a required one. Call.Unpack applies a number, string or bool;
	// anything else, such as None, only documents what the function does.
	Default string
	// Hint names the ids that complete inside a string argument: "block", say.
	Hint string
}

// Arg declares a required parameter.
func Arg(name, doc string) Param { return Param{Name: name, Doc: doc} }

// Opt declares an optional parameter, with the Starlark text of its default.
func Opt(name, fallback, doc string) Param { return Param{Name: name, Doc: doc, Default: fallback} }

// Keyword is Opt for a parameter that cannot be passed by position.
func Keyword(name, fallback, doc string) Param {
	return Param{Name: name, Doc: doc, Default: fallback, Kind: KeywordOnly}
}

// Rest declares *name, which takes further positional arguments as a tuple.
func Rest(name, doc string) Param { return Param{Name: name, Doc: doc, Kind: ExtraArgs} }

// RestKeywords declares **name, which takes further keyword arguments as a dict.
func RestKeywords(name, doc string) Param { return Param{Name: name, Doc: doc, Kind: ExtraKeywords} }

// Completing returns p with a completion hint.
func (p Param) Completing(hint string) Param {
	p.Hint = hint
	return p
}

// Named reports whether p can be passed by keyword.
func (p Param) Named() bool { return p.Kind == Positional || p.Kind == KeywordOnly }

// String returns p as a signature shows it.
func (p Param) String() string {
	switch {
	case p.Kind == ExtraArgs:
		return "*" + p.Name
	case p.Kind == ExtraKeywords:
		return "**" + p.Name
	case p.Default != "":
		return p.Name + "=" + p.Default
	}
	return p.Name
}

// Func declares a function.
type Func struct {
	Name    string
	Doc     string // sentences; the first stands alone in lists
	Params  []Param
	Returns string // the name of the result's class, if it has one: completion follows it
	// Do carries out a call. Its error is given the function's name as a prefix.
	Do func(*Call) (starlark.Value, error)
}

// Topic describes f as a member of owner.
func (f *Func) Topic(owner string) Topic {
	return Topic{Kind: FuncTopic, Name: qualify(owner, f.Name), Doc: f.Doc, Params: f.Params, Returns: f.Returns}
}

// Value returns f as a callable member of owner.
func (f *Func) Value(owner string) starlark.Value { return builtin{f, owner} }

func (f *Func) key() string { return f.Name }

// match puts each argument in its parameter's place.
func (f *Func) match(args starlark.Tuple, kwargs []starlark.Tuple) ([]starlark.Value, error) {
	values := make([]starlark.Value, len(f.Params))
	positional := 0
	for i, p := range f.Params {
		switch p.Kind {
		case Positional:
			if positional < len(args) {
				values[i] = args[positional]
			}
			positional++
		case ExtraArgs:
			taken := min(positional, len(args))
			values[i], args = slices.Clone(args[taken:]), args[:taken]
		case ExtraKeywords:
			values[i] = new(starlark.Dict)
		}
	}
	if len(args) > positional {
		return nil, f.tooMany(len(args), positional)
	}
	for _, pair := range kwargs {
		if err := f.matchKeyword(values, pair[0].(starlark.String), pair[1]); err != nil {
			return nil, err
		}
	}
	for i, p := range f.Params {
		if values[i] == nil && p.Default == "" {
			return nil, fmt.Errorf("missing argument for %s", p.Name)
		}
	}
	return values, nil
}

func (f *Func) tooMany(got, want int) error {
	noun, advice := "arguments", ""
	if got == 1 {
		noun = "argument"
	}
	if want < len(f.Params) && f.Params[want].Kind == KeywordOnly {
		advice = fmt.Sprintf("; pass the others by keyword, as in %s=...", f.Params[want].Name)
	}
	return fmt.Errorf("got %d %s, want at most %d%s", got, noun, want, advice)
}

func (f *Func) matchKeyword(values []starlark.Value, keyword starlark.String, value starlark.Value) error {
	name := string(keyword)
	var known []string
	for i, p := range f.Params {
		switch {
		case p.Kind == ExtraKeywords:
			return values[i].(*starlark.Dict).SetKey(keyword, value)
		case !p.Named():
		case p.Name != name:
			known = append(known, p.Name)
		case values[i] != nil:
			return fmt.Errorf("got multiple values for argument %s", name)
		default:
			values[i] = value
			return nil
		}
	}
	return fmt.Errorf("unexpected keyword argument %s%s", name, suggest.Hint(name, known))
}

// builtin is a Func as scripts see it.
type builtin struct {
	fn    *Func
	owner string
}

func (b builtin) Name() string          { return qualify(b.owner, b.fn.Name) }
func (b builtin) Topic() Topic          { return b.fn.Topic(b.owner) }
func (b builtin) String() string        { return "<function " + b.Topic().Signature() + ">" }
func (b builtin) Type() string          { return "builtin_function_or_method" }
func (b builtin) Freeze()               {}
func (b builtin) Truth() starlark.Bool  { return true }
func (b builtin) Hash() (uint32, error) { return starlark.String(b.fn.Name).Hash() }

func (b builtin) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	result, err := b.call(thread, args, kwargs)
	if err == nil {
		return result, nil
	}
	if _, ok := errors.AsType[*starlark.EvalError](err); ok {
		return nil, err // a callback failed, and its stack shows the way here
	}
	return nil, fmt.Errorf("%s: %w", b.Name(), err)
}

func (b builtin) call(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	values, err := b.fn.match(args, kwargs)
	if err != nil {
		return nil, err
	}
	return b.fn.Do(&Call{Thread: thread, Args: values, params: b.fn.Params})
}

func qualify(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}
