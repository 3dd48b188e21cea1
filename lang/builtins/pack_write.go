package builtins

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
)

var packWriteMethods = []bind.Method[packValue]{{
	Name: "write", Do: packValue.write,
	Doc: "Writes the pack, and returns a dict of its files and of the packs that it must load_after.\n\n" +
		"Nothing is written if the game would refuse it. " +
		"A folder or zip is replaced only if all in it came from an earlier write of this namespace, and nobody has changed it since.",
	Params: []bind.Param{
		bind.Arg("path", "a zip, if it ends in .zip, or else a folder"),
		bind.Keyword("overwrite", "False", "whether to replace whatever is there: a whole zip, or a folder's pack.mcmeta and data"),
	},
}}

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
