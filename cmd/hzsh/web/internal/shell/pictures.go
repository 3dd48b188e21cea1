package shell

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"hzsh/runtime/atlas"
	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/runtime/render"
	"hzsh/runtime/worldfile"
)

// A format is what a picture can be had as.
type format string

const (
	png       format = "png"
	replay    format = "replay" // the data of the page in three dimensions
	structure format = "nbt"
	schematic format = "schem"
)

// An exporter writes a picture in one of its formats. Most are never asked for, so none is made ahead.
type exporter func(ctx context.Context, w io.Writer, as format) error

// An exhibit is what pictures and charts have in common.
type exhibit struct {
	ID          int      `json:"id"`
	Description string   `json:"description"`
	Formats     []format `json:"formats"`
}

func (o *output) keep(description string, export exporter, formats ...format) exhibit {
	o.lastID++
	o.pictures[o.lastID] = export
	return exhibit{o.lastID, console.Safe(description), formats}
}

// The longer side of a picture of blocks, in pixels. Its words are sharp only at their own
// size, so it is drawn to fit the page. A phone shrinks the smallest: less would be nearly all words.
const (
	smallestPicture = 440
	largestPicture  = 540
)

// ShowBlocks implements builtins.Gallery.
func (o *output) ShowBlocks(ctx context.Context, d render.Drawing) error {
	if !o.hasRoomForPicture() {
		return nil
	}
	var picture bytes.Buffer
	if err := d.WritePNG(ctx, &picture, min(max(o.view.Width, smallestPicture), largestPicture)); err != nil {
		return err
	}
	first := d.Subjects[0]
	formats := []format{png}
	if len(d.Subjects) == 1 {
		formats = append(formats, replay)
	}
	if len(d.Subjects) == 1 && first.Run != nil && first.Run.Journal != nil && len(first.Run.Journal.Writes) > 0 {
		formats = append(formats, structure, schematic)
	}
	export := func(ctx context.Context, w io.Writer, as format) error {
		switch as {
		case png:
			return d.WritePNG(ctx, w, 0)
		case replay:
			data, err := render.PageData(ctx, d.Options, first)
			if err == nil {
				_, err = io.WriteString(w, data)
			}
			return err
		}
		return worldfile.EncodeRun(ctx, w, "run."+string(as), first.Run)
	}
	o.send("picture", o.keep(d.Description(), export, formats...), picture.Bytes())
	return nil
}

// ShowMap implements builtins.Gallery.
func (o *output) ShowMap(m *atlas.Report) error {
	if !o.hasRoomForPicture() {
		return nil
	}
	var picture bytes.Buffer
	if err := m.WritePNG(&picture); err != nil {
		return err
	}
	export := func(_ context.Context, w io.Writer, _ format) error { return m.WritePNG(w) }
	o.send("picture", o.keep(m.Description(), export, png), picture.Bytes())
	if m.Feature != nil {
		fmt.Fprint(o, m.Feature.Render(o.Screen()))
	}
	return nil
}

// A barChart goes to the page as numbers, to be laid out as a table.
type barChart struct {
	exhibit
	Axis   string   `json:"axis"`
	Labels []string `json:"labels"`
	Series []series `json:"series"`
}

type series struct {
	Name    string    `json:"name"`
	Values  []float64 `json:"values"`
	Figures []string  `json:"figures"` // the values as text
}

// ShowChart implements builtins.Gallery.
func (o *output) ShowChart(title string, bars chart.Bars) error {
	if !o.hasRoomForPicture() {
		return nil
	}
	export := func(_ context.Context, w io.Writer, _ format) error {
		return chart.WritePNG(w, title, []chart.Chart{bars})
	}
	c := barChart{exhibit: o.keep("chart of "+title, export, png), Axis: bars.Axis}
	for _, label := range bars.Labels {
		c.Labels = append(c.Labels, console.Safe(label))
	}
	for _, s := range bars.Series {
		var figures []string
		for _, v := range s.Values {
			figures = append(figures, chart.Number(v))
		}
		c.Series = append(c.Series, series{s.Name, s.Values, figures})
	}
	o.send("chart", c, nil)
	return nil
}

type wantedFile struct {
	ID int    `json:"id"`
	As format `json:"as"`
}

// export sends a picture that is on the page as a file.
func (s *Shell) export(ctx context.Context, wanted wantedFile) (none, error) {
	export, known := s.out.pictures[wanted.ID]
	if !known {
		return none{}, errors.New("the blocks of this picture are no longer kept: run its code again")
	}
	var file bytes.Buffer
	if err := export(ctx, &file, wanted.As); err != nil {
		return none{}, err
	}
	s.out.send("file", none{}, file.Bytes())
	return none{}, nil
}
