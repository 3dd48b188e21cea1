package generator_test

import (
	"slices"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Recorded: the carving masks that 26.2 keeps in unfinished chunks, and the blocks under them.

// maskBit numbers a cell as saved masks do.
func maskBit(p geom.Pos, d world.Dimension) int { return int((p.Y-d.MinY)<<8 | p.Z&15<<4 | p.X&15) }

// maskedCells lists the cells that carvers ask to cut from a chunk.
func maskedCells(t *testing.T, terrain *generator.Terrain, pos geom.ChunkPos) (cells []geom.Pos) {
	mask := terrain.Mask(t.Context(), pos)
	for column := range int32(256) {
		p := pos.Corner(0).Offset(column&15, 0, column>>4)
		for bottom, top := range mask.Runs(p.X, p.Z) {
			for y := bottom; y <= top; y++ {
				cells = append(cells, p.AtY(y))
			}
		}
	}
	return cells
}

// packMask writes cells as Java's BitSet does, with no zeros at the end.
func packMask(cells []geom.Pos, d world.Dimension) (longs []int64) {
	for _, p := range cells {
		bit := maskBit(p, d)
		for len(longs) <= bit/64 {
			longs = append(longs, 0)
		}
		longs[bit/64] |= 1 << (bit % 64)
	}
	return longs
}

func TestOlderCarvingMasks(t *testing.T) {
	t.Parallel()
	got := scoreSaves(t, savedDimensions, func(t *testing.T, s olderSave, got scores) {
		terrain := s.terrain(t, generator.Carvers)
		for _, r := range s.records(t, 2, func(r chunkRecord) bool { return r.status == "carvers" || r.mask != nil }) {
			equal := slices.Equal(packMask(maskedCells(t, terrain, r.pos), s.Dimension()), r.mask)
			if !equal {
				t.Errorf("%v: the mask of chunk %v differs", s.savedDimension, r.pos)
			}
			got.count("chunks", equal)
			got.count(s.savedDimension.String(), equal)
			if r.isBareTerrain() {
				got.count("chunks of bare terrain", equal)
			}
		}
	})
	got.wantAll(t, "chunks")
	got.wantCount(t, "chunks of bare terrain", 688, 688)
	got.wantCount(t, "save-26.2 overworld", 140, 140)
	got.wantCount(t, "save-26.2 the_nether", 56, 56)
}

func TestOlderMaskChecksums(t *testing.T) {
	t.Parallel()
	for _, want := range []struct {
		dimension  string
		pos        geom.ChunkPos
		cells, sum int
	}{
		{"overworld", geom.ChunkPos{X: -39, Z: -254}, 2547, 113758982}, // caves
		{"overworld", geom.ChunkPos{X: -10, Z: -11}, 5479, 170869149},  // a canyon too
		{"the_nether", geom.ChunkPos{X: -14, Z: -35}, 1536, 41939613},
	} {
		s := savedDimension{windowsSave, want.dimension}.open(t)
		cells, sum := maskedCells(t, s.terrain(t, generator.Carvers), want.pos), 0
		for _, p := range cells {
			sum += maskBit(p, s.Dimension())
		}
		if len(cells) != want.cells || sum != want.sum {
			t.Errorf("%+v: got %d cells, whose bit numbers sum to %d", want, len(cells), sum)
		}
	}
}

// A finished chunk has lost its mask. But in the Nether only carvers made cave_air, and they spared no netherrack.
func TestOlderCaveAirIsMasked(t *testing.T) {
	t.Parallel()
	s := savedDimension{windowsSave, "the_nether"}.open(t)
	terrain, netherrack, got := s.terrain(t, generator.Carvers), block.MustState("netherrack"), scores{}
	for _, window := range windowsWithoutStructures(t, s) {
		for _, pos := range fewIfShort(chunksAround(window.Centre.pos(), 2), 4) {
			saved, mask := s.chunk(t, pos), terrain.Mask(t.Context(), pos)
			var inside, outside score
			for p := range blocksOfChunk(pos, s.Dimension()).All() {
				switch saved.RawBlock(p) {
				case block.CaveAir:
					inside.count(mask.Has(p))
				case netherrack:
					outside.count(!mask.Has(p))
				}
			}
			got.add("cave_air in the mask", inside)
			got.add("netherrack outside it", outside)
			got.count("chunks", inside.misses()+outside.misses() == 0)
		}
	}
	got.wantCount(t, "chunks", 75, 75)
	got.wantCount(t, "cave_air in the mask", 66_494, 66_494)
	got.wantAll(t, "netherrack outside it")
}

// substanceOf tells apart what an aquifer decides between. Any other block counts as rock.
func substanceOf(s block.State) block.State {
	if s == block.Air || s.Liquid() {
		return s
	}
	return block.MustState("stone")
}

// A masked cell asks the aquifer with a density of 0, so this tests aquifers apart from the final density.
func TestOlderAquifersInMasks(t *testing.T) {
	t.Parallel()
	s := savedDimension{windowsSave, "overworld"}.open(t)
	stages, masks, got := generator.InTwoStages(s.terrain(t, generator.Carvers)), s.terrain(t, generator.Carvers), scores{}
	for _, r := range s.records(t, 6, func(r chunkRecord) bool { return r.status == "carvers" }) {
		uncarved, carved, err := stages.Chunks(t.Context(), r.pos)
		must(t, err)
		saved := s.chunk(t, r.pos)
		for _, p := range maskedCells(t, masks, r.pos) {
			want := saved.RawBlock(p)
			equal := substanceOf(carved.RawBlock(p)) == substanceOf(want)
			got.count("masked cells", equal)
			if want == block.Air || want.Liquid() || want == uncarved.RawBlock(p) {
				got.count("masked cells that hold no feature", equal)
			}
		}
		for i, p := range carved.Marks() {
			got.count("marks", slices.Contains(saved.Marks(), p))
			if i >= len(uncarved.Marks()) {
				got.count("marks by carvers", slices.Contains(saved.Marks(), p))
			}
		}
	}
	if !testing.Short() { // one feature makes most of the misses, so a sample says nothing of their share
		got.wantCount(t, "masked cells", 76_463, 76_528)
	}
	got.wantAll(t, "masked cells that hold no feature")
	got.wantCount(t, "marks by carvers", 415, 415)
	got.wantAll(t, "marks")
}
