package generator

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Stage is how far a chunk's terrain is taken.
type Stage uint8

// The stages, last first, so that the zero Stage is whole terrain. Every chunk has its biomes.
const (
	Carvers Stage = iota
	Materials
	Fill
	Biomes // and no blocks
)

// StageNames lists the stages in the order that they run.
var StageNames = []string{"biomes", "fill", "materials", "carvers"}

// ParseStage returns the stage with a name, and reports whether there is one.
func ParseStage(name string) (Stage, bool) {
	i := slices.Index(StageNames, name)
	return Biomes - Stage(i), i >= 0
}

func (s Stage) String() string { return StageNames[Biomes-s] }

// includes reports whether terrain that is taken as far as s goes through another stage.
func (s Stage) includes(other Stage) bool { return s <= other }

// Packs supplies what terrain needs that a Dimension does not hold.
type Packs interface {
	// Noise returns a noise that the game's code names.
	Noise(id string) (*density.Noise, error)
	// Carvers returns the carvers that a biome lists.
	Carvers(biome string) ([]carver.Carver, error)
	// Rules gives the tags, and the climates of biomes.
	Rules() *world.Rules
	// Edition says which version's biome lists to use.
	Edition() climate.Edition
}

// Options say which terrain of a dimension to make.
type Options struct {
	Seed   int64
	Until  Stage
	Budget int64 // the work allowed to one chunk; 0 means world.DefaultBudget
	Plain  bool  // take no shortcut, so that the shortcuts can be tested
	Store  Store // where to keep finished chunks, and to look for them first; may be nil

	// WorldPreset is the one under which the packs gave the dimension, if any. The
	// Recipe then leaves the dimension to the packs.
	WorldPreset string
}

// A Terrain is a dimension under one seed, before any feature. It is a world.Source,
// and goroutines may share it.
type Terrain struct {
	dimension *Dimension
	outline   Outline
	options   Options
	packs     Packs
	maker     maker
	inputs    hash.Hash // of all that the blocks depend on, while it is being bound
	digest    string
	layout    layout
	chunks    memo[geom.ChunkPos, *world.Chunk]
	sketches  memo[geom.ChunkPos, Sketch]
}

// keptSections bounds the finished chunks that a Terrain keeps at hand: some tens of megabytes.
const keptSections = 1 << 12

// keptSketches bounds the sketches likewise: under ten megabytes. Each search for a biome
// goes outward over the same chunks, and a pack may need one for each of its features.
const keptSketches = 1 << 15

// A maker is a Generator bound to a seed.
type maker interface {
	chunk(ctx context.Context, pos geom.ChunkPos) (*world.Chunk, error)
	story(ctx context.Context, pos geom.Pos) (Story, error)
	biome(ctx context.Context, cell geom.Pos) (world.Biome, error)
	chunkBiomes(ctx context.Context, pos geom.ChunkPos) ([]world.Biome, error)
	sampleBiome(ctx context.Context, cell geom.Pos) (world.Biome, error)
	column(ctx context.Context, x, z int32) ([]block.State, error)
	sketch(ctx context.Context, x, z int32) (Sketch, error)
}

// New returns the terrain of a dimension, which must not be an outline. The name is the dimension's id.
func New(d *Dimension, name string, packs Packs, options Options) (*Terrain, error) {
	t := &Terrain{dimension: d, outline: d.Outline(name, packs.Edition()), options: options, packs: packs, inputs: sha256.New()}
	t.dependOn(codec.DigestOf(d.Generator), t.outline.MinY, t.outline.Height, packs.Edition())
	var err error
	t.maker, err = d.Generator.bind(t)
	if err != nil {
		return nil, err
	}
	t.digest = hex.EncodeToString(t.inputs.Sum(nil)[:16])
	t.chunks.capacity = keptSections / int(t.outline.Height/16)
	t.sketches.capacity = keptSketches
	if m, isNoise := t.maker.(*noiseMaker); isNoise {
		t.layout = layout{t.outline.Dimension, m.biomes.Biomes}
	} else {
		t.options.Store = nil // all its chunks are the same
	}
	return t, nil
}

// dependOn notes things that the blocks depend on.
func (t *Terrain) dependOn(inputs ...any) { fmt.Fprintln(t.inputs, inputs...) }

