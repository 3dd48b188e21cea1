package generator

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
)

// What the recordings hold of a chunk's inner workings.

func (t *Terrain) workerIn(ctx context.Context, pos geom.ChunkPos) *worker {
	w := t.maker.(*noiseMaker).newWorker()
	w.start(ctx)
	w.terrainContext.Reset(w.meter, w.mode(density.InChunk))
	w.aquifer.enter(pos, w.dimension)
	return w
}

// Densities returns final_density as a chunk's fill samples it.
func (t *Terrain) Densities(ctx context.Context, pos geom.ChunkPos) []float32 {
	w := t.workerIn(ctx, pos)
	return w.terrainContext.Volume(w.density, w.fillGrid(pos), nil)
}

// Mask returns a chunk's carving mask.
func (t *Terrain) Mask(ctx context.Context, pos geom.ChunkPos) *carver.Mask {
	w := t.workerIn(ctx, pos)
	w.drawMask(pos)
	return &w.mask
}

// An AquiferProbe is the substance at a position, and the status that a centre there would have.
type AquiferProbe struct {
	State           block.State
	IsRock, MayFlow bool
	Level           int32
	Fluid           block.State
}

func (t *Terrain) ProbeAquifer(ctx context.Context, p geom.Pos, density float64) AquiferProbe {
	w := t.workerIn(ctx, p.Chunk())
	s := w.aquifer.substance(p, density)
	status := w.aquifer.statusAt(p)
	return AquiferProbe{s.state, s.isRock, s.mayFlow, status.level, status.fluid}
}

// AquiferCentre returns the centre of a cell of aquifers.
func (t *Terrain) AquiferCentre(ctx context.Context, cell geom.Pos) geom.Pos {
	return t.workerIn(ctx, geom.ChunkPos{}).aquifer.centreOf(cell).at
}
