package vectors

import (
	"context"
	"fmt"

	"hzsh/runtime/scenario"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// record runs the scenario's feature once. Each entry of the vector is taken off entriesLeft.
func record(ctx context.Context, registry *datapack.Registry, s *scenario.Scenario, entriesLeft *int) (Vector, error) {
	r := &recorder{
		Vector:      newVector(s.Spec.Seed, s.World.Blocks().Dimension()),
		known:       map[geom.Pos]bool{},
		entriesLeft: entriesLeft,
	}
	options := workspace.RunOptions{Observers: []world.Observer{r}}
	run, err := s.Place(ctx, s.World, workspace.PlaceOptions{RunOptions: options})
	if err != nil {
		return Vector{}, err
	}
	if err := context.Cause(ctx); err != nil {
		return Vector{}, err
	}
	if *entriesLeft < 0 {
		return Vector{}, fmt.Errorf("the vectors go past the limit of %d entries at seed %d; ask for fewer seeds",
			maxEntries, r.Seed)
	}
	root := run.Root
	r.Chunk = [2]int32{root.Chunk.X, root.Chunk.Z}
	r.Step = root.Step
	r.Index = root.Index
	r.Origin = trace.PointOf(run.Origin)
	corner := root.Chunk.Corner(0)
	decorationSeed := decorate.NewStream().SetDecorationSeed(r.Seed, corner.X, corner.Z)
	r.StreamSeed = decorationSeed + int64(root.Index) + int64(10000*root.Step)
	r.Placed = run.Placed
	r.Next = run.Stream.Long()
	if run.Err != nil {
		r.Error = run.Err.Error()
	}
	r.describeBiomes(registry, s.Features[0])
	return r.Vector, nil
}

// newVector has empty lists, so that JSON shows no null.
func newVector(seed int64, d world.Dimension) Vector {
	return Vector{
		Seed: seed,
		World: World{
			MinY: d.MinY, Height: d.Height, GenMinY: d.GenMinY, GenHeight: d.GenHeight,
			SeaLevel: d.SeaLevel, Light: d.Light, LegacyRandom: d.LegacyRandom,
		},
		Blocks:  map[string][]trace.Point{},
		Answers: []*trace.Node{},
		Biomes:  map[string]Biome{},
		Draws:   []*trace.Node{},
		Writes:  []*trace.Node{},
	}
}

// describeBiomes adds each biome that is among the answers to Biomes.
func (v *Vector) describeBiomes(registry *datapack.Registry, f scenario.Feature) {
	placed, _ := f.What.(*placement.Placed)
	for _, answer := range v.Answers {
		_, known := v.Biomes[answer.Name]
		if answer.Kind != trace.Biome || known {
			continue
		}
		b := world.BiomeNamed(answer.Name)
		climate := registry.Rules().Climate(b)
		v.Biomes[answer.Name] = Biome{
			Lists:         !f.Listed || b == world.AnyBiome || registry.Lists(b, placed),
			Temperature:   climate.Temperature,
			Frozen:        climate.Frozen,
			Precipitation: climate.Precipitation,
		}
	}
}

// A recorder is the world.Observer that fills a Vector.
type recorder struct {
	Vector
	known       map[geom.Pos]bool // the positions that are in Blocks
	entriesLeft *int              // shared by the vectors of a file; negative once it is full
}

func (*recorder) Kinds() world.EventKind {
	return world.OnRead | world.OnWrite | world.OnFarWrite | world.OnDraw | world.OnHeight | world.OnBiome
}

func (r *recorder) Observe(e *world.Event) {
	if e.Kind == world.OnRead && r.known[e.Pos] {
		return
	}
	*r.entriesLeft--
	if *r.entriesLeft < 0 {
		return
	}
	switch n := trace.Leaf(e); n.Kind {
	case trace.Read:
		r.input(e.Pos, n.State)
	case trace.Draw:
		r.Draws = append(r.Draws, n)
	case trace.Height, trace.Biome:
		r.Answers = append(r.Answers, n)
	default:
		if n.Kind == trace.Written && !r.known[e.Pos] {
			r.input(e.Pos, n.Before)
		}
		n.Before = ""
		n.Result = nil
		r.Writes = append(r.Writes, n)
	}
}

// input records the state that a position had before the run.
func (r *recorder) input(p geom.Pos, state string) {
	r.known[p] = true
	r.Blocks[state] = append(r.Blocks[state], trace.PointOf(p))
}
