package worldspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	name, def, err := s.dimensionToGenerate(registry)
	if err != nil {
		return nil, err
	}
	terrain, err := ws.Generate(def, name, generator.Options{Seed: s.Seed, Until: s.Generated.Until})
	if err != nil {
		return nil, cannotGenerate(name, err)
	}
	d, err := s.overridden(terrain.Outline().Dimension)
	return world.New(d, s.Seed, terrain), err
}

// dimensionToGenerate returns the id and the definition of the dimension that the spec gives or names.
func (s Spec) dimensionToGenerate(registry *datapack.Registry) (string, *generator.Dimension, error) {
	g := s.Generated
	if g.Definition != nil {
		return cmp.Or(g.Definition.Origin(), unnamedDimension), g.Definition, nil
	}
	name := s.dimensionName()
	if _, err := registry.Dimension(name); err != nil && g.WorldPreset == "" {
		return "", nil, err // it does not exist, or nothing could run there
	}
	def, err := registry.WholeDimension(name, g.WorldPreset)
	if err != nil {
		return "", nil, cannotGenerate(name, err)
	}
	return name, def, nil
}

// cannotGenerate says what to do instead, if the fault is not one that the user can mend.
func cannotGenerate(dimension string, err error) error {
	problems, _ := errors.AsType[codec.Problems](err)
	if p, ok := errors.AsType[*codec.Problem](err); ok {
		problems = append(problems, p)
	}
	for _, p := range problems {
		switch {
		case p.NeedsGameData:
			if !p.Place.Known() {
				p = &codec.Problem{Message: p.Message, Fix: p.Fix} // a path in what is built in would not help
			}
			return fmt.Errorf("cannot generate %s: %w\nwithout the game's data, use a preset such as hills, or the small generator in @std/terrain.star", dimension, p)
		case p.Modded:
			return fmt.Errorf("cannot generate %s: %w\nuse a save that the game made with the mod, or a preset such as hills", dimension, p)
		}
	}
	return fmt.Errorf("cannot generate %s: %w", dimension, err)
}

// rebuild makes the source of a world file again. If generated terrain has changed or
// cannot be made, the stored chunks still open, and warn is told.
func rebuild(ws *workspace.Workspace, recipe world.Recipe, d world.Dimension, warn func(error)) (world.Source, error) {
	if recipe.Kind != generator.RecipeKind {
		return synthetic.Rebuild(recipe, d)
	}
	terrain, same, err := ws.Regenerate(recipe, d.Name)
	if err == nil && (terrain.Outline().MinY != d.MinY || terrain.Outline().Height != d.Height) {
		err = errors.New("the packs now give it another height")
	}
	switch {
	case err != nil:
		err = cannotGenerate(d.Name, err)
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
