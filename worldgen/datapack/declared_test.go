package datapack

import (
	"strings"
	"testing"

	"hzsh/worldgen/codec"
)

// Specified: what a version does not read has no effect in its packs.
func TestRunsLeaveOutWhatTheVersionIgnores(t *testing.T) {
	const (
		clay     = `{"type": "simple_state_provider", "state": {"Name": "clay"}}`
		sand     = `{"type": "simple_state_provider", "state": {"Name": "sand"}}`
		ticking  = `{"type": "simple_block", "config": {"schedule_tick": true, "to_place": ` + clay + `}}`
		airTagOf = `{"type": "spring_feature", "config": {"state": {"Name": "water"}, "valid_blocks": "#air"}}`
	)
	both := treeWith(`"dirt_provider": ` + clay + `, "below_trunk_provider": ` + sand)
	for _, test := range []struct {
		format          int
		json, has, lost string
	}{
		{101, treeWith(`"dirt_provider": ` + clay), `"dirt"`, "clay"},
		{94, both, "clay", "sand"},
		{101, both, "sand", "clay"},
		{57, ticking, "clay", "schedule_tick"},
		{61, ticking, "schedule_tick", "sand"},
		{41, airTagOf, `"valid_blocks":[]`, "air"},
	} {
		def, err := load(t, ofFormat(test.format, files{"data/lab/worldgen/configured_feature/it.json": test.json})).Feature("lab:it")
		must(t, err)
		tree, err := codec.Encode(def)
		must(t, err)
		got := strings.ReplaceAll(string(tree.Compact()), "minecraft:", "")
		if !strings.Contains(got, test.has) || strings.Contains(got, test.lost) {
			t.Errorf("format %d: got %s, want %s and no %s", test.format, got, test.has, test.lost)
		}
	}
}

func TestAnOldPackSaysOneLineAndEachFaultOnce(t *testing.T) {
	const folder = "data/lab/worldgen/configured_feature/"
	const lost = `{"type": "spring_feature", "config": {"state": {"Name": "water"}, "valid_blocks": "#lab:none"}}`
	l := load(t, ofFormat(48, files{
		folder + "a.json": `{"type": "kelp", "config": {}}`,
		folder + "b.json": springWith(`"rock_count": "2", "sapling_provider": 1`),
		folder + "c.json": lost,
		folder + "d.json": lost,
	}))
	for _, id := range l.IDs(Features) {
		_, err := l.Feature(id)
		must(t, err)
	}
	l.wantWarning(t, "it is upgraded on load")
	l.wantWarning(t, `"#lab:none" does not exist`)
	if len(l.warnings) != 2 || len(l.Withheld()) != 2 {
		t.Errorf("got the warnings %q and withheld %v, want two of each", l.warnings, l.Withheld())
	}
}

func TestRunsKeepAnOldPacksOwnCycle(t *testing.T) {
	l := load(t, ofFormat(48, files{
		"data/lab/worldgen/biome/a.json": biomeOf(`["patch_sugar_cane", "patch_pumpkin"]`),
		"data/lab/worldgen/biome/b.json": biomeOf(`["patch_pumpkin", "patch_sugar_cane"]`),
		"data/lab/dimension/it.json": `{"type": "overworld", "generator": {"type": "noise", "settings": "overworld",
			"biome_source": {"type": "checkerboard", "biomes": ["lab:a", "lab:b"]}}}`,
	}))
	_, err := l.Order("lab:it")
	wantError(t, err, "feature order cycle")
}

func TestOlderGameDataIsNotCalledAPack(t *testing.T) {
	game := ofFormat(48, files{"data/minecraft/worldgen/placed_feature/a.json": `{"feature": "a", "placement": []}`})
	l := loadWith(t, Options{Vanilla: game.folder(t)})
	l.wantWarning(t, "the game's data is that of 1.21; hzsh upgrades it on load, and runs it by the rules of 26.3")
}
