package page

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/trace"
	"hzsh/worldgen/block"
)

// Data is all that the page knows of a run. It is private to one version of the page.
type Data struct {
	Title   string          `json:"title"`
	Error   string          `json:"error"`
	Terrain string          `json:"terrain"` // keep, cut or hide, at first
	Turn    int             `json:"turn"`
	Focus   [2]trace.Point  `json:"focus"` // the corners of what is in view at first
	Funnel  *explain.Funnel `json:"funnel"`

	Min  trace.Point `json:"min"`
	Size trace.Point `json:"size"`
	palette
	// Blocks is the box before the run, in the order of its cells: a state, and how many of it follow.
	Blocks []int `json:"blocks"`
	// Cells has for each write how far its cell is from that of the one before. Outside the box is cell -1.
	Cells   []int    `json:"cells"`
	Written []int    `json:"written"` // the state of each write
	Authors []author `json:"authors"`
	Rows    []row    `json:"rows"`
	Dropped int64    `json:"dropped"` // events that the trace has no room for
}

// An author is the feature that made the writes from First up to the next author's.
type author struct {
	First int    `json:"first"`
	Path  string `json:"path"`
	Where string `json:"where"`
}

// New returns the data of a box, and of the writes that were then made.
func New(before *scene.Grid, writes []trace.Write) *Data {
	d := &Data{
		Min: trace.PointOf(before.Box.Min), Size: trace.PointOf(before.Box.Size()), palette: newPalette(),
		Cells: make([]int, len(writes)), Written: make([]int, len(writes)), Authors: []author{}, Rows: []row{},
	}
	d.addBlocks(before)
	previous := 0
	for i, w := range writes {
		cell := -1
		if before.Box.Contains(w.Pos) {
			cell = before.Index(w.Pos)
		}
		d.Cells[i], d.Written[i], previous = cell-previous, d.number(w.After), cell
		if w.By != nil && (i == 0 || w.By != writes[i-1].By) {
			root := w.By.Root
			where := fmt.Sprintf("from %v, in chunk %d,%d at step %d, index %d", trace.PointOf(w.By.Origin), root.Chunk.X, root.Chunk.Z, root.Step, root.Index)
			d.Authors = append(d.Authors, author{i, console.Safe(strings.Join(w.By.Path(), " › ")), where})
		} else if w.By == nil && i > 0 && writes[i-1].By != nil {
			d.Authors = append(d.Authors, author{i, "settling", "when the chunk first ticks"})
		}
	}
	return d
}

func (d *Data) addBlocks(grid *scene.Grid) {
	size := grid.Box.Size()
	row := make([]block.State, size.X)
	var previous block.State
	for i := range size.Y * size.Z {
		grid.ReadRow(row, i/size.Z, i%size.Z)
		for _, s := range row {
			if len(d.Blocks) == 0 || s != previous {
				d.Blocks = append(d.Blocks, d.number(s), 0)
				previous = s
			}
			d.Blocks[len(d.Blocks)-1]++
		}
	}
}
