package tag

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
)

func vanillaTags(t *testing.T, registry string) map[string][]string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(reference.Path(t, "vanilla/26.3/data/minecraft/tags/"+registry), "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	tags := map[string][]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var tag struct{ Values []string }
		if err := json.Unmarshal(data, &tag); err != nil {
			t.Fatal(err)
		}
		tags["minecraft:"+strings.TrimSuffix(filepath.Base(file), ".json")] = tag.Values
	}
	return tags
}

// members flattens a tag as the game does: a repeated member keeps its first place.
func members(tags map[string][]string, id string) []string {
	var ids []string
	for _, member := range flatten(tags, id) {
		if !slices.Contains(ids, member) {
			ids = append(ids, member)
		}
	}
	return ids
}

// Recorded: the tag files of 26.3.
func TestBuiltinTagsAgreeWithTheGame(t *testing.T) {
	inOurOrder := []Block{
		blocksMotion, blocksMotionNoLeaves, BlocksMotionInHeightmap, BlocksMotionInHeightmapNoLeaves,
		Stairs, Slabs, Walls, Fences, WoodenFences, fenceGates, ShulkerBoxes, WallPostOverride,
		UnstableBottomCenter, MaintainsFarmland,
	}
	for registry, count := range map[string]int{"block": int(blockCount), "fluid": int(fluidCount)} {
		ours, theirs := Builtin(registry), vanillaTags(t, registry)
		if len(ours) != count {
			t.Errorf("got %d %s tags, want %d", len(ours), registry, count)
		}
		for id := range ours {
			if _, ok := theirs[id]; !ok {
				t.Errorf("the game has no %s tag %s", registry, id)
			}
			got, want := members(ours, id), members(theirs, id)
			if slices.ContainsFunc(inOurOrder, func(tag Block) bool { return tag.Name() == id }) {
				slices.Sort(got)
				slices.Sort(want)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s tag %s:\ngot  %v\nwant %v", registry, id, got, want)
			}
		}
	}
}

// Specified.
func TestDefaultFollowsNestedTags(t *testing.T) {
	tags := Default()
	for name, want := range map[string]bool{"podzol": true, "farmland": true, "sand": false} {
		if got := tags.Has(SupportsVegetation, block.MustState(name)); got != want {
			t.Errorf("%s in %s: got %t, want %t", name, SupportsVegetation, got, want)
		}
	}
	flow := block.MustState("water", "level", "3").Fluid()
	if !tags.HasFluid(SupportsSugarCaneAdjacentlyFluids, flow) || tags.HasFluid(SupportsLilyPadFluids, flow) {
		t.Error("flowing water should support sugar cane and no lily pad")
	}
}

func TestTableTakesAModsBlocks(t *testing.T) {
	tags := NewTable(func(_, id string) []string {
		if id == Logs.Name() || id == WaterFluids.Name() {
			return []string{"lab:fir"}
		}
		return nil
	})
	fir, err := block.Placeholder("lab:fir", map[string]string{"axis": "x"})
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(tags.Set(Logs).All()); !slices.Equal(got, []block.Block{fir.Block()}) {
		t.Errorf("got logs %v, want only lab:fir", got)
	}
	if tags.HasFluid(WaterFluids, block.Water.Fluid()) {
		t.Error("water is in a tag that does not list it")
	}
}
