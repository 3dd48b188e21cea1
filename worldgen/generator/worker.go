package generator

import (
	"context"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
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
	draft     world.Draft
	aquifer   aquifer
	walker    *material.Walker
	mask      carver.Mask

	watch *watch // nil unless a block's story is being taken down
}

func (m *noiseMaker) newWorker() *worker {
	w := &worker{noiseMaker: m, terrainContext: m.program.NewContext(), biomeContext: m.program.NewContext()}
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
	w.densities = w.terrainContext.Volume(w.density, grid, w.densities)
	for column := int32(0); column < 256 && w.meter.Spend(int64(grid.Count.Y)); column++ {
		w.fillColumn(grid.Start.Offset(column&15, 0, column>>4), w.densities[column*grid.Count.Y:][:grid.Count.Y])
	}
}

// fillColumn is given the lowest block of the fill, and the densities from there up.
func (w *worker) fillColumn(lowest geom.Pos, densities []float32) {
	blocks := w.draft.Column(lowest)[lowest.Y-w.draft.MinY:][:len(densities)]
	dry := int(w.aquifer.dryFrom() - int64(lowest.Y))
	highest := -1
	for i := len(densities) - 1; i >= 0; i-- {
		if densities[i] > 0 {
			blocks[i] = w.rock
			highest = max(highest, i)
			continue
		}
		if i >= dry {
			continue
		}
		highest = max(highest, i)
		p := lowest.Up(int32(i))
		s := w.aquifer.substance(p, float64(densities[i]))
		if w.watch.covers(p) {
			w.watch.Fill.Flooding = w.aquifer.describe(p, s)
		}
		if s.isRock {
			s.state = w.rock
		}
		blocks[i] = s.state
		if s.marks() {
			w.draft.Mark(p)
		}
	}
	w.draft.Resurface(lowest.Up(int32(highest)))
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
