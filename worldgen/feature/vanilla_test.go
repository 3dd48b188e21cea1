package feature_test

import (
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// The game wrote its own files without their defaults, as Encode does, so the
// two must be equal as they stand.
func TestVanillaEncodesBack(t *testing.T) {
	registry := vanilla(t)
	for _, f := range datapack.Schema.Families {
		if f.Registry == "" {
			continue
		}
		ids := registry.IDs(f.Registry)
		if len(ids) == 0 {
			t.Errorf("found no %s", f.Name)
		}
		for _, id := range ids {
			file := registry.File(f.Registry, id)
			if file == nil {
				continue // built in
			}
			t.Run(f.Module+"/"+id, func(t *testing.T) {
				got := must(codec.Encode(must(registry.Definition(f, id))(t)))(t)
				want := must(file.Original())(t).Clone()
				for n := range want.All() {
					// These are the only defaults that the game writes out: of a tree, and of a flat generator.
					for _, key := range []string{"ignore_vines", "features", "lakes"} {
						if jsontree.Equal(n.Get(key), jsontree.NewBool(false)) {
							n.Remove(key)
						}
					}
				}
				if !jsontree.Equal(got, want) {
					t.Errorf("got  %s\nwant %s", got.Compact(), want.Compact())
				}
			})
		}
	}
}
