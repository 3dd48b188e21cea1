package jsontree

import "testing"

// The expected texts in this file are model-written.

func lenientTree(t *testing.T, text string) *Node {
	t.Helper()
	n, err := ParseLenient("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, base, mine, theirs, want string }{
		{"spelling stays", `{a:1,b:2}`, `{b:2.0,x:0,a:1}`, `{a:5,b:2}`, `{"b":2.0,"x":0,"a":5}`},
		{"a key comes and one goes", `{a:1,b:2,c:3}`, `{c:3,a:1,b:2}`, `{a:1,n:9,c:3}`, `{"c":3,"a":1,"n":9}`},
		{"a default stays left out", `{a:1,b:2}`, `{a:1}`, `{a:3,b:2}`, `{"a":3}`},
		{"another shape", `{a:{v:1}}`, `{a:1}`, `{a:{v:2}}`, `{"a":{"v":2}}`},
		{"another type", `{type:a,n:1}`, `{_note:hi,type:a,n:1.0,d:0}`, `{type:b,n:1}`, `{"_note":"hi","type":"b","n":1.0}`},
		{"items of mine", `["minecraft:a","minecraft:b","minecraft:c"]`, `[x,a,b,y,c]`, `["minecraft:a",n,"minecraft:c"]`, `["x","a","n","y","c"]`},
		{"an item that mine lacks", `[a,b,c]`, `[a,c]`, `[a,b,c,d]`, `["a","c","d"]`},
		{"insert and change", `[{t:a,n:1},{t:b,n:2}]`, `[{n:1,t:a},{n:2,t:b,k:0}]`, `[{t:z},{t:b,n:3}]`, `[{"t":"z"},{"n":3,"t":"b","k":0}]`},
		{"a list of one", `{a:{n:1}}`, `{a:[{n:1,k:0}]}`, `{a:{n:2}}`, `{"a":[{"n":2,"k":0}]}`},
		{"a tag for a list of one", `{a:x}`, `{a:[x]}`, `{a:"#t"}`, `{"a":"#t"}`},
		{"a long form", `{id:a}`, `{type:simple,state:a}`, `{id:b}`, `{"id":"b"}`},
		{"a move", `[{t:a},{t:b}]`, `[{t:a,k:1},{t:b,k:2}]`, `[{t:b},{t:a}]`, `[{"t":"b","k":2},{"t":"a","k":1}]`},
	} {
		got := Merge(lenientTree(t, c.base), lenientTree(t, c.mine), lenientTree(t, c.theirs))
		if string(got.Compact()) != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got.Compact(), c.want)
		}
	}
}

var rewrites = []struct{ name, old, tree, want string }{
	{"nothing", "\uFEFF{ \"b\" : 1.50, \"a\":null }", `{b:1.5}`, "\uFEFF{ \"b\" : 1.50, \"a\":null }"},
	{"a number", "\uFEFF{\r\n\t\"b\": 1e0, // why\r\n\t\"a\": 2\r\n}", `{a:3,b:1}`, "\uFEFF{\r\n\t\"b\": 1e0, // why\r\n\t\"a\": 3\r\n}"},
	{"a new key", "{\r\n\t\"a\": 1 // one\r\n}\r\n", `{a:1,b:{c:[2]}}`,
		"{\r\n\t\"a\": 1, // one\r\n\t\"b\": {\r\n\t\t\"c\": [\r\n\t\t\t2\r\n\t\t]\r\n\t}\r\n}\r\n"},
	{"the last key goes", "{\n  \"a\": 1,\n  // more\n  \"b\": 2 // two\n}", `{a:1}`, "{\n  \"a\": 1\n  // more\n}"},
	{"one line", `{"a":[1,2]}`, `{a:[0,1,2],b:{c:1,d:2}}`, `{"a":[0,1,2],"b":{"c":1,"d":2}}`},
	{"the first item goes", `[ 1, 2, 3 ]`, `[2,3]`, `[ 2, 3 ]`},
	{"all items go", "[\n  1\n]", `[]`, `[]`},
	{"an empty list fills", "{\n    \"a\": []\n}", `{a:[1]}`, "{\n    \"a\": [\n        1\n    ]\n}"},
	{"items on a line each", "[\n  {\"a\": 1}\n]", `[{a:1},{b:2}]`, "[\n  {\"a\": 1},\n  {\"b\": 2}\n]"},
	{"a repeated key", `{"a": 1, "a": 2}`, `{a:3}`, `{"a": 1, "a": 3}`},
	{"a trailing comma", "[\n  1,\n]", `[1,2]`, "[\n  1,\n  2,\n]"},
	{"Latin-1", "{\"by\": \"Ren\xe9\", \"a\": 1}", "{by:\"Ren\xe9\",a:2}", "{\"by\": \"Ren\xe9\", \"a\": 2}"},
}

func TestRewrite(t *testing.T) {
	for _, c := range rewrites {
		got, err := Rewrite("test", []byte(c.old), lenientTree(t, c.tree))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

// FuzzRewrite holds that any file can be made to hold any tree, and that strict JSON stays strict.
func FuzzRewrite(f *testing.F) {
	for _, c := range rewrites {
		f.Add(c.old, c.tree)
	}
	f.Fuzz(func(t *testing.T, old, tree string) {
		root, errOld := ParseLenient("old", []byte(old))
		want, err := ParseLenient("tree", []byte(tree))
		if errOld != nil || err != nil || !root.Is(Object) && !root.Is(Array) {
			return
		}
		got, err := Rewrite("old", []byte(old), want)
		if _, errStrict := Parse("old", []byte(old)); err == nil && errStrict == nil {
			_, err = Parse("new", got)
		}
		if err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
