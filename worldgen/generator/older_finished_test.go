package generator_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/settle"
	"hzsh/worldgen/world"
)

// Recorded: finished chunks of a 26.2 save, which these tests make from its seed, terrain and features.
// The figures are the first and the last row of the table in section 7 of spec/terrain-chunks.md.

// A savedWindow is the chunks around a centre. The 3 by 3 in the middle are compared.
type savedWindow struct {
	Save, Dimension string
	Centre          chunkPair
	// Order is fitted, and not recorded: a search kept whichever order of decoration
	// best reproduced this very window.
	Order []chunkPair
}

// A chunkPair is x and z, as the recordings write them.
type chunkPair [2]int32

func (p chunkPair) pos() geom.ChunkPos { return geom.ChunkPos{X: p[0], Z: p[1]} }

func (w savedWindow) fittedOrder() (order []geom.ChunkPos) {
	for _, pair := range w.Order {
		order = append(order, pair.pos())
	}
	return order
}

// windowsWithoutStructures returns those with none within two chunks of the centre.
func windowsWithoutStructures(t *testing.T, s olderSave) []savedWindow {
	windows := slices.DeleteFunc(reference.JSON[[]savedWindow](t, "recorded/terrain/orders.json"), func(w savedWindow) bool {
		if (savedDimension{path.Join("recorded", w.Save), w.Dimension}) != s.savedDimension {
			return true
		}
		return slices.ContainsFunc(chunksAround(w.Centre.pos(), 2), func(pos geom.ChunkPos) bool { return s.record(t, pos).hasStructures })
	})
	return fewIfShort(windows, 1)
}

var (
	smallMushrooms = block.Matching("brown_mushroom red_mushroom")
	seaPlants      = block.Matching("kelp kelp_plant seagrass tall_seagrass sea_pickle")
	flowingBlocks  = block.Matching("water lava bubble_column")
)

// isForgiven reports whether a difference may come from the ticks that the saved chunk
// has had, or from the sea plants, which 26.3 builds with other draws.
func isForgiven(got, want block.State) bool {
	switch {
	case smallMushrooms.Has(got), smallMushrooms.Has(want), seaPlants.Has(got), seaPlants.Has(want):
		return true
	case want.Family() == block.FamilyLeaves:
		return got.Block() == want.Block() && got.Fluid() == want.Fluid() // the distance differs
	case flowingBlocks.Has(want):
		return !got.BlocksMotion() || got.Family() == block.FamilyFalling
	}
	return false
}

// blockKind returns the column of the table that a block is counted in, or "".
func blockKind(b block.Block) string {
	switch name := resource.Short(b.Name()); {
	case strings.HasSuffix(name, "_log"):
		return "logs"
	case strings.HasSuffix(name, "_leaves"):
		return "leaves"
	case strings.HasSuffix(name, "_ore"):
		return strings.TrimPrefix(name, "deepslate_")
	}
	return ""
}

func compareFinished(ours, saved *world.Chunk, into scores) {
	var all, notAir score
	byBlock := make([]score, len(block.All())) // of the save's blocks, those that we have in the same place
	forgiven := true
	for i := range saved.SectionCount() {
		for j, want := range saved.Section(i) {
			got, want := plainAir(ours.Section(i)[j]), plainAir(want)
			all.count(got == want)
			if got != block.Air || want != block.Air {
				notAir.count(got == want)
				byBlock[want.Block()].count(got.Block() == want.Block())
			}
			forgiven = forgiven && (got == want || isForgiven(got, want))
		}
	}
	for b, found := range byBlock {
		if kind := blockKind(block.Block(b)); kind != "" {
			into.add(kind, found)
		}
	}
	into.add("all blocks", all)
	into.add("blocks but air", notAir)
	into.count("exact chunks", all.misses() == 0)
	into.count("exact chunks, forgiving", forgiven)
}

func compareWindow(t *testing.T, w *world.World, s olderSave, window savedWindow, into scores) {
	for _, pos := range chunksAround(window.Centre.pos(), 1) {
		ours, err := w.Chunk(t.Context(), pos)
		must(t, err)
		compareFinished(ours, s.chunk(t, pos), into)
	}
}

