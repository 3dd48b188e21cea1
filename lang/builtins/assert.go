package builtins

import (
	"errors"
	"fmt"
	"math"
	"regexp"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
)

// SkipError is how assert.skip ends a test.
type SkipError struct{ Reason string }

func (e *SkipError) Error() string { return "skipped: " + e.Reason }

var assertModule = &bind.Module{
	Name: "assert",
	Doc:  "Checks for tests and scripts. The first that fails ends the test, showing what it got and what it wanted.",
	Members: func() []bind.Member {
		got := bind.Arg("got", "the value under test")
		return []bind.Member{
			assertion("eq", "Checks that got equals want. For long values it shows the first difference.",
				assertEqual, got, bind.Arg("want", "the expected value")),
			comparison("ne", syntax.NEQ, "anything but"),
			comparison("lt", syntax.LT, "less than"),
			comparison("le", syntax.LE, "at most"),
			comparison("gt", syntax.GT, "more than"),
			comparison("ge", syntax.GE, "at least"),
			assertion("true", "Checks that got is true, as `if` judges it.", assertTruth(true), got),
			assertion("false", "Checks that got is false, as `if` judges it.", assertTruth(false), got),
			assertion("contains", "Checks that `item in container` holds.", assertContains,
				bind.Arg("container", "a string, list, dict or the like"), bind.Arg("item", "what it must hold")),
			assertion("near", "Checks that a number is within a tolerance of another.", assertNear,
				got, bind.Arg("want", "the expected number"), bind.Opt("tolerance", "1e-9", "the largest difference allowed")),
			&bind.Func{
				Name: "fails",
				Doc: "Checks that calling fn fails, and returns the error's message.\n\n" +
					"\tassert.fails(lambda: 1 // 0, \"division by zero\")",
				Params: []bind.Param{
					bind.Arg("fn", "a function that takes no arguments"),
					bind.Opt("pattern", `""`, "a regular expression that must match part of the message"),
				},
				Do: assertFails,
			},
			&bind.Func{
				Name:   "skip",
				Doc:    "Ends a test as skipped. At the top level, it skips the whole file.",
				Params: []bind.Param{bind.Arg("reason", "what the test lacks")},
				Do:     assertSkip,
			},
		}
	},
}

// assertion declares a check that takes params and then an optional message.
func assertion(name, doc string, check func(*bind.Call) error, params ...bind.Param) *bind.Func {
	params = append(params, bind.Opt("msg", "None", "a note to show if the check fails"))
	return &bind.Func{Name: name, Doc: doc, Params: params, Do: func(c *bind.Call) (starlark.Value, error) {
		err := check(c)
		if note := c.Args[len(params)-1]; err != nil && note != nil && note != starlark.None {
			err = fmt.Errorf("%s: %w", plainText(note), err)
		}
		return starlark.None, err
	}}
}

func comparison(name string, op syntax.Token, relation string) *bind.Func {
	check := func(c *bind.Call) error {
		holds, err := starlark.CompareDepth(op, c.Args[0], c.Args[1], compareDepth)
		if err == nil && !holds {
			err = fmt.Errorf("got %s, want %s %s", excerpt(c.Args[0]), relation, excerpt(c.Args[1]))
		}
		return err
	}
	return assertion(name, "Checks that got is "+relation+" other.", check,
		bind.Arg("got", "the value under test"), bind.Arg("other", "what to compare it with"))
}

func assertEqual(c *bind.Call) error {
	got, want := c.Args[0], c.Args[1]
	equal, err := starlark.EqualDepth(got, want, compareDepth)
	if err == nil && !equal {
		err = errors.New(mismatch(got, want))
	}
	return err
}

func assertTruth(want starlark.Bool) func(*bind.Call) error {
	return func(c *bind.Call) error {
		if c.Args[0].Truth() != want {
			return fmt.Errorf("got %s, want a %t value", excerpt(c.Args[0]), bool(want))
		}
		return nil
	}
}

func assertContains(c *bind.Call) error {
	container, item := c.Args[0], c.Args[1]
	found, err := starlark.Binary(syntax.IN, item, container)
	if err == nil && !found.Truth() {
		err = fmt.Errorf("got %s, want it to contain %s", excerpt(container), excerpt(item))
	}
	return err
}

func assertNear(c *bind.Call) error {
	var got, want, tolerance float64
	if err := c.Unpack(&got, &want, &tolerance, nil); err != nil {
		return err
	}
	if got == want || math.Abs(got-want) <= tolerance {
		return nil
	}
	return fmt.Errorf("got %v, want %v within %v", got, want, tolerance)
}

func assertFails(c *bind.Call) (starlark.Value, error) {
	var fn starlark.Callable
	var pattern string
	if err := c.Unpack(&fn, &pattern); err != nil {
		return nil, err
	}
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("for parameter pattern: %w", err)
	}
	result, err := starlark.Call(c.Thread, fn, nil, nil)
	if err == nil {
		return nil, fmt.Errorf("got the result %s, want an error matching %q", excerpt(result), pattern)
	}
	// A skip, Ctrl-C or a limit is no failure of fn's.
	if _, skipped := errors.AsType[*SkipError](err); skipped || c.Context().Err() != nil {
		return nil, err
	}
	if !matcher.MatchString(err.Error()) {
		return nil, fmt.Errorf("got the error %q, want one matching %q", err.Error(), pattern)
	}
	return starlark.String(err.Error()), nil
}

func assertSkip(c *bind.Call) (starlark.Value, error) {
	skip := new(SkipError)
	if err := c.Unpack(&skip.Reason); err != nil {
		return nil, err
	}
	return nil, skip
}
