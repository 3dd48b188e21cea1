package render

import (
	"cmp"
	"context"
	"fmt"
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
	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/raster"
	"hzsh/runtime/render/internal/scene"
	"hzsh/worldgen/geom"
)

// MaxSubjects is the most that a contact sheet holds.
const MaxSubjects = 256

// Lengths in a PNG, in pixels.
const (
	usualSize   = 1024
	letterWidth = 8
	lineHeight  = 20
	padding     = 16
	legendLines = 2
	// minLettered is the smallest picture that has room for any words.
	minLettered = 320
)

var (
	paper = color.RGBA{0xee, 0xf2, 0xf6, 0xff}
	ink   = color.RGBA{0x1f, 0x29, 0x37, 0xff}
	faint = color.RGBA{0x64, 0x70, 0x80, 0xff}
	rule  = color.RGBA{0xc6, 0xcf, 0xd9, 0xff}
)

// writePNG writes a picture of a subject, or a contact sheet of several at one scale
// under the first one's title. The same arguments give the same bytes.
func writePNG(ctx context.Context, w io.Writer, o Options, subjects ...Subject) error {
	plans, err := planAll(ctx, o, subjects)
	if err != nil {
		return err
	}
	size := cmp.Or(o.Size, usualSize)
	s := layOut(plans, size)
	if len(plans) == 1 && plans[0].Style == scene.Alone && s.lettered {
		s.addCloseUp(ctx, subjects[0], o, size)
	}
	if err := s.draw(ctx, subjects[0].Title); err != nil {
		return err
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, s.canvas)
}

func planAll(ctx context.Context, o Options, subjects []Subject) (plans []plan, err error) {
	if len(subjects) == 0 || len(subjects) > MaxSubjects {
		return nil, fmt.Errorf("got %d things to draw, want 1 to %d", len(subjects), MaxSubjects)
	}
	for _, s := range subjects {
		p, err := s.plan(ctx, o)
		if err != nil {
			return nil, err
		}
		if o.Before {
			plans = append(plans, p.pair()...)
		} else {
			plans = append(plans, p)
		}
	}
	return plans, nil
}

// A sheet is a PNG of one or more tiles, with words above and below them.
type sheet struct {
	plans    []plan
	canvas   *image.RGBA
	lettered bool
	scales   []raster.Scale // of each plan
	columns  int
	tiles    image.Rectangle // the room for all of them
	tile     image.Point
	inset    image.Rectangle // what a tile keeps free on each side, for rulers and a label
}

// layOut picks the number of columns that lets the tiles be largest.
func layOut(plans []plan, size int) *sheet {
	s := &sheet{plans: plans, lettered: size >= minLettered}
	var frame image.Rectangle // as inset, for the whole sheet
	if s.lettered {
		frame = image.Rectangle{image.Pt(padding, padding+2*lineHeight+8), image.Pt(padding, padding+legendLines*lineHeight+8)}
		s.inset = image.Rectangle{image.Pt(4, 4), image.Pt(4, lineHeight+4)}
		if len(plans) <= 2 {
			s.inset.Min.X = 6 * letterWidth
			s.inset.Min.Y = lineHeight
		}
	}
	room, spare := image.Pt(size, size).Sub(frame.Min).Sub(frame.Max), s.inset.Min.Add(s.inset.Max)
	var best raster.Scale
	rows := func(columns int) int { return (len(plans) + columns - 1) / columns }
	for columns := len(plans); columns >= min(len(plans), 2); columns-- {
		if scale := fitAll(plans, image.Pt(room.X/columns, room.Y/rows(columns)).Sub(spare)); scale > best {
			best, s.columns = scale, columns
		}
	}
	best = min(best, raster.Scale(size/12)*raster.Pixel)
	s.scales = slices.Repeat([]raster.Scale{best}, len(plans))
	s.tile.X = max(room.X/s.columns, 1)
	for _, p := range plans {
		s.tile.Y = max(s.tile.Y, p.camera().Extent(p.Box.Size(), best).Dy()+spare.Y)
	}
	s.tiles = image.Rectangle{frame.Min, frame.Min.Add(image.Pt(room.X, min(room.Y, s.tile.Y*rows(s.columns))))}
	s.canvas = image.NewRGBA(image.Rectangle{Max: s.tiles.Max.Add(frame.Max)})
	return s
}

