package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/raster"
	"hzsh/worldgen/block"
)

// A medium draws plans as text: in coloured half blocks, or in letters.
type medium interface {
	// fits reports whether p is large enough to make out in a room of columns and rows.
	fits(p plan, room image.Point) bool
	// panels returns the lines of each picture that the plans make, all to one scale.
	panels(ctx context.Context, plans []plan, room image.Point) ([][]string, error)
	// legend returns the blocks that were drawn, and key two columns that stand for one.
	legend(plans []plan) []block.Block
	key(b block.Block) string
}

const (
	panelGap     = 3
	wordRows     = 6  // under a picture: its caption and legend, and the prompt
	minTileWidth = 24 // of a contact sheet's tile, in columns
)

// Text returns a picture that fits the screen, with coordinates and a legend:
// in coloured half blocks if the screen has colour, or else in letters. Several
// subjects make a contact sheet, which may run to more than a screen.
func Text(ctx context.Context, screen console.Screen, o Options, subjects ...Subject) (string, error) {
	plans, err := planAll(ctx, o, subjects)
	if err != nil {
		return "", err
	}
	var m medium = newLetters()
	if screen.Color {
		m = newHalfBlocks(screen)
	}
	columns, rows := screen.Size()
	if o.Size != 0 {
		columns, rows = o.Size, o.Size
	} else if !screen.Terminal {
		rows = 80 // a pipe has no height to keep to
	}
	across := min(len(plans), max(columns/minTileWidth, 2))
	room := image.Pt((columns+panelGap)/across-panelGap, max(rows-wordRows, 4))
	if len(plans) > across {
		room.Y = min(room.Y, room.X*2/3)
	}
	if len(subjects) == 1 && !m.fits(plans[0], room) {
		if near, found := subjects[0].closeUp(ctx, plans[0], o); found && o.Before {
			plans = near.pair()
		} else if found {
			plans = []plan{near}
		}
	}
	panels, err := m.panels(ctx, plans, room)
	if err != nil {
		return "", err
	}
	lines := sideBySide(panels, columns)
	if len(subjects) == 1 && screen.Color {
		for _, line := range console.Wrap(plans[0].caption(), columns) {
			lines = append(lines, screen.Paint(line, console.Faint))
		}
	} else if len(subjects) == 1 && plans[0].note != "" {
		lines = append(lines, plans[0].note)
	}
	limit := 2
	if !screen.Color {
		limit = 8 // a letter means nothing without its entry
	}
	lines = append(lines, legendText(m.legend(plans), columns, limit, m.key)...)
	return strings.Join(lines, "\n") + "\n", nil
}

// sideBySide sets panels in rows, as many to a row as fit, and level at the bottom.
func sideBySide(panels [][]string, columns int) (lines []string) {
	width := widest(slices.Concat(panels...))
	across := max((columns+panelGap)/(width+panelGap), 1)
	if len(panels) == 2 && widest(panels[0])+panelGap+widest(panels[1]) <= columns {
		width = widest(panels[0])
		across = 2
	}
	for row := range slices.Chunk(panels, across) {
		height := len(slices.MaxFunc(row, func(a, b []string) int { return cmp.Compare(len(a), len(b)) }))
		for y := -height; y < 0; y++ {
			var line strings.Builder
			for _, panel := range row {
				text := ""
				if len(panel)+y >= 0 {
					text = panel[len(panel)+y]
				}
				line.WriteString(console.PadRight(text, width+panelGap))
			}
			lines = append(lines, strings.TrimRight(line.String(), " "))
		}
		lines = append(lines, "")
	}
	return lines
}

func widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, console.Width(line))
	}
	return width
}

// rulerWidth returns the columns that the upright ruler of p takes.
func (p plan) rulerWidth() int {
	_, upright, _ := p.view.axes()
	return max(len(fmt.Sprint(p.Box.Min.Along(upright))), len(fmt.Sprint(p.Box.Max.Along(upright)))) + 1
}

// A ruling says how a picture's pixels lie on the cells of text.
type ruling struct {
	scale   raster.Scale
	corner  image.Point // the pixel at the top left
	columns int         // to a pixel
	pixels  int         // to a row
}

// ruled puts coordinates beside the rows of a picture and, unless it is isometric, under them.
func (p plan) ruled(rows []string, r ruling, screen console.Screen) []string {
	across, upright, _ := p.view.axes()
	labels := make([]string, len(rows))
	for _, t := range p.ticks(upright, r.scale, 2*r.pixels) {
		if row := (t.at - r.corner.Y) / r.pixels; row >= 0 && row < len(rows) {
			labels[row] = t.text
		}
	}
	for i, label := range labels {
		rows[i] = screen.Paint(console.PadLeft(label, p.rulerWidth()-1), console.Faint) + " " + rows[i]
	}
	if p.view.isIsometric() {
		return rows
	}
	digits := max(len(fmt.Sprint(p.Box.Min.Along(across))), len(fmt.Sprint(p.Box.Max.Along(across))))
	ruler, end := "", p.rulerWidth()+p.camera().Extent(p.Box.Size(), r.scale).Dx()*r.columns
	for _, t := range p.ticks(across, r.scale, (digits+3)/r.columns) {
		if column := p.rulerWidth() + (t.at-r.corner.X)*r.columns; column+len(t.text) <= end {
			ruler = console.PadRight(ruler, column) + t.text
		}
	}
	return append(rows, screen.Paint(ruler, console.Faint))
}
