package datapack

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// writeFeatures writes some features for a version. It returns the pack of those that are not
// refused, and the notes on each.
func writeFeatures(t *testing.T, l *loaded, version string, ids []string) (files, map[string][]upgrade.Note) {
	t.Helper()
	format := upgrade.FormatOf(version)
	pack, notes := files{}, map[string][]upgrade.Note{}
	for _, id := range ids {
		tree := treeOf(t, l.File(Features, id))
		var written []upgrade.Resource
		written, notes[id] = l.Target(format).Write(upgrade.Resource{Registry: Features, ID: id, Root: tree})
		for _, r := range written {
			if r.Root != nil && !hasKind(notes[id], upgrade.Unwritable) {
				pack[resource.Split(r.ID).File(upgrade.Folder(r.Registry, format), ".json")] = string(r.Root.Marshal())
			}
		}
	}
	meta := fmt.Sprintf(`{"pack": {"description": "", "min_format": %d, "max_format": %[1]d}}`, format)
	if format < upgrade.FormatOf("1.21.9") {
		meta = fmt.Sprintf(`{"pack": {"description": "", "pack_format": %d}}`, format)
	}
	return pack.with(metaFile, meta), notes
}

func hasKind(notes []upgrade.Note, kind upgrade.NoteKind) bool {
	return slices.ContainsFunc(notes, func(n upgrade.Note) bool { return n.Kind == kind })
}

// wantSameRuns holds the features of a pack that was written for a version against those that it was
// written from. Each must be sound in that version. Unless it has a note, it must give the same blocks
// and leave the stream in the same state. It returns how many were compared.
func wantSameRuns(t *testing.T, source, written *loaded, notes map[string][]upgrade.Note) (compared int) {
	t.Helper()
	for _, file := range written.Packs()[len(written.Packs())-1].Files() {
		if faults := file.Judge(); len(faults) > 0 {
			t.Errorf("%s: got %v, want no fault", file.Name(), faults)
		}
		if file.Registry != Features || len(notes[file.ID]) > 0 || hasKind(file.Notes(), upgrade.Differs) && !isOurs(file.ID) {
			continue
		}
		compared++
		for ground, y := range map[string]int32{"grass_block": 64, "deepslate": 30} {
			before, after := featureStream(), featureStream()
			want := placeWith(t, source, ground, file.ID, y, before)
			if got := placeWith(t, written, ground, file.ID, y, after); !slices.Equal(got, want) || after.Long() != before.Long() {
				data, _ := file.Bytes()
				t.Errorf("%s on %s: got %d changes or other draws, want %d, from %s", file.Name(), ground, len(got), len(want), data)
			}
		}
	}
	return compared
}

// featureStream is of the kind that the game gives every feature.
func featureStream() *random.Stream { return random.NewWorldgen(random.NewXoroshiro(7)) }

func isOurs(id string) bool { return strings.HasPrefix(id, "lab:") }

// randomFeature returns a feature of the shapes that older versions have to spell otherwise.
func randomFeature(r *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	triangle := func(n int) string {
		return fmt.Sprintf(`{"type": "trapezoid", "min": %d, "max": %d, "plateau": 0}`, -n, n)
	}
	placed := func() string {
		var modifiers []string
		for range r.IntN(4) {
			xz := triangle(r.IntN(4))
			modifiers = append(modifiers, pick(
				`{"type": "count", "count": `+pick("0", "3", "300", `{"type": "uniform", "min_inclusive": 1, "max_inclusive": 3}`)+`}`,
				`{"type": "offset", "x": `+xz+`, "y": `+triangle(r.IntN(2))+`, "z": `+xz+`}`,
				`{"type": "offset", "x": 1, "y": `+pick("0", "-1", `{"type": "trapezoid", "min": 0, "max": 2, "plateau": 2}`)+`, "z": 1}`,
				`{"type": "random_chance", "chance": `+pick("0.5", "0.7", "1.0", "0.0", "0.33333334")+`}`,
				`{"type": "block_predicate_filter", "predicate": {"type": "matching_block_tag", "tag": "`+pick("air", "dirt")+`"}}`,
			))
		}
		return `{"feature": ` + randomFeature(r, depth-1) + `, "placement": [` + strings.Join(modifiers, ", ") + `]}`
	}
	if depth == 0 {
		return pick(
			`{"type": "simple_block", "to_place": {"id": "stone"}}`,
			`{"type": "simple_block", "to_place": {"type": "random_block", "blocks": ["clay", "short_grass", "iron_chain"]}}`,
			`{"type": "simple_block", "to_place": {"type": "weighted", "entries": [{"data": "fern", "weight": 2}, {"data": "clay", "weight": 1}]}}`,
			`{"type": "replace_single_block", "targets": [{"state": "clay", "target": {"predicate_type": "any_of", "rules": [
				{"predicate_type": "tag_match", "tag": "deepslate_ore_replaceables"}, {"predicate_type": "block_match", "block": "air"}]}}]}`,
		)
	}
	switch r.IntN(3) {
	case 0:
		return `{"type": "` + pick("sequence", "overlay") + `", "features": [` + placed() + `]}`
	case 1:
		return `{"type": "weighted_random_selector", "features": [{"data": ` + placed() + `, "weight": 2}, {"data": ` + placed() + `, "weight": ` + pick("0", "1") + `}]}`
	}
	return `{"type": "random_boolean_selector", "feature_true": ` + placed() + `, "feature_false": ` + placed() + `}`
}

