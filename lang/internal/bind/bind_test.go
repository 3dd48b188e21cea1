package bind

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"hzsh/lang/interp"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
)

type counter struct {
	Opaque
	n int32
}

func (c *counter) String() string                           { return "counter" }
func (c *counter) Type() string                             { return "counter" }
func (c *counter) AttrNames() []string                      { return counterClass.AttrNames() }
func (c *counter) Attr(name string) (starlark.Value, error) { return counterClass.Attr(c, name) }

var counterClass = &Class[*counter]{
	Name:  "counter",
	Attrs: []Attr[*counter]{{Name: "value", Get: func(c *counter) (starlark.Value, error) { return Int(c.n), nil }}},
	Methods: []Method[*counter]{{Name: "reset", Params: []Param{Opt("to", "-1", "")}, Do: func(c *counter, call *Call) (starlark.Value, error) {
		return c, call.Unpack(&c.n)
	}}},
}

// echo declares a function that shows what its one argument becomes as a T.
func echo[T any](name string) *Func {
	return &Func{Name: name, Params: []Param{Opt("x", "None", "")}, Do: func(c *Call) (starlark.Value, error) {
		var x T
		err := c.Unpack(&x)
		return starlark.String(fmt.Sprint(x)), err
	}}
}

func showArgs(c *Call) (starlark.Value, error) { return starlark.String(fmt.Sprint(c.Args)), nil }

var lab = &Module{Name: "lab", Members: func() []Member {
	return []Member{
		&Func{Name: "fixed", Params: []Param{Arg("a", ""), Opt("b", "1", ""), Keyword("seed", "0", "")}, Do: showArgs},
		&Func{Name: "loose", Params: []Param{Arg("a", ""), Rest("rest", ""), RestKeywords("more", "")}, Do: showArgs},
		&Const{Name: "counter", Is: new(counter)},
		echo[int32]("i32"), echo[int64]("i64"), echo[float32]("f32"), echo[*geom.Pos]("pos"), echo[[]geom.ChunkPos]("chunks"), echo[*counter]("own"),
	}
}}

type labOnly struct{}

func (labOnly) Names() []string                      { return []string{"lab"} }
func (labOnly) Value(string) (starlark.Value, error) { return lab.Value(""), nil }

// Expected values are specified: a result in full, or the end of an error.
func TestCalls(t *testing.T) {
	for source, want := range map[string]string{
		"lab.fixed(1, seed=3)":       "[1 <nil> 3]",
		"lab.fixed(b=2, a=1)":        "[1 2 <nil>]",
		"lab.fixed()":                "lab.fixed: missing argument for a",
		"lab.fixed(1, 2, 3)":         "got 3 arguments, want at most 2; pass the others by keyword, as in seed=...",
		"lab.fixed(1, a=1)":          "got multiple values for argument a",
		"lab.fixed(1, sed=1)":        "unexpected keyword argument sed; did you mean seed?",
		"lab.loose(1, 2, 3, rest=4)": `[1 (2, 3) {"rest": 4}]`,
		"lab.loose(a=1)":             "[1 () {}]",
		"str(lab.fixed)":             "<function lab.fixed(a, b=1, *, seed=0)>",
		"lab.fixed == lab.fixed":     "True",
		"lab.fixd":                   "module lab has no .fixd; did you mean .fixed?",

		"lab.i32(-(1 << 31))":         "-2147483648",
		"lab.i32(1 << 31)":            "for parameter x: got 2147483648, want -2147483648 to 2147483647",
		"lab.i32(1.0)":                "got float, want int",
		"lab.i64(1 << 63)":            "want -9223372036854775808 to 9223372036854775807",
		"lab.f32(1)":                  "1",
		"lab.pos([1, 2, 3])":          "(1, 2, 3)",
		"lab.pos(None)":               "<nil>",
		"lab.pos('abc')":              `got "abc", want a position (x, y, z)`,
		"lab.chunks([(1, 2)])":        "[(1, 2)]",
		"lab.chunks([(1, 2), (1,)])":  "at index 1: got (1,), want a chunk (x, z)",
		"lab.chunks(range(1 << 40))":  "want at most 16777216",
		"lab.own(lab.counter)":        "counter",
		"lab.own(1)":                  "got int, want counter",
		"str(dir(lab.counter))":       `["reset", "value"]`,
		"lab.counter.reset().value":   "-1",
		"lab.counter.reset(5).value":  "5",
		"lab.counter.reset('a')":      "counter.reset: for parameter to: got string, want int",
		"lab.counter.valeu":           "did you mean .value?",
		"str(hasattr(lab, 'absent'))": "False",
	} {
		value, err := interp.New(labOnly{}, hostfs.Disk, io.Discard, interp.Limits{}).Eval(t.Context(), interp.Script{Source: source})
		got, isString := starlark.AsString(value)
		if !isString {
			got = value.String()
		}
		if err == nil && got != want || err != nil && !strings.HasSuffix(err.Error(), " "+want) {
			t.Errorf("%s: got %s, %v; want %s", source, got, err, want)
		}
	}
}
