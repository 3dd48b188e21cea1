package generator

import (
	"fmt"
	"slices"
	"strconv"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/world"
)

// RecipeKind is the Kind of a Terrain's Recipe.
const RecipeKind = "generated"

// Recipe implements world.Source. A dimension with an id is left to the packs, and any other is written out.
func (t *Terrain) Recipe() world.Recipe {
	settings := map[string]string{
		"seed":   strconv.FormatInt(t.options.Seed, 10),
		"until":  t.options.Until.String(),
		"digest": t.digest,
	}
	if t.dimension.ID() == "" {
		tree, err := codec.Encode(t.dimension)
		if err != nil {
			return world.Recipe{}
		}
		settings["definition"] = string(tree.Compact())
	}
	return world.Recipe{Kind: RecipeKind, Settings: settings}
}

// A Recipe is what Terrain.Recipe gave, read back.
type Recipe struct {
	Options
	Digest     string
	Definition *jsontree.Node // nil if the packs have the dimension by its id
}

// ParseRecipe reads a recipe of RecipeKind.
func ParseRecipe(recipe world.Recipe) (r Recipe, err error) {
	settings := recipe.Settings
	r.Digest = settings["digest"]
	r.Seed, err = strconv.ParseInt(settings["seed"], 10, 64)
	until := slices.Index(r.Until.Names(), settings["until"])
	if err != nil || until < 0 {
		return r, fmt.Errorf("got the seed %.40q and the stage %.40q, want a number and a stage of terrain", settings["seed"], settings["until"])
	}
	r.Until = Stage(until)
	if text := settings["definition"]; text != "" {
		r.Definition, err = jsontree.Parse("the dimension", []byte(text))
	}
	return r, err
}
