// Package stdlib embeds the Starlark modules that scripts load as "@std/NAME.star".
package stdlib

import (
	"embed"
	"io/fs"
	"strings"
)

// Prefix starts the name of every standard module.
const Prefix = "@std/"

//go:embed *.star
var files embed.FS

// Names lists the modules as load spells them, in order.
func Names() []string {
	entries, _ := files.ReadDir(".") // the root of an embedded tree is always readable
	var names []string
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "_test.star") {
			names = append(names, Prefix+entry.Name())
		}
	}
	return names
}

// Source returns the text of the module with one of those names.
func Source(name string) (source []byte, ok bool) {
	source, err := fs.ReadFile(files, strings.TrimPrefix(name, Prefix))
	return source, err == nil
}
