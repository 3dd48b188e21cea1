package builtins

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/worldfile"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/world"
)

var worldsModule = &bind.Module{
	Name: "worlds",
	Doc:  "Making and opening worlds.",
	Members: func() []bind.Member {
		makers := noted("worlds", generateFunc, flatFunc, presetFunc, openFunc)
		return append(makers, presetsFunc, countFunc, verifyFunc, borderFunc, checkerboardFunc, stackedFunc)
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
	bind.Keyword("generator_min_y", "None", "the generator's lowest level, which above_bottom counts from, if it is not the world's"),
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

// unpackSynthetic reads the arguments of flat or preset. Terrain is that of the first, which has the given name.
func unpackSynthetic(c *bind.Call, name string) (terrain string, spec worldspec.Spec, err error) {
	var primed bool
	err = c.UnpackNamed(
		name, &terrain,
		"seed", seedArg(&spec.Seed),
		"biome", layoutArg(sessionOf(c), &spec),
		"dimension", &spec.Dimension,
		"min_y", &spec.MinY,
		"height", &spec.Height,
		"sea_level", &spec.SeaLevel,
		"generator_min_y", &spec.GenMinY,
		"generator_height", &spec.GenHeight,
		"light", &spec.Light,
		"resident", &spec.Resident,
		"stage", optionalArg(&spec.Stage, enumArg),
		"primed", &primed,
	)
	spec.Unprimed = !primed
	return terrain, spec, err
}

func worldsFlat(c *bind.Call) (starlark.Value, error) {
	layers, spec, err := unpackSynthetic(c, "layers")
	if err != nil {
		return nil, err
	}
	if err := notation.SetLayers(&spec, layers); err != nil {
		return nil, err
	}
	return sessionOf(c).newWorld(spec)
}

func worldsPreset(c *bind.Call) (starlark.Value, error) {
	name, spec, err := unpackSynthetic(c, "name")
	if err != nil {
		return nil, err
	}
	if _, err := synthetic.Lookup(name); err != nil {
		return nil, err
	}
	spec.Preset = name
	return sessionOf(c).newWorld(spec)
}

// worldsOpen puts the world's packs in use only if it opens.
func worldsOpen(c *bind.Call) (starlark.Value, error) {
	var spec worldspec.Spec
	var seed *int64
	var withPacks bool
	if err := c.Unpack(&spec.Path, &spec.Dimension, optionalArg(&seed, seedArg), &spec.SeaLevel, &spec.Light, &withPacks); err != nil {
		return nil, err
	}
	if spec.Path == "" {
		return nil, errors.New("got an empty path")
	}
	if seed != nil {
		spec = spec.WithSeed(*seed)
	}
	s := sessionOf(c)
	ws := s.workspace
	if withPacks {
		ws = worldfile.WithPacksOf(ws, spec.Path)
	}
	w, err := spec.Build(ws)
	if err != nil {
		return nil, err
	}
	if err := s.switchTo(ws); err != nil {
		return nil, err
	}
	return s.hold(w), nil
}
