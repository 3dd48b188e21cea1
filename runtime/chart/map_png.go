package chart

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
)

// The measures of a map's picture, in pixels.
const (
	mapSide   = 768 // or as near as whole pixels allow
	tickMark  = 5
	swatch    = 14
	scaleSide = 320
)

// WritePNG draws the map, with its title, its axes and its legend.
func (m Map) WritePNG(w io.Writer) error {
	zoom := max((mapSide+m.Side/2)/m.Side, 1)
	corner := image.Pt(padding+letter*m.labelWidth(m.Corner.Y)+2*tickMark, 2*padding+2*line)
	frame := image.Rect(0, 0, m.Side*zoom, m.Side*zoom).Add(corner)
	legend := m.legendPicture(frame.Dy())
	legend.Rect = legend.Rect.Add(image.Pt(frame.Max.X+2*padding, frame.Min.Y))

	width := max(legend.Rect.Max.X, frame.Min.X+textWidth(m.Title), frame.Min.X+textWidth(m.Caption))
	page := blank(width+padding, frame.Max.Y+tickMark+line+padding)
	write(page, frame.Min.X, padding, m.Title, ink)
	write(page, frame.Min.X+1, padding, m.Title, ink) // again, for bold
	write(page, frame.Min.X, padding+line+2, m.Caption, faintInk)
	fill(page, frame.Inset(-1), ink)
	m.drawGround(page, frame, zoom)
	m.drawAxes(page, frame)
	m.drawMarks(page, frame, zoom)
	m.drawLabels(page, frame, zoom)
	paste(page, legend)
	return png.Encode(w, page)
}

func (m Map) square(i int, frame image.Rectangle, zoom int) image.Rectangle {
	return image.Rect(0, 0, zoom, zoom).Add(frame.Min).Add(image.Pt(i%m.Side, i/m.Side).Mul(zoom))
}

func (m Map) drawGround(page *image.RGBA, frame image.Rectangle, zoom int) {
	for i, spot := range m.Spots {
		square := m.square(i, frame, zoom)
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				page.SetRGBA(x, y, spot.Color)
			}
		}
	}
}

// drawMarks draws the spots that rank above the ground again: over the grid, and large enough to be seen.
func (m Map) drawMarks(page *image.RGBA, frame image.Rectangle, zoom int) {
	const smallest = 3
	grow := max(smallest-zoom+1, 0) / 2
	for rank, more := uint8(1), true; more; rank++ {
		more = false
		for i, spot := range m.Spots {
			more = more || spot.Rank > rank
			if spot.Rank == rank {
				fill(page, m.square(i, frame, zoom).Inset(-grow).Intersect(frame), spot.Color)
			}
		}
	}
}

// drawAxes labels round coordinates, and draws a dotted line across the map from each.
func (m Map) drawAxes(page *image.RGBA, frame image.Rectangle) {
	dot := func(x, y int) {
		under, toward := page.RGBAAt(x, y), ink
		if isDark(under) {
			toward = paper
		}
		page.SetRGBA(x, y, Blend(under, toward, 1, 3))
	}
	room := letter * (max(m.labelWidth(m.Corner.X), m.labelWidth(m.Corner.Y)) + 5)
	for _, t := range m.ticks(m.Corner.X, frame.Dx(), room) {
		x := frame.Min.X + t.at
		fill(page, image.Rect(x, frame.Max.Y, x+1, frame.Max.Y+tickMark), ink)
		write(page, x-textWidth(t.label)/2, frame.Max.Y+tickMark, t.label, faintInk)
		for y := frame.Min.Y; y < frame.Max.Y; y += 3 {
			dot(x, y)
		}
	}
	for _, t := range m.ticks(m.Corner.Y, frame.Dy(), room) {
		y := frame.Min.Y + t.at
		fill(page, image.Rect(frame.Min.X-tickMark, y, frame.Min.X, y+1), ink)
		write(page, frame.Min.X-2*tickMark-textWidth(t.label), y-line/2, t.label, faintInk)
		for x := frame.Min.X; x < frame.Max.X; x += 3 {
			dot(x, y)
		}
	}
	write(page, frame.Max.X+padding+letter, frame.Max.Y+tickMark, "x", ink)
	write(page, frame.Min.X-2*tickMark-letter, frame.Min.Y-line-tickMark, "z", ink)
}

func isDark(c color.RGBA) bool { return 3*int(c.R)+6*int(c.G)+int(c.B) < 10*120 }

// legendPicture draws the scale and then the keys, in as many columns as they need.
func (m Map) legendPicture(height int) *image.RGBA {
	top := 0
	var parts []*image.RGBA
	if m.Scale != nil {
		m.Keys = slices.DeleteFunc(slices.Clone(m.Keys), func(k Key) bool { return k.Banded })
		parts = append(parts, m.Scale.picture())
		top = parts[0].Rect.Max.Y + padding
	}
	labels, figures := m.legendWidths()
	pitch := line + 2
	if len(m.Keys)*pitch > height-top {
		pitch = line
	}
	fit := max((height-top)/pitch, 1)
	columns := max((len(m.Keys)+fit-1)/fit, 1)
	perColumn := (len(m.Keys) + columns - 1) / columns
	for i, key := range m.Keys {
		row := blank(swatch+letter*(labels+figures+3), pitch)
		fill(row, image.Rect(0, 2, swatch, 2+swatch), Blend(key.Color, ink, 1, 3))
		fill(row, image.Rect(0, 2, swatch, 2+swatch).Inset(1), key.Color)
		write(row, swatch+letter, 0, key.Label, ink)
		write(row, row.Rect.Max.X-textWidth(key.Figure), 0, key.Figure, faintInk)
		row.Rect = row.Rect.Add(image.Pt(i/perColumn*(row.Rect.Dx()+padding), top+i%perColumn*pitch))
		parts = append(parts, row)
	}
	var whole image.Rectangle
	for _, part := range parts {
		whole = whole.Union(part.Rect)
	}
	legend := blank(whole.Max.X, whole.Max.Y)
	for _, part := range parts {
		paste(legend, part)
	}
	return legend
}

// picture draws the scale upright, with its highest number at the top.
func (s Scale) picture() *image.RGBA {
	bar := image.Rect(0, 0, swatch+4, scaleSide).Add(image.Pt(1, line+padding))
	p := blank(max(textWidth(s.Title), bar.Max.X+2*tickMark+13*letter), bar.Max.Y+line/2)
	write(p, 0, 0, s.Title, ink)
	fill(p, bar.Inset(-1), faintInk)
	span := s.High - s.Low
	for i := range scaleSide {
		v := s.High - float64(span*float64(i))/(scaleSide-1)
		fill(p, image.Rect(bar.Min.X, bar.Min.Y+i, bar.Max.X, bar.Min.Y+i+1), s.Color(v))
	}
	label := func(y int, text string) {
		fill(p, image.Rect(bar.Max.X, y, bar.Max.X+tickMark, y+1), faintInk)
		write(p, bar.Max.X+2*tickMark, y-line/2, text, ink)
	}
	label(bar.Min.Y, Number(s.High))
	label(bar.Max.Y-1, Number(s.Low))
	if span == 0 {
		return p
	}
	step := RoundStep(span, 10)
	for n := math.Ceil(s.Low / step); float64(n*step) < s.High; n++ {
		v := float64(n * step)
		if y := bar.Min.Y + int((s.High-v)/span*(scaleSide-1)); y > bar.Min.Y+swatch && y < bar.Max.Y-swatch {
			label(y, Round(v))
		}
	}
	return p
}
