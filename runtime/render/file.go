package render

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hzsh/runtime/export"
)

// IsPicture reports whether path has an extension that WriteFile takes.
func IsPicture(path string) bool { return extension(path) == ".png" || extension(path) == ".html" }

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// WriteFile writes a PNG or a page, by the extension of path.
func WriteFile(ctx context.Context, path string, o Options, subjects ...Subject) error {
	switch extension(path) {
	case ".png":
		return export.WriteFile(path, func(w io.Writer) error { return writePNG(ctx, w, o, subjects...) })
	case ".html":
		if len(subjects) != 1 {
			return fmt.Errorf("%s: got %d things to draw, want one for a page", path, len(subjects))
		}
		return export.WriteFile(path, func(w io.Writer) error { return writePage(ctx, w, o, subjects[0]) })
	}
	return fmt.Errorf("%s: got extension %q, want .png or .html", path, filepath.Ext(path))
}
