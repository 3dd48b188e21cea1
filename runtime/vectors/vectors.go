// Package vectors makes test vectors for other implementations: all that a run
// of a feature took from its world, and all that it did.
//
// Another implementation should be able to check itself against a vector without hzsh's
// terrain or the user's packs. So a [Vector] holds the inputs of one run: the seed of its
// random stream, each block that it read, and the answer to each question about a height
// or a biome. It then holds the outputs: every draw and every write in order, and the
// stream's next value.
//
// A [File] has a vector for each seed, with the feature's definition and every definition
// and tag that it refers to. The vectors are hzsh's own output, not the game's. The file's
// [Evidence] says how well each type in the definition has been checked against the game.
package vectors

import (
	"context"
	"encoding/json"

	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/vanilla"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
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
	entriesLeft := maxEntries
	for _, seed := range seeds {
		r.Where.Spec = r.Where.Spec.WithSeed(seed)
		s, err := scenario.Choose(ctx, r.Where, scenario.Goal{Features: []codec.Definition{r.What}})
		if err != nil {
			return File{}, err
		}
		vector, err := record(ctx, registry, s, &entriesLeft)
		if err != nil {
			return File{}, err
		}
		file.Vectors = append(file.Vectors, vector)
	}
	return file, nil
}

// describe returns a File with all but its vectors.
func describe(registry *datapack.Registry, what codec.Definition) (File, error) {
	file := File{Game: vanilla.Version, ID: what.Meta().ID(), Kind: "feature", Evidence: evidenceFor(what)}
	if _, isPlaced := what.(*placement.Placed); isPlaced {
		file.Kind = "placed_feature"
	}
	b := bundle{registry, map[string]json.RawMessage{}}
	err := b.addDefinition(what)
	b.addOverriddenTags()
	own := packPath(what.Meta().Type().Family.Registry, file.ID)
	file.Definition = b.files[own]
	delete(b.files, own)
	file.Resources = b.files
	return file, err
}
