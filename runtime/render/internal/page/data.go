package page

import (
	"fmt"
	"iter"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/trace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Data is all that the page knows of a run. It is private to one version of the page.
type Data struct {
	Title   string         `json:"title"`
	Error   string         `json:"error"`
	Note    string         `json:"note"`    // on what a large run leaves out
	Terrain string         `json:"terrain"` // keep, cut or hide, at first
	Turn    int            `json:"turn"`
	Focus   [2]trace.Point `json:"focus"` // the corners of what is in view at first
	CloseUp *CloseUp       `json:"closeUp"`

	Funnel   *explain.Funnel `json:"funnel"`
	Moments  []moment        `json:"moments"`  // one for each of the funnel's rejections
	Unmarked int64           `json:"unmarked"` // the rejections that came after those

	Min  trace.Point `json:"min"`
	Size trace.Point `json:"size"`
	palette
	Length  int      `json:"length"` // the number of writes
	Authors []author `json:"authors"`
	Rows    []row    `json:"rows"`
	Dropped int64    `json:"dropped"` // events that the trace has no room for

	// These are too many for JSON. See numbers.
	before *scene.Grid
	writes iter.Seq2[geom.Pos, block.State]
}

// A CloseUp is the largest group of a run's blocks. The page opens on it if the whole would be too small to make out.
type CloseUp struct {
	Corners [2]trace.Point `json:"corners"`
	Groups  int            `json:"groups"` // how many there are in all
}

// A moment is when a position was rejected.
type moment struct {
	Time int  `json:"time"`         // the number of writes before it
	Row  *int `json:"row,omitzero"` // of the stage that rejected it, if the tree has one
}

// An author is the feature that made the writes from First up to the next author's.
type author struct {
	First int    `json:"first"`
	Path  string `json:"path"`
	Where string `json:"where"`
}

// New returns the data of a box in which nothing is written.
func New(before *scene.Grid) *Data {
	return &Data{
		Min: trace.PointOf(before.Box.Min), Size: trace.PointOf(before.Box.Size()), palette: newPalette(),
		Authors: []author{}, Rows: []row{}, Moments: []moment{},
		before: before, writes: func(func(geom.Pos, block.State) bool) {},
	}
}

// SetFunnel gives the page a funnel, and markers for its rejections.
func (d *Data) SetFunnel(f *explain.Funnel) {
	d.Funnel = f
	d.Unmarked = f.Unlisted
	for _, r := range f.Rejections {
		d.Moments = append(d.Moments, moment{Time: int(r.Writes)})
	}
}

// SetWrites has the page replay a journal's writes.
func (d *Data) SetWrites(writes []trace.Write) {
	d.Length = len(writes)
	d.writes = func(yield func(geom.Pos, block.State) bool) {
		for _, w := range writes {
			if !yield(w.Pos, w.After) {
				return
			}
		}
	}
	for i, w := range writes {
		if w.By != nil && (i == 0 || w.By != writes[i-1].By) {
			root := w.By.Root
			where := fmt.Sprintf("from %v, in chunk %d,%d at step %d, index %d", trace.PointOf(w.By.Origin), root.Chunk.X, root.Chunk.Z, root.Step, root.Index)
			d.Authors = append(d.Authors, author{i, console.Safe(strings.Join(w.By.Path(), " › ")), where})
		} else if w.By == nil && i > 0 && writes[i-1].By != nil {
			d.Authors = append(d.Authors, author{i, "settling", "when the chunk first ticks"})
		}
	}
}

// SetChanges has the page replay a decoration's changes, which come chunk by chunk, as one
// write each. It keeps those in the box. The tree and the length are filled in as they are encoded.
func (d *Data) SetChanges(changes iter.Seq[world.Change]) {
	d.Authors = []author{{Path: "decoration", Where: "which may have written here more than once"}}
	d.writes = func(yield func(geom.Pos, block.State) bool) {
		var chunk geom.ChunkPos
		for c := range changes {
			if !d.before.Box.Contains(c.Pos) {
				continue
			}
			if d.Length == 0 || c.Pos.Chunk() != chunk {
				chunk = c.Pos.Chunk()
				d.Rows = append(d.Rows, chunkRow(chunk, d.Length))
			}
			d.Length++
			if !yield(c.Pos, c.After) {
				return
			}
		}
	}
}
