// Package terraintest invents packs of terrain for tests that compare two ways of
// working something out. The packs need none of the game's data, and use what
// vanilla does not: every type, odd sizes, and values that are not finite.
package terraintest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// An Object is a JSON object.
type Object = map[string]any

// Text returns a value as JSON.
func Text(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// A Pack is the text of files, by their paths.
type Pack map[string]string

// Path returns where a pack keeps a resource.
func Path(registry, id string) string { return resource.Split(id).File(registry, ".json") }

// Add stores a file, and returns its id.
func (p Pack) Add(registry, id, text string) string {
	p[Path(registry, id)] = text
	return id
}

// String lists the files, for the report of a failure.
func (p Pack) String() string {
	var b strings.Builder
	for _, path := range slices.Sorted(maps.Keys(p)) {
		fmt.Fprintf(&b, "%s: %s\n", path, p[path])
	}
	return b.String()
}

// Zip returns the pack as a zip file.
func (p Pack) Zip(t testing.TB) []byte {
	t.Helper()
	zip, err := datapack.Zip(func(yield func(string, []byte) bool) {
		for path, text := range p {
			if !yield(path, []byte(text)) {
				return
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return zip
}

// Load puts the pack on top of the built-in data.
func (p Pack) Load(t testing.TB) *datapack.Registry {
	t.Helper()
	registry, err := datapack.Load(datapack.Options{Drafts: []datapack.Draft{{Name: "test", Zip: p.Zip(t), Format: upgrade.Current}}})
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

// Decode reads JSON by the rules for files.
func Decode[T codec.Definition](r *datapack.Registry, f *codec.Family, text string) (def T, err error) {
	tree, err := jsontree.Parse("test", []byte(text))
	if err != nil {
		return def, err
	}
	decoded, err := r.Codec().Decode(f, tree)
	if err != nil {
		return def, err
	}
	return decoded.(T), nil
}

// MustDecode is Decode for JSON that has no mistake.
func MustDecode[T codec.Definition](t testing.TB, r *datapack.Registry, f *codec.Family, text string) T {
	t.Helper()
	def, err := Decode[T](r, f, text)
	if err != nil {
		t.Fatalf("%.2000s: %v", text, err)
	}
	return def
}
