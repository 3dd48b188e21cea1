package scenario

import (
	"context"
	"iter"
	"slices"
	"sync"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/once"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Plots are small worlds for the trial runs of many features, each made once. A plot
// repeats a few chunks without end, so no run in it waits for more terrain.
//
// Which plots a feature gets depends on the packs alone, and not on what was asked
// before. Goroutines may share Plots, and must only fork the worlds.
type Plots struct {
	ctx       context.Context
	workspace *workspace.Workspace
	generated once.Map[string, siteList] // by dimension
	synthetic once.Map[plotKey, *workspace.World]
}

// A plotKey is what a search chooses, and whether the user named the terrain.
type plotKey struct {
	habitat
	named bool
}

// NewPlots returns plots under a workspace's packs. None is made after ctx ends.
func NewPlots(ctx context.Context, ws *workspace.Workspace) *Plots {
	return &Plots{ctx: ctx, workspace: ws}
}

// The sites of a dimension are sketched in batches, as far as they are needed. There are
// enough to meet each of the overworld's biomes.
const (
	siteBatches  = 64
	sitesInBatch = 64
	siteRadius   = 1 << 11 // in chunks
)

// A chunk takes as long to make as a feature's trials take to run, so few are made.
const (
	plotsOfDimension  = 128 // are shared out among its biomes
	leastPlotsOfBiome = 2
	plotsOfFeature    = 6 // at most
)

// A site is a chunk of generated terrain, which is made when its plot is first asked for.
type site struct {
	biomes []world.Biome // of its middle column, from the surface down
	plot   func() (*workspace.World, error)
}

// A siteList is the sites of one dimension.
type siteList struct {
	batches  []func() []site
	perBiome int // the plots that are made for the sake of one biome
}

// Generated yields a few plots of a dimension's own terrain. Each is one chunk, which has
// one of some biomes: at its surface if onTop, and else at any depth. It yields none if
// the terrain cannot be generated, or those biomes are not found in it.
func (p *Plots) Generated(dimension string, biomes []string, onTop bool) iter.Seq[*workspace.World] {
	return func(yield func(*workspace.World) bool) {
		list := p.generated.Get(dimension, func() siteList { return p.listSites(dimension) })
		wanted := map[world.Biome]int{} // how many more plots of each
		for _, id := range biomes {
			wanted[world.BiomeNamed(id)] = list.perBiome
		}
		left := min(plotsOfFeature, list.perBiome*len(wanted))
		for _, sites := range list.batches {
			for _, s := range sites() {
				i := slices.IndexFunc(s.biomes, func(b world.Biome) bool { return wanted[b] > 0 })
				if i < 0 || onTop && i > 0 {
					continue
				}
				wanted[s.biomes[i]]--
				left--
				w, err := s.plot()
				if err != nil || !yield(w) || left == 0 {
					return
				}
			}
		}
	}
}

func (p *Plots) listSites(dimension string) siteList {
	spec := worldspec.Spec{Generated: &worldspec.Generated{}, Dimension: dimension}
	whole, err := spec.Build(p.workspace)
	if err != nil {
		return siteList{}
	}
	terrain := whole.Terrain()
	share := plotsOfDimension / max(len(terrain.Outline().Biomes), 1)
	list := siteList{perBiome: min(max(share, leastPlotsOfBiome), plotsOfFeature)}
	for i := range int64(siteBatches) {
		list.batches = append(list.batches, sync.OnceValue(func() []site { return p.sketchBatch(terrain, i) }))
	}
	return list
}

// sketchBatch leaves out the sites that have no ground.
func (p *Plots) sketchBatch(terrain *generator.Terrain, number int64) []site {
	stream := random.NewXoroshiro(number)
	var sites []site
	for i := range sitesInBatch {
		var chunk geom.ChunkPos
		if number > 0 || i > 0 { // the first is at the origin, for the End's middle island
			chunk.X = stream.IntN(2*siteRadius) - siteRadius
			chunk.Z = stream.IntN(2*siteRadius) - siteRadius
		}
		sketch, err := terrain.SketchChunk(p.ctx, chunk)
		if err != nil {
			break
		}
		if sketch.Surface > terrain.Outline().MinY && len(sketch.Biomes) > 0 {
			plot := sync.OnceValues(func() (*workspace.World, error) { return p.plotAt(terrain, chunk) })
			sites = append(sites, site{sketch.Biomes, plot})
		}
	}
	return sites
}

func (p *Plots) plotAt(terrain *generator.Terrain, pos geom.ChunkPos) (*workspace.World, error) {
	chunk, err := terrain.Chunk(p.ctx, pos)
	if err != nil {
		return nil, err
	}
	return p.workspace.Adopt(world.New(terrain.Outline().Dimension, 0, world.Repeat(chunk, world.Recipe{})))
}

// build is Spec.Build for the candidates of a search. The specs that it is given
// must differ only in what a search chooses, or in whether they name terrain.
func (p *Plots) build(spec worldspec.Spec, named bool) (*workspace.World, error) {
	key := plotKey{habitat{spec.Dimension, spec.Biome, spec.Preset}, named}
	return p.synthetic.Try(key, func() (*workspace.World, error) {
		w, err := spec.Build(p.workspace)
		if err != nil || named { // terrain that the user chose is used as it is
			return w, err
		}
		return p.workspace.Adopt(world.New(w.Blocks().Dimension(), spec.Seed, tiles{w.Blocks()}))
	})
}

// tiles is the source that repeats the 3 by 3 chunks around a world's origin.
type tiles struct{ world *world.World }

func (t tiles) Chunk(ctx context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	wrap := func(n int32) int32 { return (n%3+4)%3 - 1 }
	return t.world.Chunk(ctx, geom.ChunkPos{X: wrap(pos.X), Z: wrap(pos.Z)})
}

func (tiles) Recipe() world.Recipe { return world.Recipe{} }
