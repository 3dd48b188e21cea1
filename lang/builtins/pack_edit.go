package builtins

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/pack"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

var openPackFunc = &bind.Func{
	Name: "open", Returns: "pack",
	Doc: "Opens a pack to edit it, and loads it on top of those in use.\n\n" +
		"What is looked up by id has the edits at once. Worlds have them after pack.use or pack.save.\n\n" +
		"\tpack = packs.open(\"my_pack\")\n\tpack.add(\"my:fir\", features.get(\"my:fir\").replace(ignore_vines=True))\n" +
		"\tprint(pack.diff())\n\tpack.save()",
	Params: []bind.Param{
		bind.Arg("path", "a pack's folder or zip, or a mod's project"),
		bind.Keyword("namespace", "None", "that of new ids, unless they name another; by default the one in which it has the most files"),
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var path, namespace string
		if err := c.Unpack(&path, &namespace); err != nil {
			return nil, err
		}
		s := sessionOf(c)
		builder, ws, err := pack.Open(s.workspace, path, namespace, s.resolver)
		if err == nil {
			err = s.switchTo(ws)
		}
		if err != nil {
			return nil, err
		}
		s.resolver = builder
		s.opened = append(s.opened, builder)
		return packValue{builder: builder}, nil
	},
}

var packPathParam = bind.Arg("path", "within the pack, with / between folders")

var packEditMethods = []bind.Method[packValue]{{
	Name: "remove", Do: packValue.remove,
	Doc: "Takes a definition or a tag out of the pack, and out of all its overlays.\n\nIf it overrode another pack's, that one counts again.",
	Params: []bind.Param{
		bind.Arg("id", "an id, a #tag, or a definition that has an id"),
		bind.Opt("registry", "None", "such as feature or placed_feature; needed only if the pack has the id in several"),
	},
}, {
	Name: "add_file", Do: packValue.addFile,
	Doc: "Puts any other file in the pack, in place of one at that path. save writes it as given; write converts it if it is a worldgen file.",
	Params: []bind.Param{
		packPathParam,
		bind.Arg("content", "text, bytes, or a dict, list or definition to write as JSON"),
	},
}, {
	Name: "remove_file", Doc: "Takes the file at a path out of the pack.", Params: []bind.Param{packPathParam},
	Do: func(p packValue, c *bind.Call) (starlark.Value, error) {
		var path string
		if err := c.Unpack(&path); err != nil {
			return nil, err
		}
		return starlark.None, p.builder.RemoveFile(path)
	},
}, {
	Name: "diff", Doc: "Returns what save would change, as a unified diff. It fails where save would refuse the edits.",
	Do: func(p packValue, c *bind.Call) (starlark.Value, error) {
		text, err := p.builder.Diff(sessionOf(c).workspace)
		return paragraph(text), err
	},
}, {
	Name: "save", Do: packValue.save,
	Doc: "Writes the edits into an opened pack, and returns a dict of the files that it wrote and of those that it removed.\n\n" +
		"Each file keeps its version and its layout. Nothing is written if the game would refuse the result, " +
		"or if one of those files has changed on disk since the pack was opened.",
}}

func (p packValue) remove(c *bind.Call) (starlark.Value, error) {
	var id, kind string
	if err := c.Unpack(nameArg(&id), &kind); err != nil {
		return nil, err
	}
	if d, ok := c.Args[0].(definition); ok {
		kind = pack.Kind(d.family().Registry)
	}
	return starlark.None, p.builder.Remove(sessionOf(c).workspace, id, kind)
}

func (p packValue) addFile(c *bind.Call) (starlark.Value, error) {
	var path string
	if err := c.Unpack(&path, nil); err != nil {
		return nil, err
	}
	switch content := c.Args[1].(type) {
	case starlark.String:
		return starlark.None, p.builder.AddFile(path, []byte(content))
	case starlark.Bytes:
		return starlark.None, p.builder.AddFile(path, []byte(content))
	case *starlark.Dict, *starlark.List, starlark.Tuple, definition:
		tree, err := treeOf(content)
		if err == nil {
			err = writeOutEmbedded(tree)
		}
		if err != nil {
			return nil, err
		}
		return starlark.None, p.builder.AddJSON(path, tree)
	}
	return nil, fmt.Errorf("for parameter content: got %s, want text, bytes, a dict, a list or a definition", c.Args[1].Type())
}

// writeOutEmbedded turns the definitions and block states in a tree into their JSON. A definition
// with an id becomes that id, unless it is the whole tree.
func writeOutEmbedded(tree *jsontree.Node) (err error) {
	for n := range tree.All() {
		written := n
		switch value := n.Value.(type) {
		case block.State:
			written = codec.StateObject(value)
		case codec.Definition:
			if id := value.Meta().ID(); id != "" && n != tree {
				written = jsontree.NewString(id)
			} else if written, err = codec.Encode(value); err != nil {
				return err
			}
		}
		if n.Kind == jsontree.Number && strings.Contains(n.Text, "Inf") {
			return fmt.Errorf("got %s, want a finite number", n.Text)
		}
		*n = *written
	}
	return nil
}

func (p packValue) save(c *bind.Call) (starlark.Value, error) {
	s := sessionOf(c)
	report, ws, err := p.builder.Save(s.workspace, s.config.Data.Files)
	if err != nil {
		return nil, err
	}
	for _, note := range report.Notes {
		s.note(note)
	}
	return new(record).put("files", bind.Strings(report.Written)).put("removed", bind.Strings(report.Removed)).dict(), s.switchTo(ws)
}
