package jsontree

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf16"
)

// Expected values in this file are specified: by RFC 8259, and by the
// documentation of Gson's lenient mode.

func mustParse(t *testing.T, text string) *Node {
	t.Helper()
	n, err := Parse("f.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestPlacesAndPaths(t *testing.T) {
	root := mustParse(t, "{\r\n \"é\": 1.50,\r\n \"features\": [[], [\"a\", {\"x:y\": null}]]}")
	step := root.Get("features").Items[1]
	for _, c := range []struct {
		place       Place
		where, path string
	}{
		{root.Place, "f.json:1:1", ""},
		{root.Members[0].Place, "f.json:2:2", "é"},
		{root.Get("é").Place, "f.json:2:7", "é"},
		{step.Place, "f.json:3:19", "features[1]"},
		{step.Items[0].Place, "f.json:3:20", "features[1][0]"},
		{step.Items[1].Members[0].Value.Place, "f.json:3:33", `features[1][1]["x:y"]`},
		{Place{}, "", ""},
	} {
		if c.place.String() != c.where || c.place.Path() != c.path {
			t.Errorf("got %s %q, want %s %q", c.place, c.place.Path(), c.where, c.path)
		}
	}
	if got := root.Get("é").Text; got != "1.50" {
		t.Errorf("got number %s, want it as written", got)
	}
}

func TestEncodings(t *testing.T) {
	const text = `{"name": "forêt 🌲"}`
	little, big := []byte{0xff, 0xfe}, []byte{0xfe, 0xff}
	for _, unit := range utf16.Encode([]rune(text)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	if got := mustParse(t, "\uFEFF"+text); !Equal(got, mustParse(t, text)) || got.Get("name").Place.String() != "f.json:1:10" {
		t.Errorf("with a byte-order mark: got %s", got.Compact())
	}
	for _, saved := range [][]byte{little, big} {
		if _, err := ParseLenient("f.json", saved); err == nil || !strings.Contains(err.Error(), "f.json:1:1: got a file in UTF-16") {
			t.Errorf("%q: got the error %v, want one that names UTF-16", saved, err)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct{ text, strict, lenient string }{
		{"{\n// why\n\"a\": 1}", "2:1: got a comment", `{"a":1}`},
		{`{"a": 1 /* x */}`, "1:9: got a comment", `{"a":1}`},
		{"[1] # end", "1:5: got a comment", `[1]`},
		{`{"a": 1,}`, "got a trailing comma", `{"a":1}`},
		{"[1,\n]", "got a trailing comma", `[1]`},
		{`{'a': 'it\'s "b"'}`, "1:2: got single quotes", `{"a":"it's \"b\""}`},
		{`{type: stone}`, "got a key without quotes", `{"type":"stone"}`},
		{`{"a": 1, b => 01; c = TRUE}`, "1:10: got a key without quotes", `{"a":1,"b":"01","c":true}`},
		{`{"a": 1}}`, "1:9: got more text after the value", `{"a":1}`},
		{"[\"a\nb\"]", "invalid character", `["a\nb"]`},
		{`{"a": 1 "b": 2}`, "1:9: invalid character", `f.json:1:9: got '"', want ',' or '}'`},
		{`{"a": [1`, "1:9: the file ends", "f.json:1:9: got the end of the file, want ',' or ']'"},
		{"{\x00}\x00", "1:2: got a zero byte", "f.json:1:2: got a zero byte: save the file as UTF-8"},
		{"```json\n{}\n```", "1:1: got a Markdown code fence", "\"```json\""},
		{`[NaN]`, "1:2: got NaN or Infinity", `["NaN"]`},
		{"[1,\u00a02]", "1:4: got the invisible character U+00A0", "[1,\"\u00a02\"]"},
		{" ", "the file is empty", "f.json:1:2: got the end of the file, want a value"},
		{strings.Repeat("[", 5000), "1:1101: nesting is deeper", "f.json:1:1101: nesting is deeper than the limit of 1100 levels"},
	} {
		_, err := Parse("f.json", []byte(c.text))
		if _, ok := errors.AsType[*SyntaxError](err); !ok || !strings.Contains(err.Error(), c.strict) {
			t.Errorf("Parse(%.40q): got %v, want %s", c.text, err, c.strict)
		}
		n, err := ParseLenient("f.json", []byte(c.text))
		got := string(n.Compact())
		if err != nil {
			got = err.Error()
		}
		if got != c.lenient {
			t.Errorf("ParseLenient(%.40q): got %s, want %s", c.text, got, c.lenient)
		}
	}
}

func TestAllGoesInFileOrderAndStops(t *testing.T) {
	var got string
	for n := range mustParse(t, `{"a": [1, {"b": 2}], "c": [3, 4], "d": 5}`).All() {
		if got += n.Text; n.Text == "3" {
			break
		}
	}
	if got != "123" {
		t.Errorf("got %s, want 123", got)
	}
}

func TestMarshal(t *testing.T) {
	const want = "{\n  \"b\": [\n    1.0,\n    \"<\\n\"\n  ],\n  \"a\": {},\n  \"c\": []\n}\n"
	if got := mustParse(t, `{"b":[1.0,"<\n"],"a":{},"c":[]}`).Marshal(); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{`{"a": 1, "b": [2.0]}`, `{"b": [2e0], "a": 1.0}`, true},
		{`{"a": 1, "a": 2, "b": null}`, `{"a": 2}`, true},
		{`{"a": 1}`, `{"a": 1, "b": 1}`, false},
		{`[1, 2]`, `[2, 1]`, false},
		{`1`, `"1"`, false},
		{`9007199254740992`, `9007199254740993`, false},
	} {
		if got := Equal(mustParse(t, c.a), mustParse(t, c.b)); got != c.want {
			t.Errorf("Equal(%s, %s) = %t", c.a, c.b, got)
		}
	}
}

// FuzzParse checks that both parsers agree on valid JSON, and that whatever
// either reads can be written and read back.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -2.5e3, true, null, "\ud83c\n"]}`, "{a: 'b', /* c */ d = [1,],} #", "\xff\xfe[\x00]\x00", `["\`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		strict, strictErr := Parse("f.json", data)
		lenient, err := ParseLenient("f.json", data)
		if strictErr != nil {
			_ = strictErr.Error()
		} else if err != nil || !Equal(strict, lenient) {
			t.Fatalf("the lenient parser gave %s, %v; want %s", lenient.Compact(), err, strict.Compact())
		}
		if err == nil && !Equal(mustParse(t, string(lenient.Marshal())), lenient) {
			t.Fatalf("%s does not read back", lenient.Compact())
		}
	})
}
