package render

import (
	"context"
	"fmt"
	"image"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/raster"
	"hzsh/runtime/render/internal/scene"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// letters is the medium that writes one ASCII character for each block. Letters
// cannot shade a slanted view, so it draws an upright view and a map in its place.
type letters struct {
	marks map[block.Block]byte
	seen  map[block.Block]int
}

func newLetters() *letters { return &letters{map[block.Block]byte{}, map[block.Block]int{}} }

// flatViews returns the plans that stand in for p.
func flatViews(p plan, withMap bool) []plan {
	if !p.view.isIsometric() {
		return []plan{p}
	}
	upright, above := p, p
	upright.view, upright.turn = View{name: "front"}, 0
	above.view, above.turn = View{name: "top"}, 0
	switch {
	case p.Style == scene.Opened:
		upright = upright.sliced(View{name: "z"}, false)
		above = above.sliced(View{name: "y"}, false)
	case p.Style == scene.Whole && p.Box.Size().X >= 48:
		return []plan{above} // from the side, so much land is only a wall
	}
	if withMap {
		return []plan{upright, above}
	}
	return []plan{upright}
}

// stride returns how many blocks along each side one cell must stand for, and its columns.
func stride(p plan, room image.Point) (blocks, columns int) {
	size := p.camera().Extent(p.Box.Size(), raster.Pixel).Size()
	width, height := max(room.X-p.rulerWidth(), 1), max(room.Y-2, 1)
	blocks = max((size.X+width-1)/width, (size.Y+height-1)/height)
	if 2*((size.X+blocks-1)/blocks) <= width {
		return blocks, 2
	}
	return blocks, 1
}

func (l *letters) fits(p plan, room image.Point) bool {
	blocks, _ := stride(flatViews(p, false)[0], room)
	return blocks == 1 && (p.Style != scene.Alone || p.Box.Size().Y <= 32)
}

func (l *letters) panels(ctx context.Context, plans []plan, room image.Point) (panels [][]string, err error) {
	for _, whole := range plans {
		for i, p := range flatViews(whole, len(plans) == 1) {
			blocks, err := p.scene(ctx)
			if err != nil {
				return nil, err
			}
			if panel := l.panel(p, blocks, room); i == 0 || len(sideBySide(append(panels, panel), room.X)) <= room.Y+1 {
				panels = append(panels, panel)
			}
		}
	}
	return panels, nil
}

func (l *letters) panel(p plan, blocks *scene.Scene, room image.Point) []string {
	across, upright, _ := p.view.axes()
	step, columns := stride(p, room)
	extent := p.camera().Extent(p.Box.Size(), raster.Pixel)
	var rows []string
	for y := 0; y < extent.Dy(); y += step {
		var row strings.Builder
		for x := 0; x < extent.Dx(); x += step {
			at := p.Box.Min.Add(geom.Pos{}.With(across, int32(x)).With(upright, int32(y)))
			if upright == geom.Y {
				at.Y = p.Box.Max.Y - int32(y)
			}
			row.WriteString(strings.Repeat(string(l.mark(p, blocks, at)), columns))
		}
		rows = append(rows, strings.TrimRight(row.String(), " "))
	}
	scale := (raster.Pixel + raster.Scale(step) - 1) / raster.Scale(step)
	rows = p.ruled(rows, ruling{scale, extent.Min.Div(step), columns, 1}, console.Screen{})
	title := fmt.Sprintf("%s (%v, %v)", p.direction(), across, upright)
	if step > 1 {
		title += fmt.Sprintf(", 1 block in %d", step)
	}
	if p.label != "" {
		title = p.label
	}
	return append(rows, clip(title, room.X))
}

// mark returns the character for the line of sight through a position. It looks
// through water, and from the side through the terrain, for something that changed.
func (l *letters) mark(p plan, blocks *scene.Scene, at geom.Pos) byte {
	_, _, axis := p.view.axes()
	eye := p.camera().Eye
	step := int32(1)
	if eye.Along(axis) > 0 {
		at = at.With(axis, p.Box.Max.Along(axis))
		step = -1
	}
	first := block.Air
	for ; p.Box.Contains(at); at = at.With(axis, at.Along(axis)+step) {
		state := blocks.At(at)
		if state != block.Air && blocks.Changed(at) {
			return l.markOf(state.Block(), true)
		}
		if first == block.Air {
			first = state
		}
		if state.SolidRender() && (axis == geom.Y || first != state) {
			break
		}
	}
	if first == block.Air {
		return ' '
	}
	return l.markOf(first.Block(), false)
}

// markOf gives a block a character of its own, if one is left: by its looks if
// it has any, else a light one for terrain and an initial for what was placed.
func (l *letters) markOf(b block.Block, placed bool) byte {
	l.seen[b]++
	if mark, known := l.marks[b]; known {
		return mark
	}
	name, wishes := resource.Short(b.Name()), ""
	switch state := b.Default(); {
	case b.Family() == block.FamilyLeaves:
		wishes = "#%&@"
	case state.Liquid():
		wishes = "~"
	case strings.HasSuffix(name, "_log"):
		wishes = "|H"
	case b.Family() == block.FamilyLeafLitter || strings.HasSuffix(name, "grass"):
		wishes = `,"'`
	case !placed || name == "dirt":
		wishes = ".:-=_;`"
	}
	wishes += strings.ToUpper(name[:1]) + name[:1] + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	for _, taken := range l.marks {
		wishes = strings.ReplaceAll(wishes, string(taken), "")
	}
	l.marks[b] = (wishes + "?")[0]
	return l.marks[b]
}

func (l *letters) legend(plans []plan) []block.Block { return legend(l.seen, plans) }

func (l *letters) key(b block.Block) string { return " " + string(l.marks[b]) }
