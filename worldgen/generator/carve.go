package generator

import (
	"iter"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

var (
	dirt       = block.Must("dirt")
	grassBlock = block.Must("grass_block")
	mycelium   = block.Must("mycelium")
)

// drawMask gathers what the carvers of all chunks in reach cut from one.
func (w *worker) drawMask(pos geom.ChunkPos) {
	w.mask.Reset(pos, w.dimension.Extent())
	if len(w.carvers) == 1 && len(w.carvers[0]) == 0 {
		return
	}
	for network := range w.networksAround(pos) {
		if !w.meter.Spend(network.cost) {
			return
		}
		w.mask.Draw(w.meter, network.Network)
	}
}

// networksAround gives the networks of all chunks in reach of one. It ends early after a failure.
func (w *worker) networksAround(pos geom.ChunkPos) iter.Seq[network] {
	return func(yield func(network) bool) {
		for x := pos.X - carver.Reach; x <= pos.X+carver.Reach; x++ {
			for z := pos.Z - carver.Reach; z <= pos.Z+carver.Reach; z++ {
				network, err := w.networkOf(geom.ChunkPos{X: x, Z: z})
				if err != nil {
					w.meter.Fail(err)
					return
				}
				if !yield(network) {
					return
				}
			}
		}
	}
}

// A network is the paths that start in one chunk, and the work that they took. Every
// chunk in reach is charged for that, or it could use the budget of each of them in turn.
type network struct {
	*carver.Network
	cost int64
}

// networkOf returns the paths that start in a chunk. Its carvers are those of the biome at its corner, at y 0.
func (w *worker) networkOf(pos geom.ChunkPos) (network, error) {
	return w.networks.get(w.ctx, pos, func() (network, error) {
		meter, carvers := w.newMeter(), w.carvers[0]
		if len(w.carvers) > 1 {
			carvers = w.carvers[w.loneBiome(meter, pos.FirstCell())]
		}
		paths := carver.Dig(meter, carvers, w.Seed, pos, w.dimension.Extent())
		return network{paths, meter.Spent()}, meter.Err()
	})
}

// carve cuts the mask out of the chunk.
func (w *worker) carve(pos geom.ChunkPos) {
	for column := int32(0); column < 256 && w.meter.Err() == nil; column++ {
		p := pos.Corner(0).Offset(column>>4, 0, column&15)
		for bottom, top := range w.mask.Runs(p.X, p.Z) {
			w.carveRun(p.AtY(min(top, w.draft.MaxY)), bottom)
		}
	}
}

// carveRun works from the top of a run down. Once it has cut through grass, the dirt
// that it lays bare gets its material anew.
func (w *worker) carveRun(p geom.Pos, bottom int32) {
	grassy := false
	for ; p.Y >= bottom; p.Y-- {
		old := w.draft.Block(p)
		if w.tags.Has(tag.Uncarvable, old) {
			if w.watch.covers(p) {
				w.watch.Carvers.Outcome = Uncarvable
			}
			continue
		}
		grassy = grassy || old.Is(grassBlock) || old.Is(mycelium)
		state, calm := w.aquifer.calmFrom(p)
		s := substance{state: state}
		if calm == 0 || w.watch != nil {
			s = w.aquifer.substance(p, 0)
		}
		if w.watch.covers(p) {
			w.noteCut(p, s)
		}
		if s.isRock {
			continue
		}
		w.draft.Set(p, s.state)
		if s.marks() {
			w.draft.Mark(p)
		}
		if below := p.Down(1); grassy && w.draft.Block(below).Is(dirt) {
			w.walker.Restore(below, !s.state.Fluid().IsEmpty(), w.jitteredBiome)
		}
	}
}

func (w *worker) jitteredBiome(p geom.Pos) climate.Index { return w.loneBiome(w.meter, w.zoom.Cell(p)) }
