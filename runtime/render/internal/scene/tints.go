package scene

import (
	"context"

	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Tints are the colours that biomes give to the blocks of a grid. Goroutines may share them.
type Tints struct {
	zoom    world.Zoom
	schemes []model.Scheme // each once, however many biomes have it

	// A biome fills cells of 4 by 4 by 4 blocks. These are all that the grid's blocks may take theirs from.
	cells   geom.Box
	size    geom.Pos
	numbers []uint32 // of each cell's scheme: x runs fastest, then z, then y
}

// missing is the number of the scheme of a cell that has no biome, as beyond the edge of a save.
const missing = 0

// Tints reads the biomes in and around the grid. Those that cannot be read leave blocks their own colours.
func (g *Grid) Tints(ctx context.Context) *Tints {
	cells := geom.Between(g.Box.Min.BiomeCell(), g.Box.Max.BiomeCell()).Grow(1, 1, 1)
	t := &Tints{
		zoom: g.world.Zoom(), schemes: []model.Scheme{missing: {}},
		cells: cells, size: cells.Size(), numbers: make([]uint32, cells.Volume()),
	}
	numberOf := t.numberer(g.world)
	for pos := range survey.Rectangle(cells.Min.CellChunk(), cells.Max.CellChunk()).All() {
		biomeOf := g.biomesOf(ctx, pos)
		for cell := range cellsIn(pos, cells).All() {
			b, found := biomeOf(cell)
			if !found {
				break // and the rest of the chunk would fail as slowly
			}
			t.numbers[t.index(cell)] = numberOf(b)
		}
	}
	return t
}

// cellsIn returns the part of a box of cells that lies in a chunk.
func cellsIn(pos geom.ChunkPos, cells geom.Box) geom.Box {
	first := pos.FirstCell()
	cells.Min.X = max(cells.Min.X, first.X)
	cells.Min.Z = max(cells.Min.Z, first.Z)
	cells.Max.X = min(cells.Max.X, first.X+3)
	cells.Max.Z = min(cells.Max.Z, first.Z+3)
	return cells
}

// biomesOf returns a reader of one chunk's cells. For a chunk beside the grid
// it asks the world, which need not generate the chunk's blocks to answer.
func (g *Grid) biomesOf(ctx context.Context, pos geom.ChunkPos) func(cell geom.Pos) (b world.Biome, found bool) {
	if pos.X < g.area.Min.X || pos.X > g.area.Max.X || pos.Z < g.area.Min.Z || pos.Z > g.area.Max.Z {
		return func(cell geom.Pos) (world.Biome, bool) {
			b, err := g.world.CellBiome(ctx, cell)
			return b, err == nil
		}
	}
	chunk := g.chunkAt(pos.Corner(0))
	return func(cell geom.Pos) (world.Biome, bool) { return chunk.Biome(cell), chunk.Stage >= world.StageBiomes }
}

// numberer returns a function that gives the number of a biome's scheme, and adds the scheme if it is new.
func (t *Tints) numberer(w *world.World) func(world.Biome) uint32 {
	byBiome := map[world.Biome]uint32{}
	byScheme := map[model.Scheme]uint32{}
	return func(b world.Biome) uint32 {
		if number, known := byBiome[b]; known {
			return number
		}
		var scheme model.Scheme
		if colors, defined := w.Colors(b); defined {
			scheme = model.SchemeOf(colors)
		}
		if _, known := byScheme[scheme]; !known {
			byScheme[scheme] = uint32(len(t.schemes))
			t.schemes = append(t.schemes, scheme)
		}
		byBiome[b] = byScheme[scheme]
		return byBiome[b]
	}
}

func (t *Tints) index(cell geom.Pos) int32 {
	cell = cell.Sub(t.cells.Min)
	return (cell.Y*t.size.Z+cell.Z)*t.size.X + cell.X
}

// Of returns the tint of a model that stands at p, which must lie in the grid.
func (t *Tints) Of(m *model.Model, p geom.Pos) model.Tint {
	if m.Pigment == model.Fixed {
		return model.Untinted
	}
	if m.UpperHalf {
		p = p.Down(1)
	}
	return t.schemes[t.numberAt(p)].At(m.Pigment, p)
}

// numberAt returns the number of the scheme of the biome that the game gives to a block.
func (t *Tints) numberAt(p geom.Pos) uint32 {
	if number, agreed := t.soleNumber(p); agreed {
		return number
	}
	if number := t.numbers[t.index(t.zoom.Cell(p))]; number != missing {
		return number
	}
	return t.numbers[t.index(p.BiomeCell())]
}

// soleNumber spares the zoom, which is dear, where the eight cells that it picks from agree.
func (t *Tints) soleNumber(p geom.Pos) (number uint32, agreed bool) {
	lowest := t.index(p.Offset(-2, -2, -2).BiomeCell())
	row, layer := t.size.X, t.size.X*t.size.Z
	number = t.numbers[lowest]
	for _, west := range [...]int32{lowest, lowest + row, lowest + layer, lowest + layer + row} {
		if t.numbers[west] != number || t.numbers[west+1] != number {
			return missing, false
		}
	}
	return number, true
}
