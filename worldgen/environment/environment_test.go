package environment

import (
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/value"
)

// namesAt returns a catalog's ids in one version, sorted and without their namespace.
func (c catalog) namesAt(format upgrade.Format) (names []string) {
	for _, era := range c.eras {
		if era.Since <= format && (era.Until == 0 || format < era.Until) {
			names = append(names, strings.Fields(era.Names)...)
		}
	}
	slices.Sort(names)
	return names
}

// The expected values are the game's report of its registries.
func TestCatalogsAreTheGames(t *testing.T) {
	report := reference.JSON[map[string][]string](t, "vanilla/registries-26.3.json")
	report["sound_event"] = slices.DeleteFunc(report["sound_event"], upgrade.IsOtherSound)
	for registry, c := range map[string]catalog{
		"entity_type": entityTypes, "particle_type": particleTypes, "sound_event": soundscapes, "environment_attribute": attributeIDs,
	} {
		if got := c.namesAt(upgrade.Current); !slices.Equal(got, report[registry]) {
			t.Errorf("got %v for %s, want %v", got, registry, report[registry])
		}
	}
}

// The expected values are from the reports of each release.
func TestEntityTypesOfEachRelease(t *testing.T) {
	history := reference.JSON[struct {
		Spans map[string][]string `json:"code:entity_type"`
	}](t, "vanilla/ids_by_version.json")
	for _, release := range upgrade.Releases[:len(upgrade.Releases)-1] {
		var want []string
		for span, names := range history.Spans {
			first, last, _ := strings.Cut(span, "..")
			if upgrade.FormatOf(first) <= release.Format && release.Format <= upgrade.FormatOf(last) {
				want = append(want, names...)
			}
		}
		slices.Sort(want)
		if got := entityTypes.namesAt(release.Format); !slices.Equal(got, want) {
			t.Errorf("got %v in %s, want %v", got, release.Name, want)
		}
	}
}

// The values are specified: the three ways to write a colour, of which a list has the opacity last.
func TestColours(t *testing.T) {
	for text, want := range map[string]ARGB{`"#80ff0000"`: 0x80ff0000, `-1`: 0xffffffff, `[1, 0, 0.5, 1]`: 0xffff007f} {
		n, _ := jsontree.Parse("colour", []byte(text))
		got, err := codec.DecodeValue[ARGB](codec.Codec{Schema: codec.NewSchema()}, "", n)
		if err != nil || got != want {
			t.Errorf("got %x, %v for %s, want %x", got, err, text, want)
		}
	}
}

// The text is in the form that 26.3 writes, so it must come back as it is.
func TestAttributesAreWrittenBack(t *testing.T) {
	const text = `{
		"minecraft:visual/sky_color": "#78a7ff",
		"minecraft:visual/fog_end_distance": {"modifier": "multiply", "argument": 0.85},
		"minecraft:audio/ambient_sounds": {"loop": "minecraft:ambient.cave", "additions": {"sound": {"sound_id": "lab:drip"}, "tick_chance": 0.5}},
		"minecraft:visual/ambient_particles": [{"particle": {"type": "minecraft:ash"}, "probability": 0.25}],
		"minecraft:gameplay/natural_mob_spawns": {"spawn_costs": {"minecraft:ghast": {"energy_budget": 1, "charge": 2}},
			"spawns_by_category": {"monster": [{"type": "minecraft:ghast", "weight": 1, "count": 2}]}}}`
	want, _ := jsontree.Parse("attributes", []byte(text))
	attributes, err := codec.DecodeValue[Attributes](codec.Codec{Schema: codec.NewSchema(value.Ints)}, "", want)
	if err != nil {
		t.Fatal(err)
	}
	if got := new(codec.Encoder).Value(attributes); !jsontree.Equal(got, want) {
		t.Errorf("got %s, want %s", got.Compact(), want.Compact())
	}
}
