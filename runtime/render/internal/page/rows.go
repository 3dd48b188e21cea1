package page

import (
	"fmt"
	"slices"

	"hzsh/runtime/console"
	"hzsh/runtime/trace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A row is one line of the tree beside the picture.
type row struct {
	Depth  int           `json:"depth"`
	Kind   trace.Kind    `json:"kind"`
	Text   string        `json:"text"`
	Places []trace.Point `json:"places,omitzero"` // that a click on it shows; the first is selected
	Start  int           `json:"start"`           // the number of writes before it
}

func chunkRow(chunk geom.ChunkPos, start int) row {
	return row{Kind: "chunk", Text: fmt.Sprintf("chunk %d,%d", chunk.X, chunk.Z), Start: start}
}

// AddTrace gives the tree a row for each event. It comes after SetFunnel and SetWrites.
func (d *Data) AddTrace(t *trace.Trace, dimension world.Dimension) {
	writes := 0
	var visits []int // the rows of the stages, as explain.Rejection counts them
	for i, n := range t.Nodes {
		d.Rows = append(d.Rows, row{n.Depth, n.Kind, n.Line(console.Screen{}), placesOf(n), writes})
		if n.Kind == trace.PlacedFeature || n.Kind == trace.Feature || n.Kind == trace.Modifier {
			visits = append(visits, i)
		}
		if n.Kind == trace.Written && *n.Result && !dimension.Outside(n.Pos[1]) {
			writes = min(writes+1, d.Length)
		}
	}
	d.Dropped = t.Dropped
	for i, r := range d.Funnel.Rejections {
		if r.Visit < int64(len(visits)) {
			d.Moments[i].Row = &visits[r.Visit]
		}
	}
}

// placesOf returns the positions that a modifier gave. If it gave none, and for
// any other event, it returns where the event happened.
func placesOf(n *trace.Node) []trace.Point {
	switch {
	case len(n.Out) > 0:
		return slices.Compact(slices.Clone(n.Out)) // count gives one position many times
	case n.Pos != nil:
		return []trace.Point{*n.Pos}
	}
	return nil
}

// AddFrames makes the tree of a run that kept no trace: its chunks, and in each
// the features that wrote something.
func (d *Data) AddFrames(writes []trace.Write) {
	depths := map[*trace.Frame]int{}
	var previous *trace.Frame
	for i, w := range writes {
		if w.By == previous {
			continue
		}
		if w.By == nil {
			d.Rows = append(d.Rows, row{Kind: "chunk", Text: "settling", Start: i})
			previous = nil
			continue
		}
		if chunk := w.By.Root.Chunk; previous == nil || chunk != previous.Root.Chunk {
			d.Rows = append(d.Rows, chunkRow(chunk, i))
		}
		d.addFrame(w.By, i, depths)
		previous = w.By
	}
}

// addFrame adds a row for f and each frame around it that has none, and returns f's depth.
func (d *Data) addFrame(f *trace.Frame, start int, depths map[*trace.Frame]int) int {
	if f == nil {
		return 0
	}
	if _, added := depths[f]; added {
		return depths[f]
	}
	depths[f] = d.addFrame(f.Parent, start, depths)
	if path := f.Path(); f.Parent == nil && len(path) > 0 || f.Parent != nil && len(path) > len(f.Parent.Path()) {
		depths[f]++
		r := row{Depth: depths[f], Kind: trace.PlacedFeature, Text: console.Safe(path[len(path)-1]), Start: start}
		if f.Parent != nil {
			origin := trace.PointOf(f.Origin)
			r.Kind = trace.Feature
			r.Places = []trace.Point{origin}
			r.Text += " at " + origin.String()
		}
		d.Rows = append(d.Rows, r)
	}
	return depths[f]
}