// windowFigures is a row of the table. The shares are percentages.
type windowFigures struct {
	all, notAir, logs, leaves, coal, otherOres string
	exact, forgiving                           int // chunks
}

func (f windowFigures) want(t *testing.T, got scores) {
	t.Helper()
	got.wantPercent(t, "all blocks", f.all)
	got.wantPercent(t, "blocks but air", f.notAir)
	if testing.Short() {
		return // one window says little about the rest
	}
	got.wantPercent(t, "logs", f.logs)
	got.wantPercent(t, "leaves", f.leaves)
	got.wantPercent(t, "coal_ore", f.coal)
	for _, ore := range []string{"copper_ore", "diamond_ore", "gold_ore", "iron_ore", "lapis_ore", "redstone_ore"} {
		got.wantPercent(t, ore, f.otherOres)
	}
	got.wantCount(t, "exact chunks", f.exact, 99)
	got.wantCount(t, "exact chunks, forgiving", f.forgiving, 99)
}

func TestOlderWindowsFromTheSeed(t *testing.T) {
	t.Parallel()
	s := savedDimension{windowsSave, "overworld"}.open(t)
	terrain := s.terrain(t, generator.Carvers)
	got := scoreInBatches(t, windowsWithoutStructures(t, s), 1, func(t *testing.T, windows []savedWindow, got scores) {
		w := withOlderFeatures(t, olderWorld(t, terrain), chunksAround(windows[0].Centre.pos(), 2))
		compareWindow(t, w, s, windows[0], got)
	})
	windowFigures{
		all: "99.67", notAir: "98.99", logs: "62", leaves: "67", coal: "97.4", otherOres: "98.8",
		exact: 4, forgiving: 10,
	}.want(t, got)
}

// Here the terrain too is from 26.2's files, upgraded.
func TestOlderWindowsInFittedOrders(t *testing.T) {
	t.Parallel()
	s := savedDimension{windowsSave, "overworld"}.open(t)
	terrain, err := game(t, "26.2").Terrain(s.dimension, generator.Options{Seed: s.seed})
	must(t, err)
	got := scoreInBatches(t, windowsWithoutStructures(t, s), 1, func(t *testing.T, windows []savedWindow, got scores) {
		window := windows[0]
		w := withOlderFeatures(t, olderWorld(t, terrain), window.fittedOrder())
		compareWindow(t, w, s, window, got)

		must(t, settle.Chunks(t.Context(), w, chunksAround(window.Centre.pos(), 2), func(world.Change) {}))
		settled := scores{}
		compareWindow(t, w, s, window, settled)
		got.add("settled blocks", settled["all blocks"])
		got.add("settled chunks", settled["exact chunks"])
	})
	windowFigures{
		all: "99.87", notAir: "99.60", logs: "99.6", leaves: "98.7", coal: "99.7", otherOres: "99.9",
		exact: 31, forgiving: 77,
	}.want(t, got)

	// The table is of chunks that have not ticked. Most of the save's have, so settling must bring ours nearer.
	t.Logf("settled: all blocks: %v; exact chunks: %v", got["settled blocks"], got["settled chunks"])
	if !testing.Short() && got["settled blocks"].equal <= got["all blocks"].equal {
		t.Errorf("got %v after settling, want more than the %v before", got["settled blocks"], got["all blocks"])
	}
}

// The table has no row for the End. Nothing there flows or was changed by 26.3, so with fitted orders all must match.
func TestOlderEndWindows(t *testing.T) {
	t.Parallel()
	s := savedDimension{unfinishedB, "the_end"}.open(t)
	bare, got := olderWorld(t, s.terrain(t, generator.Carvers)), scores{}
	for _, window := range windowsWithoutStructures(t, s) {
		compareWindow(t, withOlderFeatures(t, bare, window.fittedOrder()), s, window, got)
	}
	got.wantCount(t, "exact chunks", 27, 27)
}
