package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/datapack"
)

var packBiomeMethods = []bind.Method[packValue]{{
	Name: "add_to_biomes", Do: packValue.addToBiomes,
	Doc: "Has biomes list a placed feature.\n\nEach biome is copied from the loaded packs, so their additions to it survive. " +
		"The feature goes as late in its step as it can without making an order cycle.",
	Params: []bind.Param{
		bind.Arg("id", "of a placed feature of this pack, or of the loaded ones").Completing(datapack.PlacedFeatures),
		bind.Arg("biomes", "ids and #tags").Completing(datapack.Biomes),
		bind.Arg("step", "the decoration step, by number or name").Completing(stepHint),
	},
}}

func (p packValue) addToBiomes(c *bind.Call) (starlark.Value, error) {
	var id string
	var biomes []string
	var step int32
	if err := c.Unpack(nameArg(&id), listArg(&biomes, nameArg), stepArg(&step)); err != nil {
		return nil, err
	}
	return starlark.None, p.builder.AddToBiomes(id, biomes, int(step))
}
