package main

import (
	"errors"
	"fmt"
	"strings"

	"hzsh/lang/notation"
	"hzsh/runtime/lookup"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/random"
)

// worldFlags describe a world, and the data that it is under.
type worldFlags struct {
	dataFlags
	Seed      *string `placeholder:"SEED" help:"The world's seed: a number, or text that is hashed as the game does (default: 0, or a save's own)."`
	World     string  `placeholder:"WORLD" help:"generated for the game's own terrain (or generated:amplified and the like), a preset (${presets}), superflat layers, or the path of a save, .hzw, .nbt or .schem."`
	Dimension string  `placeholder:"ID" help:"The dimension."`
	Biome     string  `placeholder:"ID" help:"The biome: where to look in generated terrain, or the one biome of synthetic ground."`
	MinY      *int32  `name:"min-y" placeholder:"Y" help:"The lowest level, in place of the dimension's."`
	Height    *int32  `placeholder:"N" help:"The number of levels, in place of the dimension's."`
	SeaLevel  *int32  `placeholder:"Y" help:"The sea level, in place of the dimension's."`
	Light     *int32  `placeholder:"0..15" help:"The brightness that plants find as they are placed (default: 0, as in the game)."`
}

// where returns the packs, the world's own included, and the world as far as the
// flags describe it. It loads nothing.
func (f *worldFlags) where(a *app) (scenario.Request, error) {
	spec := worldspec.Spec{
		Dimension: f.Dimension, Biome: f.Biome, MinY: f.MinY, Height: f.Height, SeaLevel: f.SeaLevel, Light: f.Light,
	}
	if f.Seed != nil {
		if strings.TrimSpace(*f.Seed) == "" {
			return scenario.Request{}, errors.New("--seed: got nothing, want a number or text")
		}
		spec = spec.WithSeed(random.SeedFromText(*f.Seed))
	}
	if err := notation.SetTerrain(&spec, hostfs.Disk, f.World); err != nil {
		return scenario.Request{}, fmt.Errorf("--world: %w", err)
	}
	a.dependOn(spec.Path)
	ws := worldfile.WithPacksOf(workspace.New(f.options(a)), spec.Path)
	return scenario.Request{Workspace: ws, Spec: spec}, nil
}

// seeds reads a --seeds flag, which takes the place of --seed. It returns nil if there is none.
func (f *worldFlags) seeds(text string) (*survey.Seeds, error) {
	seeds, err := parseFlag("--seeds", text, notation.ParseSeeds)
	if seeds != nil && f.Seed != nil {
		return nil, errors.New("got both --seed and --seeds, want one")
	}
	return seeds, err
}

// parseFlag returns nil for a flag that was not given.
func parseFlag[T any](name, text string, parse func(string) (T, error)) (*T, error) {
	if text == "" {
		return nil, nil
	}
	value, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &value, nil
}

// chunkFlags are the world, and a chunk in it.
type chunkFlags struct {
	worldFlags
	Chunk string `placeholder:"X,Z" help:"The chunk."`
}

func (f *chunkFlags) where(a *app) (scenario.Request, error) {
	where, err := f.worldFlags.where(a)
	if err != nil {
		return where, err
	}
	where.Chunk, err = parseFlag("--chunk", f.Chunk, notation.ParseChunk)
	return where, err
}

// featureFlags say where features are placed. What they leave out is chosen to suit them.
type featureFlags struct {
	Feature bool `help:"Run the bare feature with this id, even if a placed feature has the same id."`
	chunkFlags
	At string `placeholder:"X,Y,Z" help:"The origin (default: the chunk's corner, or a spot that suits a bare feature)."`
}

func (f *featureFlags) where(a *app) (scenario.Request, error) {
	where, err := f.chunkFlags.where(a)
	if err != nil {
		return where, err
	}
	where.At, err = parseFlag("--at", f.At, notation.ParsePos)
	return where, err
}

// lookUp loads the packs, and returns the feature or placed feature with an id.
func (f *featureFlags) lookUp(where scenario.Request, id string) (codec.Definition, error) {
	registry, err := where.Workspace.Registry()
	if err != nil {
		return nil, err
	}
	if f.Feature {
		return registry.Feature(id)
	}
	return lookup.Placeable(registry, where.Workspace, id)
}

type chunksFlag struct {
	Chunks string `placeholder:"N|AREA" help:"A number of chunks, in a square around --chunk (stats and diff scatter them over generated terrain), or an area of chunk x and z such as -4..3,-4..3."`
}

func (f chunksFlag) chunks() (survey.Chunks, error) {
	chunks, err := parseFlag("--chunks", f.Chunks, notation.ParseChunks)
	if chunks == nil {
		return survey.Chunks{}, err
	}
	return *chunks, nil
}

type aloneFlag struct {
	Alone bool `help:"On generated terrain, run only the features named, and not the biomes' others."`
}

type asSavedFlag struct {
	AsSaved bool `help:"Run on a save's own blocks, where the game's features are there already, and not on fresh terrain."`
}
