package locate

import (
	"context"
	"iter"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// detour is how much further a search goes for somewhere to stand, if the nearest place
// with the biome is in rock or in mid-air.
const detour = 32

// A search is one run of a plan.
type search struct {
	blocks *world.World // a fork, so that the chunks which it makes are freed
	wanted []world.Biome
	grid   grid
	pace   survey.Pace

	scout   scout           // nil for a save, which has only its stored chunks
	biomes  []world.Biome   // all that the scout can give; nil if that is not known
	changed []geom.ChunkPos // which need not be as the scout says; sorted
	saved   []geom.ChunkPos
	ceiling bool
	warn    func(error)
}

// A scout returns the biomes of a column, as the world's source has them. Goroutines may share it.
type scout func(ctx context.Context, x, z int32) ([]world.Biome, error)

func newSearch(w *workspace.World, wanted []world.Biome, g grid, pace survey.Pace) *search {
	s := &search{blocks: w.Blocks().ForkApart(), wanted: wanted, grid: g, pace: pace, ceiling: HasCeiling(w), warn: w.Registry().Warn}
	s.changed = s.blocks.Changed()
	source := s.blocks.Source()
	layout, hasLayout := synthetic.LayoutOf(source)
	save, isSave := source.(*anvil.Save)
	switch {
	case w.Terrain() != nil:
		s.scout = w.Terrain().BiomesAlong
		for _, id := range w.Terrain().Outline().Biomes {
			s.biomes = append(s.biomes, world.BiomeNamed(id))
		}
	case isSave:
		s.saved = slices.Collect(save.Chunks())
	case hasLayout:
		levels := int32(cellSize)
		if w.Scripted() {
			levels = generator.BiomeLevels // each is a call of a user's function
		}
		s.scout = func(_ context.Context, x, z int32) ([]world.Biome, error) {
			return layout.Along(s.blocks.Dimension(), x, z, levels)
		}
		s.biomes = layout.Biomes()
	default:
		s.scout = func(ctx context.Context, x, z int32) ([]world.Biome, error) {
			c, err := source.Chunk(ctx, geom.Pos{X: x, Z: z}.Chunk())
			if err != nil {
				return nil, err
			}
			return c.Biomes(), nil
		}
	}
	if w.Scripted() {
		s.pace.Jobs = 1
	}
	return s
}

// HasCeiling reports whether a world's dimension has a roof, as the Nether does.
func HasCeiling(w *workspace.World) bool {
	if t := w.Terrain(); t != nil {
		return t.Outline().Ceiling
	}
	d, err := w.Registry().Dimension(w.Blocks().Dimension().Name)
	return err == nil && d.Ceiling
}

func (s *search) wants(b world.Biome) bool { return slices.Contains(s.wanted, b) }

func (s *search) scoutMayFind() bool {
	return s.scout != nil && (s.biomes == nil || slices.ContainsFunc(s.biomes, s.wants))
}

// isPossible reports whether there is anywhere to look.
func (s *search) isPossible() bool {
	return len(s.wanted) > 0 && (s.scoutMayFind() || len(s.changed) > 0 || len(s.saved) > 0)
}

// run returns nil if it finds nothing.
func (s *search) run(ctx context.Context) (*place, error) {
	stored, err := s.inStoredChunks(ctx)
	if err != nil || !s.scoutMayFind() {
		return stored, err
	}
	if stored != nil {
		s.grid.radius = min(s.grid.radius, int32(stored.distance)+1)
	}
	scouted, err := s.choose(ctx, s.scouted(ctx))
	if scouted == nil || stored != nil && stored.distance <= scouted.distance {
		return stored, err
	}
	return scouted, err
}

// A sighting is what came of looking at some columns.
type sighting struct {
	likely  []column // those that may have the biome, nearest first
	reached float64  // no later sighting has a column that is nearer
	err     error
}

// scouted looks at the columns of the grid.
func (s *search) scouted(ctx context.Context) iter.Seq[sighting] {
	return survey.InOrder(ctx, s.pace.Jobs, s.grid.batches(), func(ctx context.Context, batch []column) sighting {
		seen := sighting{reached: batch[len(batch)-1].distance}
		for _, c := range batch {
			biomes, err := s.scout(ctx, c.corner.X, c.corner.Z)
			if err != nil {
				seen.err = err
				break
			}
			if slices.ContainsFunc(biomes, s.wants) {
				seen.likely = append(seen.likely, c)
			}
		}
		return seen
	})
}

// choose lands in each likely column in turn, until it has the place to report.
func (s *search) choose(ctx context.Context, sightings iter.Seq[sighting]) (*place, error) {
	var nearest *place // which is nowhere to stand
	tooFar := func(distance float64) bool { return nearest != nil && distance > nearest.distance+detour }
	for seen := range sightings {
		for _, c := range seen.likely {
			if tooFar(c.distance) {
				return nearest, nil
			}
			found, err := s.land(ctx, c, nearest == nil)
			switch {
			case err != nil:
				return nil, err
			case found != nil && found.setting.hasFooting():
				return found, nil
			case found != nil:
				nearest = found
			}
		}
		if seen.err != nil {
			return nil, seen.err
		}
		if tooFar(seen.reached) {
			return nearest, nil
		}
		s.pace.Report(int64(seen.reached), int64(s.grid.radius))
	}
	return nearest, context.Cause(ctx)
}