// addCloseUp puts the largest part of a placement beside the whole, if the blocks
// of that are too small to make out and the part's are at least twice as large.
func (s *sheet) addCloseUp(ctx context.Context, subject Subject, o Options, size int) {
	near, found := subject.closeUp(ctx, s.plans[0], o)
	if !found || s.scales[0] >= raster.Scale(size/32)*raster.Pixel {
		return
	}
	whole := s.plans[0]
	whole.label = "the whole"
	near.label = near.note
	both := layOut([]plan{whole, near}, size)
	both.scales[1] = min(fitAll([]plan{near}, both.tile.Sub(both.inset.Min).Sub(both.inset.Max)), raster.Scale(size/12)*raster.Pixel)
	if both.scales[1] >= 2*s.scales[0] {
		*s = *both
	}
}

// fitAll returns the largest scale at which each of the plans fits the room.
func fitAll(plans []plan, room image.Point) raster.Scale {
	scale := plans[0].camera().Fit(plans[0].Box.Size(), room)
	for _, p := range plans[1:] {
		scale = min(scale, p.camera().Fit(p.Box.Size(), room))
	}
	return scale
}

func (s *sheet) draw(ctx context.Context, title string) error {
	s.fill(s.canvas.Rect, paper)
	models, seen := model.NewLibrary(), tally{}
	samples := 2
	if s.tile.X*s.tile.Y > 2048*2048 {
		samples = 1
	}
	for i, p := range s.plans {
		blocks, err := p.scene(ctx)
		if err != nil {
			return err
		}
		picture, err := raster.Draw(ctx, blocks.Grid, models, p.shot(s.scales[i], samples))
		if err != nil {
			return err
		}
		seen.add(picture.Seen)
		corner := s.tiles.Min.Add(image.Pt(i%s.columns*s.tile.X, i/s.columns*s.tile.Y))
		s.drawTile(p, s.scales[i], picture.RGBA, image.Rectangle{corner.Add(s.inset.Min), corner.Add(s.tile).Sub(s.inset.Max)})
	}
	if s.lettered {
		s.drawHeading(title)
		s.drawLegend(seen)
	}
	return nil
}

// drawTile stands a picture in the middle of the bottom of its room.
func (s *sheet) drawTile(p plan, scale raster.Scale, picture *image.RGBA, room image.Rectangle) {
	shift := image.Pt((room.Min.X+room.Max.X-picture.Rect.Dx())/2, room.Max.Y-picture.Rect.Dy()).Sub(picture.Rect.Min)
	at := picture.Rect.Add(shift)
	if s.lettered && len(s.plans) <= 2 {
		s.drawRulers(p, scale, at, shift)
	}
	draw.Draw(s.canvas, at, picture, picture.Rect.Min, draw.Over)
	if s.lettered && len(s.plans) > 1 {
		label := clip(p.label, s.tile.X/letterWidth)
		left := (room.Min.X + room.Max.X - console.Width(label)*letterWidth) / 2
		s.write(image.Pt(left, room.Max.Y+2), label, inconsolata.Regular8x16, ink)
	}
}

