package diagram

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// Shapes are smoothed by testing so many points along each side of a pixel.
const fine = 4

// pngCanvas has pngScale pixels to a unit.
type pngCanvas struct {
	picture       *image.RGBA
	regular, bold font.Face
}

func (d *diagram) writePNG(w io.Writer) error {
	regular, bold, err := faces()
	if err != nil {
		return err
	}
	c := pngCanvas{image.NewRGBA(image.Rectangle{Max: d.size.Mul(pngScale)}), regular, bold}
	d.draw(c)
	return png.Encode(w, c.picture)
}

func (c pngCanvas) panel(r image.Rectangle, radius int, fill color.RGBA) {
	r = image.Rectangle{Min: r.Min.Mul(pngScale), Max: r.Max.Mul(pngScale)}
	radius *= pngScale
	ink := image.NewUniform(fill)
	core := r.Inset(radius)
	draw.Draw(c.picture, image.Rect(r.Min.X, core.Min.Y, r.Max.X, core.Max.Y), ink, image.Point{}, draw.Src)
	draw.Draw(c.picture, image.Rect(core.Min.X, r.Min.Y, core.Max.X, r.Max.Y), ink, image.Point{}, draw.Src)
	for _, centre := range []image.Point{core.Min, {core.Max.X, core.Min.Y}, {core.Min.X, core.Max.Y}, core.Max} {
		mask := image.NewAlpha(image.Rectangle{Min: centre, Max: centre}.Inset(-radius))
		stamp(mask, centre.Mul(fine), radius*fine)
		draw.DrawMask(c.picture, mask.Rect, ink, image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
}

// curve stamps dots along the same cubic Bézier curve as the SVG has.
func (c pngCanvas) curve(from, to image.Point, stroke color.RGBA) {
	const steps, radius = 1 << 11, 3 * pngScale * fine / 4
	from = from.Mul(pngScale)
	to = to.Mul(pngScale)
	mask := image.NewAlpha(image.Rectangle{Min: from, Max: to}.Canon().Inset(-radius))
	middle := (from.X + to.X) / 2
	for t := int64(0); t <= steps; t++ {
		u := steps - t
		blend := func(a, b, c, d int) int {
			sum := u*u*u*int64(a) + 3*u*u*t*int64(b) + 3*u*t*t*int64(c) + t*t*t*int64(d)
			return int(sum * fine / (steps * steps * steps))
		}
		stamp(mask, image.Pt(blend(from.X, middle, middle, to.X), blend(from.Y, from.Y, to.Y, to.Y)), radius)
	}
	draw.DrawMask(c.picture, mask.Rect, image.NewUniform(stroke), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// stamp adds a disc to a mask. Its centre and radius are in fine parts of a pixel.
func stamp(mask *image.Alpha, centre image.Point, radius int) {
	for y := (centre.Y - radius) / fine; y <= (centre.Y+radius)/fine; y++ {
		for x := (centre.X - radius) / fine; x <= (centre.X+radius)/fine; x++ {
			inside := 0
			for i := range fine * fine {
				// These are doubled, to measure from the middle of each part.
				dx := 2*(x*fine+i%fine-centre.X) + 1
				dy := 2*(y*fine+i/fine-centre.Y) + 1
				if dx*dx+dy*dy <= 4*radius*radius {
					inside++
				}
			}
			cover := uint8(255 * inside / (fine * fine))
			mask.SetAlpha(x, y, color.Alpha{max(cover, mask.AlphaAt(x, y).A)})
		}
	}
}

func (c pngCanvas) text(at image.Point, text string, fill color.RGBA, bold bool) {
	pen := font.Drawer{Dst: c.picture, Src: image.NewUniform(fill), Face: c.regular, Dot: fixed.P(at.X*pngScale, (at.Y+baseline)*pngScale)}
	if bold {
		pen.Face = c.bold
	}
	pen.DrawString(text)
}
