package generator

import (
	"context"
	"math"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/material"
	"hzsh/worldgen/world"
)

// A worker takes one chunk at a time through the stages. It holds the scratch space for that.
type worker struct {
	*noiseMaker
	ctx   context.Context
	meter *world.Meter

	// The fill, the materials and the carvers of a chunk share their caches.
	// Biomes are looked up apart from them.
	terrainContext, biomeContext *density.Context

	area      climate.Area
	densities []float32
	rocks     []block.State // a column of them, to copy from
	hollows   []stretch     // of the column that is being filled
	draft     world.Draft
	aquifer   aquifer
	walker    *material.Walker
	mask      carver.Mask

	watch *watch // nil unless a block's story is being taken down
}

func (m *noiseMaker) newWorker() *worker {
	w := &worker{noiseMaker: m, terrainContext: m.program.NewContext(), biomeContext: m.program.NewContext()}
	w.rocks = slices.Repeat([]block.State{m.rock}, int(m.dimension.Height))
	w.aquifer = aquifer{aquiferRules: m.aquifers, sea: m.sea, context: w.terrainContext}
	w.walker = m.materials.NewWalker(w.terrainContext)
	return w
}

func (w *worker) start(ctx context.Context) {
	w.ctx = ctx
	w.meter = w.newMeter()
}

// newMeter is for work whose result other chunks share. With a budget of its own, it
// costs a chunk the same whether that is the first to need it or not.
func (w *worker) newMeter() *world.Meter { return world.NewMeter(w.ctx, w.Budget) }

// mode returns how a chunk's density functions are asked, if with shortcuts they are asked so.
func (w *worker) mode(withShortcuts density.Mode) density.Mode {
	if w.Plain {
		return density.Plain
	}
	return withShortcuts
}

// cellsOf returns a chunk's biomes, or nil after a failure.
func (w *worker) cellsOf(pos geom.ChunkPos) *climate.Cells {
	cells, err := w.cells.get(w.ctx, pos, func() (*climate.Cells, error) {
		meter := w.newMeter()
		w.biomeContext.Reset(meter, w.mode(density.InChunk))
		return w.biomes.Chunk(w.biomeContext, w.dimension, pos), meter.Err()
	})
	if err != nil {
		w.meter.Fail(err)
		return nil
	}
	return cells
}

// loneBiome asks the biome source about one cell, and not the chunk that holds it.
func (w *worker) loneBiome(meter *world.Meter, cell geom.Pos) climate.Index {
	w.biomeContext.Reset(meter, density.Lone)
	return w.biomes.At(w.biomeContext, cell)
}

// makeChunk returns nil after a failure.
func (w *worker) makeChunk(pos geom.ChunkPos) *world.Chunk {
	cells := w.cellsOf(pos)
	w.draft.Reset(w.dimension, pos)
	if w.bottom < w.top && w.Until.includes(Fill) {
		w.makeBlocks(pos)
	}
	if w.meter.Err() != nil {
		return nil
	}
	c := w.draft.Chunk(w.dimension)
	c.SetBiomes(func(cell geom.Pos) world.Biome { return w.biomes.Biomes[cells.At(cell)] })
	return c
}

func (w *worker) makeBlocks(pos geom.ChunkPos) {
	mode := density.InChunk
	if w.Until.includes(Materials) && w.gatherBiomes(pos) && w.materials.MayAskPoints(&w.area) {
		mode = density.Careful
	}
	w.terrainContext.Reset(w.meter, w.mode(mode))
	w.fill(pos)
	w.noteStage(Fill)
	if w.Until.includes(Materials) && w.meter.Err() == nil {
		w.walker.Walk(w.meter, &w.draft, &w.area, w.bottom)
		w.noteStage(Materials)
	}
	if w.Until.includes(Carvers) && w.meter.Err() == nil {
		w.drawMask(pos)
		w.carve(pos)
		w.noteStage(Carvers)
	}
}

// gatherBiomes reports whether it could.
func (w *worker) gatherBiomes(pos geom.ChunkPos) bool {
	var around [9]*climate.Cells
	for i := range int32(len(around)) {
		around[i] = w.cellsOf(geom.ChunkPos{X: pos.X + i/3 - 1, Z: pos.Z + i%3 - 1})
		if around[i] == nil {
			return false
		}
	}
	w.area.Gather(w.zoom, &around)
	return true
}

