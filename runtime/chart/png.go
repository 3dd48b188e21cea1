package chart

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"hzsh/runtime/console"
)

// The measures of a picture, in pixels.
const (
	letter  = 8
	line    = 18
	padding = 20
)

var (
	paper, ink, faintInk = color.RGBA{255, 255, 255, 255}, color.RGBA{33, 37, 41, 255}, color.RGBA{108, 117, 125, 255}
	ruling               = color.RGBA{238, 240, 243, 255}
	seriesInks           = []color.RGBA{{66, 105, 208, 255}, {60, 169, 81, 255}, {230, 159, 0, 255}, {164, 99, 242, 255}}
	coolest, hottest     = color.RGBA{255, 237, 190, 255}, color.RGBA{166, 54, 3, 255}
)

// WritePNG draws rows of charts under a title.
func WritePNG(w io.Writer, title string, rows ...[]Chart) error {
	var pictures []*image.RGBA
	whole := image.Rect(0, 0, padding+textWidth(title), padding+line)
	for _, row := range rows {
		at := image.Pt(padding, whole.Max.Y+padding)
		for _, c := range row {
			picture := c.picture()
			picture.Rect = picture.Rect.Add(at)
			pictures = append(pictures, picture)
			whole = whole.Union(picture.Rect)
			at.X = picture.Rect.Max.X + 2*padding
		}
	}
	page := blank(whole.Max.X+padding, whole.Max.Y+padding)
	write(page, padding, padding, title, ink)
	for _, picture := range pictures {
		paste(page, picture)
	}
	return png.Encode(w, page)
}

func (b Bars) picture() *image.RGBA {
	const length, panel = 200, 200 + 11*letter
	margin := 0
	for _, label := range append(slices.Clip(b.Labels), b.Axis) {
		margin = max(margin, textWidth(label)+letter)
	}
	p := blank(margin+panel*len(b.Series), line*(len(b.Labels)+1))
	for i, label := range slices.Concat([]string{b.Axis}, b.Labels) {
		write(p, margin-letter-textWidth(label), line*i, label, faintInk)
	}
	for n, s := range b.Series {
		left, most := margin+panel*n, peak(s.Values)
		write(p, left, 0, s.Name, ink)
		for i, v := range s.Values {
			top := line * (i + 1)
			fill(p, image.Rect(left, top+1, left+length, top+line-1), ruling)
			fill(p, image.Rect(left, top+1, left+scaled(v, most, length), top+line-1), seriesInks[n%len(seriesInks)])
			write(p, left+length+letter/2, top, figure(v), faintInk)
		}
	}
	return p
}

func (h Heat) picture() *image.RGBA {
	const cell, key = 16, 128
	most, width := h.peak(), max(textWidth(h.Title), 2*key)
	for _, row := range h.Rows {
		width = max(width, cell*len(row))
	}
	bottom := line + cell*len(h.Rows) + line/2
	p := blank(width, bottom+line)
	write(p, 0, 0, h.Title, ink)
	for z, row := range h.Rows {
		for x, v := range row {
			fill(p, image.Rect(0, 0, cell-1, cell-1).Add(image.Pt(cell*x, line+cell*z)), warmth(scaled(v, most, key), key))
		}
	}
	write(p, 0, bottom, "0", faintInk)
	for step := range key + 1 {
		fill(p, image.Rect(0, 3, 1, line-3).Add(image.Pt(2*letter+step, bottom)), warmth(step, key))
	}
	write(p, 3*letter+key, bottom, Number(most), faintInk)
	return p
}

// warmth sets none at all apart from very little.
func warmth(step, steps int) color.RGBA {
	if step == 0 {
		return ruling
	}
	return Blend(coolest, hottest, step, steps)
}

func blank(width, height int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, width, height))
	fill(p, p.Rect, paper)
	return p
}

func fill(p *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(p, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// paste copies a picture to the place on a page that its bounds give.
func paste(page, picture *image.RGBA) {
	draw.Draw(page, picture.Rect, picture, picture.Rect.Min, draw.Src)
}

func textWidth(text string) int {
	return font.MeasureString(inconsolata.Regular8x16, console.Safe(text)).Ceil()
}

// write draws one line of text, whose top left corner is at x and y.
func write(p *image.RGBA, x, y int, text string, c color.RGBA) {
	pen := font.Drawer{Dst: p, Src: image.NewUniform(c), Face: inconsolata.Regular8x16, Dot: fixed.P(x, y+line-5)}
	pen.DrawString(console.Safe(text))
}
