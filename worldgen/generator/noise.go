package generator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// What a noiseMaker keeps for the chunks that come next. Each is some tens of megabytes at most.
const (
	keptCells = 1 << 23 // of biomes
	keptSteps = 1 << 20 // of carvers
)

// A noiseMaker is a noise generator bound to a seed.
type noiseMaker struct {
	Options
	dimension   world.Dimension
	bottom, top int32 // the fill is from bottom up to just below top
	rock        block.State
	sea         sea
	zoom        world.Zoom
	tags        *tag.Table

	program   *density.Program
	biomes    *climate.Map
	density   density.Root
	aquifers  *aquiferRules // nil if there are none
	materials *material.Program
	carvers   [][]carver.Carver // by climate.Index, or just one list if all biomes have the same

	cells    memo[geom.ChunkPos, *climate.Cells]
	networks memo[geom.ChunkPos, network]

	mu   sync.Mutex
	idle []*worker
}

func (g *noiseGenerator) bind(t *Terrain) (maker, error) {
	s, d := g.Settings, t.outline.Dimension
	m := &noiseMaker{
		Options:   t.options,
		dimension: d,
		bottom:    max(d.MinY, d.GenMinY),
		top:       min(d.MinY+d.Height, d.GenMinY+d.GenHeight),
		rock:      s.DefaultBlock,
		sea:       newSea(s.SeaLevel, s.DefaultFluid),
		zoom:      world.NewZoom(t.options.Seed),
		tags:      t.packs.Rules().Tags,
	}
	m.cells.capacity = keptCells / int(d.Height*4)
	m.networks.capacity = keptSteps
	m.networks.weigh = func(n network) int { return n.Size() + 16 }

	b := density.NewBuilder(m.Seed, s.LegacyRandomSource)
	var err error
	if m.biomes, err = climate.NewMap(g.BiomeSource, b, &s.NoiseRouter.Router, t.packs.Edition()); err != nil {
		return nil, err
	}
	m.density = b.Add(s.NoiseRouter.FinalDensity)
	if s.Aquifers != nil {
		m.aquifers = s.Aquifers.bind(b)
	}
	if m.materials, err = m.bindMaterials(t, b, s); err != nil {
		return nil, err
	}
	if m.carvers, err = m.bindCarvers(t); err != nil {
		return nil, err
	}
	m.program, err = b.Finish()
	return m, err
}

func (m *noiseMaker) bindMaterials(t *Terrain, b *density.Builder, s *Settings) (*material.Program, error) {
	var climates []world.Climate
	for _, biome := range m.biomes.Biomes {
		c := t.packs.Rules().Climate(biome)
		t.dependOn(c.Temperature, c.Frozen)
		climates = append(climates, c)
	}
	return material.Bind(s.MaterialRule, material.World{
		Builder:      b,
		Extent:       m.dimension.Extent(),
		DefaultBlock: s.DefaultBlock,
		SurfaceLevel: s.NoiseRouter.ChunkSurfaceLevel,
		Biomes:       m.biomes.Biomes,
		Climates:     climates,
		Noise: func(id string) (*density.Noise, error) {
			noise, err := t.packs.Noise(id)
			if err == nil {
				t.dependOn(codec.DigestOf(noise))
			}
			return noise, err
		},
	})
}

func (m *noiseMaker) bindCarvers(t *Terrain) ([][]carver.Carver, error) {
	if !m.Until.includes(Carvers) {
		return nil, nil
	}
	var modsBlocks []string
	for b := range m.tags.Set(tag.Uncarvable).All() {
		if b.IsPlaceholder() {
			modsBlocks = append(modsBlocks, b.Name())
		} else {
			t.dependOn(b.Name())
		}
	}
	slices.Sort(modsBlocks) // their numbers differ from one process to the next
	for _, name := range modsBlocks {
		t.dependOn(name)
	}
	var lists [][]carver.Carver
	allAlike := true
	for _, biome := range m.biomes.Biomes {
		list, err := t.packs.Carvers(biome.String())
		if err != nil {
			return nil, err
		}
		t.dependOn(len(list))
		for _, c := range list {
			t.dependOn(codec.DigestOf(c))
		}
		lists = append(lists, list)
		allAlike = allAlike && slices.Equal(list, lists[0])
	}
	if allAlike && !m.Plain {
		return lists[:1], nil
	}
	return lists, nil
}

// withWorker lends a worker to some work. One that failed may hold half-made things, and is dropped.
func withWorker[T any](ctx context.Context, m *noiseMaker, work func(*worker) T) (T, error) {
	var none T
	if err := context.Cause(ctx); err != nil {
		return none, err
	}
	w := m.takeWorker()
	w.start(ctx)
	result := work(w)
	if err := w.meter.Err(); err != nil {
		if budget, over := errors.AsType[world.OverBudget](err); over {
			// To its callers that type means that a feature did too much.
			err = fmt.Errorf("the terrain of one chunk takes more than the work budget of %d steps", int64(budget))
		}
		return none, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.idle = append(m.idle, w)
	return result, nil
}

func (m *noiseMaker) takeWorker() *worker {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.idle) == 0 {
		return m.newWorker()
	}
	w := m.idle[len(m.idle)-1]
	m.idle = m.idle[:len(m.idle)-1]
	return w
}

func (m *noiseMaker) chunk(ctx context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	return withWorker(ctx, m, func(w *worker) *world.Chunk { return w.makeChunk(pos) })
}

func (m *noiseMaker) biome(ctx context.Context, cell geom.Pos) (world.Biome, error) {
	return withWorker(ctx, m, func(w *worker) (b world.Biome) {
		if cells := w.cellsOf(cell.CellChunk()); cells != nil {
			b = m.biomes.Biomes[cells.At(cell)]
		}
		return b
	})
}

func (m *noiseMaker) chunkBiomes(ctx context.Context, pos geom.ChunkPos) ([]world.Biome, error) {
	return withWorker(ctx, m, func(w *worker) []world.Biome {
		cells := w.cellsOf(pos)
		if cells == nil {
			return nil
		}
		return w.distinctBiomes(cells.Distinct())
	})
}

func (m *noiseMaker) sampleBiome(ctx context.Context, cell geom.Pos) (world.Biome, error) {
	return withWorker(ctx, m, func(w *worker) world.Biome { return m.biomes.Biomes[w.loneBiome(w.meter, cell)] })
}

func (m *noiseMaker) column(ctx context.Context, x, z int32) ([]block.State, error) {
	return withWorker(ctx, m, func(w *worker) []block.State { return w.makeColumn(geom.Pos{X: x, Z: z}) })
}