func (s *sheet) drawRulers(p plan, scale raster.Scale, at image.Rectangle, shift image.Point) {
	across, upright, _ := p.view.axes()
	for _, t := range p.ticks(upright, scale, 28) {
		y := t.at + shift.Y
		s.fill(image.Rect(at.Min.X-8, y, at.Min.X-2, y+1), faint)
		s.write(image.Pt(at.Min.X-12-len(t.text)*letterWidth, y-9), t.text, inconsolata.Regular8x16, faint)
	}
	if p.view.isIsometric() {
		s.drawBackEdges(p, scale, shift)
		return
	}
	for _, t := range p.ticks(across, scale, (len(fmt.Sprint(p.Box.Min))/3+2)*letterWidth) {
		x := t.at + shift.X
		s.fill(image.Rect(x, at.Min.Y-5, x+1, at.Min.Y-1), faint)
		s.write(image.Pt(x-len(t.text)*letterWidth/2, at.Min.Y-lineHeight-2), t.text, inconsolata.Regular8x16, faint)
	}
}

// drawBackEdges outlines the floor and the far walls of the box, which place
// what floats in it.
func (s *sheet) drawBackEdges(p plan, scale raster.Scale, shift image.Point) {
	camera, size := p.camera(), p.Box.Size()
	for _, axis := range []geom.Axis{geom.X, geom.Y, geom.Z} {
		for corner := range (geom.Box{Max: geom.Pos{X: 1, Y: 1, Z: 1}}).All() {
			nearSides := 0
			for _, other := range []geom.Axis{(axis + 1) % 3, (axis + 2) % 3} {
				if (corner.Along(other) == 1) == (camera.Eye.Along(other) > 0) {
					nearSides++
				}
			}
			if corner.Along(axis) == 0 && nearSides < 2 {
				from := geom.Pos{X: corner.X * size.X, Y: corner.Y * size.Y, Z: corner.Z * size.Z}
				to := from.With(axis, size.Along(axis))
				s.line(camera.Place(from, scale).Add(shift), camera.Place(to, scale).Add(shift))
			}
		}
	}
}

func (s *sheet) line(from, to image.Point) {
	d := to.Sub(from)
	steps := max(d.X, -d.X, d.Y, -d.Y, 1)
	for i := range steps + 1 {
		p := from.Add(d.Mul(i).Div(steps))
		s.canvas.SetRGBA(p.X, p.Y, rule)
	}
}

func (s *sheet) drawHeading(title string) {
	caption, letters := s.plans[0].caption(), s.tiles.Dx()/letterWidth
	if last := len(s.plans) - 1; last > 1 || s.plans[last].Box != s.plans[0].Box && s.scales[last] == s.scales[0] {
		caption = "all at one scale, " + s.plans[0].direction()
	}
	s.write(image.Pt(padding, padding), clip(title, letters), inconsolata.Bold8x16, ink)
	s.write(image.Pt(padding, padding+lineHeight), clip(caption, letters), inconsolata.Regular8x16, faint)
}

func (s *sheet) drawLegend(seen tally) {
	blocks := legend(seen.byBlock(), s.plans)
	for row, line := range flow(blocks, s.tiles.Dx()/letterWidth, legendLines) {
		at := image.Pt(padding, s.tiles.Max.Y+8+row*lineHeight)
		for _, e := range line {
			if e.more == 0 {
				swatch := image.Rect(0, 2, 14, 16).Add(at)
				c := seen.color(e.block)
				s.fill(swatch, model.Shade(c, 70))
				s.fill(swatch.Inset(1), c)
			}
			s.write(at.Add(image.Pt(20, 0)), e.name(), inconsolata.Regular8x16, ink)
			at.X += e.width() * letterWidth
		}
	}
}

func (s *sheet) fill(r image.Rectangle, c color.RGBA) {
	draw.Draw(s.canvas, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// write draws one line of text from its top left corner.
func (s *sheet) write(at image.Point, text string, face font.Face, c color.RGBA) {
	d := font.Drawer{Dst: s.canvas, Src: image.NewUniform(c), Face: face, Dot: fixed.P(at.X, at.Y+14)}
	d.DrawString(text)
}

// clip makes text safe, and cuts it to a number of letters.
func clip(text string, letters int) string {
	runes := []rune(console.Safe(text))
	if len(runes) > letters {
		return string(runes[:max(letters-3, 0)]) + "..."
	}
	return string(runes)
}
