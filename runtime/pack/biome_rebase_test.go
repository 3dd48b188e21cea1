package pack

import (
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
)

// Expected values: specified by rebaseBiome's comment, and worked out from it.
func TestRebaseBiome(t *testing.T) {
	step := func(ids string) string {
		return `{"features": [["` + strings.Join(strings.Fields(ids), `", "`) + `"]]}`
	}
	mobs := func(list string) string {
		return `{"attributes": {"minecraft:gameplay/natural_mob_spawns": {"argument": {"spawns_by_category": {"creature": [` + list + `]}}}}}`
	}
	for _, test := range []struct{ name, base, edited, onto, want string }{
		{"unchanged", step("a new b"), step("a new b"), step("a old b"), step("a old b")},
		{"added last", step("a new"), step("a new mine"), step("a old"), step("a old mine")},
		{"added between", step("a new b"), step("a mine new b"), step("a b old"), step("a mine b old")},
		{"added what the version has", step("a"), step("a old"), step("old a"), step("old a")},
		{"removed", step("a b c"), step("a c"), step("a b old c"), step("a old c")},
		{"removed what the version lacks", step("a new"), step("a"), step("a old"), step("a old")},
		{"replaced the step", step("a b"), step("mine"), step("a old"), step("mine")},
		{"reordered", step("a b new"), step("b a new"), step("old a b"), step("old b a")},
		{"other keys", `{"x": 1, "y": 1, "z": 1}`, `{"x": 2, "y": 1}`, `{"x": 3, "y": 3, "z": 3}`, `{"x": 2, "y": 3}`},
		{
			"mobs",
			mobs(`{"type": "new", "weight": 1}, {"type": "pig", "weight": 1, "count": 1}`),
			mobs(`{"type": "new", "weight": 1}, {"type": "pig", "weight": 9, "count": 1}, {"type": "fox"}`),
			mobs(`{"type": "pig", "weight": 2, "count": 4}, {"type": "old"}`),
			mobs(`{"type": "pig", "weight": 9, "count": 4}, {"type": "old"}, {"type": "fox"}`),
		},
	} {
		parse := func(text string) *jsontree.Node {
			tree, err := jsontree.Parse(test.name, []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return tree
		}
		edited, onto := parse(test.edited), parse(test.onto)
		if got := rebaseBiome(parse(test.base), edited, onto); !jsontree.Equal(got, parse(test.want)) {
			t.Errorf("%s: got %s, want %s", test.name, got.Compact(), test.want)
		}
		if !jsontree.Equal(edited, parse(test.edited)) || !jsontree.Equal(onto, parse(test.onto)) {
			t.Errorf("%s: an argument was changed", test.name)
		}
	}
}
