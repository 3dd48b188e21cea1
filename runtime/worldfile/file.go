// Package worldfile moves blocks between worlds and files: structure files (.nbt),
// Sponge schematics (.schem) and whole worlds (.hzw).
package worldfile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hzsh/runtime/output"
	"hzsh/worldgen/structure"
)

type templateFormat struct {
	read  func(io.Reader) (*structure.Template, error)
	write func(*structure.Template, io.Writer) error
}

var templateFormats = map[string]templateFormat{
	".nbt":       {structure.ReadNBT, (*structure.Template).WriteNBT},
	".schem":     {structure.ReadSchematic, (*structure.Template).WriteSchematic},
	".schematic": {structure.ReadSchematic, (*structure.Template).WriteSchematic},
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsTemplate reports whether path has the extension of a structure file or a schematic.
func IsTemplate(path string) bool {
	_, ok := templateFormats[extension(path)]
	return ok
}

func formatOf(path string) (templateFormat, error) {
	format, ok := templateFormats[extension(path)]
	if !ok {
		return format, fmt.Errorf("%s: got extension %q, want .nbt or .schem", path, filepath.Ext(path))
	}
	return format, nil
}

// ReadTemplate reads a structure file or a schematic, by its extension.
func ReadTemplate(path string) (*structure.Template, error) {
	format, err := formatOf(path)
	if err != nil {
		return nil, err
	}
	return readFile(path, format.read)
}

// WriteTemplate writes a structure file or a schematic, by its extension.
func WriteTemplate(to output.Target, t *structure.Template) error {
	format, err := formatOf(to.Path)
	if err != nil {
		return err
	}
	return to.Write(func(w io.Writer) error { return format.write(t, w) })
}

func readFile[T any](path string, read func(io.Reader) (*T, error)) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	value, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}
