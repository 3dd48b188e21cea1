package builtins

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
)

var blocksModule = &bind.Module{
	Name: "blocks",
	Doc:  "The game's blocks, which are built in.",
	Members: func() []bind.Member {
		blockParam := bind.Arg("block", "a block, with any of its properties").Completing(datapack.Blocks)
		return []bind.Member{
			&bind.Func{
				Name: "get", Doc: "Returns a block state. Properties that are not named have their default.", Returns: "state",
				Params: []bind.Param{blockParam, bind.RestKeywords("properties", "more properties, as strings, ints or bools")},
				Do: func(c *bind.Call) (starlark.Value, error) {
					var s block.State
					if err := c.Unpack(stateArg(&s), nil); err != nil {
						return nil, err
					}
					return withProperties(s, c.Args[1])
				},
			},
			&bind.Func{
				Name: "ids", Doc: "Returns the sorted id of every block.",
				Do: func(*bind.Call) (starlark.Value, error) { return bind.Strings(block.Names()), nil },
			},
			&bind.Func{
				Name: "states", Doc: "Returns every state of a block.", Params: []bind.Param{blockParam},
				Do: func(c *bind.Call) (starlark.Value, error) {
					var s block.State
					err := c.Unpack(stateArg(&s))
					return bind.List(slices.Collect(s.Block().States()), stateOf), err
				},
			},
		}
	},
}

// tagged indexes the registries that have tags.
type tagged uint8

var taggedRegistries = []string{datapack.Blocks, datapack.Fluids, datapack.Biomes, datapack.PlacedFeatures, datapack.Features, datapack.Carvers}

func (tagged) Names() []string {
	return []string{"block", "fluid", "biome", "placed_feature", "feature", "carver"}
}

var taggedParam = bind.Opt("registry", `"block"`, "block, fluid, biome, placed_feature, feature or carver").Completing(wordsHint(tagged(0).Names()))

var tagsModule = &bind.Module{
	Name: "tags",
	Doc:  "The tags of the loaded packs.",
	Members: func() []bind.Member {
		return []bind.Member{
			&bind.Func{
				Name: "get", Doc: "Returns the ids in a tag, in order, with nested tags expanded.", Do: tagsGet,
				Params: []bind.Param{bind.Arg("id", "its id, with or without #").Completing(datapack.TagsOf(datapack.Blocks)), taggedParam},
			},
			&bind.Func{Name: "ids", Doc: "Returns the sorted id of every tag.", Params: []bind.Param{taggedParam}, Do: tagsIDs},
		}
	},
}

func tagsGet(c *bind.Call) (starlark.Value, error) {
	var id string
	var kind tagged
	if err := c.Unpack(&id, enumArg(&kind)); err != nil {
		return nil, err
	}
	if err := idArg(&id)(starlark.String(strings.TrimPrefix(id, "#"))); err != nil {
		return nil, err
	}
	members, err := sessionOf(c).resolver.Tag(taggedRegistries[kind], id)
	return bind.Strings(members), err
}

func tagsIDs(c *bind.Call) (starlark.Value, error) {
	var kind tagged
	if err := c.Unpack(enumArg(&kind)); err != nil {
		return nil, err
	}
	registry, err := sessionOf(c).workspace.Registry()
	if err != nil {
		return nil, err
	}
	return bind.Strings(registry.IDs(datapack.TagsOf(taggedRegistries[kind]))), nil
}

var packsModule = &bind.Module{
	Name: "packs",
	Doc:  "Loading, editing, building and writing data packs.",
	Members: func() []bind.Member {
		return []bind.Member{
			checkPacksFunc,
			newPackFunc,
			openPackFunc,
			&bind.Func{
				Name: "use", Do: packsUse,
				Doc: "Loads these packs, in place of those loaded before.\n\n" +
					"Definitions that you fetched before stay as they were. Worlds that you made before use the new packs' features and biomes.",
				Params: []bind.Param{
					bind.Rest("paths", "folders, zips, jars or saves; later ones win"),
					bind.Keyword("vanilla", "None", "the game's data, as for --vanilla; by default it stays as it is"),
				},
			},
			&bind.Func{
				Name: "loaded", Doc: "Returns the paths of the packs in use, without the game's data. They are in the order that they load, so a later one overrides an earlier.",
				Do: func(c *bind.Call) (starlark.Value, error) {
					return bind.Strings(sessionOf(c).workspace.Options().Packs), nil
				},
			},
		}
	},
}

func packsUse(c *bind.Call) (starlark.Value, error) {
	s := sessionOf(c)
	options := s.workspace.Options()
	options.Drafts, options.Kept, options.Patches = nil, nil, nil
	if err := c.Unpack(&options.Packs, &options.Vanilla); err != nil {
		return nil, err
	}
	return starlark.None, s.use(options)
}

var reloadFunc = &bind.Func{
	Name: "reload", Doc: "Reads the packs again, and forgets the modules that were loaded.",
	Do: func(c *bind.Call) (starlark.Value, error) {
		s := sessionOf(c)
		s.ForgetModules()
		return starlark.None, s.use(s.workspace.Options())
	},
}
