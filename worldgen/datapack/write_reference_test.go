package datapack

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// The expected values of this file are the game's own files of each older version.

var featureRegistries = []string{Features, PlacedFeatures, ProcessorLists, TagsOf(Blocks), TagsOf(Fluids)}

// writeAll writes the files of the topmost pack for a format. It returns them by registry and id.
func writeAll(t *testing.T, l *loaded, format upgrade.Format) map[[2]string]*jsontree.Node {
	t.Helper()
	written := map[[2]string]*jsontree.Node{}
	for _, file := range l.Packs()[len(l.Packs())-1].Files() {
		tree := treeOf(t, file)
		files, notes := l.Target(format).Write(upgrade.Resource{Registry: file.Registry, ID: file.ID, Root: tree})
		for _, note := range notes {
			if note.Kind == upgrade.Unwritable {
				t.Errorf("%s for %s: %s", file.ID, format.Version(), note.Message)
			}
		}
		for _, f := range files {
			if f.Root != nil {
				written[[2]string{f.Registry, f.ID}] = f.Root
			}
		}
	}
	return written
}

// upgradedCopy returns the features of a version, read as a pack, as the text of a pack for 26.3. Nothing
// of the old files is left in it. If encoded, each definition is written as a script's would be.
func upgradedCopy(t *testing.T, old *loaded, encoded bool) files {
	t.Helper()
	pack := files{}
	for _, file := range filesIn(old, featureRegistries) {
		tree := treeOf(t, file)
		if family := Schema.FamilyIn(file.Registry); family != nil && encoded {
			def, err := old.Definition(family, file.ID)
			must(t, err)
			tree, err = codec.Encode(def)
			must(t, err)
		}
		pack[resource.Split(file.ID).File(file.Registry, ".json")] = string(tree.Marshal())
	}
	return current(pack)
}

func TestOlderFeaturesAreWrittenBackAsTheyWere(t *testing.T) {
	known := knownDifferences(t, "testdata/write_differences.txt")
	for _, version := range []string{"1.20.1", "1.21.1", "1.21.11", "26.2"} {
		old := loadGame(t, "26.3", "vanilla/"+version)
		plain := writeAll(t, loadOnGame(t, "26.3", upgradedCopy(t, old, false)), upgrade.FormatOf(version))
		encoded := writeAll(t, loadOnGame(t, "26.3", upgradedCopy(t, old, true)), upgrade.FormatOf(version))
		same, total := 0, 0
		for _, file := range filesIn(old, featureRegistries) {
			want, err := file.Original()
			must(t, err)
			key := [2]string{file.Registry, file.writtenID()}
			name := fmt.Sprintf("%s %s/%s", version, strings.TrimPrefix(key[0], "worldgen/"), resource.Split(key[1]).Path)
			difference := cmp.Or(firstDifference(plain[key], want), firstDifference(encoded[key], want))
			delete(plain, key)
			total++
			switch {
			case difference == "":
				same++
			case !known[name]:
				t.Errorf("%s differs for no listed reason: %.600s", name, difference)
			default:
				delete(known, name)
			}
		}
		for key := range plain {
			t.Errorf("%s: got the %s %s, which it does not have", version, Noun(key[0]), key[1])
		}
		t.Logf("%s: %d of %d files are written back as they were", version, same, total)
	}
}

// firstDifference returns "" if got is want, but for defaults that it leaves out.
func firstDifference(got, want *jsontree.Node) string {
	if got == nil {
		return "nothing"
	}
	if want.Is(jsontree.Number) && got.Is(jsontree.Number) && float32Of(got) == float32Of(want) || jsontree.Equal(got, want) {
		return ""
	}
	if got.Kind != want.Kind || len(got.Items) != len(want.Items) || len(want.Children()) == 0 {
		return fmt.Sprintf("got %s, want %s", got.Compact(), want.Compact())
	}
	for i, item := range want.Items {
		if difference := firstDifference(got.Items[i], item); difference != "" {
			return fmt.Sprintf("[%d] %s", i, difference)
		}
	}
	for _, m := range got.Members {
		if want.Get(m.Key) == nil {
			return "got the key " + m.Key
		}
	}
	for _, m := range want.Members {
		if got.Get(m.Key) == nil && isDefault(want, m) {
			continue
		}
		if difference := firstDifference(got.Get(m.Key), m.Value); difference != "" {
			return m.Key + " " + difference
		}
	}
	return ""
}

func float32Of(n *jsontree.Node) float32 {
	f, _ := strconv.ParseFloat(n.Text, 32)
	return float32(f)
}

func isDefault(owner *jsontree.Node, m jsontree.Member) bool {
	if m.Key == "Properties" {
		b, known := block.Lookup(owner.Get("Name").Text)
		return known && !slices.ContainsFunc(b.Default().Pairs(), func(p block.Pair) bool {
			return m.Value.Get(p.Key) != nil && m.Value.Get(p.Key).Text != p.Value
		})
	}
	key, value := m.Key, m.Value
	if key == "chance_of_taller_dripstone" {
		key = "chance_of_taller_generation"
	}
	if fields := value.Get("value"); fields != nil { // of a provider of 1.20.1
		value = fields.Clone().Set("type", value.Get("type"))
	}
	return slices.ContainsFunc(declaredDefaults()[key], func(declared *jsontree.Node) bool {
		return firstDifference(declared, value) == ""
	})
}

// declaredDefaults has the defaults of all fields, by their name.
var declaredDefaults = sync.OnceValue(func() map[string][]*jsontree.Node {
	defaults := map[string][]*jsontree.Node{}
	eachField(func(f *codec.Field, _ codec.Shape) {
		if f.Default != nil {
			defaults[f.Name] = append(defaults[f.Name], f.Default)
		}
	})
	return defaults
})
