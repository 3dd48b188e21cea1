package worldspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// Generated asks for the game's own terrain.
type Generated struct {
	WorldPreset string // "" for a normal world

	// Only a script can give these.
	Until      generator.Stage
	Definition *generator.Dimension // in place of the packs' dimension
}

// generatedWord is what --world takes for generated terrain. A world preset may follow a colon.
const generatedWord = "generated"

// ParseGenerated reads "generated" or "generated:amplified". It returns nil for any other text.
func ParseGenerated(text string) *Generated {
	word, preset, hasPreset := strings.Cut(text, ":")
	if word != generatedWord || hasPreset && preset == "" {
		return nil
	}
	return &Generated{WorldPreset: preset}
}

func (g *Generated) String() string {
	if g.WorldPreset == "" {
		return generatedWord
	}
	return generatedWord + ":" + resource.Short(g.WorldPreset)
}

// unnamedDimension is the id of a dimension that a script has made from nothing.
const unnamedDimension = "hzsh:unnamed"

// generate makes a world of the game's terrain. It never puts other ground in its place.
func (s Spec) generate(ws *workspace.Workspace, registry *datapack.Registry) (*world.World, error) {
	switch {
	case s.Biome != "" || !s.Layout.IsZero():
		return nil, errors.New("generated terrain has its own biomes, and cannot be given another")
	case s.MinY != nil || s.Height != nil || s.SeaLevel != nil:
		return nil, errors.New("generated terrain has its own height and sea level, and cannot be given others")
	}
	g, name := s.Generated, s.dimensionName()
	if g.Definition != nil && s.Dimension == "" {
		name = cmp.Or(g.Definition.Origin(), unnamedDimension)
	} else if g.Definition == nil && g.WorldPreset == "" && !slices.Contains(registry.DimensionIDs(), name) {
		return nil, registry.Exists(datapack.Dimensions, name)
	}
	options := generator.Options{Seed: s.Seed, Until: g.Until, WorldPreset: g.WorldPreset}
	terrain, err := ws.Generate(name, g.Definition, options)
	if err != nil {
		return nil, cannotGenerate(registry, name, err)
	}
	d, err := s.overridden(terrain.Outline().Dimension)
	return world.New(d, s.Seed, terrain), err
}

// cannotGenerate says what to do instead, if the fault is not one that the user can mend.
func cannotGenerate(registry *datapack.Registry, dimension string, err error) error {
	problems, _ := errors.AsType[codec.Problems](err)
	if p, ok := errors.AsType[*codec.Problem](err); ok {
		problems = append(problems, p)
	}
	_, outlineErr := registry.Dimension(dimension)
	for _, p := range problems {
		var advice string
		switch {
		case p.NeedsGameData:
			if !p.Place.Known() {
				p = &codec.Problem{Message: p.Message, Fix: p.Fix} // a path in what is built in would not help
			}
			advice = "without the game's data, use synthetic ground such as hills; a script can also load a small generator from @std/terrain.star"
		case p.Modded && outlineErr != nil:
			advice = "only the mod knows that dimension's biomes; its features can still be run in another dimension"
		case p.Modded:
			advice = "use a save that the game made with the mod, or synthetic ground such as hills"
		default:
			continue
		}
		return fmt.Errorf("cannot generate %s: %w\n%s", dimension, p, advice)
	}
	return fmt.Errorf("cannot generate %s: %w", dimension, err)
}

// rebuild makes the source of a world file again. If generated terrain has changed or
// cannot be made, the stored chunks still open, and warn is told.
func rebuild(ws *workspace.Workspace, recipe world.Recipe, d world.Dimension, warn func(error)) (world.Source, error) {
	if recipe.Kind != generator.RecipeKind {
		return synthetic.Rebuild(recipe, d)
	}
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	terrain, same, err := ws.Regenerate(recipe, d.Name)
	if err == nil && (terrain.Outline().MinY != d.MinY || terrain.Outline().Height != d.Height) {
		err = errors.New("the packs now give it another height")
	}
	switch {
	case err != nil:
		err = cannotGenerate(registry, d.Name, err)
		warn(fmt.Errorf("only the chunks that it stores can be used: %w", err))
		return &lostTerrain{recipe, err}, nil
	case !same:
		warn(fmt.Errorf("the packs or the game's data have changed the terrain of %s since it was saved; "+
			"the chunks that it stores are as they were, and the rest are generated as they would be now", d.Name))
	}
	return terrain, nil
}

// lostTerrain stands for terrain that cannot be made again. It keeps the recipe, so
// that saving the world once more loses nothing.
type lostTerrain struct {
	recipe world.Recipe
	err    error
}

func (l *lostTerrain) Chunk(context.Context, geom.ChunkPos) (*world.Chunk, error) { return nil, l.err }
func (l *lostTerrain) Recipe() world.Recipe                                       { return l.recipe }
