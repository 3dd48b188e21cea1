package chart

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"hzsh/runtime/console"
)

// Lines returns the map as text that fits the screen: in colour with two spots to a
// cell, or else in letters. The legend stands beside it, as far as there is room.
func (m Map) Lines(screen console.Screen) []string {
	const (
		fewest = 48 // columns; a map that is any smaller shows too little, and had better scroll
		gap    = 2
	)
	columns, rows := screen.Size()
	ruler := m.labelWidth(m.Corner.Y) + 1
	legend := m.legendLines(screen)
	legendWidth := widest(legend)
	room := columns - ruler - gap - legendWidth
	isBeside := room >= fewest
	if !isBeside {
		room = columns - ruler
	}
	width := max(min(room, max(2*(rows-5), fewest), 2*m.Side)&^1, 2)

	lines := []string{screen.Paint(console.Safe(m.Title), console.Bold)}
	for _, line := range console.Wrap(console.Safe(m.Caption), columns) {
		lines = append(lines, screen.Paint(line, console.Faint))
	}
	body := m.ruled(screen, m.rows(screen, width), ruler, width)
	if isBeside {
		beside := min(len(legend), len(body)-1) // the last line is the ruler
		for i, key := range legend[:beside] {
			body[i] = console.PadRight(body[i], ruler+width+gap) + key
		}
		legend = legend[beside:]
	}
	lines = append(lines, body...)
	if len(legend) == 0 {
		return lines
	}
	lines = append(lines, "")
	for keys := range slices.Chunk(legend, max(columns/(legendWidth+gap), 1)) {
		row := ""
		for _, key := range keys {
			row += console.PadRight(key, legendWidth+gap)
		}
		lines = append(lines, strings.TrimRight(row, " "))
	}
	return lines
}

// rows returns the map itself, in so many columns and half as many lines.
func (m Map) rows(screen console.Screen, width int) (rows []string) {
	if screen.Color {
		picture := image.NewRGBA(image.Rect(0, 0, width, width))
		for y := range width {
			for x := range width {
				picture.SetRGBA(x, y, m.merged(x, y, width, width).Color)
			}
		}
		rows, _ = screen.Pixels(picture)
		return rows
	}
	for y := range width / 2 {
		var row strings.Builder
		for x := range width {
			row.WriteRune(m.merged(x, y, width, width/2).Letter)
		}
		rows = append(rows, row.String())
	}
	return rows
}

// merged returns the spot that stands for one part of the map, when it is cut into so many across and
// down. That is the commonest kind of the highest rank, since a blend of two biomes would look like a third.
func (m Map) merged(x, y, across, down int) Spot {
	type total struct{ n, r, g, b int }
	totals := map[rune]total{}
	var best Spot
	left, top := x*m.Side/across, y*m.Side/down
	for row := top; row < max((y+1)*m.Side/down, top+1); row++ {
		for _, s := range m.Spots[row*m.Side:][left:max((x+1)*m.Side/across, left+1)] {
			t := totals[s.Letter]
			totals[s.Letter] = total{t.n + 1, t.r + int(s.Color.R), t.g + int(s.Color.G), t.b + int(s.Color.B)}
			if s.Rank > best.Rank || s.Rank == best.Rank && t.n+1 > totals[best.Letter].n {
				best = s
			}
		}
	}
	t := totals[best.Letter]
	best.Color = color.RGBA{uint8(t.r / t.n), uint8(t.g / t.n), uint8(t.b / t.n), 255}
	return best
}

// ruled puts z at the left of some rows, and x under them. A label of x starts at its column.
func (m Map) ruled(screen console.Screen, rows []string, ruler, width int) (lines []string) {
	labels := make([]string, len(rows))
	for _, t := range m.ticks(m.Corner.Y, len(rows), 3) {
		labels[t.at] = t.label
	}
	for i, row := range rows {
		lines = append(lines, screen.Paint(console.PadLeft(labels[i], ruler-1), console.Faint)+" "+row)
	}
	under := ""
	for _, t := range m.ticks(m.Corner.X, width, m.labelWidth(m.Corner.X)+3) {
		if t.at+len("|")+len(t.label) <= width {
			under = console.PadRight(under, ruler+t.at) + "|" + t.label
		}
	}
	return append(lines, screen.Paint(under, console.Faint))
}

func (m Map) legendLines(screen console.Screen) (lines []string) {
	labels, figures := m.legendWidths()
	for _, key := range m.Keys {
		mark := string(key.Letter)
		if screen.Color {
			mark = screen.Swatch(key.Color)
		}
		figure := screen.Paint(console.PadLeft(key.Figure, figures), console.Faint)
		lines = append(lines, strings.TrimRight(mark+" "+console.PadRight(console.Safe(key.Label), labels)+" "+figure, " "))
	}
	return lines
}

// legendWidths returns the characters in the longest label, and in the longest figure.
func (m Map) legendWidths() (labels, figures int) {
	for _, key := range m.Keys {
		labels = max(labels, console.Width(console.Safe(key.Label)))
		figures = max(figures, console.Width(key.Figure))
	}
	return labels, figures
}
