package builtins

import (
	"testing"

	"hzsh/lang/interp"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

func TestVanillaSurvivesPrinting(t *testing.T) {
	session := NewSession(Config{Data: workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")}})
	registry, err := session.workspace.Registry()
	if err != nil {
		t.Fatal(err)
	}
	printed := 0
	for _, f := range datapack.Schema.Families {
		for _, id := range registry.IDs(f.Registry) {
			def, err := registry.Definition(f, id)
			if err != nil {
				t.Fatal(err)
			}
			source := definition{def}.String()
			rebuilt, err := session.Eval(t.Context(), interp.Script{Name: id, Source: source})
			if err != nil {
				t.Fatalf("%v\n%s", err, source)
			}
			got, _ := codec.Encode(rebuilt.(definition).def)
			if want, _ := codec.Encode(def); !jsontree.Equal(got, want) {
				t.Errorf("%s: got %s, want %s", id, got.Compact(), want.Compact())
			}
			if !codec.Equal(rebuilt.(definition).def, def) {
				t.Errorf("%s prints as another definition:\n%s", id, source)
			}
			printed++
		}
	}
	const terrain = 64 + 55 + 42 + 8 + 4 + 2 + 7 + 4 + 3 + 7 // in the order of generator.Families
	if want := 240 + 273 + 8 + 40 + 67 + terrain; printed != want {
		t.Errorf("printed %d resources, want %d", printed, want)
	}
}
