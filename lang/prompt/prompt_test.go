package prompt

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"hzsh/lang/builtins"
	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

// The shell as a whole is tested through a terminal, in cmd/hzsh. All expected values are specified.

func TestEnding(t *testing.T) {
	for want, inputs := range map[Ending][]string{
		AtTopLevel:   {"x = 1", "x = {1:\n  2}", "if x: y", "if x:\n  y\nz", "x = '(' # [", "x = ('a", "x)", "x = 1 + \\\n  2"},
		InBlock:      {"if x:", "if x: # why", "def f():\n  g()\n# note", "if x:\n  y\nelse:", "if x:\n  y = [\n1]"},
		MidStatement: {"f(1,", "x = '''a\n\nb", "x = 1 + \\", "if x:\n  y = [\n"},
	} {
		for _, input := range inputs {
			if got := EndingOf(input + "\n"); got != want {
				t.Errorf("%q: got ending %d, want %d", input, got, want)
			}
		}
	}
}

// garden is a Scope with one function, which returns a bed and must never be called.
type garden struct{}

var (
	bedClass = &bind.Class[int]{Name: "bed", Methods: []bind.Method[int]{
		{Name: "water", Params: []bind.Param{bind.Arg("litres", "")}, Returns: "bed"},
	}}
	plantFunc = &bind.Func{Name: "plant", Returns: "bed", Params: []bind.Param{
		bind.Arg("where", ""), bind.Arg("what", "").Completing("block"), bind.Keyword("soil", "None", "").Completing("block"),
	}}
)

func (garden) Names() []string { return []string{"plant", "plot"} }

func (garden) Lookup(name string) (starlark.Value, error) {
	if name != "plant" {
		return nil, os.ErrNotExist
	}
	return plantFunc.Value(""), nil
}

func (garden) Class(name string) (bind.Topic, bool) {
	if name != "bed" {
		return bind.Topic{}, false
	}
	return bedClass.Topic(), true
}

func (garden) IDs(hint string) []string {
	if hint != "block" {
		return nil
	}
	return []string{"minecraft:moss", "minecraft:mud", "lab:mulch", "#minecraft:logs"}
}

func TestComplete(t *testing.T) {
	for input, want := range map[string]string{
		"x = pl":                       "plant plot",
		"whi":                          "while",
		"plant(":                       "soil= what= where=",
		"plant((1, 2),\n  ":            "soil= what=",
		"plant(soil=1, wh":             "what= where=",
		"plant(soil=pl":                "plant plot",
		`plant(1, "m`:                  "moss mud",
		`plant(1, "minecraft:mu`:       "minecraft:mud",
		`plant(1, ["mud", 'la`:         "lab:mulch",
		`plant(f(1, 2), soil = "#l`:    "#logs",
		`plant(1, "moss,3*mu`:          "mud",
		`plant("m`:                     "",
		`plant(1, "mud").`:             "water",
		`plant(1, "mud").water(2).wat`: "water",
		`plant(1, "mud").water(li`:     "litres=",
		`load("@std/tex`:               "@std/text.star",
		"p = plant\nb = p(1,\n2)\nb.":  "water",
		"b = plant(1)\nb = 1 + b\nb.":  "",
		"b = b\nb.":                    "",
		"nothing.x":                    "",
		"1 # pl":                       "",
	} {
		if _, got := Complete(garden{}, input); strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestAbridge(t *testing.T) {
	var ids []string
	for i := range 100 {
		ids = append(ids, fmt.Sprint("ore_gold_", i), fmt.Sprint("ore_iron_", i))
	}
	slices.Sort(ids)
	if got, want := Abridge(ids, 1), []string{"ore_gold_", "ore_iron_"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Abridge(ids[:100], 1); len(got) != 10 || got[9] != "ore_gold_9" {
		t.Errorf("got %q, want one stem for each digit", got)
	}
}

func TestArrange(t *testing.T) {
	const want = `m.count(4)
| tree(
    trunk="oak, (not birch",
    sizes=[
        100, 200, 300, 400,
        500, 600
    ],
    roots=[]
)`
	if got := arrange(`m.count(4) | tree(trunk="oak, (not birch", sizes=[100, 200, 300, 400, 500, 600], roots=[])`, 30, 0); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestArrangeRejoinsLines(t *testing.T) {
	const printed, want = "[f(\n    a,\n    b,\n), (\n    m()\n    | g()\n)]", "[f(a, b), (m() | g())]"
	if got := arrange(printed, 80, 0); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

type picture struct{ starlark.Value }

func (picture) Display(console.Screen) string { return "##\n##" }

func TestDisplay(t *testing.T) {
	if got := Display(picture{}, console.Screen{}); got != "##\n##\n" {
		t.Errorf("got %q, want the value's own display", got)
	}
	if got := Display(starlark.String("a\nb\x1b\n"), console.Screen{}); got != "a\nb\\x1b\n" {
		t.Errorf("got %q, want two safe lines", got)
	}
	long, err := builtins.NewSession(builtins.Config{}).Eval(t.Context(), interp.Script{Source: "[[list(range(99999))]]"})
	if err != nil {
		t.Fatal(err)
	}
	if got := Display(long, console.Screen{}); strings.Count(got, "\n") > mostCodeLines+1 || !strings.HasSuffix(got, "shows the rest.\n") {
		t.Errorf("got %q, want it cut short", got)
	}
}

// FuzzHalfTyped feeds any text to all that reads a line before Starlark does.
func FuzzHalfTyped(f *testing.F) {
	for _, seed := range []string{`plant(1, "m`, "f(a=[1, {2: '''x\n", ")].(", "a\\\n | (,,", "\"\\"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || len(text) > 1000 {
			return
		}
		if got := join(scan(text)); got != text {
			t.Errorf("the tokens join up to %q", got)
		}
		EndingOf(text + "\n")
		Complete(garden{}, text)
		Describe(garden{}, text, console.Screen{})
		squeeze := func(s string) string {
			return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToValidUTF8(s, ""), ",", "")), "")
		}
		if got := arrange(text, 20, 0); squeeze(got) != squeeze(text) {
			t.Errorf("arranging changed more than spaces and commas: %q", got)
		}
	})
}

func TestDescribe(t *testing.T) {
	for input, want := range map[string]string{
		"plant":                "plant(",
		"x = plant(1, [2, ":    "plant(",
		"plant(undefined":      "plant(",
		"plant(1) + undefined": "",
		`"plant`:               "",
		"":                     "",
	} {
		got, found := Describe(garden{}, input, console.Screen{})
		if found != (want != "") || !strings.HasPrefix(got.Signature, want) {
			t.Errorf("Describe(%q) = %q, want %q", input, got.Signature, want)
		}
	}
}
