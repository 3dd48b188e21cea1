package synthetic

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A generator is a preset's Source. Many goroutines may use it, unless its layout
// is a function: then it adds to surfaces as it meets new biomes.
type generator struct {
	preset    Preset
	dimension world.Dimension
	worldSeed int64
	zoom      world.Zoom
	layout    Layout

	bottom, top int32 // terrain lies from bottom up to, but not including, top
	sea, ground int32 // the first y above the sea, and above the usual ground

	rock, deepRock, bedrock, fluid, lava block.State

	usual         *surface // that of the layout's first biome
	surfaces      map[world.Biome]*surface
	chooseSurface surfaceChooser

	base *world.Chunk // what every chunk holds before it is drawn on
}

// A surfaceChooser picks the surface of a biome.
type surfaceChooser func(world.Biome) *surface

// source returns the preset's terrain. Where all its chunks are alike, it makes only one.
func (p Preset) source(d world.Dimension, seed int64, layout Layout, choose surfaceChooser) (world.Source, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	layout = layout.orAny()
	g := newGenerator(p, d, seed, layout, choose)
	if p.draw == nil {
		return flatSource(g.base, layout, g.Recipe())
	}
	if !layout.repeats() {
		return g, nil
	}
	if err := layout.apply(g.base, geom.ChunkPos{}); err != nil {
		return nil, err
	}
	if !p.level {
		return g, nil
	}
	chunk, err := g.Chunk(context.Background(), geom.ChunkPos{})
	if err != nil {
		return nil, err
	}
	return world.Repeat(chunk, g.Recipe()), nil
}

func newGenerator(p Preset, d world.Dimension, seed int64, layout Layout, choose surfaceChooser) *generator {
	g := &generator{
		preset: p, dimension: d, worldSeed: seed, zoom: world.NewZoom(seed), layout: layout,
		usual: surfaceNamed("grass"), surfaces: map[world.Biome]*surface{}, chooseSurface: choose,
	}
	for i, b := range layout.biomes {
		s := g.surfaceOf(b) // chosen now, so that making a chunk only reads the map
		if i == 0 {
			g.usual = s
		}
	}
	g.chooseHeights()
	g.chooseMaterials()
	g.base = world.FlatChunk(d, g.baseColumn())
	return g
}

func (g *generator) chooseHeights() {
	d := g.dimension
	g.bottom = d.MinY
	g.top = d.MaxY() + 1
	g.sea = d.SeaLevel
	if top := d.GenMinY + d.GenHeight; top > g.bottom {
		g.top = min(g.top, top)
	}
	// A sea level that leaves no room for land, as the End's does, is replaced by the middle height.
	if g.sea <= g.bottom || g.sea > g.top-8 {
		g.sea = (g.bottom + g.top) / 2
	}
	g.ground = g.clampGround(g.sea + g.preset.rise)
}

// clampGround keeps ground above the bedrock, and leaves air over it.
func (g *generator) clampGround(y int32) int32 { return max(min(y, g.top-2), g.bottom+2) }

func (g *generator) chooseMaterials() {
	g.bedrock = block.MustState("bedrock")
	g.lava = block.MustState("lava")
	switch g.preset.material(g.dimension) {
	case netherDimension:
		g.rock = block.MustState("netherrack")
		g.deepRock = g.rock
		g.fluid = g.lava
	case endDimension:
		g.rock = block.MustState("end_stone")
		g.deepRock = g.rock
		g.fluid = block.Air
	default:
		g.rock = block.MustState("stone")
		g.deepRock = block.MustState("deepslate")
		g.fluid = block.MustState("water")
	}
}

// baseColumn returns the blocks of each column of the base chunk, from the bottom up.
func (g *generator) baseColumn() (column []block.State) {
	extend := func(to int32, state block.State) {
		for g.bottom+int32(len(column)) < to {
			column = append(column, state)
		}
	}
	switch g.preset.body {
	case solid:
		extend(min(0, g.top), g.deepRock)
		extend(g.top, g.rock)
	case grounded:
		extend(g.bottom+1, g.bedrock)
		extend(min(0, g.ground), g.deepRock)
		extend(g.ground, g.rock)
		extend(g.sea, g.fluid)
	}
	return column
}

func (g *generator) surfaceOf(b world.Biome) *surface {
	s := g.surfaces[b]
	if s == nil {
		s = g.chooseSurface(b)
		g.surfaces[b] = s
	}
	return s
}

// Chunk implements [world.Source].
func (g *generator) Chunk(_ context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	c := &canvas{
		generator: g,
		sampler:   sampler{uint64(g.worldSeed), pos},
		sections:  make([]*[world.SectionVolume]block.State, g.base.SectionCount()),
	}
	for i, y := range g.base.Heights(world.WorldSurface) {
		c.ceiling[i] = int32(y)
	}
	if !g.preset.level {
		c.patches = c.noise(saltPatches, octave{19, 9}, octave{6, 3})
	}
	g.preset.draw(c)
	return c.finish()
}

// Scripted reports whether the source calls a Function for its biomes. Only one
// goroutine may then touch the worlds that have it.
func (g *generator) Scripted() bool { return g.layout.pattern == function }
