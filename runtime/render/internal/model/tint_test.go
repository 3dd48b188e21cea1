package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// The list is of the blocks whose drawn parts the game tints by biome, from a model's memory.
func TestATintChangesTheColoursOfSomeBlocksAndNoShape(t *testing.T) {
	want := strings.Fields(`acacia_leaves bush dark_oak_leaves fern grass_block jungle_leaves large_fern leaf_litter
		mangrove_leaves oak_leaves potted_fern short_grass sugar_cane tall_grass vine water water_cauldron`)
	l := NewLibrary()
	var got []string
	for _, b := range block.All() {
		plain, tinted := l.Of(b.Default()), l.Tinted(b.Default(), Tint(rgb(0xff00ff)))
		if plain.Color != tinted.Color {
			got = append(got, resource.Short(b.Name()))
		}
		if !slices.EqualFunc(slices.Concat(plain.Quads, plain.Plan), slices.Concat(tinted.Quads, tinted.Plan), sameShape) {
			t.Errorf("%v: a tint changes its shape", b)
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("got tints on %v, want them on %v", got, want)
	}
}

func sameShape(a, b Quad) bool {
	for i := range a.Texture {
		if a.Texture[i].A != b.Texture[i].A {
			return false
		}
	}
	a.Texture = b.Texture
	return a == b
}

func TestTheSoilUnderGrassKeepsItsColour(t *testing.T) {
	l, grass := NewLibrary(), block.MustState("grass_block")
	for i, q := range l.Tinted(grass, Tint(rgb(0xff00ff))).Quads {
		plain := l.Of(grass).Quads[i]
		const first, last = 0, len(Texture{}) - 1
		if (q.Texture[first] == plain.Texture[first]) != (q.Facing == geom.Down) || (q.Texture[last] == plain.Texture[last]) == (q.Facing == geom.Up) {
			t.Errorf("face %v: got the corners %v and %v", q.Facing, q.Texture[first], q.Texture[last])
		}
	}
}

func tintOf(c world.Colors, pigment Pigment) Tint {
	scheme := SchemeOf(c)
	return scheme.At(pigment, geom.Pos{})
}

// Specified: the climates are those of the game's biomes of these names.
func TestClimatesLookTheirPart(t *testing.T) {
	for _, pigment := range []Pigment{Grass, Foliage} {
		of := func(temperature, downfall float32) Tint {
			return tintOf(world.Colors{Temperature: temperature, Downfall: downfall}, pigment)
		}
		snowy, plains, jungle, savanna := of(0, 0.5), of(0.8, 0.4), of(0.95, 0.9), of(2, 0)
		if savanna.R < savanna.G || plains.R >= plains.G || jungle.R >= plains.R || snowy.B <= plains.B {
			t.Errorf("pigment %d: got savanna %v, plains %v, jungle %v and snowy plains %v, want straw, green, greener and bluer",
				pigment, savanna, plains, jungle, snowy)
		}
		if of(math.MaxFloat32, -3) != savanna || of(-math.MaxFloat32, 0.5) != snowy {
			t.Errorf("pigment %d: a climate beyond the scale does not have the colour of its end", pigment)
		}
	}
}

func TestOwnColoursComeBeforeTheClimate(t *testing.T) {
	own := world.Colors{Grass: rgb(0xc08040), Foliage: rgb(0), DryFoliage: rgb(0x030303), Water: rgb(0x040404), Temperature: 2}
	for pigment, want := range map[Pigment]Tint{Grass: Tint(own.Grass), Foliage: Tint(own.Foliage), DryFoliage: Tint(own.DryFoliage), Water: Tint(own.Water)} {
		if got := tintOf(own, pigment); got != want {
			t.Errorf("pigment %d: got %v, want %v", pigment, got, want)
		}
	}

	own.GrassModifier = world.DarkForestGrass
	if got := tintOf(own, Grass); got.R >= own.Grass.R || got.G >= own.Grass.G || got.R <= got.G {
		t.Errorf("in a dark forest: got %v, want a darker %v", got, own.Grass)
	}

	own.GrassModifier = world.SwampGrass
	swamp, seen := SchemeOf(own), map[Tint]bool{}
	for x := range int32(200) {
		seen[swamp.At(Grass, geom.Pos{X: x})] = true
	}
	if len(seen) != 2 || seen[Tint(own.Grass)] {
		t.Errorf("in a swamp: got %v, want two colours, and not the biome's own", seen)
	}
}
