package datapack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// The expected values of this file are the game's own files of 26.3.

var olderTerrain = []string{"26.2", "1.21.11", "1.21.1", "1.20.1"}

// A spelling writes terrain files in one way, where the game takes several.
type spelling struct {
	t            *testing.T
	today, older *loaded
}

func (s spelling) file(l *loaded, registry, id string) *jsontree.Node {
	s.t.Helper()
	return s.node(treeOf(s.t, l.File(registry, id)).Clone(), "")
}

// namedBy gives the registry of the ids under a key, where it is not that of density functions.
var namedBy = map[string]string{
	"noise": Noises, "material_rule": MaterialRules, "sequence": MaterialRules, "then_run": MaterialRules,
	"if_true": MaterialConditions, "invert": MaterialConditions,
}

// node rounds numbers to float32, and drops defaults and caches, which change no
// value. It puts a number second in a sum or a product, and writes out the files
// that the older version lacks, whether 26.3 has them or the upgrade made them.
func (s spelling) node(n *jsontree.Node, key string) *jsontree.Node {
	for i, item := range n.Items {
		n.Items[i] = s.node(item, key)
	}
	for i, m := range n.Members {
		n.Members[i].Value = s.node(m.Value, m.Key)
	}
	n.Members = slices.DeleteFunc(n.Members, func(m jsontree.Member) bool {
		return strings.HasPrefix(m.Key, "shift_") && m.Value.Text == "0.0" || m.Key == "octave_count" && m.Value.Text == "1.0"
	})
	is := func(kind string) bool { return n.Get("type") != nil && resource.Short(n.Get("type").Text) == kind }
	switch registry := cmp.Or(namedBy[key], Densities); {
	case n.Is(jsontree.Number) && !strings.HasSuffix(key, "_threshold"): // those are float64, up to the greatest
		number, err := strconv.ParseFloat(n.Text, 32)
		must(s.t, err)
		return jsontree.NewFloat(number, 32)
	case n.Is(jsontree.String) && registry != Noises && s.today.Has(registry, n.Text) && !s.older.Has(registry, n.Text):
		return s.file(s.today, registry, n.Text)
	case n.Is(jsontree.String) && strings.Contains(n.Text, "/spawn_"):
		made, _ := s.older.DensityCopy(n.Text)
		return s.node(made, "")
	case key == "spawn_target":
		return s.spawnTargets(n)
	case slices.Contains([]string{"result_state", "default_block", "default_fluid"}, key):
		return jsontree.NewString(fmt.Sprint(stateOf(n)))
	case key == "biome_is" && len(n.Items) == 1:
		return n.Items[0]
	case is("cache"):
		return n.Get("input")
	case (is("add") || is("mul")) && n.Get("left").Is(jsontree.Number):
		left := n.Get("left")
		n.Set("left", n.Get("right")).Set("right", left)
	}
	if is("add") && n.Get("right").Text == "0.0" {
		return n.Get("left")
	}
	return n
}

// spawnTargets treats the ids that are keys as node treats any other.
func (s spelling) spawnTargets(targets *jsontree.Node) *jsontree.Node {
	for _, target := range targets.Items {
		for i, m := range target.Members {
			function := s.node(jsontree.NewString(m.Key), "")
			slices.SortFunc(function.Members, func(a, b jsontree.Member) int { return cmp.Compare(a.Key, b.Key) })
			target.Members[i].Key = string(function.Compact())
		}
	}
	return targets
}

func stateOf(n *jsontree.Node) block.State {
	if n.Is(jsontree.String) {
		return block.MustState(n.Text)
	}
	var properties []string
	if stated := n.Get("properties"); stated != nil {
		for _, m := range stated.Members {
			properties = append(properties, m.Key, m.Value.Text)
		}
	}
	return block.MustState(n.Get("id").Text, properties...)
}

// parts returns what to compare of a file, by kind and name. Noise settings are
// taken key by key, so that one difference does not hide the next.
func (s spelling) parts(l *loaded, registry, id string) map[string]*jsontree.Node {
	root, name := s.file(l, registry, id), resource.Short(id)
	if registry != NoiseSettings {
		return map[string]*jsontree.Node{path.Base(registry) + "/" + name: root}
	}
	root.Remove("debug_functions") // for the debug screen, and optional
	members := root.Remove("noise_router").Members
	if aquifers := root.Remove("aquifers"); aquifers != nil {
		members = append(members, aquifers.Members...)
	}
	parts := map[string]*jsontree.Node{}
	for _, m := range slices.Concat(members, root.Members) {
		parts[m.Key+"/"+name] = m.Value
	}
	return parts
}

func TestOlderTerrainUpgradesToTodays(t *testing.T) {
	today, known := loadGame(t, "26.3"), knownDifferences(t, "testdata/upgrade_terrain_differences.txt")
	for _, version := range olderTerrain {
		s := spelling{t, today, loadGame(t, version)}
		for _, registry := range []string{Noises, Densities, Carvers, NoiseSettings} {
			same, total := 0, 0
			for _, id := range s.older.Vanilla().IDs(registry) {
				if notes := s.older.File(registry, id).Notes(); len(notes) > 0 {
					t.Errorf("%s %s: got notes %v, want none", version, id, notes)
				}
				got, want := s.parts(s.older, registry, id), s.parts(today, registry, id)
				if len(got) != len(want) {
					t.Errorf("%s %s: got %d keys, want %d", version, id, len(got), len(want))
				}
				for name := range want {
					total++
					switch entry := version + " " + name; {
					case jsontree.Equal(got[name], want[name]):
						same++
					case !known[entry]:
						t.Errorf("%s differs from 26.3's for no listed reason", entry)
					default:
						delete(known, entry)
					}
				}
			}
			t.Logf("%s: %s: %d of %d equal 26.3's", version, registry, same, total)
		}
	}
}
