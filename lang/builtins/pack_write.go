package builtins

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/pack"
	"hzsh/worldgen/upgrade"
)

var packWriteMethods = []bind.Method[packValue]{{
	Name: "write", Do: packValue.write,
	Doc: "Writes the pack, and returns a dict of its files and of the packs that it must load_after.\n\n" +
		"Nothing is written if the game would refuse it, or if a version lacks something that it needs. " +
		"A folder or zip is replaced only if all in it came from an earlier write of this namespace, and nobody has changed it since.",
	Params: []bind.Param{
		bind.Arg("path", "a zip, if it ends in .zip, or else a folder"),
		bind.Keyword("overwrite", "False", "whether to replace whatever is there: a whole zip, or a folder's pack.mcmeta and data"),
		bind.Keyword("version", "None", "any release from 1.20 on, or (first, last) for one pack with overlays; "+
			"by default, that of the game's data, or an opened pack's own"),
	},
}}

func (p packValue) write(c *bind.Call) (starlark.Value, error) {
	var path string
	var overwrite bool
	var versions pack.Versions
	if err := c.Unpack(&path, &overwrite, versionsArg(&versions)); err != nil {
		return nil, err
	}
	s := sessionOf(c)
	report, err := p.builder.Write(c.Context(), s.workspace, s.target(path, overwrite), versions)
	if err != nil {
		return nil, offerOverwrite(err)
	}
	if versions != report.Versions && report.Versions.Last.Format != upgrade.Current && p.builder.Path() == "" {
		report.Notes = append(report.Notes, path+" is for "+report.Versions.String()+"; version= chooses another")
	}
	for _, note := range report.Notes {
		s.note(note)
	}
	if len(report.LoadAfter) > 0 {
		s.note("load " + path + " after " + strings.Join(report.LoadAfter, ", ") + ", which it builds on")
	}
	for _, outdated := range report.Outdated {
		s.config.Data.Warn(fmt.Errorf("%s needs %s, which is for other versions: see hzsh upgrade", path, outdated))
	}
	return new(record).put("files", bind.Strings(report.Files)).put("load_after", bind.Strings(report.LoadAfter)).dict(), nil
}

// versionsArg unpacks the name of a release, or those of the first and the last of a range.
func versionsArg(versions *pack.Versions) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		if name, ok := v.(starlark.String); ok {
			return versions.UnmarshalText([]byte(name))
		}
		var ends []string
		if listArg(&ends, nameArg)(v) != nil || len(ends) != 2 {
			return fmt.Errorf(`got %.60s, want a string such as "1.21.1", or a pair of them`, v)
		}
		*versions, err = pack.ParseVersions(ends[0], ends[1])
		return err
	}
}