// The expected blocks are those of the feature before it was written.
func TestWrittenFeaturesDrawTheSame(t *testing.T) {
	r, pack := rand.New(rand.NewPCG(1, 2)), files{}
	for i := range 120 {
		pack[fmt.Sprintf("data/lab/worldgen/feature/f%d.json", i)] = randomFeature(r, 1+i%2)
	}
	source := load(t, current(pack))
	for _, version := range []string{"1.20.1", "1.21.4", "26.1", "26.2"} {
		written, notes := writeFeatures(t, source, version, source.IDs(Features))
		for id, all := range notes {
			if hasKind(all, upgrade.Unwritable) {
				t.Errorf("%s for %s: got %v, want it written", id, version, all)
			}
		}
		if compared := wantSameRuns(t, source, load(t, written), notes); compared < 100 {
			t.Errorf("%s: got %d features with the same draws, want at least 100", version, compared)
		}
	}
}

// The expected blocks are those of 26.3's own file.
func TestTodaysFeaturesAreWrittenOrRefused(t *testing.T) {
	game, pack := loadGame(t, "26.3"), files{}
	var ids []string
	for _, id := range game.IDs(Features) {
		data, err := game.File(Features, id).Bytes()
		must(t, err)
		own := "lab:" + resource.Split(id).Path
		pack[resource.Split(own).File(Features, ".json")] = string(data)
		ids = append(ids, own)
	}
	source := loadOnGame(t, "26.3", current(pack))
	for version, least := range map[string]int{"1.20.1": 147, "1.21.11": 194, "26.2": 200} {
		written, notes := writeFeatures(t, source, version, ids)
		refused := 0
		for _, id := range ids {
			if hasKind(notes[id], upgrade.Unwritable) {
				refused++
			}
		}
		compared := wantSameRuns(t, source, loadOnGame(t, "26.3", written), notes)
		t.Logf("%s: of %d features, %d are refused and %d give the same blocks", version, len(ids), refused, compared)
		if compared < least {
			t.Errorf("%s: got %d features with the same blocks, want at least %d", version, compared, least)
		}
	}
}

// The expected values are specified, in formats.md section 11 and ids_by_version.json.
func TestWhatAVersionLacksIsRefusedByName(t *testing.T) {
	block := func(id string) string { return `{"type": "simple_block", "to_place": {"id": "` + id + `"}}` }
	behind := func(modifier string) string {
		return `{"type": "sequence", "features": [{"feature": ` + block("stone") + `, "placement": [` + modifier + `]}]}`
	}
	for _, test := range []struct{ version, feature, want string }{
		{"1.21.4", block("bush"), "the block minecraft:bush is new in 1.21.5"},
		{"1.21.1", block("pale_oak_log"), "pale_oak_log is new in 1.21.4 (and an experiment from 1.21.2)"},
		{"1.21.3", block("pale_oak_log"), "pale_oak_log is new in 1.21.4"},
		{"26.2", `{"type": "end_podium"}`, "end_podium is new in 26.3"},
		{"1.21.1", `{"type": "simple_block", "schedule_tick": true, "to_place": {"id": "stone"}}`, "schedule_tick"},
		{"26.2", behind(`{"type": "offset", "x": 1, "y": 0, "z": 0}`), "an offset whose x and z differ is new in 26.3"},
		{"1.21.11", behind(`{"type": "block_predicate_filter", "predicate": {"type": "matching_block_tag", "tag": "supports_cactus"}}`),
			"the block tag #minecraft:supports_cactus is new in 26.1"},
		{"1.21.11", `{"type": "block_blob", "state": "stone", "can_place_on": {"type": "true"}}`, "can_place_on for block_blob is new in 26.1"},
		{"26.1", `{"type": "sequence", "features": ["lab:a", "lab:b"]}`, "sequence is new in 26.2"},
		{"26.2", `{"type": "simple_block", "to_place": "lab:loop"}`, "would have over"},
	} {
		l := load(t, current(files{
			"data/lab/worldgen/feature/x.json":                 test.feature,
			"data/lab/worldgen/block_state_provider/loop.json": `{"type": "randomized_int", "source": "lab:loop", "property": "age", "values": 1}`,
		}))
		_, notes := writeFeatures(t, l, test.version, []string{"lab:x"})
		if got := fmt.Sprint(notes["lab:x"]); !hasKind(notes["lab:x"], upgrade.Unwritable) || !strings.Contains(got, test.want) {
			t.Errorf("%s for %s: got %s, want it refused with %q", test.feature, test.version, got, test.want)
		}
	}
}

