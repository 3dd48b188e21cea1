package datapack

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

// The expected values of this file are the game's own files of 26.3.

var olderVersions = []string{"26.2", "1.21.11", "1.21.1"}

// upgradedFamilies are those whose files the upgrader rewrites in full.
func upgradedFamilies() []*codec.Family {
	families := []*codec.Family{feature.Features, placement.PlacedFeatures}
	for _, f := range Schema.Families {
		if f.Registry == ProcessorLists {
			families = append(families, f)
		}
	}
	return families
}

// canonical decodes a resource and encodes it again, which drops defaults and
// spells each state one way. Named state providers, which only 26.3 has, are
// written out.
func canonical(t *testing.T, l *loaded, f *codec.Family, id string) *jsontree.Node {
	t.Helper()
	def, err := l.Definition(f, id)
	if err != nil {
		t.Error(err)
		return nil
	}
	json, err := codec.Encode(def)
	must(t, err)
	inlineProviders(t, l, json)
	return json
}

func inlineProviders(t *testing.T, l *loaded, n *jsontree.Node) {
	t.Helper()
	for _, item := range n.Items {
		inlineProviders(t, l, item)
	}
	for i, m := range n.Members {
		if m.Value.Is(jsontree.String) && (strings.HasSuffix(m.Key, "provider") || m.Key == "to_place") {
			n.Members[i].Value = canonical(t, l, state.Providers, m.Value.Text)
		}
		inlineProviders(t, l, m.Value)
	}
}

// knownDifferences reads a list of differences as a set of "version kind/name". The test
// deletes each that it meets, and fails for any that is left when it ends.
func knownDifferences(t *testing.T, file string) map[string]bool {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	known := map[string]bool{}
	t.Cleanup(func() {
		if t.Skipped() {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(known)) {
			t.Errorf("%s is listed, but does not differ", name)
		}
	})
	for line := range strings.Lines(string(data)) {
		if heading, names, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			words := strings.Fields(heading)
			for _, version := range words[1:] {
				for name := range strings.FieldsSeq(names) {
					known[version+" "+words[0]+"/"+name] = true
				}
			}
		}
	}
	return known
}

func TestOlderVanillaUpgradesToTodays(t *testing.T) {
	today, known := loadGame(t, "26.3"), knownDifferences(t, "testdata/upgrade_differences.txt")
	for _, version := range olderVersions {
		older, same, total := loadGame(t, version), 0, 0
		for _, f := range upgradedFamilies() {
			for _, id := range older.IDs(f.Registry) {
				name := version + " " + strings.TrimPrefix(f.Registry, "worldgen/") + "/" + strings.TrimPrefix(id, "minecraft:")
				got := canonical(t, older, f, id)
				total++
				switch {
				case today.Has(f.Registry, id) && jsontree.Equal(got, canonical(t, today, f, id)):
					same++
				case !known[name]:
					t.Errorf("%s differs from 26.3's for no listed reason", name)
				default:
					delete(known, name)
				}
			}
		}
		t.Logf("%s: %d of %d files equal 26.3's", version, same, total)
	}
}

// Nothing that the game shipped is a fault of its own version.
func TestOlderDataLoadsWithoutFault(t *testing.T) {
	stacks := []*loaded{loadGame(t, "26.3", "vanilla/1.21.1")}
	for _, version := range olderVersions {
		stacks = append(stacks, loadGame(t, version))
	}
	for _, pack := range []string{"better-trees", "carrotcore", "content-lock"} {
		stacks = append(stacks, loadGame(t, "26.3", "packs/"+pack))
	}
	for _, l := range stacks {
		top := l.Packs()[len(l.Packs())-1]
		for _, f := range upgradedFamilies() {
			for _, id := range l.IDs(f.Registry) {
				if _, err := l.Definition(f, id); err != nil {
					t.Errorf("%s: %v", top.Name, err)
				}
			}
		}
		for _, id := range l.IDs(Biomes) {
			if _, err := l.Biome(id); err != nil {
				t.Errorf("%s: %v", top.Name, err)
			}
		}
		for _, file := range top.Files() {
			if notes := file.Judge(); len(notes) > 0 && l.File(file.Registry, file.ID) == file {
				t.Errorf("%s: got %v, want no fault", file.Name(), notes)
			}
		}
		for _, warning := range l.warnings {
			if strings.Contains(warning, "unknown field") || strings.Contains(warning, "does not exist") {
				t.Errorf("%s: %s", top.Name, warning)
			}
		}
	}
}

