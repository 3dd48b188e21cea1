package datapack

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/layout"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// The expected values of this file are the game's own files of each version.

var (
	environmentRegistries = []string{Biomes, TagsOf(Biomes), DimensionTypes}
	layoutRegistries      = []string{Structures, StructureSets, TemplatePools, FlatPresets, TagsOf(Structures)}

	layoutSchema = codec.NewSchema(slices.Concat(Schema.Families, layout.Families())...)
)

// filesIn returns the topmost pack's files of some registries.
func filesIn(l *loaded, registries []string) []*File {
	packs := l.Packs()
	return slices.DeleteFunc(packs[len(packs)-1].Files(), func(f *File) bool { return !slices.Contains(registries, f.Registry) })
}

func treeOf(t *testing.T, file *File) *jsontree.Node {
	t.Helper()
	tree, err := file.Tree()
	must(t, err)
	return tree
}

// A comparison holds files against the list of those that may differ.
type comparison struct {
	*testing.T
	known       map[string]bool
	same, total int
}

func newComparison(t *testing.T, list string) *comparison {
	return &comparison{T: t, known: knownDifferences(t, list)}
}

// compare goes by the keys of a file, so that a listed difference in one hides none in another.
func (c *comparison) compare(version string, file *File, got, want *jsontree.Node) {
	c.Helper()
	c.total++
	if jsontree.Equal(got, want) {
		c.same++
		return
	}
	var keys []string
	for _, m := range slices.Concat(got.Members, want.Members) {
		keys = append(keys, m.Key)
	}
	for _, key := range resource.Distinct(keys) {
		name := fmt.Sprintf("%s %s.%s/%s", version, strings.TrimPrefix(file.Registry, "worldgen/"), key, resource.Short(file.ID))
		switch {
		case jsontree.Equal(got.Get(key), want.Get(key)):
		case c.known[name]:
			delete(c.known, name)
		default:
			c.Errorf("%s differs for no listed reason:\n got %s\nwant %s", name, compact(got.Get(key)), compact(want.Get(key)))
		}
	}
}

func compact(n *jsontree.Node) string {
	if n == nil {
		return "nothing"
	}
	return string(n.Compact())
}

func (c *comparison) log(version string) {
	c.Logf("%s: %d of %d files are equal", version, c.same, c.total)
	c.same, c.total = 0, 0
}

func TestOlderEnvironmentsAreWrittenBackAsTheyWere(t *testing.T) {
	c := newComparison(t, "testdata/environment_write_differences.txt")
	for _, version := range []string{"1.20.1", "1.21.1", "1.21.11", "26.2"} {
		old, pack := loadGame(t, version), files{}
		for _, file := range filesIn(old, environmentRegistries) {
			pack[resource.Split(file.ID).File(file.Registry, ".json")] = string(treeOf(t, file).Marshal())
		}
		written := writeAll(t, loadOnGame(t, "26.3", current(pack)), upgrade.FormatOf(version))
		for _, file := range filesIn(old, environmentRegistries) {
			want, err := file.Original()
			must(t, err)
			key := [2]string{file.Registry, file.ID}
			c.compare(version, file, written[key], want)
			delete(written, key)
		}
		for key := range written {
			t.Errorf("%s: got the %s %s, which it does not have", version, Noun(key[0]), key[1])
		}
		c.log(version)
	}
}

// Going by attributes shows which of them differ.
func attributesAsKeys(file *jsontree.Node) *jsontree.Node {
	file = file.Clone()
	if attributes := file.Remove("attributes"); attributes != nil {
		for _, m := range attributes.Members {
			file.Set(resource.Short(m.Key), m.Value)
		}
	}
	return file
}

func TestOlderEnvironmentsUpgradeToTodays(t *testing.T) {
	c, today := newComparison(t, "testdata/environment_upgrade_differences.txt"), loadGame(t, "26.3")
	for _, version := range []string{"26.2", "1.21.11"} {
		for _, file := range filesIn(loadGame(t, version), []string{Biomes, DimensionTypes}) {
			c.compare(version, file, attributesAsKeys(treeOf(t, file)), attributesAsKeys(treeOf(t, today.File(file.Registry, file.ID))))
		}
		c.log(version)
	}
	// Before attributes, a dimension type's sky was in the game's code. What hzsh takes it
	// to have been must be what 26.3's own types state.
	for _, file := range filesIn(loadGame(t, "1.21.1"), []string{DimensionTypes}) {
		want := attributesAsKeys(treeOf(t, today.File(file.Registry, file.ID)))
		if anchors := "gameplay/respawn_anchor_works"; want.Get(anchors).Text == "false" {
			want.Remove(anchors) // the default
		}
		c.compare("1.21.1", file, attributesAsKeys(treeOf(t, file)), want)
	}
}

