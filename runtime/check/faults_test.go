package check

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
)

// faults gives what each of the reference's misjudged packs must get, from its model-labelled expectation.
var faults = map[string][]string{
	"biome_tag_broken":          {"warning unknown-id all.json | lab:moor | #minecraft:is_overworld | loses lab:thing"},
	"carvers_object":            {"error invalid-value carvers | 1.21.2"},
	"dirt_provider_ignored":     {"warning unknown-field dirt_provider | 26.1"},
	"duplicate_key/pack":        {"warning duplicate-key the last one wins"},
	"fillbiome_unused":          nil,
	"lake_water_crash":          {"error far-query lake"},
	"loader_overlay_ignored":    {"error invalid-value extra/ | got 99"},
	"mod_any_format_range":      nil,
	"mod_block_in_vanilla_tag":  {"note unknown-id lab:slate"},
	"mod_stale_pack_format":     nil,
	"mod_version_guess":         nil,
	"modifier_in_unread_folder": {"warning unused lab:thing"},
	"modifier_not_applied":      nil,
	"modifier_wrong_folder":     {"warning ignored-folder vein.json | neoforge/biome_modifier"},
	"nested_biome_chance_zero":  {"note biome-filter-nested"},
	"noise_height_mismatch":     {"warning height-mismatch y 0 | -64"},
	"old_pack_own_cycle/pack":   {"error order-cycle patch_sugar_cane"},
	"overlay_formats_key":       {"error invalid-value formats | no overlay applies", "warning outdated bloom.json"},
	"processor_old_block":       {"error unknown-id grass_path | dirt_path?"},
	"surface_rule_rock":         nil,
	"template_folder_plural":    {"warning ignored-folder structures/ is never read by 1.21", "warning unknown-id the template lab:hut"},
	"tree_on_water":             {"warning tree-ungrounded on water and on other trees | would_survive | birch_sapling"},
	"unread_packs/back.zip":     {"error nothing-read", `warning ignored-folder and not \`},
	"unread_packs/gradle":       {"note unused lab:g"},
	"unread_packs/real":         {"warning unused lab:g"},
	"unread_packs/u16":          {"error syntax g.json | UTF-16", "error syntax pack.mcmeta", "warning syntax rock.json", "warning unused"},
	"unread_packs/updata":       {"error nothing-read", "warning ignored-folder Data/"},
	"upgraded_terrain_passes":   nil,
}

func TestFaults(t *testing.T) {
	game := reference.Path(t, "vanilla/26.3")
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(dir string) Report {
				return mustRun(t, Request{Data: workspace.Options{Vanilla: game, Packs: []string{dir}}})
			}
			dir := reference.Path(t, "faults/check/"+name)
			expect(t, run(dir), faults[name]...)
			if _, err := os.Stat(filepath.Join(dir, "fixed")); err == nil {
				expect(t, run(filepath.Join(dir, "fixed")))
			}
		})
	}
}
