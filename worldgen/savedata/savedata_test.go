package savedata

import (
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/nbt"
)

func TestVersionNames(t *testing.T) {
	for version, want := range map[Version]string{
		0:    "Minecraft before 1.9 (no DataVersion)",
		2730: "Minecraft 1.17.1 (DataVersion 2730)",
		2850: "Minecraft before 1.18 (DataVersion 2850)",
		6000: "Minecraft after 26.3 (DataVersion 6000)",
	} {
		if got := version.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Specified: the renames, and the game's way with bad properties.
func TestParseState(t *testing.T) {
	for _, test := range []struct {
		version    Version
		text, want string
	}{
		{3465, "grass", "minecraft:short_grass"},
		{4440, "minecraft:chain[axis=x]", "minecraft:iron_chain[axis=x,waterlogged=false]"},
		{1631, "stone_slab[type=top]", "minecraft:smooth_stone_slab[type=top,waterlogged=false]"},
		{1952, "stone_slab[type=top]", "minecraft:stone_slab[type=top,waterlogged=false]"},
		{2586, "cauldron[level=2]", "minecraft:water_cauldron[level=2]"},
		{2586, "cauldron[level=0]", "minecraft:cauldron"},
		{2230, "jigsaw[facing=up]", "minecraft:jigsaw[orientation=up_north]"},
		{2230, "brick_wall[east=true,up=false]", "minecraft:brick_wall[east=low,north=none,south=none,up=false,waterlogged=false,west=none]"},
		{4189, "creaking_heart[active=true]", "minecraft:creaking_heart[axis=y,creaking_heart_state=awake,natural=false]"},
		{Current, "oak_log[axis=w,colour=red]", "minecraft:oak_log[axis=y]"},
		{Current, "lab:gizmo[b=2,a=1]", "lab:gizmo[a=1,b=2]"},
	} {
		if got, err := test.version.ParseState(test.text); err != nil || got.String() != test.want {
			t.Errorf("%s: got %v, %v, want %s", test.text, got, err, test.want)
		}
	}
	for _, text := range []string{"", "\x1b[2Jstone"} {
		if got, err := Current.ParseState(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}

func TestEveryStateSurvivesAPalette(t *testing.T) {
	for _, b := range block.All() {
		for want := range b.States() {
			if got, err := Current.PaletteEntry(stateTag(want)); err != nil || got != want {
				t.Fatalf("got %v, %v, want %v", got, err, want)
			}
		}
	}
}

func TestErrorsNameTheirPlace(t *testing.T) {
	tree := nbt.Compound{"entities": nbt.ListOf(nbt.Compound{"Pos": nbt.ListOf(nbt.Double(1))})}
	err := Each(tree, "entities", func(item nbt.Compound) error {
		_, err := Entity(item, "Pos", item)
		return err
	})
	if err == nil || !strings.HasPrefix(err.Error(), "entities[0]: Pos: ") {
		t.Errorf("got error %v", err)
	}
}
