package feature_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// An outcome is all that a run leaves behind, apart from its blocks.
type outcome struct {
	Placed   []bool
	Writes   []world.Event // and far writes, if they were watched
	Err      string
	Next     int64 // from the stream
	Draws    int64
	Pending  []placement.Pending
	Modified []geom.Pos
	Chunks   []chunkOutcome
}

type chunkOutcome struct {
	Pos           geom.ChunkPos
	Heights       []*world.Columns
	Ticks         []world.Tick
	Marks         []geom.Pos
	BlockEntities []world.BlockEntity
}

// A trial runs a placed feature at some origins, all within one budget.
type trial struct {
	ground  *world.World
	placed  *placement.Placed
	origins []geom.Pos
	seed    int64
	budget  int64
}

const writeKinds = world.OnWrite | world.OnFarWrite

func (tr trial) run(t *testing.T, watched world.EventKind) (*world.World, outcome) {
	var o outcome
	observer := world.ObserverFunc(watched, func(e *world.Event) {
		if e.Kind&writeKinds != 0 {
			o.Writes = append(o.Writes, *e)
		}
	})
	w, stream := tr.ground.Fork(), random.NewWorldgen(random.NewXoroshiro(tr.seed))
	options := world.Options{Budget: tr.budget, Observers: []world.Observer{observer}}
	c := placement.NewContext(world.NewRegion(t.Context(), w, geom.ChunkPos{}, stream, options), nil)
	for i := range int32(9) { // as decoration does
		c.Chunk(geom.ChunkPos{X: i%3 - 1, Z: i/3 - 1})
	}
	var placer placement.Placer
	for _, origin := range tr.origins {
		o.Placed = append(o.Placed, placer.Place(c, tr.placed, origin))
	}
	o.Err = fmt.Sprint(c.Close())
	o.Draws = stream.Draws()
	o.Next = stream.Long()
	pending, modified := placer.Buffers()
	o.Pending, o.Modified = append(o.Pending, pending...), append(o.Modified, modified...)
	for _, pos := range w.Changed() {
		chunk := must(w.Chunk(t.Context(), pos))(t)
		kept := chunkOutcome{Pos: pos, Ticks: chunk.Ticks(), Marks: chunk.Marks(), BlockEntities: chunk.BlockEntities()}
		for _, h := range world.Heightmaps {
			kept.Heights = append(kept.Heights, chunk.Heights(h))
		}
		o.Chunks = append(o.Chunks, kept)
	}
	return w, o
}

// check holds the short cuts of a run with only its writes watched, and of one
// that is unwatched, against a run with everything watched, which takes none.
// It returns the number of writes.
func (tr trial) check(t *testing.T, name string) int {
	t.Helper()
	plain, want := tr.run(t, world.OnAll)
	writes := len(want.Writes)
	for _, watched := range []world.EventKind{writeKinds, 0} {
		if watched == 0 {
			want.Writes = nil
		}
		w, got := tr.run(t, watched)
		if changes := must(plain.Diff(t.Context(), w))(t); len(changes) > 0 {
			t.Fatalf("%s, watching %b: got %d other blocks, first %v", name, watched, len(changes), changes[0])
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s, watching %b: got %+v, want %+v", name, watched, got, want)
		}
	}
	return writes
}

// rubble returns a world of some blocks in streaks, under a section of nothing
// but cave air. Each chest has a block entity.
func rubble(t *testing.T, r *rand.Rand, blocks []string) *world.World {
	d := world.Dimension{Name: datapack.Overworld, MinY: -16, Height: 64, GenMinY: -16, GenHeight: 64, Light: 15}
	w := world.New(d, 0, world.Repeat(world.NewChunk(d), world.Recipe{}))
	for i := range int32(9) {
		pos, chunk := geom.ChunkPos{X: i%3 - 1, Z: i/3 - 1}, world.NewChunk(d)
		var state block.State
		for p := range geom.Between(pos.Corner(d.MinY), pos.Corner(31).Offset(15, 0, 15)).All() {
			if p.Y >= 16 {
				state = block.CaveAir
			} else if r.IntN(6) == 0 {
				state = block.MustState(blocks[r.IntN(len(blocks))])
			}
			chunk.SetRawBlock(p, state)
			if state.Block().HasBlockEntity() && r.IntN(20) == 0 {
				chunk.SetBlockEntity(p, nbt.Compound{"id": nbt.String("minecraft:chest")})
			}
		}
		chunk.PrimeHeights()
		w.SetChunk(pos, chunk)
	}
	return w
}

// scatter returns origins all over the write zone, and a little beyond it and the world.
func scatter(r *rand.Rand, count int) (origins []geom.Pos) {
	for range count {
		origins = append(origins, geom.Pos{X: r.Int32N(52) - 18, Y: r.Int32N(44) - 20, Z: r.Int32N(52) - 18})
	}
	return origins
}

