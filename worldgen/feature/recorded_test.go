package feature_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/scenetest"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

// Evidence: recorded. ObsidianMC/Obsidian ran the game's own code on flat chunks.

type recordedFile struct {
	Worlds map[string]struct {
		Layers    []layer
		Dimension string
		MinY      int32 `json:"min_y"`
		Height    int32
		SeaLevel  int32 `json:"sea_level"`
	}
	Cases, Probes []recordedCase
}

type recordedCase struct {
	Name, World, Biome string
	Seed               int64
	Chunk              [2]int32
	Step, Index        int32
	Origin             *[3]int32
	Edits              []cell
	RandomSeed         *int64 `json:"random_seed"`
	RegionSeed         *int64 `json:"region_seed"`

	Feature, Modifier, Provider json.RawMessage

	Placed           bool
	NextInt          int32  `json:"next_int"`
	RegionNextInt    *int32 `json:"region_next_int"`
	Changes          *[]cell
	Marks, Positions *[][3]int32
	State            *string
}

// A cell is written [x, y, z, state].
type cell struct {
	pos   geom.Pos
	state string
}

func (c *cell) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&c.pos.X, &c.pos.Y, &c.pos.Z, &c.state})
}

func TestRecordedPlacements(t *testing.T) {
	file := reference.JSON[recordedFile](t, "recorded/placed/cases.json")
	for i, rc := range file.Cases {
		t.Run(fmt.Sprintf("%d_%s", i, cmp.Or(rc.Name, strings.Trim(string(rc.Feature), `"`))), func(t *testing.T) {
			placed := decode[*placement.Placed](t, placement.PlacedFeatures, rc.Feature)
			before, after := rc.replay(t, file, func(c *placement.Context, origin geom.Pos) {
				if got := new(placement.Placer).PlaceWithBiomeCheck(c, placed, origin); got != rc.Placed {
					t.Errorf("placed: got %v, want %v", got, rc.Placed)
				}
			})
			if rc.Changes != nil {
				sameList(t, "changes", changedCells(t, before, after), *rc.Changes)
			}
			if rc.Marks != nil {
				var marks []geom.Pos
				for _, pos := range after.Changed() {
					marks = append(marks, must(after.Chunk(t.Context(), pos))(t).Marks()...)
				}
				sameList(t, "marks", marks, positions(*rc.Marks))
			}
		})
	}
}

func TestRecordedProbes(t *testing.T) {
	file := reference.JSON[recordedFile](t, "recorded/placed/cases.json")
	for _, rc := range file.Probes {
		t.Run(rc.Name, func(t *testing.T) {
			rc.replay(t, file, func(c *placement.Context, origin geom.Pos) {
				if rc.Modifier != nil {
					var got []geom.Pos
					decode[placement.Modifier](t, placement.Modifiers, rc.Modifier).Modify(c, origin, func(p geom.Pos) { got = append(got, p) })
					sameList(t, "positions", got, positions(*rc.Positions))
					return
				}
				got, ok := c.OptionalState(decode[state.Provider](t, state.Providers, rc.Provider), origin)
				if ok != (rc.State != nil) || ok && got.String() != *rc.State {
					t.Errorf("state: got %v, %v; want %v", got, ok, *cmp.Or(rc.State, new("nothing")))
				}
			})
		})
	}
}

// replay sets up the case's world and streams, runs it, and checks the next draws.
func (rc recordedCase) replay(t *testing.T, file recordedFile, run func(*placement.Context, geom.Pos)) (before, after *world.World) {
	setting := file.Worlds[rc.World]
	d := must(vanilla(t).Dimension(setting.Dimension))(t).Dimension
	d.MinY, d.Height, d.SeaLevel = setting.MinY, setting.Height, setting.SeaLevel
	before = flatWorld(t, d, rc.Seed, setting.Layers, cmp.Or(rc.Biome, "minecraft:plains"))
	for _, edit := range rc.Edits {
		if err := before.Set(t.Context(), edit.pos, scenetest.State(edit.state)); err != nil {
			t.Fatal(err)
		}
	}

	chunk := geom.ChunkPos{X: rc.Chunk[0], Z: rc.Chunk[1]}
	origin := chunk.Corner(d.MinY)
	rand := random.NewWorldgen(random.NewXoroshiro(0))
	rand.SetFeatureSeed(rand.SetDecorationSeed(rc.Seed, origin.X, origin.Z), rc.Index, rc.Step)
	if rc.RandomSeed != nil {
		rand = random.NewLegacy(*rc.RandomSeed)
	}
	if rc.Origin != nil {
		origin = position(*rc.Origin)
	}
	var options world.Options
	if rc.RegionSeed != nil {
		options.LevelRand = random.NewXoroshiro(*rc.RegionSeed)
	}

	after = before.Fork()
	c := placement.NewContext(world.NewRegion(t.Context(), after, chunk, rand, options), vanilla(t))
	run(c, origin)
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	if got := rand.Int(); got != rc.NextInt {
		t.Errorf("next int: got %d, want %d", got, rc.NextInt)
	}
	if rc.RegionNextInt != nil {
		if got := options.LevelRand.Int(); got != *rc.RegionNextInt {
			t.Errorf("the region's next int: got %d, want %d", got, *rc.RegionNextInt)
		}
	}
	return before, after
}

// changedCells lists what differs, by z, x and y.
func changedCells(t *testing.T, before, after *world.World) []cell {
	var cells []cell
	for _, change := range must(before.Diff(t.Context(), after))(t) {
		cells = append(cells, cell{change.Pos, change.After.String()})
	}
	slices.SortFunc(cells, func(a, b cell) int {
		return cmp.Or(cmp.Compare(a.pos.Z, b.pos.Z), cmp.Compare(a.pos.X, b.pos.X), cmp.Compare(a.pos.Y, b.pos.Y))
	})
	return cells
}

func sameList[T comparable](t *testing.T, name string, got, want []T) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	t.Errorf("%s: got %d, want %d; from index %d:\n got %v\nwant %v",
		name, len(got), len(want), i, got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
}

func position(p [3]int32) geom.Pos { return geom.Pos{X: p[0], Y: p[1], Z: p[2]} }

func positions(triples [][3]int32) []geom.Pos {
	var list []geom.Pos
	for _, p := range triples {
		list = append(list, position(p))
	}
	return list
}

func decode[T codec.Definition](t *testing.T, f *codec.Family, text []byte) T {
	return must(vanilla(t).Codec().Decode(f, must(jsontree.Parse("case", text))(t)))(t).(T)
}
