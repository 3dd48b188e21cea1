package diagram

import (
	"image"
	"image/color"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/placement"
)

// A canvas is what SVG and PNG have in common.
type canvas interface {
	// panel fills a rectangle with rounded corners.
	panel(r image.Rectangle, radius int, c color.RGBA)
	// curve joins two points with a line that leaves the first, and meets the second, level.
	curve(from, to image.Point, c color.RGBA)
	// text writes one line, whose top left corner is at a point.
	text(at image.Point, text string, c color.RGBA, bold bool)
}

// baseline is how far below the top of a line its letters stand.
const baseline = 13

// A tint is the colours of one kind of box.
type tint struct{ strong, pale color.RGBA }

var (
	paper    = color.RGBA{255, 255, 255, 255}
	ink      = color.RGBA{33, 37, 41, 255}
	faintInk = color.RGBA{95, 103, 112, 255}
)

func tintOf(family *codec.Family) tint {
	switch family {
	case placement.PlacedFeatures:
		return tint{color.RGBA{52, 91, 190, 255}, color.RGBA{220, 229, 250, 255}}
	case feature.Features:
		return tint{color.RGBA{38, 134, 62, 255}, color.RGBA{214, 240, 219, 255}}
	case biome.Family, density.Noises:
		return tint{color.RGBA{184, 112, 0, 255}, color.RGBA{253, 235, 200, 255}}
	case density.Functions:
		return tint{color.RGBA{126, 72, 196, 255}, color.RGBA{234, 223, 250, 255}}
	}
	return tint{color.RGBA{108, 117, 125, 255}, color.RGBA{233, 236, 239, 255}}
}

func (d *diagram) draw(c canvas) {
	c.panel(image.Rectangle{Max: d.size}, 0, paper)
	for _, column := range d.columns {
		for _, b := range column {
			b.drawFrame(c)
			b.drawRows(c)
		}
	}
	if d.leftOut > 0 {
		c.text(image.Pt(margin, d.size.Y-margin-line), d.footnote(), faintInk, false)
	}
}

func (b *box) drawFrame(c canvas) {
	const radius = 6
	c.panel(b.bounds, radius, b.tint.strong)
	inside := b.bounds.Inset(1)
	c.panel(inside, radius-1, b.tint.pale)
	if len(b.rows) > 0 {
		inside.Min.Y = b.bounds.Min.Y + b.headingHeight()
		c.panel(inside, radius-1, paper)
		inside.Max.Y = inside.Min.Y + radius
		c.panel(inside, 0, paper) // only the lower corners are round
	}
	at := b.bounds.Min.Add(image.Pt(inset, spacing))
	c.text(at, b.title, ink, true)
	c.text(at.Add(image.Pt(0, line)), b.subtitle, faintInk, false)
}

func (b *box) drawRows(c canvas) {
	left := b.bounds.Min.X + inset
	for i, r := range b.rows {
		top := b.rowTop(i)
		c.text(image.Pt(left+2*r.indent*letter, top), r.label, faintInk, false)
		// A part that is drawn out of an edge's reach is named in bold, as its box is.
		c.text(image.Pt(left+r.textColumn()*letter, top), b.shownText(r), ink, r.target != nil && !b.hasEdge(r))
		end := image.Pt(b.bounds.Max.X, top+line/2)
		switch {
		case b.hasEdge(r):
			const dot = 3
			to := r.target.bounds.Min.Add(image.Pt(0, r.target.bounds.Dy()/2))
			c.curve(end, to, r.target.tint.strong)
			c.panel(image.Rectangle{Min: end, Max: end}.Inset(-dot), dot, r.target.tint.strong)
		case r.open != nil && r.target == nil:
			const badge = 7
			c.panel(image.Rectangle{Min: end, Max: end}.Inset(-badge), badge, b.tint.strong)
			c.panel(image.Rect(-4, -1, 4, 1).Add(end), 0, paper)
			c.panel(image.Rect(-1, -4, 1, 4).Add(end), 0, paper)
		}
	}
}