// The expected odds are specified: an old patch moved by the difference of two draws from 0 to its spread.
func TestAWideSpreadKeepsItsOdds(t *testing.T) {
	for _, spread := range []int{17, 24, 32} {
		patch := fmt.Sprintf(`{"type": "random_patch", "config": {"xz_spread": %d, "feature": "lab:one"}}`, spread)
		old := load(t, ofFormat(48, files{"data/lab/worldgen/configured_feature/x.json": patch}))
		written, notes := writeFeatures(t, old, "26.3", []string{"lab:x"})
		root, err := jsontree.Parse("", []byte(written["data/lab/worldgen/feature/x.json"]))
		must(t, err)
		ways := map[int]int{0: 1}
		for _, offset := range root.Get("features").Items[0].Get("placement").Items[1:] {
			var lo, hi int
			fmt.Sscan(offset.Get("x").Get("min_inclusive").Text+" "+offset.Get("x").Get("max_inclusive").Text, &lo, &hi)
			if lo < -16 || hi > 16 {
				t.Errorf("got an offset of %d..%d, want one within 16", lo, hi)
			}
			next := map[int]int{}
			for at, n := range ways {
				for step := lo; step <= hi; step++ {
					next[at+step] += n
				}
			}
			ways = next
		}
		for x := -spread - 1; x <= spread+1; x++ {
			if want := spread + 1 - max(x, -x); ways[x] != want {
				t.Errorf("spread %d: got %d ways to move by %d, want %d", spread, ways[x], x, want)
			}
		}
		if !hasKind(notes["lab:x"], upgrade.Differs) {
			t.Errorf("spread %d: got no note", spread)
		}
	}
}

var damageRounds = flag.Int("write.rounds", 2, "how many damaged copies of each file to write")

// A file that makes no sense is refused or written, for the decoder to refuse. It never ends the program.
func TestDamagedFilesAreWrittenWithoutPanic(t *testing.T) {
	game, r := loadGame(t, "26.3"), rand.New(rand.NewPCG(3, 4))
	junk := []*jsontree.Node{
		{}, jsontree.NewInt(-7), jsontree.NewInt(1 << 40), jsontree.NewString(""), jsontree.NewString("#"), jsontree.NewBool(true),
		jsontree.NewArray(), jsontree.NewObject(), jsontree.NewArray(jsontree.NewInt(1), jsontree.NewObject()),
	}
	for _, file := range game.Vanilla().Files() {
		tree, err := file.Tree()
		if err != nil {
			continue // a structure file
		}
		for range *damageRounds {
			damaged := tree.Clone()
			nodes := slices.Collect(damaged.All())
			*nodes[r.IntN(len(nodes))] = *junk[r.IntN(len(junk))].Clone()
			format := upgrade.Releases[r.IntN(len(upgrade.Releases))].Format
			func() {
				defer func() {
					if failure := recover(); failure != nil {
						t.Fatalf("%s for %s: got %v from %.2000s\n%s", file.ID, format.Version(), failure, damaged.Compact(), debug.Stack())
					}
				}()
				game.Target(format).Write(upgrade.Resource{Registry: file.Registry, ID: file.ID, Root: damaged})
			}()
		}
	}
}