// fillGrid returns the blocks of a chunk that the fill covers.
func (w *worker) fillGrid(pos geom.ChunkPos) geom.Grid {
	return geom.BlockGrid(pos.Corner(w.bottom), geom.Pos{X: 16, Y: w.top - w.bottom, Z: 16})
}

func (w *worker) fill(pos geom.ChunkPos) {
	grid := w.fillGrid(pos)
	w.aquifer.enter(pos, w.dimension)
	exactBelow := w.floodable()
	if w.watch != nil {
		exactBelow = grid.Count.Y // a story tells the density
	}
	w.densities = w.terrainContext.Solidity(w.density, grid, exactBelow, w.densities)
	for column := int32(0); column < 256 && w.meter.Spend(int64(grid.Count.Y)); column++ {
		w.fillColumn(grid.Start.Offset(column&15, 0, column>>4), w.densities[column*grid.Count.Y:][:grid.Count.Y])
	}
}

// floodable returns how many of the fill's layers, from the bottom, are not sure to be dry.
func (w *worker) floodable() int32 {
	return int32(jmath.Clamp(w.aquifer.dryFrom()-int64(w.bottom), 0, int64(w.top-w.bottom)))
}

// A block is rock if its density is from leastRock to mostRock.
var leastRock, mostRock float32 = math.SmallestNonzeroFloat32, float32(math.Inf(1))

// A stretch is some blocks of a column, from one index up to just below another.
type stretch struct{ from, to int }

// fillColumn is given the lowest block of the fill, and the densities from there up.
func (w *worker) fillColumn(lowest geom.Pos, densities []float32) {
	blocks := w.draft.Column(lowest)[lowest.Y-w.draft.MinY:][:len(densities)]
	dry := int(w.floodable())
	top := dry
	w.hollows = w.hollows[:0]
	for i := 0; i < len(blocks); {
		rock := vector.Inside(densities[i:], leastRock, mostRock)
		if rock > 0 {
			i += copy(blocks[i:i+rock], w.rocks)
			top = max(top, i)
		}
		open := vector.Outside(densities[i:], leastRock, mostRock)
		w.hollows = append(w.hollows, stretch{i, min(i+open, dry)})
		i += open
	}
	// The game works downward, which fixes the order of the marks.
	for _, hollow := range slices.Backward(w.hollows) {
		for i := hollow.to - 1; i >= hollow.from; {
			p := lowest.Up(int32(i))
			state, depth := w.aquifer.calmFrom(p)
			if depth == 0 || w.watch != nil {
				state, depth = w.flood(p, densities[i]), 1
			}
			for last := max(i-depth+1, hollow.from); i >= last; i-- {
				blocks[i] = state
			}
		}
	}
	w.draft.Resurface(lowest.Up(int32(top - 1)))
}

// flood decides a block of the fill whose density is not above 0.
func (w *worker) flood(p geom.Pos, density float32) block.State {
	s := w.aquifer.substance(p, float64(density))
	if w.watch.covers(p) {
		w.watch.Fill.Flooding = w.aquifer.describe(p, s)
	}
	if s.isRock {
		return w.rock
	}
	if s.marks() {
		w.draft.Mark(p)
	}
	return s.state
}

// makeColumn fills one column of a chunk, with the densities that the whole chunk would have.
func (w *worker) makeColumn(p geom.Pos) []block.State {
	w.draft.Reset(w.dimension, p.Chunk())
	if w.bottom < w.top {
		grid := w.fillGrid(p.Chunk())
		run := grid.Run(geom.Pos{X: p.X & 15, Z: p.Z & 15}, grid.Count.Y)
		w.terrainContext.Reset(w.meter, w.mode(density.InChunk))
		w.aquifer.enter(p.Chunk(), w.dimension)
		w.densities = w.terrainContext.VolumeOver(w.density, grid, []geom.Run{run}, w.densities)
		w.fillColumn(p.AtY(w.bottom), w.densities[run.From:run.To])
	}
	return slices.Clone(w.draft.Column(p))
}
