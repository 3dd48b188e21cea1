package feature_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Evidence: recorded. The test tables of ferrislabs/rspigot give the number of
// blocks that each feature changed, and a hash of them.

type scene struct {
	Feature, Scene string
	Layers         []layer
	Fills          []struct {
		X, Y, Z [2]int32
		Block   string
	}
	Origin     [3]int32
	Band       [2]int32 `json:"y_band"`
	Properties string
	Cases      []struct {
		Seed  int64
		Count int
		FNV   string
	}
}

// treeProperties are all that the recorder kept of a scene with a tree.
var treeProperties = strings.Fields("age axis creaking_heart_state distance facing hanging natural persistent segment_amount tip waterlogged")

func TestScenes(t *testing.T) {
	for _, s := range reference.JSON[struct{ Groups []scene }](t, "recorded/scenes.json").Groups {
		t.Run(strings.TrimPrefix(s.Feature, "minecraft:")+"_on_"+s.Scene, func(t *testing.T) {
			t.Parallel()
			f, terrain := must(vanilla(t).Feature(s.Feature))(t), s.terrain(t)
			for _, c := range s.Cases {
				got, want := s.replay(t, terrain, f, c.Seed), digest(c.Count, c.FNV)
				if slices.Contains(recordedWithoutMossPatch, fmt.Sprint(s.Feature, " ", c.Seed)) {
					if got == want {
						t.Errorf("seed %d matches, yet is listed as the data's fault", c.Seed)
					}
					got = s.replay(t, terrain, s.withoutMossPatch(t), c.Seed)
				}
				if got != want {
					t.Errorf("seed %d: got %s, want %s", c.Seed, got, want)
				}
			}
		})
	}
}

func digest(count int, hash string) string { return fmt.Sprintf("%d blocks with hash %s", count, hash) }

func (s scene) replay(t *testing.T, terrain *world.World, f placement.Feature, seed int64) string {
	w := terrain.ForkWithSeed(seed)
	c := placement.NewContext(world.NewRegion(t.Context(), w, geom.ChunkPos{}, random.NewXoroshiro(seed), world.Options{}), nil)
	c.PlaceFeature(f, position(s.Origin))
	if err := c.Close(); err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	lines, hash := s.lines(must(terrain.Diff(t.Context(), w))(t)), fnv.New64a()
	hash.Write([]byte(strings.Join(lines, "")))
	return digest(len(lines), fmt.Sprintf("%016x", hash.Sum64()))
}

// recordedWithoutMossPatch lists the cases that are the data's fault. They are
// the only ones in which the tree asks for the feature pale_moss_patch, and the
// recorder cannot have had it: the record holds none of the patch's blocks, and
// every strand of moss drawn afterwards is where it is without the patch's draws.
// They must differ with the game's data, and match with that one feature hidden.
var recordedWithoutMossPatch = []string{"minecraft:pale_oak 3", "minecraft:pale_oak_creaking 3"}

func (s scene) withoutMossPatch(t *testing.T) placement.Feature {
	c := vanilla(t).Codec()
	c.Resolver = withoutMossPatch{c.Resolver}
	file := must(vanilla(t).File(datapack.Features, s.Feature).Tree())(t)
	return must(c.Decode(feature.Features, file))(t).(placement.Feature)
}

type withoutMossPatch struct{ codec.Resolver }

func (r withoutMossPatch) Exists(registry, id string) error {
	if id == "minecraft:pale_moss_patch" {
		return errors.ErrUnsupported
	}
	return r.Resolver.Exists(registry, id)
}

func (s scene) terrain(t *testing.T) *world.World {
	w := flatWorld(t, overworld(t), 0, s.Layers, "minecraft:plains")
	for _, fill := range s.Fills {
		box := geom.Between(geom.Pos{X: fill.X[0], Y: fill.Y[0], Z: fill.Z[0]}, geom.Pos{X: fill.X[1], Y: fill.Y[1], Z: fill.Z[1]})
		state := scenetest.State(fill.Block)
		must(w.Edit(t.Context(), box, func(geom.Pos, block.State) block.State { return state }))(t)
	}
	return w
}

// lines writes the changes as the recorder did.
func (s scene) lines(changes []world.Change) []string {
	seen := geom.Box{Min: geom.Pos{X: -24, Y: s.Band[0], Z: -24}, Max: geom.Pos{X: 39, Y: s.Band[1] - 1, Z: 39}}
	var lines []string
	for _, c := range changes {
		if !seen.Contains(c.Pos) {
			continue
		}
		line := fmt.Sprintf("%d,%d,%d %s", c.Pos.X, c.Pos.Y, c.Pos.Z, strings.TrimPrefix(c.After.Block().Name(), "minecraft:"))
		for _, p := range c.After.Pairs() {
			if s.Properties != "tree" || slices.Contains(treeProperties, p.Key) {
				line += " " + p.Key + "=" + p.Value
			}
		}
		lines = append(lines, line+"\n")
	}
	slices.Sort(lines)
	return lines
}
