package console

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	progressDelay    = 300 * time.Millisecond // before the bar is first drawn
	progressInterval = 100 * time.Millisecond // between drawings
	barColumns       = 30
)

// A Progress is a bar on a terminal, and nothing anywhere else. It shows only
// once the work has lasted long enough to be waited for. The times at its end
// are that which has passed, and that which is likely to be left:
//
//	chunks  40% |████████████                  | (400/1000) [2s:3s]
//
// It is drawn here because the progressbar module imports net/http, which the
// workbench must do without.
type Progress struct {
	terminal io.Writer // nil if there is none
	label    string
	count    func(done, total int64) string
	start    time.Time
	next     time.Time // of the next drawing
	drawn    int       // the columns that the bar takes up now
}

// NewProgress returns a bar that counts the named unit, such as "chunks".
func NewProgress(w io.Writer, unit string) *Progress {
	return newProgress(w, unit, func(done, total int64) string { return fmt.Sprintf("%d/%d", done, total) })
}

// NewByteProgress returns a bar that counts bytes, and shows them as megabytes.
func NewByteProgress(w io.Writer, label string) *Progress {
	return newProgress(w, label, func(done, total int64) string {
		return fmt.Sprintf("%.1f/%.1f MB", float64(done)/1e6, float64(total)/1e6)
	})
}

func newProgress(w io.Writer, label string, count func(done, total int64) string) *Progress {
	now := time.Now()
	p := &Progress{label: label, count: count, start: now, next: now.Add(progressDelay)}
	if Detect(w).Terminal {
		p.terminal = w
	}
	return p
}

// Set shows how far the work has come. A bar that cannot be drawn does not stop the work.
func (p *Progress) Set(done, total int64) {
	if p.terminal == nil || total <= 0 || time.Now().Before(p.next) {
		return
	}
	p.next = time.Now().Add(progressInterval)
	columns, _ := Detect(p.terminal).Size()
	line := p.line(min(done, total-1), total, time.Since(p.start), columns) // while it shows, work is left
	fmt.Fprint(p.terminal, "\r", PadRight(line, p.drawn))
	p.drawn = Width(line)
}

// line returns the text to draw. In a narrow window the bar is shortened to fit.
func (p *Progress) line(done, total int64, elapsed time.Duration, columns int) string {
	var left time.Duration
	if done > 0 {
		left = time.Duration(float64(elapsed) / float64(done) * float64(total-done))
	}
	percent := int(100 * done / total)
	before := fmt.Sprintf("%s%4d%% |", p.label, percent)
	times := fmt.Sprintf("[%v:%v]", elapsed.Truncate(time.Second), left.Truncate(time.Second))
	after := fmt.Sprintf("| (%s) %s", p.count(done, total), times)
	room := max(columns-Width(before)-Width(after), 0)
	length := min(barColumns, room)
	filled := length * percent / 100
	return before + strings.Repeat("█", filled) + strings.Repeat(" ", length-filled) + after
}

// Clear takes the bar down.
func (p *Progress) Clear() {
	if p.drawn > 0 {
		fmt.Fprint(p.terminal, "\r", strings.Repeat(" ", p.drawn), "\r")
		p.drawn = 0
	}
}
