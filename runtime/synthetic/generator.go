package synthetic

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A generator is a preset's Source. It changes only if its layout is a function.
type generator struct {
	preset    Preset
	dimension world.Dimension
	terrain   int64 // the seed
	zoom      world.Zoom
	layout    Layout

	bottom, top int32 // terrain lies from bottom up to, but not including, top
	sea, ground int32 // the first y above the sea, and above the usual ground

	rock, deepRock, bedrock, fluid, lava block.State

	usual    *surface // that of the layout's first biome
	surfaces map[world.Biome]*surface
	guess    func(world.Biome) *surface

	base *world.Chunk
}

func (p Preset) source(d world.Dimension, seed int64, layout Layout, guess func(world.Biome) *surface) (world.Source, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	layout = layout.orAny()
	g := &generator{
		preset: p, dimension: d, terrain: seed, zoom: world.NewZoom(seed), layout: layout,
		usual: surfaceNamed("grass"), surfaces: map[world.Biome]*surface{}, guess: guess,
	}
	for i, b := range layout.biomes {
		if s := g.surfaceOf(b); i == 0 {
			g.usual = s
		}
	}
	g.measure()
	g.chooseMaterials()
	g.base = world.FlatChunk(d, g.baseColumn())
	if p.draw == nil {
		return levelSource(g.base, layout, g.Recipe())
	}
	if !layout.repeats() {
		return g, nil
	}
	if err := layout.apply(g.base, geom.ChunkPos{}); err != nil || !p.level {
		return g, err
	}
	chunk, err := g.Chunk(geom.ChunkPos{})
	return world.Repeat(chunk, g.Recipe()), err
}

func (g *generator) measure() {
	d := g.dimension
	g.bottom, g.top, g.sea = d.MinY, d.MaxY()+1, d.SeaLevel
	if top := d.GenMinY + d.GenHeight; top > g.bottom {
		g.top = min(g.top, top)
	}
	// A sea level that leaves no room for land, as the End's does, is no guide.
	if g.sea <= g.bottom || g.sea > g.top-8 {
		g.sea = (g.bottom + g.top) / 2
	}
	g.ground = g.clampGround(g.sea + g.preset.rise)
}

// clampGround keeps ground above the bedrock, and leaves air over it.
func (g *generator) clampGround(y int32) int32 { return max(min(y, g.top-2), g.bottom+2) }

func (g *generator) chooseMaterials() {
	rock, deepRock, fluid := "stone", "deepslate", "water"
	switch g.preset.material(g.dimension) {
	case netherDimension:
		rock, deepRock, fluid = "netherrack", "netherrack", "lava"
	case endDimension:
		rock, deepRock, fluid = "end_stone", "end_stone", "air"
	}
	g.rock, g.deepRock, g.fluid = block.MustState(rock), block.MustState(deepRock), block.MustState(fluid)
	g.bedrock, g.lava = block.MustState("bedrock"), block.MustState("lava")
}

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
		s = g.guess(b)
		g.surfaces[b] = s
	}
	return s
}

// Chunk implements [world.Source].
func (g *generator) Chunk(pos geom.ChunkPos) (*world.Chunk, error) {
	c := &canvas{
		generator: g,
		site:      site{uint64(g.terrain), pos},
		sections:  make([]*[world.SectionVolume]block.State, g.base.SectionCount()),
	}
	for i, y := range g.base.Heights(world.WorldSurface) {
		c.ceiling[i] = int32(y)
	}
	if !g.preset.level {
		c.patches = c.noise(saltPatches, wave{19, 9}, wave{6, 3})
	}
	g.preset.draw(c)
	return c.finish()
}

// Scripted reports whether the source calls a Function for its biomes. Only one
// goroutine may then touch the worlds that have it.
func (g *generator) Scripted() bool { return g.layout.pattern == function }
