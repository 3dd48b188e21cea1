package builtins

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/pack"
	"hzsh/worldgen/datapack"
)

var newPackFunc = &bind.Func{
	Name: "new", Returns: "pack",
	Doc: "Starts a data pack. Whatever you add to it can be used by its id at once, until packs.use or reload is called.\n\n" +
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
	if path := p.builder.Path(); path != "" {
		return fmt.Sprintf("<pack %s, opened from %s>", p.builder.Namespace(), path)
	}
	return fmt.Sprintf("<pack %s, %d added>", p.builder.Namespace(), p.builder.Len())
}

var packClass = &bind.Class[packValue]{
	Name: "pack", Mutable: true,
	Doc: "A data pack in the making, from packs.new, or one that is being edited, from packs.open.",
	Methods: slices.Concat([]bind.Method[packValue]{{
		Name: "add", Do: packValue.add,
		Doc: "Gives a definition an id and a file, and returns it with that id. A definition that uses the result refers to it by that id, and does not get a copy.\n\n" +
			"In an opened pack, it takes the place of any that has the id. " +
			"A noise takes its pattern from its id, so the result is the noise to use. A noise that has no id cannot be written.",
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
		Name: "use", Do: packValue.use,
		Doc: "Loads the pack as it is now, on top of the loaded packs, without writing it. Worlds can then have its biomes.\n\n" +
			"It takes the place of any pack with the same namespace that was loaded in this way, and stays until packs.use is called. " +
			"An opened pack is loaded with its unsaved edits.",
	}}, packEditMethods, packBiomeMethods, packWriteMethods),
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

func (p packValue) use(c *bind.Call) (starlark.Value, error) {
	s := sessionOf(c)
	ws, err := p.builder.Use(s.workspace)
	if err != nil {
		return nil, err
	}
	return starlark.None, s.switchTo(ws)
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
