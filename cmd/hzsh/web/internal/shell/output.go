package shell

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"hzsh/runtime/console"
)

// What one request may show. An endless loop that prints must not bury the page.
const (
	maxText  = 1 << 20 // bytes
	maxLines = 10_000
	maxShown = 100 // pictures and charts
)

// progressInterval is the least time between two reports of progress.
const progressInterval = 100 * time.Millisecond

// A view is the part of the page that a request's output goes to.
type view struct {
	Columns  int   `json:"columns"`  // of text that fit it
	Width    int   `json:"width"`    // in pixels
	Pictures []int `json:"pictures"` // the ids of all that the page still shows, anywhere
}

// An output is the standard output and the standard error of every session. It is a
// console.Window and a builtins.Gallery.
type output struct {
	post Send

	mu                 sync.Mutex // a builtin's workers may write at once
	view               view
	muted              bool
	text, lines, shown int // in this request
	hasCut             bool

	pictures map[int]exporter
	lastID   int
}

func newOutput(post Send) *output { return &output{post: post, pictures: map[int]exporter{}} }

// begin starts a request, and lets go of the worlds of pictures that are gone.
func (o *output) begin(v view) {
	o.view = v
	o.text, o.lines, o.shown = 0, 0, 0
	o.hasCut = false
	maps.DeleteFunc(o.pictures, func(id int, _ exporter) bool { return !slices.Contains(v.Pictures, id) })
}

// mute drops all output but progress, until its result is called.
func (o *output) mute() (unmute func()) {
	o.muted = true
	return func() { o.muted = false }
}

func (o *output) send(kind string, body any, attachment []byte) {
	event, err := json.Marshal(map[string]any{"kind": kind, "body": body})
	if err != nil {
		panic(err) // the bodies are our own types
	}
	o.post(event, attachment)
}

// Screen implements console.Window.
func (o *output) Screen() console.Screen {
	const rows = 60 // the page scrolls, so any number would do
	return console.Screen{Terminal: true, Color: true, Columns: o.view.Columns, Rows: rows}
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.muted || o.hasCut || len(text) == 0 {
		return len(text), nil
	}
	kept := 0
	for line := range bytes.Lines(text[:min(len(text), maxText-o.text)]) {
		if o.lines == maxLines {
			break
		}
		o.lines++
		kept += len(line)
	}
	o.text += kept
	o.send("text", string(text[:kept]), nil)
	if kept < len(text) {
		o.cut()
	}
	return len(text), nil
}

// hasRoomForPicture counts one more picture or chart, and reports whether to show it.
func (o *output) hasRoomForPicture() bool {
	if o.muted || o.hasCut {
		return false
	}
	o.shown++
	if o.shown > maxShown {
		o.cut()
	}
	return !o.hasCut
}

func (o *output) cut() {
	o.hasCut = true
	o.send("notice", "The rest of this output is left out: it is more than a page can hold. files.write saves text of any length.", nil)
}

type progress struct {
	Unit  string `json:"unit"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"` // 0 once that work is over
}

func (o *output) startProgress(_ io.Writer, unit string) (set func(done, total int64), end func()) {
	var next time.Time
	set = func(done, total int64) {
		if now := time.Now(); now.After(next) {
			next = now.Add(progressInterval)
			o.send("progress", progress{unit, done, total}, nil)
		}
	}
	return set, func() { o.send("progress", progress{}, nil) }
}
