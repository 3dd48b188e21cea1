package builtins

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
)

// maxDigits bounds the decimals of round.
const maxDigits = 1000

var roundFunc = &bind.Func{
	Name: "round",
	Doc:  "Returns the nearest int, or with digits the nearest float with that many decimals. Ties go to the even one, as in Python.",
	Params: []bind.Param{
		bind.Arg("x", "a number"),
		bind.Opt("digits", "None", "the number of decimals to keep"),
	},
	Do: round,
}

func round(c *bind.Call) (starlark.Value, error) {
	var x float64
	var digits *int
	if err := c.Unpack(&x, &digits); err != nil {
		return nil, err
	}
	if digits == nil {
		return roundWith(math.RoundToEven, c.Args[0])
	}
	if *digits < 0 || *digits > maxDigits {
		return nil, fmt.Errorf("got %d digits, want 0 to %d", *digits, maxDigits)
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'f', *digits, 64), 64)
	return starlark.Float(rounded), err
}

var sumFunc = &bind.Func{
	Name: "sum",
	Doc:  "Adds values up, from left to right.",
	Params: []bind.Param{
		bind.Arg("values", "a list or other iterable"),
		bind.Opt("start", "0", "what to add them to"),
	},
	Do: sum,
}

func sum(c *bind.Call) (starlark.Value, error) {
	var values starlark.Iterable
	var total starlark.Value
	err := c.Unpack(&values, &total)
	if err != nil {
		return nil, err
	}
	ctx := c.Context()
	for value := range starlark.Elements(values) {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if total, err = starlark.Binary(syntax.PLUS, total, value); err != nil {
			return nil, err
		}
	}
	return total, nil
}
