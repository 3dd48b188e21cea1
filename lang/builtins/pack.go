package builtins

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/pack"
	"hzsh/worldgen/datapack"
)

var newPackFunc = &bind.Func{
	Name: "new", Returns: "pack",
	Doc: "Starts a data pack. Until packs.use or reload is called, constructors can name what is added to it.\n\n" +
		"\tpack = packs.new(\"lab\")\n\tpack.add(\"poppies\", poppies)\n" +
		"\tpack.add_to_biomes(\"poppies\", [\"plains\"], \"vegetal_decoration\")\n\tpack.write(\"lab.zip\")",
	Params: []bind.Param{
		bind.Arg("namespace", "that of its ids, unless they name another"),
		bind.Opt("description", `"Made with hzsh"`, "shown in the game's list of packs"),
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var namespace, description string
		if err := c.Unpack(&namespace, &description); err != nil {
			return nil, err
		}
		s := sessionOf(c)
		builder, err := pack.NewBuilder(namespace, description, s.resolver)
		if err != nil {
			return nil, err
		}
		s.resolver = builder
		return packValue{builder: builder}, nil
	},
}

type packValue struct {
	bind.Opaque
	builder *pack.Builder
}

func (p packValue) Type() string                             { return "pack" }
func (p packValue) AttrNames() []string                      { return packClass.AttrNames() }
func (p packValue) Attr(name string) (starlark.Value, error) { return packClass.Attr(p, name) }
func (p packValue) String() string {
	return fmt.Sprintf("<pack %s, %d added>", p.builder.Namespace(), p.builder.Len())
}

var packClass = &bind.Class[packValue]{
	Name: "pack",
	Doc:  "A data pack in the making, from packs.new.",
	Methods: []bind.Method[packValue]{{
		Name: "add", Do: packValue.add,
		Doc: "Gives a definition an id and a file, and returns it with that id. What holds the result refers to it by name.\n\n" +
			"A noise takes its pattern from its id, so the result is the noise to use. One that has no id cannot be written.",
		Params: []bind.Param{
			bind.Arg("id", "in the pack's namespace, unless it names another; a minecraft: id overrides the game's"),
			bind.Arg("definition", pack.Addable),
		},
	}, {
		Name: "add_tag", Doc: "Adds members to a tag, and returns its name with #.", Do: packValue.addTag,
		Params: []bind.Param{
			bind.Arg("id", "in the pack's namespace, unless it names another"),
			bind.Arg("values", "ids and #tags").Completing(datapack.Blocks),
			taggedParam,
			bind.Keyword("replace", "False", "whether to drop what the packs beneath put in the tag"),
		},
	}, {
		Name: "add_to_biomes", Do: packValue.addToBiomes,
		Doc: "Has biomes list a placed feature.\n\nEach biome is copied from the loaded packs, so their additions to it survive. " +
			"The feature goes as late in its step as it can without making an order cycle.",
		Params: []bind.Param{
			bind.Arg("id", "of a placed feature of this pack, or of the loaded ones").Completing(datapack.PlacedFeatures),
			bind.Arg("biomes", "ids and #tags").Completing(datapack.Biomes),
			bind.Arg("step", "the decoration step, by number or name").Completing(stepHint),
		},
	}, {
		Name: "use", Do: packValue.use,
		Doc: "Loads the pack as it is now, on top of the loaded packs, without writing it. Worlds can then have its biomes.\n\n" +
			"It takes the place of any pack with the same namespace that was loaded in this way, and stays until packs.use is called.",
	}, {
		Name: "write", Do: packValue.write,
		Doc: "Writes the pack, and returns a dict of its files and of the packs that it must load_after.\n\n" +
			"Nothing is written if the game would refuse it. " +
			"A folder or zip is replaced only if all in it came from an earlier write of this namespace, and nobody has changed it since.",
		Params: []bind.Param{
			bind.Arg("path", "a zip, if it ends in .zip, or else a folder"),
			bind.Keyword("overwrite", "False", "whether to replace whatever is there: a whole zip, or a folder's pack.mcmeta and data"),
		},
	}},
}

func (p packValue) add(c *bind.Call) (starlark.Value, error) {
	var id string
	if err := c.Unpack(&id, nil); err != nil {
		return nil, err
	}
	d, ok := c.Args[1].(definition)
	if !ok {
		return nil, fmt.Errorf("for parameter definition: got %s, want a definition", c.Args[1].Type())
	}
	return definitionOrError(p.builder.Add(id, d.def))
}

func (p packValue) addTag(c *bind.Call) (starlark.Value, error) {
	var id string
	var values []string
	var kind tagged
	var replace bool
	if err := c.Unpack(&id, listArg(&values, nameArg), enumArg(&kind), &replace); err != nil {
		return nil, err
	}
	id, err := p.builder.AddTag(taggedRegistries[kind], id, values, replace)
	return starlark.String("#" + id), err
}

func (p packValue) addToBiomes(c *bind.Call) (starlark.Value, error) {
	var id string
	var biomes []string
	var step int32
	if err := c.Unpack(nameArg(&id), listArg(&biomes, nameArg), stepArg(&step)); err != nil {
		return nil, err
	}
	return starlark.None, p.builder.AddToBiomes(id, biomes, int(step))
}

func (p packValue) use(c *bind.Call) (starlark.Value, error) {
	s := sessionOf(c)
	ws, err := p.builder.OnTopOf(s.workspace)
	if err != nil {
		return nil, err
	}
	return starlark.None, s.switchTo(ws)
}

func (p packValue) write(c *bind.Call) (starlark.Value, error) {
	var path string
	var overwrite bool
	if err := c.Unpack(&path, &overwrite); err != nil {
		return nil, err
	}
	s := sessionOf(c)
	report, err := p.builder.Write(s.workspace, s.target(path, overwrite))
	if err != nil {
		return nil, offerOverwrite(err)
	}
	if len(report.LoadAfter) > 0 {
		fmt.Fprintln(s.config.Stderr, console.Safe("note: load "+path+" after "+strings.Join(report.LoadAfter, ", ")+", which it builds on"))
	}
	for _, outdated := range report.Outdated {
		s.config.Data.Warn(fmt.Errorf("%s needs %s, which is for an older version: see hzsh upgrade", path, outdated))
	}
	return new(record).put("files", bind.Strings(report.Files)).put("load_after", bind.Strings(report.LoadAfter)).dict(), nil
}

// nameArg unpacks a string as it is, or the id of a named definition or of a state's block.
func nameArg(name *string) func(starlark.Value) error {
	return func(v starlark.Value) error {
		switch v := v.(type) {
		case definition:
			return idArg(name)(v)
		case stateValue:
			*name = v.state.Block().Name()
			return nil
		}
		return bind.Convert(v, name)
	}
}
