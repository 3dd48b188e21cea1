package diagram

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"
)

// markup escapes text for XML, which also forbids the last two characters here.
var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\uFFFE", "\uFFFD", "\uFFFF", "\uFFFD")

// svgCanvas writes plain shapes and real text, which a slide program can edit.
type svgCanvas struct{ bytes.Buffer }

func (d *diagram) writeSVG(w io.Writer) error {
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`, d.size.X, d.size.Y)
	// The letters of these fonts are at most 0.6 of their size wide, so that each fits its 8 units.
	c.WriteString(` font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13.3">` + "\n")
	fmt.Fprintf(&c, "<title>%s</title>\n", markup.Replace(d.columns[0][0].title))
	d.draw(&c)
	c.WriteString("</svg>\n")
	_, err := c.WriteTo(w)
	return err
}

func (c *svgCanvas) panel(r image.Rectangle, radius int, fill color.RGBA) {
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), radius, hex(fill))
}

func (c *svgCanvas) curve(from, to image.Point, stroke color.RGBA) {
	middle := (from.X + to.X) / 2
	fmt.Fprintf(c, `<path d="M%d %dC%d %d %d %d %d %d" fill="none" stroke="%s" stroke-width="1.5"/>`+"\n",
		from.X, from.Y, middle, from.Y, middle, to.Y, to.X, to.Y, hex(stroke))
}

func (c *svgCanvas) text(at image.Point, text string, fill color.RGBA, bold bool) {
	if text == "" {
		return
	}
	weight := ""
	if bold {
		weight = ` font-weight="bold"`
	}
	fmt.Fprintf(c, `<text x="%d" y="%d" fill="%s"%s>%s</text>`+"\n", at.X, at.Y+baseline, hex(fill), weight, markup.Replace(text))
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
