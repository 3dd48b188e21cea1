package builtins

import (
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/pack"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/material"
)

var (
	listedParam   = bind.Arg("id", "of a placed feature of this pack, or of the loaded ones").Completing(datapack.PlacedFeatures)
	biomesParam   = bind.Arg("biomes", "ids and #tags").Completing(datapack.Biomes)
	modifierParam = bind.Keyword("modifier", "None", "neoforge, forge or lithostitched, to write such a modifier and override no biome").
			Completing(wordsHint(pack.Modifiers))
)

var packBiomeMethods = []bind.Method[packValue]{{
	Name: "add_to_biomes", Do: packValue.addToBiomes,
	Doc: "Adds a placed feature to some biomes.\n\nEach biome is copied from the loaded packs, so their additions to it survive. " +
		"The feature goes as late in its step as it can without making an order cycle. A modifier always puts it last.",
	Params: []bind.Param{
		listedParam, biomesParam,
		bind.Arg("step", "the decoration step, by number or name").Completing(stepHint),
		modifierParam,
	},
}, {
	Name: "remove_from_biomes", Do: packValue.removeFromBiomes,
	Doc:    "Takes a placed feature out of every step of some biomes.\n\nOnly those that list it are copied from the loaded packs.",
	Params: []bind.Param{listedParam, biomesParam, modifierParam},
}, {
	Name: "place_biome", Do: packValue.placeBiome,
	Doc: "Makes a biome generate: in place of other biomes, in a range of climate, or both. You can call it several times.\n\n" +
		"The pack gets the dimension's file, with the whole list of biomes of the version that is written. " +
		"A biome that is new to the dimension also gets the tags and the surface blocks of the one that it is like.\n\n" +
		"\tpack.place_biome(\"heath\", \"plains\")\n\tpack.place_biome(\"heath\", \"#is_forest\", weirdness = (0.4, 1))\n" +
		"\tpack.place_biome(\"grotto\", depth = (0.2, 0.9), humidity = (-1, -0.7))",
	Params: slices.Concat([]bind.Param{
		bind.Arg("id", "of a biome of this pack, or of the loaded ones").Completing(datapack.Biomes),
		bind.Opt("replacing", "None", "the ids and #tags of the biomes that give way; by default any, but caves only if depth is given").
			Completing(datapack.Biomes),
		bind.Keyword("dimension", "None", "one with a multi_noise source; by default that of the biomes replaced, or else the overworld").
			Completing(datapack.Dimensions),
		bind.Keyword("like", "None", "the biome whose tags and surface it takes, or [] for none; "+
			"by default the one that it started from, or else those that gave way").Completing(datapack.Biomes),
		bind.Keyword("surface", "None", "a material rule that is asked first in this biome, after those for bedrock"),
	}, climateParams()),
}}

func climateParams() (params []bind.Param) {
	for _, axis := range climate.AxisNames {
		params = append(params, bind.Keyword(axis, "None", "the range of "+axis+" that it takes, as (low, high)"))
	}
	return params
}

func (p packValue) addToBiomes(c *bind.Call) (starlark.Value, error) {
	var change pack.ListingChange
	var step int32
	if err := c.Unpack(nameArg(&change.Feature), listArg(&change.Biomes, nameArg), stepArg(&step), &change.Modifier); err != nil {
		return nil, err
	}
	change.Step = int(step)
	return starlark.None, p.builder.AddToBiomes(change)
}

func (p packValue) removeFromBiomes(c *bind.Call) (starlark.Value, error) {
	var change pack.ListingChange
	if err := c.Unpack(nameArg(&change.Feature), listArg(&change.Biomes, nameArg), &change.Modifier); err != nil {
		return nil, err
	}
	return starlark.None, p.builder.RemoveFromBiomes(sessionOf(c).workspace, change)
}

func (p packValue) placeBiome(c *bind.Call) (starlark.Value, error) {
	var placement pack.Placement
	targets := []any{
		nameArg(&placement.Biome), listArg(&placement.Replacing, nameArg), nameArg(&placement.Dimension),
		listArg(&placement.Like, nameArg), definitionArg(c, material.Rules, &placement.Surface),
	}
	limits := jsontree.NewObject()
	for _, axis := range climate.AxisNames {
		targets = append(targets, func(v starlark.Value) error {
			tree, err := treeOf(v)
			limits.Set(axis, tree)
			return err
		})
	}
	if err := c.Unpack(targets...); err != nil {
		return nil, err
	}
	s := sessionOf(c)
	var err error
	placement.Limits, err = codec.DecodeValue[climate.Limits](s.constructing(), "", limits)
	if err != nil {
		return nil, err
	}
	return starlark.None, p.builder.PlaceBiome(s.workspace, placement)
}
