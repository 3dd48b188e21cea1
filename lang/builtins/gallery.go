package builtins

import (
	"context"
	"io"

	"go.starlark.net/starlark"

	"hzsh/runtime/atlas"
	"hzsh/runtime/chart"
	"hzsh/runtime/render"
)

// A Gallery is a standard output that shows pictures in place, as a web page does.
// On any other they are drawn as text.
type Gallery interface {
	io.Writer
	// ShowBlocks may keep the drawing: its worlds do not change.
	ShowBlocks(ctx context.Context, d render.Drawing) error
	ShowChart(title string, bars chart.Bars) error
	ShowMap(m *atlas.Report) error
}

func (s *Session) gallery() (Gallery, bool) {
	gallery, ok := s.config.Stdout.(Gallery)
	return gallery, ok
}

// Exhibit shows a value that is a picture, if standard output is a Gallery. It reports whether it did.
func (s *Session) Exhibit(value starlark.Value) (shown bool, err error) {
	gallery, hasGallery := s.gallery()
	m, isMap := value.(mapValue)
	if !hasGallery || !isMap {
		return false, nil
	}
	return true, gallery.ShowMap(m.report)
}
