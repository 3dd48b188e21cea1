package builtins

import (
	"errors"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
)

var generateFunc = &bind.Func{
	Name: "generate", Returns: "world", Do: worldsGenerate,
	Doc: "Returns the game's own terrain for a seed, block for block, without structures and not yet decorated.\n\n" +
		"\tworld = worlds.generate(12345)\n\tworld.decorate(\"-2..1,-2..1\")",
	Params: []bind.Param{
		worldSeedParam,
		bind.Opt("dimension", `"overworld"`, "an id, or a dimension from the dimensions module").Completing(datapack.Dimensions),
		bind.Keyword("until", `"carvers"`, "the last stage to run: biomes, fill, materials or carvers").Completing(wordsHint(generator.StageNames)),
		bind.Keyword("preset", "None", "the id of a world preset, such as amplified or large_biomes").Completing(datapack.WorldPresets),
		lightParam,
	},
}

func worldsGenerate(c *bind.Call) (starlark.Value, error) {
	g := new(worldspec.Generated)
	spec := worldspec.Spec{Generated: g}
	err := c.UnpackNamed(
		"seed", seedArg(&spec.Seed),
		"dimension", func(v starlark.Value) error {
			if _, isID := v.(starlark.String); isID {
				return bind.Convert(v, &spec.Dimension)
			}
			return definitionArg(c, generator.Dimensions, &g.Definition)(v)
		},
		"until", stageArg(&g.Until),
		"preset", idArg(&g.WorldPreset),
		"light", &spec.Light,
	)
	if err != nil {
		return nil, err
	}
	if g.Definition != nil && g.WorldPreset != "" {
		return nil, errors.New("got a preset and a dimension's definition, want a preset only with an id")
	}
	return sessionOf(c).newWorld(spec)
}

func stageArg(target *generator.Stage) func(starlark.Value) error {
	return func(v starlark.Value) error {
		name, _ := starlark.AsString(v)
		stage, known := generator.ParseStage(name)
		if !known {
			return notAmong(generator.StageNames, v)
		}
		*target = stage
		return nil
	}
}
