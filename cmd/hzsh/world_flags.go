package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/notation"
	"hzsh/runtime/console"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// worldFlags describe a world, and the data that it is under.
type worldFlags struct {
	dataFlags
	Seed      *string `placeholder:"SEED" help:"The world's seed: a number, or text that is hashed as the game does (default: 0, or a save's own)."`
	World     string  `placeholder:"WORLD" help:"A preset (${presets}), superflat layers, or the path of a save, .hzw, .nbt or .schem."`
	Dimension string  `placeholder:"ID" help:"The dimension."`
	Biome     string  `placeholder:"ID" help:"The world's one biome."`
	MinY      *int32  `name:"min-y" placeholder:"Y" help:"The lowest level, in place of the dimension's."`
	Height    *int32  `placeholder:"N" help:"The number of levels, in place of the dimension's."`
	SeaLevel  *int32  `placeholder:"Y" help:"The sea level, in place of the dimension's."`
	Light     *int32  `placeholder:"0..15" help:"The brightness that plants find as they are placed (default: 0, as in the game)."`
}

// world returns what to load, the world's own packs included, and the world as far
// as the flags describe it.
func (f *worldFlags) world(a *app) (workspace.Options, workspace.WorldSpec, error) {
	spec := workspace.WorldSpec{Dimension: f.Dimension, Biome: f.Biome, MinY: f.MinY, Height: f.Height, SeaLevel: f.SeaLevel, Light: f.Light}
	if f.Seed != nil {
		if strings.TrimSpace(*f.Seed) == "" {
			return workspace.Options{}, spec, errors.New("--seed: got nothing, want a number or text")
		}
		spec.Seed, spec.HasSeed = random.SeedFromText(*f.Seed), true
	}
	if err := setTerrain(&spec, f.World); err != nil {
		return workspace.Options{}, spec, fmt.Errorf("--world: %w", err)
	}
	a.dependOn(spec.Path)
	return f.options(a).WithPacksOf(spec.Path), spec, nil
}

// setTerrain reads text as a preset's name, else as a path, else as layers.
func setTerrain(spec *workspace.WorldSpec, text string) error {
	_, notPreset := synthetic.Lookup(text)
	_, notFile := os.Stat(text)
	switch {
	case text == "":
	case notPreset == nil:
		spec.Preset = text
	case notFile == nil:
		spec.Path = text
	case strings.ContainsAny(text, `/\`) && !strings.Contains(text, ";") || worldfile.IsWorld(text) || worldfile.IsTemplate(text):
		return fmt.Errorf("%s: %w", text, errors.Unwrap(notFile))
	default:
		err := builtins.SetLayers(spec, text)
		if err != nil && !strings.ContainsAny(text, ",*[;:") {
			return fmt.Errorf("%w, or a path, or layers such as bedrock,2*dirt,grass_block", notPreset)
		}
		return err
	}
	return nil
}

type chunkFlag struct {
	Chunk string `placeholder:"X,Z" help:"The chunk."`
}

// chunk returns nil if the flag was not given.
func (f chunkFlag) chunk() (*geom.ChunkPos, error) {
	return parseFlag("--chunk", f.Chunk, notation.ParseChunk)
}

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

// featureFlags say where one feature is placed. What they leave out is chosen to suit it.
type featureFlags struct {
	Feature bool `help:"Take ID for a feature, even if a placed feature has it too."`
	worldFlags
	chunkFlag
	At string `placeholder:"X,Y,Z" help:"The origin (default: the chunk's corner, or a spot that suits a bare feature)."`
}

// request returns what to load, and what the flags say about placing id.
func (f *featureFlags) request(a *app, id string) (workspace.Options, workspace.Request, error) {
	options, spec, err := f.world(a)
	chunk, badChunk := f.chunk()
	at, badAt := parseFlag("--at", f.At, notation.ParsePos)
	return options, workspace.Request{ID: id, Feature: f.Feature, World: spec, Chunk: chunk, At: at}, cmp.Or(err, badChunk, badAt)
}

// suit loads the data and finds a setting for id.
func (f *featureFlags) suit(a *app, id string) (*workspace.Setting, error) {
	options, request, err := f.request(a, id)
	if err != nil {
		return nil, err
	}
	return workspace.New(options).Suit(a.ctx, request)
}

type chunksFlag struct {
	Chunks string `placeholder:"N|AREA" help:"That many chunks, near square about the chunk, or an area such as -4..3,-4..3."`
}

// area returns the chunks that the flag names, or else the given number of them.
func (f chunksFlag) area(centre geom.ChunkPos, fallback int32) (workspace.Area, error) {
	if strings.Contains(f.Chunks, ",") {
		corners, err := parseFlag("--chunks", f.Chunks, notation.ParseArea)
		if err != nil {
			return workspace.Area{}, err
		}
		area := workspace.Rectangle(corners.Min, corners.Max)
		if err := area.Check(); err != nil {
			return area, fmt.Errorf("--chunks: %w", err)
		}
		return area, nil
	}
	count, err := strconv.ParseInt(cmp.Or(f.Chunks, fmt.Sprint(fallback)), 10, 32)
	if err != nil || count < 1 || count > workspace.MaxChunks {
		return workspace.Area{}, fmt.Errorf("--chunks: got %q, want a number from 1 to %d or an area such as -4..3,-4..3", f.Chunks, workspace.MaxChunks)
	}
	area := workspace.Square(centre, int32(count))
	if area.Min.Corner(0).Chunk() != area.Min || area.Max.Corner(0).Chunk() != area.Max {
		return area, fmt.Errorf("--chunks: %d chunks about %v reach past the edge of the world", count, centre)
	}
	return area, nil
}

// remark writes an aside, such as what was assumed, on stderr. It skips an empty one.
func (a *app) remark(text string) {
	if text != "" {
		fmt.Fprintln(a.stderr, console.Detect(a.stderr).Paint(console.Safe(text), console.Faint))
	}
}
