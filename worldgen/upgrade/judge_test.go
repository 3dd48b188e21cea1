package upgrade

import (
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	tests := []struct {
		lowest, format Format
		feature        string
		kind           NoteKind
		want           []string // one for each note
	}{
		{94, 94, oldPatch(""), "", nil},
		{Current, Current, newPoppy, "", nil},
		{101, 101, `{type: tree, config: {decorators: []}}`, "", nil},
		{107, 107, `{type: tree, config: {decorators: []}}`, Refused, []string{"below_trunk_provider became required in 26.2"}},
		{101, 107, oldPatch(""), Refused, []string{"random_patch was removed in 26.1"}},
		{48, Current, oldPatch(""), Outdated, []string{"random_patch was removed in 26.1, and the pack declares versions up to 26.3"}},
		{Current, Current, `{type: random_patch, config: {feature: {feature: ` + newPoppy + `, placement: []}}}`, Refused,
			[]string{`the "config" wrapper was removed in 26.3`, `"count":128`}},
		{48, 61, `{type: fallen_tree, config: {}}`, Refused, []string{"fallen_tree is new in 1.21.5, and the pack declares no version after 1.21.4"}},
		{48, 48, `{type: "mod:bush", config: {size: {type: noise}, kind: {id: tall}}}`, "", nil},
		{48, 71, `{type: fallen_tree, config: {}}`, Outdated, []string{"new in 1.21.5, and the pack declares versions from 1.21"}},
		{71, 80, `{type: fallen_tree, config: {}}`, "", nil},
		{94, 94, newPoppy, Refused, []string{`a state with "id"`, `a feature without "config"`}},
		{15, 15, `{type: disk, config: {radius: {type: uniform, min_inclusive: 1, max_inclusive: 2}}}`, Refused, []string{"new in 1.20.5"}},
	}
	for _, test := range tests {
		file := fileOf(t, featureRegistry, "lab:a", test.format, test.feature)
		file.Lowest = test.lowest
		notes := Judge(file, layers{})
		if len(notes) != len(test.want) {
			t.Errorf("%s at %d: got %v, want %q", test.feature, test.format, notes, test.want)
			continue
		}
		for i, note := range notes {
			if said := strings.ReplaceAll(note.Message+note.Fix, `": `, `":`); note.Kind != test.kind || !strings.Contains(said, test.want[i]) || !note.Place.Known() {
				t.Errorf("%s at %d: got %v, want %s: %s", test.feature, test.format, note, test.kind, test.want[i])
			}
		}
	}
}

func TestJudgeFindsRenamedBlocksInTags(t *testing.T) {
	const members = `{values: [stone, "minecraft:grass", {id: chain, required: false}]}`
	for format, want := range map[Format]string{15: "", 48: "refused", 94: "refused"} {
		if got := Judge(fileOf(t, blockTagRegistry, "lab:a", format, members), layers{}); kinds(got) != want {
			t.Errorf("format %d: got %v, want %q", format, got, want)
		}
	}
}

func TestExplain(t *testing.T) {
	for text, want := range map[string][]string{
		oldPatch("tries: 20, "):                            {"random_patch was removed in 26.1", "minecraft:count", "20", "minecraft:offset"},
		`{type: random_offset, xz_spread: 1, y_spread: 2}`: {"random_offset was removed in 26.3", "minecraft:offset"},
		`{type: weighted_state_provider, entries: []}`:     {"was renamed in 26.3; write weighted"},
		`{type: "minecraft:coral_mushroom"}`:               {"coral_mushroom was removed in 26.3"},
	} {
		got := Explain(parse(t, text))
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%s: got %q, want %q in it", text, got, part)
			}
		}
	}
	if got := Explain(parse(t, `{type: "lab:random_patch"}`)); got != "" {
		t.Errorf("got %q for a mod's type, want nothing", got)
	}
}

func TestHistory(t *testing.T) {
	for name, want := range map[string]Format{"config": 121, "Properties": 121, "force_dirt": 101, "minecraft:grass": 26, "ice_spike": 101, "tree": 0, "": 0} {
		if got, ok := History(name); got.Since != want || ok != (want != 0) {
			t.Errorf("%q: got %v, want format %d", name, got, want)
		}
	}
	if got, _ := IDHistory(featureRegistry, "patch_grass"); got.Since != 101 || !strings.Contains(got.Fix, "minecraft:grass") {
		t.Errorf("got %v, want that minecraft:grass replaced it in 26.1", got)
	}
	if got, ok := IDHistory(blockTagRegistry, "minecraft:dirt"); ok {
		t.Errorf("got %v for a tag that is still there", got)
	}
}
