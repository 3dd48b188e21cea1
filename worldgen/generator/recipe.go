package generator

import (
	"cmp"
	"fmt"
	"strconv"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// RecipeKind is the Kind of a Terrain's Recipe.
const RecipeKind = "generated"

// Recipe implements world.Source. A dimension that the packs gave is left to them, and any other is written out.
func (t *Terrain) Recipe() world.Recipe {
	settings := map[string]string{
		"seed":   strconv.FormatInt(t.options.Seed, 10),
		"until":  t.options.Until.String(),
		"digest": t.digest,
	}
	if t.options.WorldPreset != "" {
		settings["world_preset"] = resource.Qualify(t.options.WorldPreset)
	} else if t.dimension.ID() == "" {
		tree, parts, err := codec.EncodeParts(t.dimension)
		if err != nil {
			return world.Recipe{}
		}
		settings["definition"] = string(tree.Compact())
		settings["parts"] = string(parts.Compact())
	}
	return world.Recipe{Kind: RecipeKind, Settings: settings}
}

// A Recipe is what Terrain.Recipe gave, read back.
type Recipe struct {
	Options
	Digest string

	// These are as codec.EncodeParts gives them, or nil if the packs give the dimension.
	Definition, Parts *jsontree.Node
}

// ParseRecipe reads a recipe of RecipeKind.
func ParseRecipe(recipe world.Recipe) (r Recipe, err error) {
	settings := recipe.Settings
	r.Digest = settings["digest"]
	r.Seed, err = strconv.ParseInt(settings["seed"], 10, 64)
	until, known := ParseStage(settings["until"])
	if err != nil || !known {
		return r, fmt.Errorf("got the seed %.40q and the stage %.40q, want a number and a stage of terrain",
			settings["seed"], settings["until"])
	}
	r.Until = until
	r.WorldPreset = settings["world_preset"]
	if settings["definition"] == "" {
		return r, nil
	}
	r.Definition, err = jsontree.Parse("the dimension", []byte(settings["definition"]))
	if err != nil {
		return r, err
	}
	r.Parts, err = jsontree.Parse("the dimension's parts", []byte(cmp.Or(settings["parts"], "[]")))
	return r, err
}
