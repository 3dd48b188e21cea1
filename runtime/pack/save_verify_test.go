package pack

import (
	"slices"
	"testing"

	"hzsh/worldgen/jsontree"
)

func TestEachPartOfAnEditIsLookedFor(t *testing.T) {
	parse := func(text string) *jsontree.Node { return must(jsontree.Parse("test", []byte(text)))(t) }
	old := parse(`{"placement": [{"count": 8}], "size": 1, "rule": "a"}`)
	wanted := parse(`{"placement": [{"count": 50}], "size": 2, "rule": "b", "a:b": 1}`)
	got := parse(`{"placement": [{"count": 8}], "size": 2, "rule": ["b"]}`)
	var o outcome
	o.compare("", old, wanted, got)
	if !o.losesNumber || !slices.Equal(o.lost, []string{"placement[0].count", "a:b"}) || !slices.Equal(o.reshaped, []string{"rule"}) {
		t.Errorf("got %+v, want the count and a:b lost, and the rule reshaped", o)
	}
}
