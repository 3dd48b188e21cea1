package generator_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// This file reads the three saves of 26.2. The first has windows of 7 by 7 chunks,
// and the others mostly lone chunks that the game had not finished.
const (
	windowsSave = "recorded/save-26.2"
	unfinishedA = "recorded/terrain/unfinished-26.2/a"
	unfinishedB = "recorded/terrain/unfinished-26.2/b"
)

// A savedDimension names one dimension of a save.
type savedDimension struct{ folder, dimension string }

var savedDimensions = []savedDimension{
	{windowsSave, "overworld"}, {windowsSave, "the_nether"},
	{unfinishedA, "overworld"}, {unfinishedA, "the_nether"},
	{unfinishedB, "overworld"}, {unfinishedB, "the_nether"}, {unfinishedB, "the_end"},
}

func (d savedDimension) String() string { return path.Base(d.folder) + " " + d.dimension }

// An olderSave is an open savedDimension.
type olderSave struct {
	savedDimension
	*anvil.Save
	seed int64
}

func (d savedDimension) open(t *testing.T) olderSave {
	t.Helper()
	save, err := anvil.Open(hostfs.Disk, reference.Path(t, d.folder), world.Dimension{Name: resource.Qualify(d.dimension)})
	must(t, err)
	seed, err := save.Seed()
	must(t, err)
	return olderSave{d, save, seed}
}

// terrain returns what 26.3's files make of the save's seed.
func (s olderSave) terrain(t *testing.T, until generator.Stage) *generator.Terrain {
	return terrainWithOlderBiomes(t, s.dimension, generator.Options{Seed: s.seed, Until: until})
}

// blendedChunks are three groups in the overworld of unfinishedB whose heights and biomes are
// not the seed's. Most likely the game blended them with chunks of an older version.
var blendedChunks = []struct{ from, to geom.ChunkPos }{
	{geom.ChunkPos{X: -292, Z: -21}, geom.ChunkPos{X: -289, Z: -20}},
	{geom.ChunkPos{X: -208, Z: 32}, geom.ChunkPos{X: -202, Z: 33}},
	{geom.ChunkPos{X: -247, Z: -105}, geom.ChunkPos{X: -226, Z: -104}},
}

func (d savedDimension) isBlended(pos geom.ChunkPos) bool {
	if d != (savedDimension{unfinishedB, "overworld"}) {
		return false
	}
	for _, group := range blendedChunks {
		if geom.Between(group.from.Corner(0), group.to.Corner(0)).Contains(pos.Corner(0)) {
			return true
		}
	}
	return false
}

// positions lists the chunks that the seed accounts for, region by region.
func (s olderSave) positions() []geom.ChunkPos {
	return slices.DeleteFunc(slices.Collect(s.Chunks()), s.isBlended)
}

func (s olderSave) chunk(t *testing.T, pos geom.ChunkPos) *world.Chunk {
	t.Helper()
	c, err := s.Chunk(t.Context(), pos)
	must(t, err)
	return c
}

// A chunkRecord is the tags of a saved chunk that package anvil has no use for.
type chunkRecord struct {
	pos           geom.ChunkPos
	status        string        // as 26.2 names it
	hasStructures bool          // whether any reaches it
	mask          nbt.LongArray // what carvers asked to cut; kept until the chunk is finished
}

func (s olderSave) record(t *testing.T, pos geom.ChunkPos) chunkRecord {
	t.Helper()
	name := fmt.Sprintf("dimensions/minecraft/%s/region/r.%d.%d.mca", s.dimension, pos.X>>5, pos.Z>>5)
	region, err := os.ReadFile(filepath.Join(s.Path(), name))
	must(t, err)
	sector := binary.BigEndian.Uint32(region[4*(pos.Z&31<<5|pos.X&31):]) >> 8
	const header = 5 // the length, and the compression, which is zlib in these saves
	inflated, err := zlib.NewReader(bytes.NewReader(region[sector*4096+header:]))
	must(t, err)
	data, err := io.ReadAll(inflated)
	must(t, err)
	tree, err := nbt.Decode(data)
	must(t, err)
	mask, _ := nbt.Get[nbt.LongArray](tree, "carving_mask")
	return chunkRecord{
		pos:           pos,
		status:        resource.Short(tree.Text("Status")),
		hasStructures: len(tree.Compound("structures").Compound("References")) > 0,
		mask:          mask,
	}
}

// records returns those that pass a test. Under -short it reads only some, and returns a few.
func (s olderSave) records(t *testing.T, few int, wanted func(chunkRecord) bool) (records []chunkRecord) {
	for _, pos := range fewIfShort(s.positions(), 20*few) {
		if r := s.record(t, pos); wanted(r) {
			records = append(records, r)
		}
	}
	return fewIfShort(records, few)
}

// isBareTerrain reports whether the chunk has whole terrain, no features of its own, and no structure.
func (r chunkRecord) isBareTerrain() bool { return r.status == "carvers" && !r.hasStructures }

// scoreSaves measures some saved dimensions side by side.
func scoreSaves(t *testing.T, dimensions []savedDimension, measure func(t *testing.T, s olderSave, got scores)) scores {
	reference.Path(t, windowsSave) // so that the test itself skips without the saves, and not its parts
	return scoreInBatches(t, dimensions, 1, func(t *testing.T, batch []savedDimension, got scores) {
		measure(t, batch[0].open(t), got)
	})
}