// Specified: a vein is the same whether its targets are remembered or asked, and its spheres merged or not.
func TestVeinShortcuts(t *testing.T) {
	v := newInventor(t, 1)
	blocks := strings.Fields("stone stone granite tuff dirt air cave_air water chest")
	ground := rubble(t, v.Rand, blocks)
	rule := func() string {
		match := fmt.Sprintf(`{"predicate_type": "block_match", "block": %q}`, v.oneOf(blocks...))
		levels := fmt.Sprintf(`{"predicate_type": "height_match", "min_inclusive": %d, "max_inclusive": %d}`, v.IntN(20)-16, v.IntN(30)-8)
		other := fmt.Sprintf(`{"predicate_type": "not", "rule": %s}`, match)
		both := fmt.Sprintf(`{"predicate_type": %q, "rules": [%s, %s]}`, v.oneOf("all_of", "any_of"), v.oneOf(match, other), levels)
		return v.oneOf(match, other, both, v.definition(predicate.Rules.Types[v.IntN(len(predicate.Rules.Types))]))
	}
	writes := 0
	for i := range 400 {
		var targets []string
		for range 1 + v.IntN(3) {
			targets = append(targets, fmt.Sprintf(`{"target": %s, "state": %q}`, rule(), v.oneOf(blocks...)))
		}
		text := fmt.Sprintf(`{"placement": [], "feature": {"type": "ore", "size": %d, "discard_chance_on_air_exposure": %s, "targets": [%s]}}`,
			v.IntN(65), v.oneOf("0", "0", "0", "0.5", "1"), strings.Join(targets, ", "))
		placed := must(decodeText(v.codec, placement.PlacedFeatures, text))(t).(*placement.Placed)
		writes += trial{ground, placed, scatter(v.Rand, 6), int64(i), 1 + v.Int64N(20_000)}.check(t, text)
	}
	if writes < 50_000 {
		t.Errorf("got %d writes, which shows little", writes)
	}
}

// Specified: a walk leaves what the placer's buffers do, wherever the budget runs out.
func TestChainShortcuts(t *testing.T) {
	v := newInventor(t, 2)
	ground := rubble(t, v.Rand, []string{"stone", "air", "water"})
	writes := 0
	for i := range 600 {
		chain := []string{`{"type": "count", "count": 5}`}
		for range v.IntN(5) {
			invented := v.definition(placement.Modifiers.Types[v.IntN(len(placement.Modifiers.Types))])
			chain = slices.Insert(chain, v.IntN(len(chain)+1), v.oneOf(invented, `{"type": "in_square"}`, `{"type": "count", "count": 3}`))
		}
		chain = append(chain, `{"type": "rarity_filter", "chance": 2}`)
		text := fmt.Sprintf(`{"feature": {"type": "simple_block", "to_place": {"id": "dirt"}}, "placement": [%s]}`, strings.Join(chain, ", "))
		placed := must(decodeText(v.codec, placement.PlacedFeatures, text))(t).(*placement.Placed)
		writes += trial{ground, placed, scatter(v.Rand, 3), int64(i), 1 + v.Int64N(800)}.check(t, text)
	}
	if writes < 1_000 {
		t.Errorf("got %d writes, which shows little", writes)
	}
}

// Specified: a walk stops where too many positions would wait, as the placer does.
func TestWalkKeepsThePendingLimit(t *testing.T) {
	const text = `{"feature": {"type": "no_op"}, "placement": [{"type": "count", "count": 3},
		{"type": "noise_threshold_count", "noise_level": 0, "below_noise": 1048575, "above_noise": 1048575}, {"type": "in_square"}]}`
	placed := must(decodeText(must(builtinCodec())(t), placement.PlacedFeatures, text))(t).(*placement.Placed)
	tr := trial{ground: fuzzWorlds()[0], placed: placed, origins: []geom.Pos{{}}}
	_, want := tr.run(t, world.OnEmit)
	_, got := tr.run(t, 0)
	if got.Err != want.Err || !slices.Equal(got.Pending, want.Pending) || !slices.Equal(got.Modified, want.Modified) {
		t.Errorf("got %q, %v and %d outputs, want %q, %v and %d", got.Err, got.Pending, len(got.Modified), want.Err, want.Pending, len(want.Modified))
	}
	if !strings.Contains(want.Err, "more positions wait") {
		t.Errorf("got %q, want the limit on positions", want.Err)
	}
}

// Specified: a box whose sizes stray beyond their bounds uses up the budget, and does not hang.
func TestAStrayCuboidIsPaidFor(t *testing.T) {
	const text = `{"feature": {"type": "no_op"}, "placement": [{"type": "cuboid", "y_size": 1, "include_interior": false,
		"xz_size": {"type": "clamped", "source": 1, "min_inclusive": 5000, "max_inclusive": 5000}}]}`
	placed := must(decodeText(must(builtinCodec())(t), placement.PlacedFeatures, text))(t).(*placement.Placed)
	_, got := trial{ground: fuzzWorlds()[0], placed: placed, origins: []geom.Pos{{}}, budget: fuzzBudget}.run(t, 0)
	if !strings.Contains(got.Err, "work budget") {
		t.Errorf("got %q, want the budget used up", got.Err)
	}
}

// Specified: features that pass over reads, when nobody watches those, leave what they otherwise do.
func TestUnreadShortcuts(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	grounds := []*world.World{
		rubble(t, r, strings.Fields("stone stone air air water sculk oak_leaves oak_log dirt snow")),
		rubble(t, r, strings.Fields(strings.Repeat("stone ", 30)+"air")),
	}
	for _, name := range strings.Fields("sculk_patch_deep_dark sculk_vein monster_room dripstone_cluster moss_patch fancy_oak") {
		placed := &placement.Placed{Feature: must(vanilla(t).Feature("minecraft:" + name))(t)}
		writes := 0
		for i := range 20 {
			origins := append(scatter(r, 30), geom.Pos{X: r.Int32N(16), Y: 16, Z: r.Int32N(16)})
			writes += trial{grounds[i%2], placed, origins, int64(i), 0}.check(t, name)
		}
		if writes == 0 {
			t.Errorf("%s wrote nothing, which shows nothing", name)
		}
	}
}