// An override of one of vanilla's biomes must gain what the old tags gave it, although 26.3 has no such tags.
func TestOverriddenBiomesKeepWhatVanillasTagsGaveThem(t *testing.T) {
	old, pack := loadGame(t, "1.21.1"), files{}
	for _, file := range filesIn(old, []string{Biomes}) {
		data, err := file.Bytes()
		must(t, err)
		pack[file.Path] = string(data)
	}
	for _, l := range []*loaded{loadOnGame(t, "26.3", ofFormat(48, pack)), load(t, ofFormat(48, pack))} {
		for tag, attribute := range map[string]string{
			"snow_golem_melts": "snow_golem_melts", "increased_fire_burnout": "increased_fire_burnout",
			"without_patrol_spawns": "can_pillager_patrol_spawn", "has_closer_water_fog": "water_fog_end_distance",
			"plays_underwater_music": "music.under_water",
		} {
			members, err := old.Tag(Biomes, tag)
			must(t, err)
			for _, file := range filesIn(l, []string{Biomes}) {
				got := strings.Contains(compact(treeOf(t, file).Get("attributes")), attribute)
				if want := slices.Contains(members, file.ID); got != want {
					t.Errorf("%s has %s: got %t, want %t", file.ID, attribute, got, want)
				}
			}
		}
	}
}

// anyID is a resolver for files that name the ids of other versions.
type anyID struct{ *Registry }

func (anyID) Exists(string, string) error          { return nil }
func (anyID) Tag(string, string) ([]string, error) { return nil, nil }

func verdictOf[T any](l *loaded, file dated.File) dated.Verdict {
	_, verdict := dated.Read[T](layoutSchema, anyID{l.Registry}, file)
	return verdict
}

// faultsIn returns all that a version has against a file, warnings included.
func faultsIn(t *testing.T, l *loaded, written upgrade.Resource, format upgrade.Format) codec.Problems {
	t.Helper()
	root, err := jsontree.Parse(written.ID, written.Root.Marshal())
	must(t, err)
	read := map[string]func(*loaded, dated.File) dated.Verdict{
		Biomes:         verdictOf[dated.Record[environment.Biome]],
		DimensionTypes: verdictOf[dated.Record[environment.DimensionType]],
		Structures:     verdictOf[layout.Structure],
		StructureSets:  verdictOf[layout.Set],
		TemplatePools:  verdictOf[layout.Pool],
		FlatPresets:    verdictOf[layout.FlatPreset],
	}[written.Registry]
	if read == nil {
		return nil
	}
	if written.Registry == FlatPresets {
		root.Get("settings").Set("layers", jsontree.NewArray()) // the decoder knows only 26.3's blocks
	}
	verdict := read(l, dated.File{ID: written.ID, Root: root, Lowest: format, Highest: format, WrittenFor: format})
	return slices.Concat(verdict.Errors, verdict.Forgiven, verdict.Warnings)
}

func releaseFormats() (formats []upgrade.Format) {
	for _, release := range upgrade.Releases {
		formats = append(formats, release.Format)
	}
	return slices.Compact(formats)
}

// trueRefusals has all that may be refused in the game's own files, with the release that brought it. Mobs,
// biomes and blocks are as in the game's reports, but for those of an experiment. Keys are specified.
var trueRefusals = regexp.MustCompile(`^(` + strings.Join([]string{
	`(pool_aliases|a jigsaw's size above 7) is new in 1\.20\.3`,
	`(the mob minecraft:armadillo|the terrain_adaptation encapsulate) is new in 1\.20\.5`,
	`(the mob minecraft:bogged|dimension_padding|liquid_settings|the [a-z ]+ #?minecraft:\S*trial_chambers\S*) is new in 1\.21`,
	`the placed feature minecraft:pale_oak_checked is new in 1\.21\.2`,
	`the mob minecraft:(nautilus|parched) is new in 1\.21\.11`,
	`the (mob minecraft:sulfur_cube|sound minecraft:music.overworld.sulfur_caves) is new in 26\.2`,
	`the [a-z ]+ #?minecraft:(\S*abandoned_camp\S*|bamboo_in_structure|\w+_poplar) is new in 26\.3`,
}, "|") + `)$`)

func TestEveryVersionReadsWhatIsWrittenForIt(t *testing.T) {
	for _, version := range []string{"1.20.1", "1.21.1", "1.21.11", "26.2", "26.3"} {
		l, sound, refused := loadGame(t, version), 0, 0
		for _, file := range filesIn(l, slices.Concat([]string{Biomes, DimensionTypes}, layoutRegistries)) {
			tree := treeOf(t, file).Clone()
			if file.Registry == Biomes {
				tree.Set("features", jsontree.NewArray()) // a newer one would get nearly every biome refused
			}
			for _, format := range releaseFormats() {
				written, notes := l.Target(format).Write(upgrade.Resource{Registry: file.Registry, ID: file.ID, Root: tree})
				notes = slices.DeleteFunc(notes, func(n upgrade.Note) bool { return n.Kind != upgrade.Unwritable })
				for _, note := range notes {
					_, since, _ := strings.Cut(note.Message, " is new in ")
					if !trueRefusals.MatchString(note.Message) || upgrade.FormatOf(since) <= format {
						t.Errorf("%s for %s: got the refusal %q", file.Name(), format.Version(), note.Message)
					}
				}
				if len(notes) > 0 {
					refused++
					continue
				}
				sound++
				if faults := faultsIn(t, l, written[0], format); len(faults) > 0 {
					t.Errorf("%s for %s: %v", file.Name(), format.Version(), faults)
				}
			}
		}
		t.Logf("%s: %d files are read with no fault, and %d are refused", version, sound, refused)
	}
}
