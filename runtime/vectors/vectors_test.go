package vectors

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/runtime/atomicfile"
	"hzsh/runtime/scenario"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/golden"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEvidenceIsThatOfTheReference(t *testing.T) {
	page := must(os.ReadFile("../../docs/reference/evidence.md"))
	var table strings.Builder
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+\\.\\w+?)_?` \\| (\\w+) \\|").FindAllSubmatch(page, -1) {
		fmt.Fprintf(&table, "%s %s\n", row[1], row[2])
	}
	golden.File(t, "evidence.txt", table.String())
	for _, family := range datapack.Schema.Families {
		for _, typ := range family.Types {
			if name, _ := gradeOf(typ); strings.Count("\n"+table.String(), "\n"+name+" ") != 1 {
				t.Errorf("%s has not exactly one row in docs/reference/evidence.md", name)
			}
		}
	}
}

// The replay has no game data and no terrain: it knows only the JSON.
func TestVectorsReplayFromTheirJSONAlone(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	for _, id := range strings.Fields(`trees_birch_and_oak_leaf_litter trees_cherry trees_mangrove dark_forest_vegetation flower_plains
		ore_coal_lower ore_diamond_buried amethyst_geode lake_lava_underground forest_rock lush_caves_vegetation glow_lichen kelp_cold
		disk_sand freeze_top_layer iceberg_packed dripstone_cluster sculk_patch_deep_dark crimson_fungi delta chorus_plant oak`) {
		var file File
		where := scenario.Request{Workspace: ws, Spec: worldspec.Spec{Seed: -7 << 40}}
		request := Request{Where: where, What: must(workspace.Placeable(must(ws.Registry()), id))}
		text := must(json.Marshal(must(request.Run(t.Context()))))
		if err := json.Unmarshal(text, &file); err != nil {
			t.Fatal(err)
		}
		registry := unpack(t, file)
		for _, want := range file.Vectors {
			got := replay(t, registry, file, want)
			if len(want.Writes) == 0 || got.Next != want.Next || got.Placed != want.Placed ||
				!reflect.DeepEqual(got.Draws, want.Draws) || !reflect.DeepEqual(got.Writes, want.Writes) {
				t.Errorf("%s, seed %d: got %d draws, %d writes and next %d; want %d, %d (more than 0) and %d",
					id, want.Seed, len(got.Draws), len(got.Writes), got.Next, len(want.Draws), len(want.Writes), want.Next)
			}
		}
	}
}

// unpack loads a file's definition and resources as the only pack.
func unpack(t *testing.T, file File) *datapack.Registry {
	dir, files := t.TempDir(), maps.Clone(file.Resources)
	files["pack.mcmeta"] = must(os.ReadFile(reference.Path(t, "cases/ore_pillars/pack.mcmeta")))
	files[packPath("worldgen/"+file.Kind, file.ID)] = file.Definition
	for path, text := range files {
		if err := atomicfile.WriteBytes(filepath.Join(dir, path), text); err != nil {
			t.Fatal(err)
		}
	}
	return must(workspace.New(workspace.Options{Vanilla: "none", Packs: []string{dir}}).Registry())
}

type listing map[string]Biome

func (l listing) Lists(b world.Biome, _ *placement.Placed) bool { return l[b.String()].Lists }

func inputWorld(t *testing.T, registry *datapack.Registry, v Vector) *world.World {
	d := world.Dimension{
		MinY: v.World.MinY, Height: v.World.Height, GenMinY: v.World.GenMinY, GenHeight: v.World.GenHeight,
		SeaLevel: v.World.SeaLevel, Light: v.World.Light, LegacyRandom: v.World.LegacyRandom,
	}
	w := world.New(d, v.Seed, world.Repeat(world.FlatChunk(d, nil), world.Recipe{}))
	rules := *registry.Rules()
	rules.Climate = func(b world.Biome) world.Climate {
		c := v.Biomes[b.String()]
		return world.Climate{Temperature: c.Temperature, Frozen: c.Frozen, Precipitation: c.Precipitation}
	}
	w.SetRules(&rules)
	for text, points := range v.Blocks {
		words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[=,]", r) })
		for _, p := range slices.DeleteFunc(points, func(p trace.Point) bool { return d.Outside(p[1]) }) {
			if err := w.Set(t.Context(), p.Pos(), block.MustState(words[0], words[1:]...)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return w
}

func replay(t *testing.T, registry *datapack.Registry, file File, v Vector) Vector {
	answers := v.Answers
	answer := func(e *world.Event) error {
		if e.Kind != world.OnHeight && e.Kind != world.OnBiome {
			return nil
		}
		if len(answers) == 0 || answers[0].Pos.Pos() != e.Pos {
			return fmt.Errorf("no answer for the %v at %v", e.Kind, e.Pos)
		}
		if e.Kind == world.OnBiome {
			e.Biome = world.BiomeNamed(answers[0].Name)
		} else {
			e.Value = int32(must(strconv.Atoi(answers[0].Value.String())))
		}
		answers = answers[1:]
		return nil
	}
	got := recorder{entriesLeft: new(maxEntries), known: map[geom.Pos]bool{}, Vector: Vector{Blocks: map[string][]trace.Point{}, Draws: []*trace.Node{}}}
	stream := decorate.NewStream()
	stream.SetSeed(v.StreamSeed)
	options := world.Options{Observers: []world.Observer{&got}, Intercept: answer}
	region := world.NewRegion(t.Context(), inputWorld(t, registry, v), geom.ChunkPos{X: v.Chunk[0], Z: v.Chunk[1]}, stream, options)
	c := placement.NewContext(region, listing(v.Biomes))
	if file.Kind == "feature" {
		got.Placed = c.PlaceFeature(must(registry.Feature(file.ID)), v.Origin.Pos())
	} else {
		got.Placed = new(placement.Placer).PlaceWithBiomeCheck(c, must(registry.Placed(file.ID)), v.Origin.Pos())
	}
	if err := c.Close(); err != nil {
		t.Errorf("%s, seed %d: %v", file.ID, v.Seed, err)
	}
	got.Next = stream.Long()
	return got.Vector
}
