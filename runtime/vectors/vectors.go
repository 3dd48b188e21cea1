// Package vectors makes test vectors for other implementations: all that a run
// of a feature took from its world, and all that it did.
package vectors

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/vanilla"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A File is a definition, with a vector for each seed.
type File struct {
	Game       string          `json:"game"`
	ID         string          `json:"id"`
	Kind       string          `json:"kind"` // placed_feature or feature
	Evidence   Evidence        `json:"evidence"`
	Definition json.RawMessage `json:"definition"`
	// Resources holds the named definitions and tags that it needs, by their path in a pack.
	Resources map[string]json.RawMessage `json:"resources"`
	Vectors   []Vector                   `json:"vectors"`
}

// A Vector is one run.
type Vector struct {
	Seed       int64       `json:"seed,string"`
	Chunk      [2]int32    `json:"chunk"`
	Step       int32       `json:"step"`
	Index      int32       `json:"index"`
	StreamSeed int64       `json:"stream_seed,string"` // follows from the four above
	Origin     trace.Point `json:"origin"`
	World      World       `json:"world"`

	Blocks  map[string][]trace.Point `json:"blocks"`  // what it read or wrote over, as that was before the run
	Answers []*trace.Node            `json:"answers"` // to each height and biome, in order
	Biomes  map[string]Biome         `json:"biomes"`  // of those answers

	Draws  []*trace.Node `json:"draws"`
	Writes []*trace.Node `json:"writes"`
	Placed bool          `json:"placed"`
	Error  string        `json:"error,omitzero"`
	Next   int64         `json:"next_long,string"`
}

// World is the bounds of a vector's dimension.
type World struct {
	MinY         int32 `json:"min_y"`
	Height       int32 `json:"height"`
	GenMinY      int32 `json:"generator_min_y"`
	GenHeight    int32 `json:"generator_height"`
	SeaLevel     int32 `json:"sea_level"`
	Light        int32 `json:"light"`
	LegacyRandom bool  `json:"legacy_random"`
}

// A Biome is what a run can learn of one.
type Biome struct {
	Lists         bool    `json:"lists"` // whether the biome filter passes
	Temperature   float32 `json:"temperature"`
	Frozen        bool    `json:"frozen"`
	Precipitation bool    `json:"precipitation"`
}

// maxEntries bounds the blocks, answers, draws and writes of one file.
const maxEntries = 1 << 21

// maxSeeds bounds the vectors of one file.
const maxSeeds = 1 << 12

// A Request asks for vectors of a feature.
type Request struct {
	Where scenario.Request
	What  codec.Definition
	Seeds *survey.Seeds // one vector for each; by default the seed of Where's spec
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("vectors", r.What)
	if r.Seeds != nil {
		c.Text("seeds", r.Seeds.String())
	}
	return c.String()
}

// Run places the feature once for each seed, each time in the scenario that suits it.
func (r Request) Run(ctx context.Context) (File, error) {
	span := survey.Seeds{First: r.Where.Spec.Seed, Last: r.Where.Spec.Seed}
	if r.Seeds != nil {
		span = *r.Seeds
	}
	seeds, err := span.List(maxSeeds)
	if err != nil {
		return File{}, err
	}
	registry, err := r.Where.Packs().Registry()
	if err != nil {
		return File{}, err
	}
	file, err := describe(registry, r.What)
	if err != nil {
		return File{}, err
	}
	room := maxEntries
	for _, seed := range seeds {
		r.Where.Spec = r.Where.Spec.WithSeed(seed)
		s, err := scenario.Choose(ctx, r.Where, scenario.Goal{Features: []codec.Definition{r.What}})
		if err != nil {
			return File{}, err
		}
		vector, err := record(ctx, registry, s, &room)
		if err != nil {
			return File{}, err
		}
		file.Vectors = append(file.Vectors, vector)
	}
	return file, nil
}

