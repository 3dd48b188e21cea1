package climate

import (
	"slices"

	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An Index is a biome's place among a Map's Biomes.
type Index uint16

// A Map is a biome source bound to a world. Goroutines may share it.
type Map struct {
	Biomes []world.Biome
	finder finder
}

type finder interface {
	at(c *density.Context, cell geom.Pos) Index
	atEach(c *density.Context, cells []geom.Pos) []Index
	along(c *density.Context, column geom.Grid) []Index
	fill(c *density.Context, cells *Cells)
}

// NewMap binds a source, and adds the functions that it reads to a builder.
func NewMap(source Source, b *density.Builder, router *Router, e Edition) (*Map, error) {
	f, err := source.bind(b, router, e)
	if err != nil {
		return nil, err
	}
	m := &Map{finder: f}
	for _, id := range source.Biomes(e) {
		m.Biomes = append(m.Biomes, world.BiomeNamed(id))
	}
	return m, nil
}

// At returns the biome of one cell, given in units of four blocks. The context should
// be Lone. Where two biomes tie, a chunk may store the other.
func (m *Map) At(c *density.Context, cell geom.Pos) Index { return m.finder.at(c, cell) }

// AtEach is At for each of some cells. It needs memory for the whole BoxAround them.
func (m *Map) AtEach(c *density.Context, cells []geom.Pos) []Index { return m.finder.atEach(c, cells) }

// Along is At for some cells above one another, lowest first. The grid gives their lowest
// corners, in blocks. The context should be a fresh one.
func (m *Map) Along(c *density.Context, column geom.Grid) []Index { return m.finder.along(c, column) }

// Chunk returns the biomes that a chunk stores. The context should be a fresh one.
func (m *Map) Chunk(c *density.Context, d world.Dimension, pos geom.ChunkPos) *Cells {
	cells := &Cells{corner: pos.Corner(d.MinY), biomes: make([]Index, d.Height/4*16)}
	m.finder.fill(c, cells)
	return cells
}

// byCell is a source whose cells do not depend on one another.
type byCell func(c *density.Context, cell geom.Pos) Index

func (f byCell) at(c *density.Context, cell geom.Pos) Index { return f(c, cell) }

func (f byCell) atEach(c *density.Context, cells []geom.Pos) []Index {
	biomes := make([]Index, len(cells))
	for i, cell := range cells {
		biomes[i] = f(c, cell)
	}
	return biomes
}

func (f byCell) along(c *density.Context, column geom.Grid) (biomes []Index) {
	for i := range column.Count.Y {
		p := column.Start.Up(i * column.Step.Y)
		biomes = append(biomes, f(c, p.BiomeCell()))
	}
	return biomes
}

func (f byCell) fill(c *density.Context, cells *Cells) {
	first := cells.corner.BiomeCell()
	for steps := range cells.inGameOrder {
		cells.set(steps, f(c, first.Add(steps)))
	}
}

// Cells is the biomes of one chunk.
type Cells struct {
	corner geom.Pos // the lowest block
	biomes []Index  // x fastest, then z, then y
}

func (c *Cells) height() int32 { return int32(len(c.biomes) / 16) }

func (c *Cells) grid() geom.Grid {
	return geom.Grid{Start: c.corner, Count: geom.Pos{X: 4, Y: c.height(), Z: 4}, Step: geom.Pos{X: 4, Y: 4, Z: 4}}
}

func (c *Cells) set(steps geom.Pos, biome Index) { c.biomes[steps.Y<<4|steps.Z<<2|steps.X] = biome }

// At returns the biome of a cell. It ignores the high bits of x and z, and above and
// below the world it takes the nearest cell.
func (c *Cells) At(cell geom.Pos) Index {
	bottom := c.corner.Y >> 2
	y := min(max(cell.Y, bottom), bottom+c.height()-1) - bottom
	return c.biomes[y<<4|cell.Z&3<<2|cell.X&3]
}

// Distinct returns each of the chunk's biomes once.
func (c *Cells) Distinct() []Index { return appendDistinct(nil, c.biomes) }

// inGameOrder gives the cells as the game fills them: by sections from the bottom,
// and within one with z changing fastest, then y, then x.
func (c *Cells) inGameOrder(yield func(steps geom.Pos) bool) {
	for i := range int32(len(c.biomes)) {
		if !yield(geom.Pos{X: i >> 4 & 3, Y: i>>6<<2 | i>>2&3, Z: i & 3}) {
			return
		}
	}
}

// An Area is the biomes that the blocks of one chunk can have: its own cells, and a
// border of its neighbours'. The zero Area is ready for Gather.
type Area struct {
	zoom   world.Zoom
	first  geom.Pos    // the lowest cell of the border
	cells  [][36]Index // by height; x fastest
	layers [][]Index   // the distinct biomes of each height of cells, and of the one above
}

// Gather makes a the area of the middle chunk of nine, which are given with z changing fastest.
func (a *Area) Gather(zoom world.Zoom, chunks *[9]*Cells) {
	middle := chunks[4]
	height := int(middle.height())
	a.zoom = zoom
	a.first = middle.corner.BiomeCell().Offset(-1, 0, -1)
	a.cells = slices.Grow(a.cells[:0], height)[:height]
	for i := range 36 {
		x, z := i%6+3, i/6+3 // in cells from the corner of the nine
		biomes := chunks[x>>2*3+z>>2].biomes[z&3<<2|x&3:]
		for y := range a.cells {
			a.cells[y][i] = biomes[y<<4]
		}
	}
	a.layers = slices.Grow(a.layers[:0], height)[:height]
	for y := range a.layers {
		a.layers[y] = appendDistinct(a.layers[y][:0], a.cells[y][:])
		if y > 0 {
			a.layers[y-1] = appendDistinct(a.layers[y-1], a.layers[y])
		}
	}
}

func appendDistinct(set, more []Index) []Index {
	for i, biome := range more {
		if (i == 0 || biome != more[i-1]) && !slices.Contains(set, biome) {
			set = append(set, biome)
		}
	}
	return set
}

func (a *Area) level(cellY int32) int32 { return min(max(cellY-a.first.Y, 0), int32(len(a.cells)-1)) }

// Layer returns every biome that a block at height y can have, and perhaps more.
func (a *Area) Layer(y int32) []Index { return a.layers[a.level((y-2)>>2)] }

// Has reports whether any block may have a biome.
func (a *Area) Has(biome Index) bool {
	return slices.ContainsFunc(a.layers, func(layer []Index) bool { return slices.Contains(layer, biome) })
}

// At returns the biome of a block of the chunk, as features see it.
func (a *Area) At(p geom.Pos) Index {
	// The jitter chooses among eight cells, and need not be worked out if they agree.
	i := ((p.Z-2)>>2-a.first.Z)*6 + (p.X-2)>>2 - a.first.X
	low, high := &a.cells[a.level((p.Y-2)>>2)], &a.cells[a.level((p.Y-2)>>2+1)]
	b := low[i]
	if low[i+1] == b && low[i+6] == b && low[i+7] == b && high[i] == b && high[i+1] == b && high[i+6] == b && high[i+7] == b {
		return b
	}
	cell := a.zoom.Cell(p)
	return a.cells[a.level(cell.Y)][(cell.Z-a.first.Z)*6+cell.X-a.first.X]
}
