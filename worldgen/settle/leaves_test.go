package settle

import (
	"context"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ignore(world.Change) {}

// loosen puts a leaf at a distance, with a tick due.
func loosen(w *world.World, p geom.Pos, leaf block.State, distance int32) {
	c := must(w.EditChunk(context.Background(), p.Chunk()))
	leaf, _ = leaf.WithInt(block.Distance, distance)
	c.SetRawBlock(p, leaf)
	c.AddTick(world.Tick{Pos: p, Target: leaf.Block().Name(), Delay: 1})
}

// Specified: a leaf is one further than its nearest neighbour, up to 7.
func TestLeavesCountFromTheLog(t *testing.T) {
	d := world.Dimension{Height: 16, GenHeight: 16}
	for _, start := range []int32{1, furthest} {
		w := world.New(d, 0, world.Repeat(world.NewChunk(d), world.Recipe{}))
		log := geom.Pos{X: 19, Y: 5} // so that the row runs into the chunk that is settled first
		must(w.EditChunk(t.Context(), log.Chunk())).SetRawBlock(log, block.MustState("oak_log"))
		for n := int32(1); n <= 9; n++ {
			loosen(w, log.Offset(-n, 0, 0), block.MustState("oak_leaves"), start)
		}
		if err := Chunks(t.Context(), w, []geom.ChunkPos{{}, {X: 1}}, ignore); err != nil {
			t.Fatal(err)
		}
		for n := int32(1); n <= 9; n++ {
			if got := must(w.Block(t.Context(), log.Offset(-n, 0, 0))).Int(block.Distance); got != min(n, furthest) {
				t.Errorf("from %d, %d blocks out: got distance %d", start, n, got)
			}
		}
		if left := must(w.Chunk(t.Context(), geom.ChunkPos{})).Ticks(); len(left) > 0 {
			t.Errorf("got the ticks %v left over", left)
		}
	}
}

// Recorded: in chunks that have ticked, the leaves find the game's distances again.
// This gives every leaf a tick. The game gave none to a few, deep in a crown, and
// those keep the tree's higher value: some have a 2 right beside a log.
func TestLeavesAgreeWithTheSave(t *testing.T) {
	save := must(anvil.Open(hostfs.Disk, reference.Path(t, "recorded/save-26.2"), world.Dimension{Name: "minecraft:overworld"}))
	original, saved := world.New(save.Dimension(), 0, save), slices.Collect(save.Chunks())
	hasTicked := func(pos geom.ChunkPos) bool {
		if !slices.Contains(saved, pos) {
			return false
		}
		c := must(original.Chunk(t.Context(), pos)).Clone()
		return c.Stage == world.StageFull && len(c.Marks()) == 0 && len(c.TakeTicks(block.FamilyLeaves, nil)) == 0
	}
	leaves, lower := 0, 0
	for _, pos := range saved {
		around := geom.Between(geom.Pos{X: pos.X - 1, Z: pos.Z - 1}, geom.Pos{X: pos.X + 1, Z: pos.Z + 1})
		if slices.ContainsFunc(slices.Collect(around.All()), func(p geom.Pos) bool { return !hasTicked(geom.ChunkPos{X: p.X, Z: p.Z}) }) {
			continue
		}
		w, c := original.Fork(), must(original.Chunk(t.Context(), pos))
		for p := range geom.Between(pos.Corner(50), pos.Corner(160).Offset(15, 0, 15)).All() {
			if s := c.Block(p); s.Family() == block.FamilyLeaves {
				loosen(w, p, s, furthest)
				leaves++
			}
		}
		if err := Chunks(t.Context(), w, []geom.ChunkPos{pos}, ignore); err != nil {
			t.Fatal(err)
		}
		for _, c := range must(original.Diff(t.Context(), w)) {
			if lower++; c.After.Int(block.Distance) >= c.Before.Int(block.Distance) {
				t.Errorf("%v: got %v, want %v", c.Pos, c.After, c.Before)
			}
		}
	}
	t.Logf("%d of %d leaves are lower", lower, leaves)
	if 100*lower > leaves || leaves < 1000 {
		t.Errorf("got %d of %d leaves lower than the game's, want at most 1%% of at least 1000", lower, leaves)
	}
}
