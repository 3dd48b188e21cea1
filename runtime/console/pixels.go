package console

import (
	"fmt"
	"image"
	"image/color"
	"strings"
)

// Swatch returns two cells of a colour, for a legend.
func (s Screen) Swatch(c color.RGBA) string { return "\x1b[38" + s.code(c) + "m██\x1b[0m" }

// Pixels draws a picture with two pixels to a cell, one above the other, and the terminal's own
// background where it is clear. It returns the lines from the first that is not blank, and the y of that.
func (s Screen) Pixels(picture *image.RGBA) (rows []string, top int) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y += 2 {
		var row strings.Builder
		pen := ""
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			glyph, colors := s.cell(picture.RGBAAt(x, y), picture.RGBAAt(x, y+1))
			if colors != pen {
				pen = colors
				row.WriteString("\x1b[0" + pen + "m")
			}
			row.WriteString(glyph)
		}
		if pen != "" {
			row.WriteString("\x1b[0m")
		}
		if len(rows) == 0 {
			top = y
		}
		if line := strings.TrimRight(row.String(), " "); line != "" || len(rows) > 0 {
			rows = append(rows, line)
		}
	}
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows, top
}

// cell returns the glyph and the colour codes that show two pixels.
func (s Screen) cell(upper, lower color.RGBA) (glyph, colors string) {
	const foreground, background, faintest = ";38", ";48", 80
	switch {
	case upper.A < faintest && lower.A < faintest:
		return " ", ""
	case upper.A < faintest:
		return "▄", foreground + s.code(lower)
	case lower.A < faintest:
		return "▀", foreground + s.code(upper)
	}
	return "▄", foreground + s.code(lower) + background + s.code(upper)
}

// code returns the parameters that select a colour, made opaque.
func (s Screen) code(c color.RGBA) string {
	r, g, b := int(c.R)*255/int(c.A), int(c.G)*255/int(c.A), int(c.B)*255/int(c.A)
	if s.TrueColor {
		return fmt.Sprintf(";2;%d;%d;%d", r, g, b)
	}
	return fmt.Sprintf(";5;%d", nearestOf256(r, g, b))
}

// nearestOf256 returns the closest colour of xterm's cube or of its greys. The
// cube has few dark colours, so a colour with a clear hue is first brightened to
// reach them, and never becomes a grey.
func nearestOf256(r, g, b int) int {
	high, low := max(r, g, b), min(r, g, b)
	if high-low < 20 || high < 48 {
		return 232 + min(max((r+g+b)/3-3, 0)/10, 23)
	}
	level := func(channel int) int {
		channel = channel * max(high, 95) / high
		if channel < 115 {
			return min(channel/62, 1)
		}
		return (channel - 35) / 40
	}
	return 16 + 36*level(r) + 6*level(g) + level(b)
}