// An old placed feature on today's game must gain the very modifiers that
// vanilla's own copy of it gained.
func TestOldReferencesGainVanillasModifiers(t *testing.T) {
	old, pack := loadGame(t, "1.21.11"), files{}
	for _, id := range old.IDs(PlacedFeatures) {
		data, err := old.File(PlacedFeatures, id).Bytes()
		must(t, err)
		pack[path.Join("data/minecraft", PlacedFeatures, strings.TrimPrefix(id, "minecraft:")+".json")] = string(data)
	}
	mixed, today, grown := loadOnGame(t, "26.3", ofFormat(81, pack)), loadGame(t, "26.3"), 0
	for _, id := range old.IDs(PlacedFeatures) {
		original, err := old.File(PlacedFeatures, id).Original()
		must(t, err)
		got, want := canonical(t, mixed, placement.PlacedFeatures, id), canonical(t, today, placement.PlacedFeatures, id)
		added := len(got.Get("placement").Items) - len(original.Get("placement").Items)
		if added == 0 || id == "minecraft:flower_pale_garden" { // vanilla dropped its patch of one try
			continue
		}
		grown++
		for _, placed := range []*jsontree.Node{got, want} {
			modifiers := placed.Get("placement")
			modifiers.Items = modifiers.Items[len(modifiers.Items)-added:]
		}
		if !jsontree.Equal(got, want) {
			t.Errorf("%s: got the ending %s, want %s", id, got.Compact(), want.Compact())
		}
	}
	if grown < 70 {
		t.Errorf("got %d placed features with new modifiers, want 70 or more", grown)
	}
}

// placeOn runs a feature in a world of ground up to y 63, and returns the changes.
func placeOn(t *testing.T, l *loaded, ground, id string, y int32) []world.Change {
	t.Helper()
	return placeWith(t, l, ground, id, y, random.NewXoroshiro(1))
}

func placeWith(t *testing.T, l *loaded, ground, id string, y int32, stream *random.Stream) []world.Change {
	t.Helper()
	overworld, err := l.Dimension(Overworld)
	must(t, err)
	chunk := world.FlatChunk(overworld.Dimension, slices.Repeat([]block.State{block.MustState(ground)}, int(64-overworld.MinY)))
	w := world.New(overworld.Dimension, 1, world.Repeat(chunk, world.Recipe{}))
	w.SetRules(l.Rules())
	before := w.Fork()
	f, err := l.Feature(id)
	must(t, err)
	c := placement.NewContext(world.NewRegion(t.Context(), w, geom.ChunkPos{}, stream, world.Options{}), l)
	c.PlaceFeature(f, geom.Pos{X: 8, Y: y, Z: 8})
	if err := c.Close(); err != nil {
		t.Errorf("%s: %v", id, err)
	}
	changes, err := before.Diff(t.Context(), w)
	must(t, err)
	return changes
}

// The template that this compares with is a stand-in, built by others from the old code.
func TestWellWithoutTemplatesHasTheTemplatesShape(t *testing.T) {
	shape := func(version string) []world.Change {
		return slices.DeleteFunc(placeOn(t, loadGame(t, version), "sand", "desert_well", 63), func(c world.Change) bool { return c.Pos.Y < 63 })
	}
	if got, want := shape("26.2"), shape("26.3"); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryFeatureOfTheRealPacksRuns(t *testing.T) {
	for _, name := range []string{"better-trees", "carrotcore", "content-lock"} {
		l, changes := loadGame(t, "26.3", "packs/"+name), 0
		for _, file := range l.Packs()[1].Files() {
			if file.Registry == Features {
				changes += len(placeOn(t, l, "grass_block", file.ID, 64)) + len(placeOn(t, l, "stone", file.ID, 32))
			}
		}
		if changes == 0 {
			t.Errorf("%s placed nothing", name)
		}
	}
}
