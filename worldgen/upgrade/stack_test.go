package upgrade

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// layers is a Stack of files, lowest first. It has no tag but those among them
// and the game's.
type layers []File

func (l layers) Original(registry, id string) (File, bool) {
	for _, file := range slices.Backward(l) {
		if file.Registry == registry && ID(file) == id {
			return file, true
		}
	}
	return File{}, false
}

func (l layers) Has(registry, id string) bool {
	_, ok := l.Original(registry, id)
	return ok || resource.InGame(id) && (strings.HasPrefix(registry, tagRegistryPrefix) || registry == templateRegistry)
}

func (l layers) IDs(registry string) (ids []string) {
	for _, file := range l {
		if file.Registry == registry {
			ids = append(ids, ID(file))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (l layers) Defines(registry, id string) bool {
	return slices.ContainsFunc(l, func(file File) bool { return file.Registry == registry && file.ID == id && !file.Vanilla })
}

func (layers) IsField(key string) bool { return key == "size" || key == "decorators" }

func (l layers) Survey() *Survey { return NewSurvey(l) }

func (layers) FieldKind(key string) jsontree.Kind {
	return map[string]jsontree.Kind{"requires_block_below": jsontree.Bool, "rock_count": jsontree.Number}[key]
}

// parse takes JSON without its quotes, to keep the tables readable.
func parse(t testing.TB, text string) *node {
	t.Helper()
	root, err := jsontree.ParseLenient("test.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func fileOf(t testing.TB, registry, id string, format Format, text string) File {
	t.Helper()
	return File{Registry: registry, ID: resource.Qualify(id), Format: format, Root: parse(t, text)}
}

func bare(n *node) *node {
	n = n.Clone()
	for inner := range n.All() {
		inner.Text = resource.Short(inner.Text)
	}
	return n
}

// expect upgrades file and compares it with want, namespaces aside.
func expect(t *testing.T, file File, stack Stack, want string) []Note {
	t.Helper()
	before := file.Root.Clone()
	got, notes := Apply(file, stack)
	if !jsontree.Equal(bare(got), bare(parse(t, want))) {
		t.Errorf("%s:\n got %s\nwant %s", file.ID, bare(got).Compact(), parse(t, want).Compact())
	}
	if !jsontree.Equal(file.Root, before) {
		t.Errorf("%s: the original was altered", file.ID)
	}
	for n := range got.All() {
		if !n.Place.Known() {
			t.Errorf("%s: %s has no place", file.ID, n.Compact())
		}
	}
	return notes
}

func kinds(notes []Note) string {
	var all []string
	for _, note := range notes {
		all = append(all, string(note.Kind))
	}
	return strings.Join(all, " ")
}

// Pieces of JSON that many cases share.
const (
	oldPoppy = `{type: simple_block, config: {to_place: {type: simple_state_provider, state: {Name: poppy}}}}`
	newPoppy = `{type: simple_block, to_place: {id: poppy}}`
	inAir    = `{type: block_predicate_filter, predicate: {type: matching_block_tag, tag: air}}`
)

func spreadOf(tries, xz, y int) string {
	axis := func(n int) string { return fmt.Sprintf("{type: trapezoid, min: %d, max: %d, plateau: 0}", -n, n) }
	return fmt.Sprintf("{type: count, count: %d}, {type: offset, x: %s, y: %s, z: %[2]s}", tries, axis(xz), axis(y))
}

func oldPatch(fields string) string {
	return `{type: random_patch, config: {` + fields + `feature: {feature: ` + oldPoppy + `, placement: [` + inAir + `]}}}`
}

func (layers) Overridden(string, string) []File { return nil }

func (layers) Tag(string, string) ([]string, error) { return nil, nil }

func (layers) Replaces(string, string) bool { return false }
