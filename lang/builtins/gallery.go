package builtins

import (
	"context"
	"io"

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
