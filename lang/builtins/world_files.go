package builtins

import (
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/structure"
)

var templatePathParam = bind.Arg("path", "a structure file (.nbt) or a Sponge schematic (.schem)")

var worldFileMethods = []worldMethod{{
	Name: "save", Doc: "Writes the whole world, with a copy of the packs in use, to a file that worlds.open reads.", Do: worldValue.save,
	Params: []bind.Param{bind.Arg("path", "a name that ends in .hzw"), overwriteParam},
}, {
	Name: "paste", Doc: "Edits a structure into the world, and returns the lowest and highest corners of where it went.", Do: worldValue.paste,
	Params: []bind.Param{
		templatePathParam,
		bind.Arg("at", "where its lowest corner goes"),
		bind.Opt("rotation", `"none"`, "about that block: none, clockwise_90, 180 or counterclockwise_90").Completing(wordsHint(geom.None.Names())),
	},
}, {
	Name: "export", Doc: "Writes a box, with its air, block entities and entities, for a structure block or WorldEdit.", Do: worldValue.export,
	Params: slices.Concat(cornerParams, []bind.Param{templatePathParam, overwriteParam}),
}}

var runFileMethods = []bind.Method[runValue]{{
	Name: "export", Doc: "Writes only the blocks that the run changed, and returns where their lowest corner was.", Do: runValue.export,
	Params: []bind.Param{templatePathParam, overwriteParam},
}}

func (w worldValue) save(c *bind.Call) (starlark.Value, error) {
	var path string
	var overwrite bool
	if err := c.Unpack(&path, &overwrite); err != nil {
		return nil, err
	}
	return starlark.None, offerOverwrite(worldfile.Save(c.Context(), sessionOf(c).target(path, overwrite), w.World))
}

func (w worldValue) paste(c *bind.Call) (starlark.Value, error) {
	var path string
	var at structure.Placement
	if err := c.Unpack(&path, &at.Origin, enumArg(&at.Rotation)); err != nil {
		return nil, err
	}
	box, err := worldfile.PasteFile(c.Context(), w.World, path, at)
	return starlark.Tuple{bind.Pos(box.Min), bind.Pos(box.Max)}, err
}

func (w worldValue) export(c *bind.Call) (starlark.Value, error) {
	var a, b geom.Pos
	var path string
	var overwrite bool
	if err := c.Unpack(&a, &b, &path, &overwrite); err != nil {
		return nil, err
	}
	t, err := worldfile.Copy(c.Context(), w.Blocks(), geom.Between(a, b))
	if err != nil {
		return nil, err
	}
	return starlark.None, offerOverwrite(worldfile.WriteTemplate(sessionOf(c).target(path, overwrite), t))
}

func (r runValue) export(c *bind.Call) (starlark.Value, error) {
	var path string
	var overwrite bool
	if err := c.Unpack(&path, &overwrite); err != nil {
		return nil, err
	}
	if r.Journal == nil {
		return nil, errUnrecorded
	}
	corner, err := worldfile.ExportRun(c.Context(), sessionOf(c).target(path, overwrite), r.Run)
	return bind.Pos(corner), offerOverwrite(err)
}
