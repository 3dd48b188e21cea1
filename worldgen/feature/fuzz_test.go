package feature_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// FuzzDefinition reads its text as each family. What decodes must encode to the
// same definition, and run within its budget: no pack may crash or hang us.
func FuzzDefinition(f *testing.F) {
	for i, t := range inventable() {
		f.Add(newInventor(f, uint64(i)).definition(t), uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		for _, family := range datapack.Schema.Families {
			if def, err := decodeText(must(builtinCodec())(t), family, text); err == nil {
				exercise(t, def, seed)
			}
		}
	})
}

// FuzzInvented reaches the mixes of types and extremes that changed bytes seldom do.
func FuzzInvented(f *testing.F) {
	types := slices.Concat(feature.Features.Types, placement.PlacedFeatures.Types)
	for seed := range uint64(3 * len(types)) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		v, kind := newInventor(t, seed), types[seed%uint64(len(types))]
		text := v.definition(kind)
		t.Log(text)
		exercise(t, must(decodeText(v.codec, kind.Family, text))(t), seed)
	})
}

// inventable lists the types. Anchors have no form but their short one, and are
// invented inside others.
func inventable() (types []*codec.Type) {
	for _, family := range feature.Families() {
		if family != value.Anchors {
			types = append(types, family.Types...)
		}
	}
	return types
}

func exercise(t *testing.T, def codec.Definition, seed uint64) {
	text := string(must(codec.Encode(def))(t).Compact())
	if again := must(decodeText(must(builtinCodec())(t), def.Meta().Type().Family, text))(t); !codec.Equal(def, again) {
		t.Fatalf("%s decodes to another definition", text)
	}
	ground, origins := fuzzSite(seed)
	for _, origin := range origins {
		watched, draws := runOnce(t, def, ground, origin, seed, &overtime{tb: t})
		plain, plainDraws := runOnce(t, def, ground, origin, seed)
		if changes := must(watched.Diff(t.Context(), plain))(t); draws >= 0 && plainDraws >= 0 && (len(changes) > 0 || draws != plainDraws) {
			t.Fatalf("at %v, being watched changed %d blocks, and made %d draws of %d", origin, len(changes), draws, plainDraws)
		}
	}
}

const fuzzBudget = 1 << 14

// runOnce returns the world after def has run, and the number of draws, or -1
// if the run failed.
func runOnce(t testing.TB, def codec.Definition, ground *world.World, origin geom.Pos, seed uint64, observers ...world.Observer) (*world.World, int64) {
	w, stream := ground.Fork(), random.NewXoroshiro(int64(seed))
	options := world.Options{Budget: fuzzBudget, Observers: observers}
	c := placement.NewContext(world.NewRegion(context.Background(), w, origin.Chunk(), stream, options), nil)
	switch def := def.(type) {
	case placement.Feature:
		c.PlaceFeature(def, origin)
	case *placement.Placed:
		new(placement.Placer).PlaceWithBiomeCheck(c, def, origin)
	}
	if err := c.Close(); err != nil {
		if err.Error() == "" {
			t.Error("got a failure with no message")
		}
		return w, -1
	}
	return w, int64(stream.Draws())
}

// overtime ends a test whose run goes on working without spending its budget.
type overtime struct {
	tb     testing.TB
	events int
}

func (*overtime) Kinds() world.EventKind { return world.OnAll }

func (o *overtime) Observe(*world.Event) {
	if o.events++; o.events > 64*fuzzBudget {
		o.tb.Fatalf("got %d events within a budget of %d steps", o.events, fuzzBudget)
	}
}

// fuzzSite picks a world and origins in it: a floor, a ceiling, rock, a surface,
// and one at the edge of what coordinates can hold.
func fuzzSite(seed uint64) (*world.World, []geom.Pos) {
	pick := rand.New(rand.NewPCG(seed, 1))
	edges := []int32{math.MinInt32, math.MinInt32 + 3, -30_000_000, -1, 0, 63, 64, 30_000_000, math.MaxInt32 - 3, math.MaxInt32}
	edge := func() int32 { return edges[pick.IntN(len(edges))] }
	worlds := fuzzWorlds()
	return worlds[pick.IntN(len(worlds))], []geom.Pos{
		{X: 8, Y: []int32{4, 8, 19}[pick.IntN(3)], Z: 8}, {Y: 28}, {X: edge(), Y: 28, Z: edge()}, {X: edge(), Y: edge(), Z: edge()},
	}
}

var fuzzWorlds = sync.OnceValue(func() (worlds []*world.World) {
	d := world.Dimension{Name: datapack.Overworld, Height: 64, GenHeight: 64, SeaLevel: 36, Light: 15}
	for _, kind := range [][2]string{{"grass_block", "air"}, {"sand", "water"}, {"snow_block", "air"}, {"end_stone", "air"}, {"netherrack", "lava"}} {
		stone, top, open := []block.State{block.MustState("stone")}, block.MustState(kind[0]), []block.State{block.MustState(kind[1])}
		column := slices.Concat(slices.Repeat(stone, 8), slices.Repeat(open, 12), slices.Repeat(stone, 7), []block.State{top}, slices.Repeat(open, 8))
		worlds = append(worlds, world.New(d, 0, world.Repeat(world.FlatChunk(d, column), world.Recipe{})))
	}
	return worlds
})
