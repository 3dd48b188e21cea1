package builtins

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/world"
)

var worldsModule = &bind.Module{
	Name: "worlds",
	Doc:  "Making and opening worlds.",
	Members: func() []bind.Member {
		return []bind.Member{flatFunc, presetFunc, presetsFunc, openFunc, borderFunc, checkerboardFunc, stackedFunc}
	},
}

var (
	worldSeedParam  = bind.Opt("seed", "0", "a 64-bit int, or text that is hashed as the game does")
	worldBiomeParam = bind.Opt("biome", "None", "an id, a layout, or a function from a position to an id; "+
		"by default hzsh:any, which is temperate, has no features and passes every biome filter").Completing(datapack.Biomes)
	seaLevelParam = bind.Keyword("sea_level", "None", "in place of the dimension's")
	lightParam    = bind.Keyword("light", "None", "the brightness that plants find as they are placed: by default 0, as in the game")
)

// syntheticParams end the parameters of flat and preset.
var syntheticParams = []bind.Param{
	bind.Keyword("min_y", "None", "the lowest level, in place of the dimension's"),
	bind.Keyword("height", "None", "the number of levels, in place of the dimension's"),
	seaLevelParam,
	bind.Keyword("generator_min_y", "None", "the generator's lowest level, which anchors follow, if it is not the world's"),
	bind.Keyword("generator_height", "None", "the generator's height, if it is not the world's"),
	lightParam,
	bind.Keyword("resident", "None", "the only chunks that exist; touching another is an error"),
	bind.Keyword("stage", "None", "how far the chunks are generated; by default terrain").Completing(wordsHint(world.StageFull.Names())),
	bind.Keyword("primed", "True", "whether the heightmaps are worked out at once, or each when it is first needed"),
}

var flatFunc = &bind.Func{
	Name: "flat", Returns: "world", Do: worldsFlat,
	Doc: "Returns an endless world of level layers.\n\n\tworlds.flat(\"bedrock,129*stone,3*dirt,grass_block\", seed=42)",
	Params: slices.Concat([]bind.Param{
		bind.Arg("layers", "as the game's superflat setting, from the world's lowest level up"),
		worldSeedParam, worldBiomeParam,
		bind.Opt("dimension", `"overworld"`, "gives the heights, the sea level and the order of features").Completing(datapack.Dimensions),
	}, syntheticParams),
}

var presetFunc = &bind.Func{
	Name: "preset", Returns: "world", Do: worldsPreset,
	Doc: "Returns an endless world of synthetic terrain, with a surface that suits each biome. It is not the game's terrain.\n\n" +
		"\tworlds.preset(\"caves\", seed=7)",
	Params: slices.Concat([]bind.Param{
		bind.Arg("name", "one of worlds.presets()").Completing(wordsHint(synthetic.PresetNames())),
		worldSeedParam, worldBiomeParam,
		bind.Opt("dimension", "None", "gives the heights, the sea level, the rock and the order of features; by default the preset's own").Completing(datapack.Dimensions),
	}, syntheticParams),
}

var presetsFunc = &bind.Func{
	Name: "presets", Doc: "Returns a dict from each preset's name to what it is like.",
	Do: func(*bind.Call) (starlark.Value, error) {
		var presets record
		for _, p := range synthetic.Presets() {
			presets.put(p.Name, starlark.String(p.Doc))
		}
		return presets.dict(), nil
	},
}

var openFunc = &bind.Func{
	Name: "open", Returns: "world", Do: worldsOpen,
	Doc: "Opens a save of the game's, a .hzw file, or a .nbt or .schem file in an empty world. The file is never written to.",
	Params: []bind.Param{
		bind.Arg("path", "the save's folder, or the file"),
		bind.Opt("dimension", "None", "by default the overworld, or that of a .hzw file").Completing(datapack.Dimensions),
		bind.Opt("seed", "None", "in place of the world's own"),
		seaLevelParam, lightParam,
		bind.Keyword("datapacks", "True", "whether to load the packs of a save or a .hzw file, beneath those in use"),
	},
}

// unpackSynthetic reads the arguments of flat or preset.
func unpackSynthetic(c *bind.Call) (first string, spec workspace.WorldSpec, err error) {
	var primed bool
	stage := func(v starlark.Value) error {
		spec.Stage = new(world.Stage)
		return enumArg(spec.Stage)(v)
	}
	err = c.Unpack(&first, seedArg(&spec.Seed), layoutArg(sessionOf(c), &spec.Layout), &spec.Dimension, &spec.MinY, &spec.Height, &spec.SeaLevel,
		&spec.GenMinY, &spec.GenHeight, &spec.Light, &spec.Resident, stage, &primed)
	spec.Unprimed = !primed
	return first, spec, err
}

func worldsFlat(c *bind.Call) (starlark.Value, error) {
	layers, spec, err := unpackSynthetic(c)
	if err == nil {
		err = SetLayers(&spec, layers)
	}
	if err != nil {
		return nil, err
	}
	return worldOrError(sessionOf(c).workspace().NewWorld(spec))
}

// SetLayers gives spec the terrain of the game's superflat notation, and the
// biome that may follow it, unless spec has one.
func SetLayers(spec *workspace.WorldSpec, text string) error {
	flat, err := notation.ParseFlat(text)
	if err != nil {
		return err
	}
	spec.Layers, spec.Biome = []synthetic.Layer{}, cmp.Or(spec.Biome, flat.Biome)
	for _, layer := range flat.Layers {
		state, err := layer.State.Resolve()
		if err != nil {
			return err
		}
		spec.Layers = append(spec.Layers, synthetic.Layer{Height: layer.Height, State: state})
	}
	return nil
}

func worldsPreset(c *bind.Call) (starlark.Value, error) {
	name, spec, err := unpackSynthetic(c)
	if err == nil {
		_, err = synthetic.Lookup(name)
	}
	if err != nil {
		return nil, err
	}
	spec.Preset = name
	return worldOrError(sessionOf(c).workspace().NewWorld(spec))
}

func worldsOpen(c *bind.Call) (starlark.Value, error) {
	var spec workspace.WorldSpec
	var withPacks bool
	seed := func(v starlark.Value) error {
		spec.HasSeed = true
		return seedArg(&spec.Seed)(v)
	}
	if err := c.Unpack(&spec.Path, &spec.Dimension, seed, &spec.SeaLevel, &spec.Light, &withPacks); err != nil {
		return nil, err
	}
	return worldOrError(sessionOf(c).workspace().Open(spec, withPacks))
}
