package generator_test

import (
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Recorded: chunks that 26.2 saved after their carvers. The game stops a chunk there only
// because it is decorating a neighbour, whose features spill into it.

// decoratedNeighbours returns, for each such chunk, the neighbours that had their features, by x and then z.
func decoratedNeighbours(t *testing.T, s olderSave, chunks []chunkRecord) map[geom.ChunkPos][]geom.ChunkPos {
	neighbours := map[geom.ChunkPos][]geom.ChunkPos{}
	if s.folder == windowsSave {
		// This save has no list, and of the neighbours only those in the same window.
		saved := s.positions()
		for _, r := range chunks {
			neighbours[r.pos] = slices.DeleteFunc(chunksAround(r.pos, 1), func(pos geom.ChunkPos) bool {
				return !slices.Contains(saved, pos) || s.chunk(t, pos).Stage < world.StageFeatures
			})
		}
		return neighbours
	}
	type listed struct {
		geom.ChunkPos
		Dimension string
		Decorated []chunkPair
	}
	for _, c := range reference.JSON[struct{ Chunks []listed }](t, s.folder+".json").Chunks {
		if c.Dimension != s.dimension {
			continue
		}
		for _, offset := range c.Decorated {
			neighbours[c.ChunkPos] = append(neighbours[c.ChunkPos], geom.ChunkPos{X: c.X + offset[0], Z: c.Z + offset[1]})
		}
		slices.SortFunc(neighbours[c.ChunkPos], geom.ChunkPos.Compare)
	}
	return neighbours
}

func compareBlocks(got, want *world.Chunk) (blocks score) {
	for i := range want.SectionCount() {
		ours := got.Section(i)
		for j, s := range want.Section(i) {
			blocks.count(plainAir(ours[j]) == plainAir(s))
		}
	}
	return blocks
}

func TestOlderUnfinishedChunks(t *testing.T) {
	t.Parallel()
	dimensions := savedDimensions
	if testing.Short() {
		dimensions = slices.DeleteFunc(slices.Clone(dimensions), func(d savedDimension) bool { return d.folder != unfinishedB })
	}
	got := scoreSaves(t, dimensions, func(t *testing.T, s olderSave, got scores) {
		bare, chunks := olderWorld(t, s.terrain(t, generator.Carvers)), s.records(t, 3, chunkRecord.isBareTerrain)
		neighbours := decoratedNeighbours(t, s, chunks)
		for _, r := range chunks {
			saved := s.chunk(t, r.pos)
			alone, err := bare.Chunk(t.Context(), r.pos)
			must(t, err)
			got.add(s.savedDimension.String()+", alone", compareBlocks(alone, saved))
			spilledOn, err := withOlderFeatures(t, bare, neighbours[r.pos]).Chunk(t.Context(), r.pos)
			must(t, err)
			got.add(s.savedDimension.String()+", with neighbours", compareBlocks(spilledOn, saved))
		}
	})
	withNeighbours := map[string]string{"overworld": "99.98", "the_nether": "99.89"}
	for _, d := range dimensions {
		alone, spilledOn := d.String()+", alone", d.String()+", with neighbours"
		figure, ok := withNeighbours[d.dimension]
		switch {
		case !ok: // the End, below
		case testing.Short():
			// Spill varies too much from chunk to chunk for three of them to meet the figures.
			got.wantPercent(t, spilledOn, "99.6")
			if got[spilledOn].equal <= got[alone].equal {
				t.Errorf("%s: got %v, want more than the %v alone", spilledOn, got[spilledOn], got[alone])
			}
		default:
			got.wantPercent(t, alone, "99.6")
			got.wantPercent(t, spilledOn, figure)
		}
	}
	const endBlocks = 70 * 16 * world.SectionVolume
	got.wantCount(t, "b the_end, alone", endBlocks-3, endBlocks)
	got.wantCount(t, "b the_end, with neighbours", endBlocks, endBlocks)
}

// 26.3 restores the top by runs of the whole mask, and under water too. So it has grass on some dirt that 26.2 left bare.
func TestOlderRestoredTops(t *testing.T) {
	t.Parallel()
	dirt, overworlds := block.MustState("dirt"), []savedDimension{{unfinishedA, "overworld"}, {unfinishedB, "overworld"}}
	got := scoreSaves(t, overworlds, func(t *testing.T, s olderSave, got scores) {
		stages := generator.InTwoStages(s.terrain(t, generator.Carvers))
		for _, r := range s.records(t, 4, chunkRecord.isBareTerrain) {
			uncarved, carved, err := stages.Chunks(t.Context(), r.pos)
			must(t, err)
			saved := s.chunk(t, r.pos)
			var tops score
			for p := range blocksOfChunk(r.pos, s.Dimension()).All() {
				if uncarved.RawBlock(p) != dirt || carved.RawBlock(p).Family() != block.FamilySnowySoil {
					continue
				}
				equal := saved.RawBlock(p) == carved.RawBlock(p)
				tops.count(equal)
				if carved.RawBlock(p.Up(1)) == block.Water {
					got.count("under water", equal)
				}
			}
			got.add("tops", tops)
			got.count("chunks", tops.misses() == 0)
		}
	})
	got.wantCount(t, "chunks", 426-11, 426)
	tops, wet := got["tops"], got["under water"]
	t.Logf("of %d restored tops, %d differ, %d of them under water; the figures are 48 and 9", tops.total, tops.misses(), wet.misses())
	if tops.misses() > 48 || wet.misses() > 9 {
		t.Errorf("got %d tops that differ, %d of them under water, want at most 48 and 9", tops.misses(), wet.misses())
	}
	if tops.equal == 0 && !testing.Short() {
		t.Error("got no restored top that the saves have too")
	}
}

// The overworld and the Nether draw their floors from different kinds of stream. No feature replaces bedrock.
func TestOlderBedrockFloors(t *testing.T) {
	t.Parallel()
	bedrock, dimensions := block.MustState("bedrock"), []savedDimension{{windowsSave, "overworld"}, {windowsSave, "the_nether"}}
	got := scoreSaves(t, dimensions, func(t *testing.T, s olderSave, got scores) {
		terrain, minY := s.terrain(t, generator.Materials), s.Dimension().MinY
		for _, r := range s.records(t, 1, chunkRecord.isBareTerrain) {
			ours, saved := chunkOf(t, terrain, r.pos), s.chunk(t, r.pos)
			for p := range geom.Between(r.pos.Corner(minY), r.pos.Corner(minY).Offset(15, 4, 15)).All() {
				got.count(s.dimension, (ours.RawBlock(p) == bedrock) == (saved.RawBlock(p) == bedrock))
			}
		}
	})
	for _, d := range dimensions {
		got.wantAll(t, d.dimension)
		if total := got[d.dimension].total; total < 61_440/2 && !testing.Short() {
			t.Errorf("%v: compared %d cells, want at least half of 61440", d, total)
		}
	}
}
