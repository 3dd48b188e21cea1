package console

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A Progress is a bar on a terminal, and nothing anywhere else. It shows only
// once the work has lasted long enough to be waited for.
type Progress struct {
	terminal io.Writer // nil if there is none
	unit     string
	next     time.Time // of the next drawing
	bar      *progressbar.ProgressBar
}

// NewProgress returns a bar that counts the named unit, such as "chunks".
func NewProgress(w io.Writer, unit string) *Progress {
	if !Detect(w).Terminal {
		return new(Progress)
	}
	return &Progress{terminal: w, unit: unit, next: time.Now().Add(300 * time.Millisecond)}
}

// Set shows how far the work has come.
func (p *Progress) Set(done, total int64) {
	if p.terminal == nil || time.Now().Before(p.next) {
		return
	}
	p.next = time.Now().Add(100 * time.Millisecond)
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.unit),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(30))
	}
	// A full bar would take itself for finished. One that cannot be drawn must not stop the work.
	_ = p.bar.Set64(min(done, total-1))
}

// Clear takes the bar down.
func (p *Progress) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
