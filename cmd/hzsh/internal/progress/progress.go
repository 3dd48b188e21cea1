// Package progress draws a bar on a terminal while work lasts.
//
// It is here, and not in package console, because the library that draws the bar
// imports net/http.
package progress

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"hzsh/runtime/console"
)

const (
	delay    = 300 * time.Millisecond // before a bar is first drawn
	interval = 100 * time.Millisecond // between drawings
)

// Start returns a function that shows how far some work has come, in a unit such as
// "chunks", and one that takes the bar down. The bar shows only on a terminal, and
// only once the work has lasted long enough to be waited for.
func Start(w io.Writer, unit string) (set func(done, total int64), end func()) {
	return start(w, progressbar.OptionSetDescription(unit), progressbar.OptionShowCount())
}

// StartDownload is Start for bytes.
func StartDownload(w io.Writer, name string) (set func(done, total int64), end func()) {
	return start(w, progressbar.OptionSetDescription(name), progressbar.OptionShowBytes(true))
}

func start(w io.Writer, options ...progressbar.Option) (set func(done, total int64), end func()) {
	onTerminal := console.Detect(w).Terminal
	next := time.Now().Add(delay)
	var bar *progressbar.ProgressBar
	set = func(done, total int64) {
		if !onTerminal || time.Now().Before(next) {
			return
		}
		next = time.Now().Add(interval)
		if bar == nil {
			bar = progressbar.NewOptions64(total, append(options, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(30))...)
		}
		if bar.GetMax64() != total { // a sample may grow as it goes
			bar.ChangeMax64(total)
		}
		// A full bar would take itself for finished. One that cannot be drawn must not stop the work.
		_ = bar.Set64(min(done, total-1))
	}
	end = func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
	return set, end
}
