package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/check"
	"hzsh/runtime/uses"
	"hzsh/worldgen/datapack"
)

var checkPacksFunc = &bind.Func{
	Name: "check", Do: packsCheck,
	Doc: "Returns all that is wrong with some packs, as hzsh check does.\n\n" +
		"Each finding is a dict of severity, code, resource, file, line, column, path, message and fix. The packs in use stay as they are.",
	Params: []bind.Param{
		bind.Rest("paths", "folders, zips, jars or saves, in the order that they load; by default those in use"),
		bind.Keyword("ignore", "[]", "findings to leave out, each CODE or CODE=ID"),
		bind.Keyword("world", "None", "a preset, layers or a path on which to try features; by default terrain that suits each"),
	},
}

func packsCheck(c *bind.Call) (starlark.Value, error) {
	r := check.Request{Data: sessionOf(c).workspace.Options(), Jobs: sessionOf(c).config.Jobs}
	var paths []string
	terrain := func(v starlark.Value) error {
		var text string
		if err := bind.Convert(v, &text); err != nil {
			return err
		}
		return notation.SetTerrain(&r.World, r.Data.Host, text)
	}
	if err := c.Unpack(&paths, &r.Ignore, terrain); err != nil {
		return nil, err
	}
	if len(paths) > 0 {
		r.Data.Packs = paths
		r.Data.Kept = nil
	}
	report, err := r.Run(c.Context())
	if err != nil {
		return nil, err
	}
	return reportValue(report.Findings), nil
}

var usesFunc = &bind.Func{
	Name: "uses", Do: findUses,
	Doc: "Returns the routes by which the game comes to a resource, as hzsh uses does.\n\n" +
		"Each route is a dict. Its start is a dimension, a template pool, a function or game code, or None if the game never takes it; " +
		"biomes and step say who lists it and when; via leads from there down to the resource. Resources are dicts of kind and id. " +
		"An id that is both a placed feature and a feature gives the routes to both.",
	Params: []bind.Param{bind.Arg("id", "of a placed feature, feature, provider, template, biome, block or part of terrain, or a #tag").Completing(datapack.PlacedFeatures)},
}

func findUses(c *bind.Call) (starlark.Value, error) {
	var id string
	if err := c.Unpack(nameArg(&id)); err != nil {
		return nil, err
	}
	registry, err := sessionOf(c).workspace.Registry()
	if err != nil {
		return nil, err
	}
	report, err := uses.New(registry).Report(id)
	if err != nil {
		return nil, err
	}
	rows := []uses.Row{}
	for _, usage := range report.Resources {
		rows = append(rows, usage.Rows...)
	}
	return reportValue(rows), nil
}
