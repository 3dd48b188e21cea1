package render

import (
	"context"
	"image"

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
	seen   tally
}

func newHalfBlocks(screen console.Screen) *halfBlocks {
	return &halfBlocks{screen, model.NewLibrary(), tally{}}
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
	if len(plans) > 1 || plans[0].view != (View{}) || plans[0].changes.Count() == 0 {
		return panels, nil
	}
	// So few pixels hide a trunk under its leaves. A slice shows it, if there is room for one.
	slice := plans[0].sliced(View{name: "z"}, false)
	room.X -= widest(panels[0]) + panelGap
	scale = min(h.scale([]plan{slice}, room.Sub(image.Pt(0, 1))), 4*raster.Pixel)
	if scale < 2*raster.Pixel {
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
	picture, err := raster.Draw(ctx, blocks.Grid, h.models, shot)
	if err != nil {
		return nil, err
	}
	h.seen.add(picture.Seen)
	rows, top := h.screen.Pixels(picture.RGBA)
	if ruled {
		rows = p.ruled(rows, ruling{scale, image.Pt(picture.Rect.Min.X, top), 1, 2}, h.screen)
	}
	return rows, nil
}

func (h *halfBlocks) legend(plans []plan) []block.Block { return legend(h.seen.byBlock(), plans) }

func (h *halfBlocks) key(b block.Block) string {
	return h.screen.Swatch(h.seen.color(b))
}