func describe(registry *datapack.Registry, what codec.Definition) (File, error) {
	file := File{Game: vanilla.Version, ID: what.Meta().ID(), Kind: "feature", Evidence: evidenceFor(what)}
	if _, isPlaced := what.(*placement.Placed); isPlaced {
		file.Kind = "placed_feature"
	}
	b := bundle{registry, map[string]json.RawMessage{}}
	err := b.addDefinition(what)
	b.addOverriddenTags()
	own := packPath(what.Meta().Type().Family.Registry, file.ID)
	file.Definition, file.Resources = b.files[own], b.files
	delete(b.files, own)
	return file, err
}

func record(ctx context.Context, registry *datapack.Registry, s *scenario.Scenario, room *int) (Vector, error) {
	d := s.World.Blocks().Dimension()
	r := recorder{room: room, known: map[geom.Pos]bool{}, Vector: Vector{
		Seed: s.Spec.Seed, World: World{d.MinY, d.Height, d.GenMinY, d.GenHeight, d.SeaLevel, d.Light, d.LegacyRandom},
		Blocks: map[string][]trace.Point{}, Answers: []*trace.Node{}, Biomes: map[string]Biome{}, Draws: []*trace.Node{}, Writes: []*trace.Node{},
	}}
	run, err := s.Place(ctx, s.World, workspace.PlaceOptions{RunOptions: workspace.RunOptions{Observers: []world.Observer{&r}}})
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return Vector{}, err
	}
	if *room < 0 {
		return Vector{}, fmt.Errorf("the vectors go past the limit of %d entries at seed %d; ask for fewer seeds", maxEntries, r.Seed)
	}
	root, corner := run.Root, run.Root.Chunk.Corner(0)
	r.Chunk, r.Step, r.Index, r.Origin = [2]int32{root.Chunk.X, root.Chunk.Z}, root.Step, root.Index, trace.PointOf(run.Origin)
	r.StreamSeed = decorate.NewStream().SetDecorationSeed(r.Seed, corner.X, corner.Z) + int64(root.Index) + int64(10000*root.Step)
	r.Placed = run.Placed
	r.Next = run.Stream.Long()
	if run.Err != nil {
		r.Error = run.Err.Error()
	}
	r.describeBiomes(registry, s.Features[0])
	return r.Vector, nil
}

func (v *Vector) describeBiomes(registry *datapack.Registry, f scenario.Feature) {
	placed, _ := f.What.(*placement.Placed)
	for _, answer := range v.Answers {
		if _, known := v.Biomes[answer.Name]; answer.Kind == trace.Biome && !known {
			b := world.BiomeNamed(answer.Name)
			climate := registry.Rules().Climate(b)
			lists := !f.Listed || b == world.AnyBiome || registry.Lists(b, placed)
			v.Biomes[answer.Name] = Biome{lists, climate.Temperature, climate.Frozen, climate.Precipitation}
		}
	}
}

// A recorder is the world.Observer that fills a Vector.
type recorder struct {
	Vector
	known map[geom.Pos]bool
	room  *int
}

func (*recorder) Kinds() world.EventKind {
	return world.OnRead | world.OnWrite | world.OnFarWrite | world.OnDraw | world.OnHeight | world.OnBiome
}

func (r *recorder) Observe(e *world.Event) {
	if e.Kind == world.OnRead && r.known[e.Pos] {
		return
	}
	if *r.room--; *r.room < 0 {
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
		n.Before, n.Result = "", nil
		r.Writes = append(r.Writes, n)
	}
}

func (r *recorder) input(p geom.Pos, state string) {
	r.known[p], r.Blocks[state] = true, append(r.Blocks[state], trace.PointOf(p))
}

// Evidence says what stands behind hzsh's version of a definition. The vectors
// themselves are always hzsh's own output.
type Evidence struct {
	Grade string            `json:"grade"` // the weakest of Types
	Types map[string]string `json:"types"` // the best evidence for each type in it
}

func evidenceFor(what codec.Definition) Evidence {
	e := Evidence{Grade: grades[0], Types: map[string]string{}}
	codec.Walk(what, func(def codec.Definition) bool {
		name, grade := gradeOf(def.Meta().Type())
		if e.Types[name] = grade; slices.Index(grades, grade) > slices.Index(grades, e.Grade) {
			e.Grade = grade
		}
		return true
	})
	return e
}