// Outline returns what features can tell of the terrain's dimension. It must not be changed.
func (t *Terrain) Outline() *Outline { return &t.outline }

// Digest stands for all that the terrain takes from packs. With the seed and the stage, it fixes every block.
func (t *Terrain) Digest() string { return t.digest }

// maxChunk bounds chunk coordinates, so that those of blocks near a chunk fit in 32 bits.
const maxChunk = 1<<27 - 1<<10

func checkReach(pos geom.ChunkPos) error {
	if min(pos.X, pos.Z) < -maxChunk || max(pos.X, pos.Z) > maxChunk {
		return fmt.Errorf("terrain is made only up to the limit of %d chunks from the origin", maxChunk)
	}
	return nil
}

// Chunk implements world.Source. If several goroutines ask for a chunk at once, one makes it.
func (t *Terrain) Chunk(ctx context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	if err := checkReach(pos); err != nil {
		return nil, err
	}
	return t.chunks.get(ctx, pos, func() (*world.Chunk, error) {
		return stored(ctx, t, t.keyOf("chunk", pos), chunkPacking, func() (*world.Chunk, error) { return t.maker.chunk(ctx, pos) })
	})
}

// Sketches returns the Sketch of the middle column of each chunk. The Store keeps them together.
func (t *Terrain) Sketches(ctx context.Context, chunks []geom.ChunkPos) ([]Sketch, error) {
	return stored(ctx, t, t.keyOf("sketches", chunks...), sketchPacking, func() (sketches []Sketch, err error) {
		sketches = make([]Sketch, len(chunks))
		for i := 0; i < len(chunks) && err == nil; i++ {
			sketches[i], err = t.SketchChunk(ctx, chunks[i])
		}
		return sketches, err
	})
}

// SketchChunk returns the Sketch of a chunk's middle column. Its Biomes must not be changed.
func (t *Terrain) SketchChunk(ctx context.Context, chunk geom.ChunkPos) (Sketch, error) {
	corner := chunk.Corner(0)
	return t.sketches.get(ctx, chunk, func() (Sketch, error) { return t.Sketch(ctx, corner.X+8, corner.Z+8) })
}

// Biome returns the biome that a chunk stores for a cell, given in units of four
// blocks. It makes no blocks.
func (t *Terrain) Biome(ctx context.Context, cell geom.Pos) (world.Biome, error) {
	if err := checkReach(cell.CellChunk()); err != nil {
		return world.Biome{}, err
	}
	return t.maker.biome(ctx, cell)
}

// ChunkBiomes returns the distinct biomes that a chunk stores. It makes no blocks.
func (t *Terrain) ChunkBiomes(ctx context.Context, pos geom.ChunkPos) ([]world.Biome, error) {
	if err := checkReach(pos); err != nil {
		return nil, err
	}
	return t.maker.chunkBiomes(ctx, pos)
}

// Zoom implements world.BiomeSource.
func (t *Terrain) Zoom() world.Zoom { return world.NewZoom(t.options.Seed) }

// SampleBiome is Biome for one cell alone, which is far quicker for cells that lie apart.
// Where two biomes tie, as at about one cell in a thousand, a chunk may store the other.
func (t *Terrain) SampleBiome(ctx context.Context, cell geom.Pos) (world.Biome, error) {
	return t.maker.sampleBiome(ctx, cell)
}

// Column returns a column's blocks after the fill, from the bottom of the world up. It makes no chunk.
func (t *Terrain) Column(ctx context.Context, x, z int32) ([]block.State, error) {
	if err := checkReach(geom.Pos{X: x, Z: z}.Chunk()); err != nil {
		return nil, err
	}
	return t.maker.column(ctx, x, z)
}

// Height returns the first free y of a Column. Carvers, pillars and icebergs can move a chunk's.
func (t *Terrain) Height(ctx context.Context, h world.Heightmap, x, z int32) (int32, error) {
	column, err := t.Column(ctx, x, z)
	for i, state := range slices.Backward(column) {
		if h.Counts(state, t.packs.Rules().Tags) {
			return t.outline.MinY + int32(i) + 1, err
		}
	}
	return t.outline.MinY, err
}
