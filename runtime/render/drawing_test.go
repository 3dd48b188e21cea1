package render

import (
	"testing"

	"hzsh/worldgen/geom"
)

func TestDescriptionOfAWorldHasItsViewAndBox(t *testing.T) {
	box := geom.Between(pos(0, 48, -3), pos(71, 87, 3))
	for want, o := range map[string]Options{
		"world: from the south-east":                    {},
		"world: slice across x":                         {View: View{name: "x"}},
		"world: slice at z = 0, x 0..71, y 48..87":      {View: view(t, "z=0"), Box: &box},
		"world: from above, x 0..71, y 48..87, z -3..3": {View: view(t, "top"), Box: &box},
	} {
		if got := (Drawing{o, []Subject{{Title: "world"}}}).Description(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
