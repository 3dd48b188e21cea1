package savetest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/geom"
)

// quarry is a superflat overworld with stone up to y 15, on which the order of chunks shows.
// Blobs of granite and diorite overwrite one another across borders. Posts of logs stand at
// y 16, but only on stone or granite, and each draws its height, so one that fails moves the rest.
var quarry = map[string]string{
	"pack.mcmeta": `{"pack": {"description": "", "min_format": 121, "max_format": 121}}`,
	"data/minecraft/dimension/overworld.json": `{"type": "overworld", "generator": {"type": "flat", "settings": {
		"biome": "lab:quarry", "features": true, "layers": [{"block": "stone", "height": 80}]}}}`,
	"data/lab/worldgen/biome/quarry.json": `{"has_precipitation": false, "temperature": 0.5, "downfall": 0.5, "effects": {"water_color": 0},
		"carvers": [], "features": [[], [], [], [], [], [], ["lab:granite", "lab:diorite"], [], [], ["lab:posts"]]}`,
	"data/lab/worldgen/placed_feature/granite.json": blobs("granite"),
	"data/lab/worldgen/placed_feature/diorite.json": blobs("diorite"),
	"data/lab/worldgen/placed_feature/posts.json": `{
		"feature": {"type": "block_column", "direction": "up", "prioritize_tip": false, "allowed_placement": {"type": "true"},
			"layers": [{"height": {"type": "uniform", "min_inclusive": 2, "max_inclusive": 5}, "provider": {"type": "simple", "state": "minecraft:oak_log"}}]},
		"placement": [{"type": "count", "count": 12}, {"type": "in_square"}, {"type": "heightmap", "heightmap": "OCEAN_FLOOR_WG"},
			{"type": "block_predicate_filter", "predicate": {"type": "matching_blocks", "offset": [0, -1, 0], "blocks": ["stone", "granite"]}}]}`,
}

func blobs(block string) string {
	return `{"feature": {"type": "ore", "size": 48, "discard_chance_on_air_exposure": 0,
			"targets": [{"state": "minecraft:` + block + `", "target": {"predicate_type": "tag_match", "tag": "minecraft:base_stone_overworld"}}]},
		"placement": [{"type": "count", "count": 8}, {"type": "in_square"},
			{"type": "height_range", "height": {"type": "uniform", "min_inclusive": {"absolute": 2}, "max_inclusive": {"absolute": 14}}}]}`
}

// writeQuarry writes a pack whose overworld needs none of the game's data, and returns its folder.
func writeQuarry(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range quarry {
		path := filepath.Join(folder, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
	}
	return folder
}

// Played returns the quarry after the chunks within a radius of the origin were decorated, and
// the shuffled order that they were decorated in. The world has recorded its writes.
func Played(t testing.TB, radius int32) (*workspace.World, []geom.ChunkPos) {
	t.Helper()
	ws := workspace.New(workspace.Options{Vanilla: "none", Packs: []string{writeQuarry(t)}, Warn: func(err error) { t.Log(err) }})
	w, err := worldspec.Spec{Generated: new(worldspec.Generated), Seed: 7}.Build(ws)
	check(t, err)
	chunks := slices.Collect(survey.Square(geom.ChunkPos{}, (2*radius+1)*(2*radius+1)).All())
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(chunks), reflect.Swapper(chunks))
	options := survey.DecorateOptions{Ordered: true, RunOptions: workspace.RunOptions{Record: workspace.RecordWrites}}
	run, err := survey.Decorate(t.Context(), w, chunks, options)
	check(t, err)
	check(t, run.Err)
	return w, chunks
}
