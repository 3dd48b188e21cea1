package worldfile

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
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

// WriteTemplate writes a structure file or a schematic, by its extension.
func WriteTemplate(to output.Target, t *structure.Template) error {
	format, err := formatOf(to.Path)
	if err != nil {
		return err
	}
	return to.Write(func(w io.Writer) error { return format.write(t, w) })
}

// readFile opens a file for read, and puts its path before any error of read's.
func readFile[T any](host fs.FS, path string, read func(io.Reader) (*T, error)) (*T, error) {
	file, err := host.Open(path)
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

// LoadTemplate reads a structure file or a schematic, by its extension. It notes the
// file as an input of the workspace, and warns of any flaws in it.
func LoadTemplate(ws *workspace.Workspace, path string) (*structure.Template, error) {
	ws.NoteInput(path)
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	t, err := readTemplate(ws.Host(), path)
	if err != nil {
		return nil, err
	}
	for _, flaw := range t.Flaws {
		registry.Warn(fmt.Errorf("%s %s", path, flaw))
	}
	return t, nil
}

func readTemplate(host fs.FS, path string) (*structure.Template, error) {
	format, err := formatOf(path)
	if err != nil {
		return nil, err
	}
	return readFile(host, path, format.read)
}

// PasteFile puts a structure file or a schematic in a world, as one call that can
// be undone. It returns the box that it fills.
func PasteFile(ctx context.Context, w *workspace.World, path string, at structure.Placement) (geom.Box, error) {
	t, err := LoadTemplate(w.Workspace(), path)
	if err != nil {
		return geom.Box{}, err
	}
	box := at.Box(t.Size)
	err = w.Rewrite("paste", box, func(blocks *world.World) error { return Paste(ctx, blocks, t, at) })
	return box, err
}

// EncodeRun writes to w what ExportRun would write to a file of that name.
func EncodeRun(ctx context.Context, w io.Writer, name string, run *workspace.Run) error {
	format, err := formatOf(name)
	if err != nil {
		return err
	}
	t, _, err := copyRun(ctx, run)
	if err != nil {
		return err
	}
	return format.write(t, w)
}

func copyRun(ctx context.Context, run *workspace.Run) (*structure.Template, geom.Pos, error) {
	if run.After == nil {
		return nil, geom.Pos{}, workspace.ErrUnrecorded
	}
	return copyChanges(ctx, run.After, run.Changes())
}

// ExportRun writes the blocks that a recorded run changed as a structure file or a
// schematic. It returns where their lowest corner was.
func ExportRun(ctx context.Context, to output.Target, run *workspace.Run) (geom.Pos, error) {
	t, corner, err := copyRun(ctx, run)
	if err != nil {
		return geom.Pos{}, err
	}
	return corner, WriteTemplate(to, t)
}
