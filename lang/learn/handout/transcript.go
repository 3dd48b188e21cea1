package handout

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/png"
	"io"
	"slices"
	"strings"
	"sync"

	"hzsh/lang/builtins"
	"hzsh/runtime/atlas"
	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/runtime/render"
)

// screen is what the page is to a session. Its columns fit the page's text, on a desk and on paper.
var screen = console.Screen{Terminal: true, Color: true, Columns: 80, Rows: 60}

// pictureSize is the longer side of a picture of blocks, in pixels. A phone
// shrinks it, and the words of a larger one would then be too small to read.
const pictureSize = 540

// A block is one thing that a page's code showed. It has one of its fields.
type block struct {
	Input, Output []line
	Picture       *picture
	Chart         *barChart
}

type picture struct {
	Source        template.URL
	Description   string
	Width, Height int
}

// A barChart is laid out as a table, which fits any width and can be read aloud.
type barChart struct {
	Title    string
	Headings []string
	Rows     []chartRow
}

type chartRow struct {
	Label string
	Bars  []bar
}

type bar struct {
	Share  string // of the longest bar in its column, from 0 to 1
	Figure string
}

// A transcript is a session's standard output, which keeps what is shown as blocks.
type transcript struct {
	mu     sync.Mutex // a builtin's workers may write at once
	blocks []block
	text   strings.Builder // written since the last block
}

var (
	_ builtins.Gallery = (*transcript)(nil)
	_ console.Window   = (*transcript)(nil)
)

func (t *transcript) Screen() console.Screen { return screen }

func (t *transcript) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(text)
}

// endText makes a block of any text that has been written.
func (t *transcript) endText() {
	if text := strings.Trim(t.text.String(), "\n"); text != "" {
		t.blocks = append(t.blocks, block{Output: linesOf(text)})
	}
	t.text.Reset()
}

func (t *transcript) add(b block) {
	t.endText()
	t.blocks = append(t.blocks, b)
}

// take returns the blocks so far, and forgets them.
func (t *transcript) take() []block {
	t.endText()
	blocks := t.blocks
	t.blocks = nil
	return blocks
}

// showInput adds a statement. Those that showed nothing share a block with the next.
func (t *transcript) showInput(source string) {
	t.endText()
	if last := len(t.blocks) - 1; last >= 0 && t.blocks[last].Input != nil {
		t.blocks[last].Input = append(t.blocks[last].Input, codeLines(source)...)
		return
	}
	t.add(block{Input: codeLines(source)})
}

func (t *transcript) ShowBlocks(ctx context.Context, d render.Drawing) error {
	return t.showPicture(d.Description(), func(w io.Writer) error { return d.WritePNG(ctx, w, pictureSize) })
}

func (t *transcript) ShowMap(m *atlas.Report) error {
	err := t.showPicture(m.Description(), m.WritePNG)
	if m.Feature != nil {
		fmt.Fprint(t, m.Feature.Render(screen))
	}
	return err
}

func (t *transcript) showPicture(description string, writePNG func(io.Writer) error) error {
	var file bytes.Buffer
	if err := writePNG(&file); err != nil {
		return err
	}
	source := "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
	size, err := png.DecodeConfig(&file)
	if err != nil {
		return err
	}
	t.add(block{Picture: &picture{template.URL(source), console.Safe(description), size.Width, size.Height}})
	return nil
}

func (t *transcript) ShowChart(title string, bars chart.Bars) error {
	c := &barChart{Title: console.Safe(title), Headings: []string{bars.Axis}}
	for _, label := range bars.Labels {
		c.Rows = append(c.Rows, chartRow{Label: console.Safe(label)})
	}
	for _, series := range bars.Series {
		c.Headings = append(c.Headings, series.Name)
		peak := slices.Max(series.Values)
		for i, value := range series.Values {
			share := 0.0
			if value > 0 {
				share = value / peak
			}
			c.Rows[i].Bars = append(c.Rows[i].Bars, bar{fmt.Sprintf("%.3f", share), chart.Number(value)})
		}
	}
	t.add(block{Chart: c})
	return nil
}
