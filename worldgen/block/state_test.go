package block_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// The expected values in this file are specified: worked out from the game's rules.

var state = block.MustState

func allStates(yield func(block.State) bool) {
	for s := range block.State(block.StateCount) {
		if !yield(s) {
			return
		}
	}
}

func TestEveryStateIsRebuiltFromItsPairs(t *testing.T) {
	for want := range allStates {
		got := want.Block().Default()
		for _, pair := range want.Pairs() {
			var err error
			if got, err = got.Set(pair.Key, pair.Value); err != nil {
				t.Fatal(err)
			}
		}
		if got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestPropertiesAreInterned(t *testing.T) {
	seen := map[string]*block.Property{}
	for _, b := range block.All() {
		for _, p := range b.Properties() {
			key := fmt.Sprint(p.Name(), p.Values())
			if first, ok := seen[key]; ok && first != p {
				t.Errorf("%s has a second copy of %s", b, key)
			}
			seen[key] = p
		}
	}
}

func TestAccessors(t *testing.T) {
	leaves := state("oak_leaves", "distance", "3", "waterlogged", "true")
	stone := state("stone")
	nearer, _ := leaves.WithInt(block.Distance, 1)
	_, holdsEight := leaves.WithInt(block.Distance, 8)
	_, stoneHoldsOne := stone.WithInt(block.Distance, 1)
	for i, c := range []struct{ got, want any }{
		{leaves.String(), "minecraft:oak_leaves[distance=3,persistent=false,waterlogged=true]"},
		{leaves.Int(block.Distance), int32(3)},
		{leaves.Bool(block.Waterlogged), true},
		{leaves.Has(block.ScaffoldingDistance), false},
		{nearer, state("oak_leaves", "distance", "1", "waterlogged", "true")},
		{holdsEight, false},
		{stoneHoldsOne, false},
		{stone.Bool(block.Waterlogged), false},
		{stone.WithBool(block.Waterlogged, true), stone},
		{state("oak_log").WithAxis(geom.Z), state("oak_log", "axis", "z")},
		{state("nether_portal").WithAxis(geom.Z), state("nether_portal")},
		{state("cocoa").WithDirection(block.HorizontalFacing, geom.East), state("cocoa", "facing", "east")},
		{state("cocoa").WithDirection(block.HorizontalFacing, geom.Up), state("cocoa")},
		{state("end_rod").Direction(block.Facing), geom.Up},
		{state("birch_leaves").WithPropertiesOf(leaves), state("birch_leaves", "distance", "3", "waterlogged", "true")},
		{state("scaffolding").WithPropertiesOf(leaves), state("scaffolding", "waterlogged", "true")},
		{state("oak_leaves").Flammable(), true},
		{leaves.Flammable(), false},
		{state("crimson_planks").Flammable(), false},
		{state("potted_poppy").Flammable(), false},
		{state("snow", "layers", "8").OccludesFace(geom.Up), true},
		{state("glass").OccludesFace(geom.Up), false},
		{block.Must("bee_nest").HasBlockEntity(), true},
		{stone.Block().HasBlockEntity(), false},
		{state("air"), block.Air},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestSetSaysWhatIsWanted(t *testing.T) {
	for _, c := range []struct{ id, key, value, want string }{
		{"oak_log", "axis", "w", `got axis "w" for minecraft:oak_log, want x, y or z`},
		{"snow", "layers", "9", `got layers "9" for minecraft:snow, want 1 to 8`},
		{"oak_log", "axes", "x", `got property "axes" for minecraft:oak_log, want axis`},
		{"stone", "axis", "x", `got property "axis", want none: minecraft:stone has no properties`},
	} {
		if _, err := state(c.id).Set(c.key, c.value); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestQuarterTurn(t *testing.T) {
	for _, c := range []struct{ from, want block.State }{
		{state("oak_stairs", "shape", "inner_left"), state("oak_stairs", "shape", "inner_left", "facing", "east")},
		{state("oak_log", "axis", "x"), state("oak_log", "axis", "z")},
		{state("oak_log"), state("oak_log")},
		{state("end_rod"), state("end_rod")},
		{state("hopper", "facing", "west"), state("hopper", "facing", "north")},
		{state("oak_sign", "rotation", "13"), state("oak_sign", "rotation", "1")},
		{state("vine", "north", "true", "up", "true"), state("vine", "east", "true", "up", "true")},
		{state("tuff_wall", "west", "tall", "north", "low"), state("tuff_wall", "north", "tall", "east", "low")},
		{state("rail", "shape", "north_east"), state("rail", "shape", "south_east")},
		{state("rail", "shape", "east_west"), state("rail", "shape", "north_south")},
		{state("rail", "shape", "ascending_west"), state("rail", "shape", "ascending_north")},
		{state("jigsaw", "orientation", "up_east"), state("jigsaw", "orientation", "up_south")},
		{state("fire", "north", "true"), state("fire", "north", "true")},
	} {
		if got := c.from.Rotate(geom.Clockwise90); got != c.want {
			t.Errorf("%s: got %s, want %s", c.from, got, c.want)
		}
	}
}

func TestRotationTurnsSturdyFacesAndCanBeUndone(t *testing.T) {
	for s := range allStates {
		turned := s.Rotate(geom.Clockwise90)
		if back := turned.Rotate(geom.CounterClockwise90); back != s {
			t.Fatalf("got %s, want %s", back, s)
		}
		for _, d := range geom.Directions {
			if s.Sturdy(d) != turned.Sturdy(geom.Clockwise90.Direction(d)) {
				t.Fatalf("the %s face of %s is not found on %s", d, s, turned)
			}
		}
	}
}

func TestFluidStates(t *testing.T) {
	flow, err := block.DefaultFluidState(block.FlowingLavaFluid).Set("level", "6")
	if err != nil {
		t.Fatal(err)
	}
	level, err := flow.Set("falling", "false")
	if err != nil {
		t.Fatal(err)
	}
	_, sourceLevel := block.Water.Fluid().Set("level", "1")
	_, tooHigh := flow.Set("level", "9")
	for i, c := range []struct{ got, want any }{
		{flow.String(), "minecraft:flowing_lava[falling=true,level=6]"},
		{flow.Block(), state("lava", "level", "10")},
		{level.Block().Fluid(), level},
		{level.Height(), float32(6) / 9},
		{block.DefaultFluidState(block.WaterFluid).Block(), block.Water},
		{block.DefaultFluidState(block.NoFluid).Block(), block.Air},
		{fmt.Sprint(sourceLevel), `got property "level" for minecraft:water, want falling`},
		{fmt.Sprint(tooHigh), `got level "9" for minecraft:flowing_lava, want 1 to 8`},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestPlaceholder(t *testing.T) {
	made := make([]block.State, 8)
	var wg sync.WaitGroup
	for i := range made {
		wg.Go(func() {
			var err error
			if made[i], err = block.Placeholder("lab:fir_log", map[string]string{"mossy": "true", "axis": "y"}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if len(slices.Compact(made)) != 1 {
		t.Fatal("the same input gave different states")
	}
	s := made[0]
	lying, err := s.Set("axis", "x")
	if err != nil {
		t.Fatal(err)
	}
	_, found := block.Lookup("lab:fir_log")
	_, stoneErr := block.Placeholder("stone", nil)
	for i, c := range []struct{ got, want any }{
		{s.String(), "lab:fir_log[axis=y,mossy=true]"},
		{lying.String(), "lab:fir_log[axis=x,mossy=true]"},
		{s.Block().Default().String(), "lab:fir_log"},
		{s.Block().IsPlaceholder() && s.Solid() && s.SolidRender(), true},
		{s.WithAxis(geom.X).Rotate(geom.Half), s},
		{block.NewSet(s.Block()).Has(lying), true},
		{block.NewSet(block.Must("stone")).Has(s), false},
		{found, false},
		{stoneErr != nil, true},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestColorsTellRelativesApart(t *testing.T) {
	seen := map[string]block.Block{}
	for _, b := range block.All() {
		if f := b.Family(); f != block.FamilyLeaves && f != block.FamilyPlant && f != block.FamilyDoublePlant {
			continue
		}
		key := fmt.Sprint(b.Color())
		if other, ok := seen[key]; ok {
			t.Errorf("%s has the colour of %s", b, other)
		}
		seen[key] = b
	}
}
