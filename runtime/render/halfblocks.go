package render

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/raster"
	"hzsh/worldgen/block"
)

// halfBlocks is the medium that gives each cell two pixels, one above the other.
// It leaves the terminal's own background where there is no block.
type halfBlocks struct {
	screen console.Screen
	models *model.Library
	seen   map[block.Block]int
}

func newHalfBlocks(screen console.Screen) *halfBlocks {
	return &halfBlocks{screen, model.NewLibrary(), map[block.Block]int{}}
}

func (h *halfBlocks) scale(plans []plan, room image.Point) raster.Scale {
	scale := min(fitAll(plans, image.Pt(room.X-plans[0].rulerWidth()-1, 2*(room.Y-1)-1)), 6*raster.Pixel)
	if scale >= 2*raster.Pixel || scale >= raster.Pixel && !plans[0].view.isIsometric() {
		scale -= scale % raster.Pixel // whole pixels keep the edges regular
	}
	return scale
}

func (h *halfBlocks) fits(p plan, room image.Point) bool {
	return h.scale([]plan{p}, room) >= raster.Pixel
}

func (h *halfBlocks) panels(ctx context.Context, plans []plan, room image.Point) (panels [][]string, err error) {
	scale := h.scale(plans, room)
	for _, p := range plans {
		panel, err := h.panel(ctx, p, scale, len(plans) <= 2)
		if err != nil {
			return nil, err
		}
		if len(plans) > 1 {
			panel = append(panel, clip(p.label, room.X))
		}
		panels = append(panels, panel)
	}
	if len(plans) > 1 || plans[0].view != (View{}) || len(plans[0].changes) == 0 {
		return panels, nil
	}
	// So few pixels hide a trunk under its leaves. A slice shows it, if there is room for one.
	slice := plans[0].sliced(View{name: "z"}, false)
	room.X -= widest(panels[0]) + panelGap
	if scale = min(h.scale([]plan{slice}, room.Sub(image.Pt(0, 1))), 4*raster.Pixel); scale < 2*raster.Pixel {
		return panels, nil
	}
	panel, err := h.panel(ctx, slice, scale, true)
	return append(panels, append(panel, h.screen.Paint(clip(slice.direction(), room.X), console.Faint))), err
}

func (h *halfBlocks) panel(ctx context.Context, p plan, scale raster.Scale, ruled bool) ([]string, error) {
	blocks, err := p.scene(ctx)
	if err != nil {
		return nil, err
	}
	shot := p.shot(scale, 1)
	shot.Plain = true
	shot.Shadows = shot.Shadows && scale >= 2*raster.Pixel
	if scale%raster.Pixel != 0 {
		shot.Samples = 3
	}
	picture := raster.Draw(blocks.Grid, h.models, shot)
	for b, n := range picture.Seen {
		h.seen[b] += n
	}
	rows, top := h.rows(picture.RGBA)
	if ruled {
		rows = p.ruled(rows, ruling{scale, image.Pt(picture.Rect.Min.X, top), 1, 2}, h.screen)
	}
	return rows, nil
}

// rows returns the lines of a picture from the first that is not blank, and the y of that.
func (h *halfBlocks) rows(picture *image.RGBA) (rows []string, top int) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y += 2 {
		var row strings.Builder
		pen := ""
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			glyph, colors := h.cell(picture.RGBAAt(x, y), picture.RGBAAt(x, y+1))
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
func (h *halfBlocks) cell(upper, lower color.RGBA) (glyph, colors string) {
	const foreground, background, faintest = ";38", ";48", 80
	switch {
	case upper.A < faintest && lower.A < faintest:
		return " ", ""
	case upper.A < faintest:
		return "▄", foreground + h.code(lower)
	case lower.A < faintest:
		return "▀", foreground + h.code(upper)
	}
	return "▄", foreground + h.code(lower) + background + h.code(upper)
}

// code returns the parameters that select a colour, made opaque.
func (h *halfBlocks) code(c color.RGBA) string {
	r, g, b := int(c.R)*255/int(c.A), int(c.G)*255/int(c.A), int(c.B)*255/int(c.A)
	if h.screen.TrueColor {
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

func (h *halfBlocks) legend(plans []plan) []block.Block { return legend(h.seen, plans) }

func (h *halfBlocks) key(b block.Block) string {
	return "\x1b[38" + h.code(b.Color()) + "m██\x1b[0m"
}
