package render

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hzsh/runtime/output"
)

// IsPicture reports whether path has an extension that WriteFile takes.
func IsPicture(path string) bool { return extension(path) == ".png" || extension(path) == ".html" }

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// WriteFile writes a PNG or a page, by the extension of the path.
func WriteFile(ctx context.Context, to output.Target, o Options, subjects ...Subject) error {
	switch to.Extension() {
	case ".png":
		return to.Write(func(w io.Writer) error { return writePNG(ctx, w, o, subjects...) })
	case ".html":
		if len(subjects) != 1 {
			return fmt.Errorf("%s: got %d things to draw, want one for a page", to.Path, len(subjects))
		}
		return to.Write(func(w io.Writer) error { return writePage(ctx, w, o, subjects[0]) })
	}
	return fmt.Errorf("%s: got extension %q, want .png or .html", to.Path, filepath.Ext(to.Path))
}
