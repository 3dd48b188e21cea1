package decorate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Expected values here are specified: by the rule for seeds, applied by hand in sink.

const worldSeed = -77

var (
	centre    = geom.ChunkPos{X: 3, Z: -5}
	errBroken = errors.New("broken")
)

// bench is a world whose features record that they ran.
type bench struct {
	t     *testing.T
	world *world.World
	ran   []string
	quiet bool
}

// newBench gives the chunks at these offsets from the centre a biome each.
func newBench(t *testing.T, biomes map[geom.ChunkPos]string) *bench {
	dimension := world.Dimension{MinY: -16, Height: 32}
	b := &bench{t: t, world: world.New(dimension, worldSeed, world.Repeat(world.NewChunk(dimension), world.Recipe{}))}
	for offset, id := range biomes {
		chunk := world.NewChunk(dimension)
		chunk.FillBiome(world.BiomeNamed(id))
		b.world.SetChunk(geom.ChunkPos{X: centre.X + offset.X, Z: centre.Z + offset.Z}, chunk)
	}
	return b
}

// sink is a feature that notes its name and the slot that its stream was seeded
// for. The one named broken does not load, and the one named fails fails.
type sink struct {
	*bench
	name string
}

func (sink) FeatureID() string { return "" }

func (s sink) Load() (*placement.Placed, error) {
	if s.name == "broken" {
		return nil, errBroken
	}
	decoder := codec.Codec{Schema: codec.NewSchema(feature.Families()...)}
	placed, err := decoder.Decode(placement.PlacedFeatures, jsontree.Embed(feature.Custom(s.name, s.place)))
	return placed.(*placement.Placed), err
}

func (s sink) place(c *placement.Context, origin geom.Pos) bool {
	if s.quiet {
		return false
	}
	if want := (geom.Pos{X: 48, Y: -16, Z: -80}); origin != want {
		s.t.Errorf("got the origin %v, want %v", origin, want)
	}
	first, base := c.Rand.Long(), NewStream().SetDecorationSeed(worldSeed, 48, -80)
	for salt := range int64(30_000) {
		if salt%10_000 < 10 && random.NewWorldgen(random.NewXoroshiro(base+salt)).Long() == first {
			s.ran = append(s.ran, fmt.Sprintf("%s@%d.%d", s.name, salt/10_000, salt%10_000))
		}
	}
	if s.name == "fails" {
		c.Fail(errBroken)
	}
	return s.name == "a"
}

func (b *bench) order(all []*biome.Listing) *Order {
	for _, listing := range all {
		for _, entries := range listing.Steps {
			for i, entry := range entries {
				entries[i].Source = sink{b, entry.Name}
			}
		}
	}
	order, err := NewOrder(all)
	if err != nil {
		b.t.Fatal(err)
	}
	return order
}

func (b *bench) context() *placement.Context {
	return placement.NewContext(world.NewRegion(b.t.Context(), b.world, centre, NewStream(), world.Options{}), nil)
}

func (b *bench) expect(d *Decorator, want string, wantErr error) (anyPlaced bool) {
	b.t.Helper()
	b.ran = nil
	c := b.context()
	anyPlaced = d.Decorate(c)
	if err, got := c.Close(), strings.Join(b.ran, " "); got != want || !errors.Is(err, wantErr) {
		b.t.Errorf("got %q and the error %v, want %q and %v", got, err, want, wantErr)
	}
	return anyPlaced
}

func TestDecorateRunsTheUnionOfNineChunks(t *testing.T) {
	b := newBench(t, map[geom.ChunkPos]string{{}: "b0", {X: -1, Z: 1}: "b1", {X: 2}: "b2", {X: 1}: "outsider"})
	order := b.order(listings("a c||z", "a c d||y z", "a far c"))
	d := New(order, Options{})
	for range 2 {
		if !b.expect(d, "a@0.0 c@0.2 d@0.3 y@2.0 z@2.1", nil) || d.Current() != nil {
			t.Error("want a feature placed, and no current one")
		}
	}
	b.expect(New(order, Options{Steps: []int{2}}), "y@2.0 z@2.1", nil)
	if b.expect(New(order, Options{Only: []string{"z", "d", "far"}}), "d@0.3 z@2.1", nil) {
		t.Error("got placed, though every feature returned false")
	}

	b.quiet = true
	c := b.context()
	if allocations := testing.AllocsPerRun(10, func() { d.Decorate(c) }); allocations > 0 || c.Close() != nil {
		t.Errorf("a chunk costs %v allocations, want none", allocations)
	}
}

func TestForeignBiomesBringTheirOwnOrder(t *testing.T) {
	b := newBench(t, map[geom.ChunkPos]string{{}: "b0", {X: 1}: "b1"})
	both := listings("a c|x", "c a d|y")
	foreign := b.order(both[1:])
	d := New(b.order(both[:1]), Options{ForeignBiome: func(string) (*Order, error) { return foreign, nil }})
	b.expect(d, "a@0.0 c@0.1 d@0.2 x@1.0 y@1.0", nil)
}

func TestFailuresKeepTheMarker(t *testing.T) {
	b := newBench(t, map[geom.ChunkPos]string{{}: "b0"})
	for name, want := range map[string]string{"fails": "a@0.0 fails@0.1", "broken": "a@0.0"} {
		d := New(b.order(listings("a "+name+" c")), Options{})
		b.expect(d, want, errBroken)
		if current := d.Current(); current == nil || current.Name != name || current.Slot != (Slot{0, 1}) {
			t.Errorf("got the current feature %v, want %s", current, name)
		}
	}
}

func TestSkippingKeepsIndices(t *testing.T) {
	b := newBench(t, map[geom.ChunkPos]string{{}: "b0"})
	var skipped []string
	d := New(b.order(listings("a broken c")), Options{Skip: func(name string, _ error) { skipped = append(skipped, name) }})
	b.expect(d, "a@0.0 c@0.2", nil)
	b.expect(d, "a@0.0 c@0.2", nil)
	if !slices.Equal(skipped, []string{"broken"}) {
		t.Errorf("got %q skipped, want broken, once", skipped)
	}
}

func TestSlotSeedsAsDecorationDoes(t *testing.T) {
	b := newBench(t, nil)
	c := b.context()
	Slot{Step: 2, Index: 7}.Seed(c.Rand, worldSeed, centre)
	if (sink{b, "a"}).place(c, centre.Corner(-16)); !slices.Equal(b.ran, []string{"a@2.7"}) || c.Close() != nil {
		t.Errorf("got %q, want a@2.7", b.ran)
	}
}
