package trace

import (
	"strings"
	"testing"

	"hzsh/runtime/console"
)

func parsed(t *testing.T, text string) *Trace {
	trace, _, err := read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

const whole = `{"format":1}
{"kind":"modifier","name":"in_square","pos":[0,0,0],"out":[[3,0,9]],"result":true}
{"kind":"draw","depth":1,"name":"next_float","value":0.1}
{"kind":"draw","depth":1,"name":"next_long","value":"9007199254740993"}
{"kind":"write","pos":[3,0,9],"state":"minecraft:vine[east=true,up=false]","flags":2}
`

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name, other, key string
		matched          int
	}{
		{"itself, as Windows saves it", "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n"), "", 4},
		{"a float widened", `{"kind":"draw","value":0.10000000149011612}` + "\n" + `{"kind":"draw","value":9007199254740993}`, "", 2},
		{"a long off by one", `{"kind":"draw"}` + "\n" + `{"kind":"draw","value":9007199254740992}`, "value", 1},
		{"a draw missing", `{"kind":"draw"}`, "end", 1},
		{"no write, though it records them", `{"format":1,"kinds":["write"]}`, "end", 0},
		{"cut", `{"format":1,"dropped":5}`, "", 0},
		{"properties in another order", `{"kind":"write","state":"vine[up=false,east=true]"}`, "", 1},
		{"another property", `{"kind":"write","state":"vine[up=true]"}`, "state", 0},
		{"the outcome alone", strings.Replace(whole, "[[3,0,9]]", "[[3,0,8]]", 1), "out", 0},
		{"the cause before the outcome", strings.NewReplacer("[[3,0,9]]", "[[3,0,8]]", "0.1", "0.2").Replace(whole), "value", 1},
	} {
		got, err := Compare(parsed(t, whole), parsed(t, c.other))
		if err != nil || got.Key != c.key || got.Matched != c.matched || got.Same != (c.key == "") {
			t.Errorf("%s: got %+v, %v; want key %q after %d", c.name, got, err, c.key, c.matched)
		}
	}
}

func TestAFilteredFileKeepsSiblingsApart(t *testing.T) {
	trace := parsed(t, strings.Repeat(`{"kind":"feature","depth":3}`+"\n"+`{"kind":"write","depth":5}`+"\n", 3))
	if len(trace.Roots) != 3 || len(trace.Roots[2].Children) != 1 {
		t.Errorf("got\n%swant three features, with a write in each", trace.Render(console.Screen{}, View{}))
	}
}

func TestReadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"": "got no events", `{"format":2}`: "got format 2", `{"kind":"drew"}`: `got the kind "drew"`, "[1]": "unexpected array",
		`{"kind":"read","pos":[1,2]}`: "want [x, y, z]", `{"kind":"draw","value":"x"}`: "want a number", `{"kind":"draw","bound":"1"}`: "string for bound",
	} {
		if _, _, err := read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(whole)
	f.Add(`{"kind":"note","name":"\u001b[2J"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if trace, _, err := read(strings.NewReader(text)); err == nil && strings.Contains(trace.Render(console.Screen{}, View{}), "\x1b") {
			t.Error("a control code reached the output")
		}
	})
}
