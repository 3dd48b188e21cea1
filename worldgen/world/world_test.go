package world_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

var (
	small = world.Dimension{MinY: -16, Height: 48, GenMinY: -16, GenHeight: 48}
	stone = block.MustState("stone")
)

const groundY = -9

func stoneWorld() *world.World {
	chunk := world.FlatChunk(small, slices.Repeat([]block.State{stone}, int(groundY-small.MinY+1)))
	return world.New(small, 1, world.Repeat(chunk, world.Recipe{}))
}

// A model is a world as a plain map of what was written, with its undo steps.
type model struct {
	world  *world.World
	blocks map[geom.Pos]block.State
	undo   []map[geom.Pos]block.State
}

func (m *model) at(p geom.Pos) block.State {
	if s, ok := m.blocks[p]; ok {
		return s
	}
	if p.Y <= groundY {
		return stone
	}
	return block.Air
}

// The places straddle chunks and sections, and are few enough to be hit again.
var (
	columns = []int32{-1, 0, 16}
	levels  = []int32{-16, groundY, groundY + 1, -1, 0, 31}
	states  = []block.State{block.Air, stone, block.Water, block.MustState("poppy")}
)

func (m *model) check(t *testing.T) {
	for _, x := range columns {
		surface := small.MinY
		for y := small.MinY; y <= small.MaxY(); y++ {
			p := geom.Pos{X: x, Y: y}
			if got, _ := m.world.Block(t.Context(), p); got != m.at(p) {
				t.Fatalf("at %v: got %v, want %v", p, got, m.at(p))
			}
			if !m.at(p).IsAir() {
				surface = y + 1
			}
		}
		if got, _ := m.world.Height(t.Context(), world.WorldSurface, x, 0); got != surface {
			t.Fatalf("surface at x %d: got %d, want %d", x, got, surface)
		}
	}
}

// Whatever the order of edits, feature writes, forks and undos, no world sees
// another's changes, and a heightmap is what a fresh scan would give.
func TestSharedStorageBehavesAsCopies(t *testing.T) {
	for seed := range uint64(200) {
		choose := rand.New(rand.NewPCG(seed, 0))
		models := []*model{{world: stoneWorld(), blocks: map[geom.Pos]block.State{}}}
		for range 40 {
			m := pick(choose, models)
			p := geom.Pos{X: pick(choose, columns), Y: pick(choose, levels)}
			s := pick(choose, states)
			switch pick(choose, []string{"edit", "write", "fork", "checkpoint", "undo"}) {
			case "edit":
				if err := m.world.Set(t.Context(), p, s); err != nil {
					t.Fatal(err)
				}
				m.blocks[p] = s
			case "write":
				r := world.NewRegion(t.Context(), m.world, geom.ChunkPos{}, random.NewLegacy(0), world.Options{})
				if !r.Set(p, s, world.Quiet) || r.Close() != nil {
					t.Fatalf("the write at %v was not taken", p)
				}
				m.blocks[p] = s
			case "fork":
				models = append(models, &model{world: m.world.Fork(), blocks: maps.Clone(m.blocks)})
			case "checkpoint":
				m.world.Checkpoint()
				m.undo = append(m.undo, maps.Clone(m.blocks))
			case "undo":
				if last := len(m.undo) - 1; m.world.Undo() != (last >= 0) {
					t.Fatalf("undo disagrees with %d checkpoints", len(m.undo))
				} else if last >= 0 {
					m.blocks, m.undo = m.undo[last], m.undo[:last]
				}
			}
			for _, each := range models {
				each.check(t)
			}
		}
	}
}

func pick[T any](choose *rand.Rand, items []T) T { return items[choose.IntN(len(items))] }

func TestUndoKeepsTheLastCheckpoints(t *testing.T) {
	w := stoneWorld()
	for x := range int32(world.MaxUndo + 3) {
		w.Checkpoint()
		if err := w.Set(t.Context(), geom.Pos{X: x}, stone); err != nil {
			t.Fatal(err)
		}
	}
	undone := 0
	for w.Undo() {
		undone++
	}
	left, err := w.Diff(t.Context(), world.New(small, 1, w.Source()))
	if undone != world.MaxUndo || len(left) != 3 || err != nil {
		t.Errorf("undid %d and left %v, %v; want %d and three blocks", undone, left, err, world.MaxUndo)
	}
}
