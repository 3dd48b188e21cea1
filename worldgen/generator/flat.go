package generator

import (
	"context"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

type flatGenerator struct {
	codec.Def
	Settings Flat `doc:"The layers and the biome."`
}

// Flat is the settings of a superflat generator.
type Flat struct {
	Layers             []Layer        `doc:"From the bottom of the world up."`
	Biome              *codec.BiomeID `default:"null" doc:"The only biome; by default plains."`
	Features           bool           `default:"false" doc:"Whether the biome's features are placed."`
	Lakes              bool           `default:"false" doc:"Whether lava lakes are placed."`
	StructureOverrides *idsAsText     `default:"null" doc:"The structure sets to use, in place of all."`
}

// A Layer is some levels of one block in a superflat world.
type Layer struct {
	Height int32       `range:"0..4064" doc:"Its thickness."`
	Block  block.Block `default:"'minecraft:air'" lenient:"true" doc:"What it is made of."`
}

// Prepare implements codec.Preparer.
func (f *Flat) Prepare(d *codec.Decoder) {
	const tallest = 4064
	var total int32
	for _, layer := range f.Layers {
		total += layer.Height
	}
	if total > tallest {
		d.RejectField("layers", "got layers %d blocks thick in all, want at most %d", total, tallest)
	}
}

// Levels returns the block of each level, from the bottom of the world up.
func (f *Flat) Levels() (levels []block.State) {
	for _, layer := range f.Layers {
		levels = append(levels, slices.Repeat([]block.State{layer.Block.Default()}, int(layer.Height))...)
	}
	return levels
}

// IsVoid reports whether every layer is air.
func (f *Flat) IsVoid() bool {
	return !slices.ContainsFunc(f.Levels(), func(s block.State) bool { return s != block.Air })
}

// PlacedLate reports whether a level of a superflat world is left out of its terrain.
// The game fills it in as its last feature, so that a layer of snow is no ground for trees.
func PlacedLate(level block.State, tags *tag.Table) bool {
	return !world.MotionBlocking.Counts(level, tags)
}

func (g *flatGenerator) biome() string {
	if g.Settings.Biome == nil {
		return "minecraft:plains"
	}
	return string(*g.Settings.Biome)
}

func (g *flatGenerator) outline(o *Outline, _ climate.Edition) {
	o.SeaLevel = -63
	o.Flat = &g.Settings
	o.Biomes = []string{g.biome()}
}

func (g *flatGenerator) bind(t *Terrain) (maker, error) {
	levels := g.Settings.Levels()
	for i, level := range levels {
		if PlacedLate(level, t.packs.Rules().Tags) {
			levels[i] = block.Air
		}
	}
	t.dependOn(levels) // since tags decide which are left out
	c := world.FlatChunk(t.outline.Dimension, levels)
	c.FillBiome(world.BiomeNamed(g.biome()))
	return &flatMaker{c, t.outline.Dimension, g.Settings.Layers}, nil
}

type flatMaker struct {
	only      *world.Chunk
	dimension world.Dimension
	layers    []Layer
}

func (m *flatMaker) chunk(context.Context, geom.ChunkPos) (*world.Chunk, error) { return m.only, nil }
func (m *flatMaker) biome(context.Context, geom.Pos) (world.Biome, error) {
	return m.only.Biomes()[0], nil
}
func (m *flatMaker) chunkBiomes(context.Context, geom.ChunkPos) ([]world.Biome, error) {
	return m.only.Biomes(), nil
}
func (m *flatMaker) sampleBiome(ctx context.Context, cell geom.Pos) (world.Biome, error) {
	return m.biome(ctx, cell)
}

func (m *flatMaker) column(context.Context, int32, int32) ([]block.State, error) {
	column := make([]block.State, m.dimension.Height)
	for i := range column {
		column[i] = m.only.RawBlock(geom.Pos{Y: m.dimension.MinY + int32(i)})
	}
	return column, nil
}
