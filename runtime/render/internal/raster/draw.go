package raster

import (
	"image"
	"image/color"

	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/scene"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A Shot says how to draw a grid.
type Shot struct {
	Camera  Camera // before it is turned
	Turn    int    // quarter turns of the camera and the sun
	Scale   Scale
	Samples int  // along each side of a pixel
	Plain   bool // leave out the textures, for pixels too large to show them
	Shadows bool
}

// Lens returns the camera, turned.
func (s Shot) Lens() Camera { return s.Camera.Turned(s.Turn) }

// A Picture is a drawn grid. Its bounds are the camera's Extent, and it is
// transparent where there is no block.
type Picture struct {
	*image.RGBA
	// Seen counts the samples that show each block.
	Seen map[block.Block]int
}

// Draw draws a grid.
func Draw(grid *scene.Grid, models *model.Library, shot Shot) Picture {
	extent := shot.Lens().Extent(grid.Box.Size(), shot.Scale)
	sampled := image.Rectangle{extent.Min.Mul(shot.Samples), extent.Max.Mul(shot.Samples)}
	p := painter{Shot: shot, mesh: newMesh(grid, models, shot.Camera), sun: sun.Turned(shot.Turn), seen: map[block.Block]int{}}
	p.view = newBuffer(shot.Lens(), shot.Scale*Scale(shot.Samples), sampled)
	p.view.fill(p.mesh, !shot.Plain)
	if shot.Shadows {
		scale := min(24*Pixel, p.sun.Fit(grid.Box.Size(), image.Pt(1200, 1200)))
		p.shadows = newBuffer(p.sun, scale, p.sun.Extent(grid.Box.Size(), scale))
		p.shadows.fill(p.mesh, !shot.Plain && scale > 12*Pixel)
	}
	colors := p.paint()
	p.glaze(colors)
	return Picture{average(colors, extent, shot.Samples), p.seen}
}

type painter struct {
	Shot
	mesh          *mesh
	sun           Camera
	view, shadows *buffer
	seen          map[block.Block]int
}

// A finish is what the samples of one face have in common.
type finish struct {
	light   [4]int32 // at the corners, of 256
	sunlit  bool
	fromSun [3]point
	plain   color.RGBA
	samples int
}

// paint returns the colour of each sample, with premultiplied alpha.
func (p *painter) paint() []color.RGBA {
	colors := make([]color.RGBA, len(p.view.samples))
	finishes := make([]*finish, len(p.mesh.opaque))
	for i, s := range p.view.samples {
		if s.face == 0 {
			continue
		}
		f := &p.mesh.opaque[s.face-1]
		if finishes[s.face-1] == nil {
			finishes[s.face-1] = p.finish(f)
		}
		finishes[s.face-1].samples++
		colors[i] = p.color(f, finishes[s.face-1], s)
	}
	for i, each := range finishes {
		if each != nil {
			p.seen[p.mesh.opaque[i].state.Block()] += each.samples
		}
	}
	return colors
}

func (p *painter) finish(f *face) *finish {
	out := &finish{light: p.mesh.openness(f), sunlit: p.shadows != nil && p.sun.faces(f) && !f.of.Glows}
	light := p.daylight(f)
	for i := range out.light {
		out.light[i] = out.light[i] * light >> 8
	}
	if p.Plain {
		out.plain = model.Mix(f.Texture.Mean(), f.of.Color, 70)
	}
	if out.sunlit {
		// The sun is asked about a place a little way out, so that the face does not shadow itself.
		corners := p.mesh.corners(f)
		lift := times(f.Facing.Step(), 1+int32(model.Unit*Pixel/p.shadows.scale))
		out.fromSun = p.shadows.project([3]geom.Pos{corners[0].Add(lift), corners[1].Add(lift), corners[2].Add(lift)})
	}
	return out
}

// daylight returns how bright f is in the open, of 256. Blocks differ a little,
// so that a wide field of one kind still shows its grid.
func (p *painter) daylight(f *face) int32 {
	light := int32(276)
	switch {
	case p.Camera == FromAbove:
		size := p.mesh.grid.Box.Size()
		light -= 70 * (p.mesh.grid.Box.Max.Y - f.block.Y) / max(size.Y, 12)
	case p.Camera != Isometric:
		ahead := dot(f.block.Sub(scene.Centre(p.mesh.grid.Box)), p.view.Eye) / tenths
		light += int32(min(max(ahead*5, -70), 16)) - 16
	case f.Sheet:
		light = 256
	case f.Facing == geom.Up:
	case p.sun.faces(f):
		light = 226
	default:
		light = 172
	}
	if f.of.Glows {
		light = (light + 290) / 2
	}
	hash := uint32(f.block.X)*0x9e3779b1 ^ uint32(f.block.Y)*0x85ebca6b ^ uint32(f.block.Z)*0xc2b2ae35
	variation := int32((hash^hash>>15)*0x2c1b3c6d>>28) - 8
	if p.Plain {
		variation *= 2
	}
	return light + variation
}

func (p *painter) color(f *face, finish *finish, s sample) color.RGBA {
	c := finish.plain
	if !p.Plain {
		c = f.texel(s)
	}
	u, v, l := int32(s.u), int32(s.v), &finish.light
	light := ((l[0]*(256-u)+l[1]*u)*(256-v) + (l[2]*(256-u)+l[3]*u)*v) >> 16
	red, blue := light, light
	if finish.sunlit && p.inShadow(finish.fromSun, s) {
		red, light, blue = light*176>>8, light*186>>8, light*208>>8 // lit by the sky alone
	}
	return color.RGBA{lit(c.R, red), lit(c.G, light), lit(c.B, blue), 255}
}

func lit(channel uint8, light int32) uint8 { return uint8(min(int32(channel)*light>>8, 255)) }

func (p *painter) inShadow(corners [3]point, s sample) bool {
	between := func(o, u, v int64) int64 { return o + ((u-o)*int64(s.u)+(v-o)*int64(s.v))>>8 }
	o, u, v := corners[0], corners[1], corners[2]
	at := image.Pt(int(between(o.x, u.x, v.x)/fine), int(between(o.y, u.y, v.y)/fine))
	const bias = 3 * tenths * nearUnit
	return at.In(image.Rectangle{Max: p.shadows.size}) &&
		int64(p.shadows.samples[at.Y*p.shadows.size.X+at.X].near) > between(o.near, u.near, v.near)+bias
}

// glaze lays the nearest water or glass over the colours. Water grows thicker
// with the distance to what lies behind it, but never enough to hide that.
func (p *painter) glaze(colors []color.RGBA) {
	if len(p.mesh.clear) == 0 {
		return
	}
	layer := make([]color.RGBA, len(colors))
	for i := range p.mesh.clear {
		f := &p.mesh.clear[i]
		if !p.view.faces(f) {
			continue
		}
		light, covered := p.daylight(f), 0
		p.view.scan(p.view.project(p.mesh.corners(f)), func(pixel int, s sample) {
			c := f.texel(s)
			if f.state == block.Water {
				const perBlock = model.Unit * nearUnit * tenths
				const thickest = 144
				c.A = uint8(min(int64(c.A)+(int64(s.near)-int64(p.view.samples[pixel].near))*2/perBlock, thickest))
			}
			layer[pixel] = color.RGBA{lit(c.R, light), lit(c.G, light), lit(c.B, light), c.A}
			p.view.samples[pixel].near = s.near
			covered++
		})
		p.seen[f.state.Block()] += covered
	}
	for i, c := range layer {
		over := func(top, under uint8) uint8 { return uint8((int(top)*int(c.A) + int(under)*int(255-c.A)) / 255) }
		colors[i] = color.RGBA{over(c.R, colors[i].R), over(c.G, colors[i].G), over(c.B, colors[i].B), over(255, colors[i].A)}
	}
}

// average makes each pixel from a square of n by n samples.
func average(colors []color.RGBA, extent image.Rectangle, n int) *image.RGBA {
	out := image.NewRGBA(extent)
	width := extent.Dx()
	for i := range width * extent.Dy() {
		var r, g, b, a int
		for row := range n {
			for _, c := range colors[((i/width*n+row)*width+i%width)*n:][:n] {
				r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
			}
		}
		copy(out.Pix[4*i:], []uint8{uint8(r / (n * n)), uint8(g / (n * n)), uint8(b / (n * n)), uint8(a / (n * n))})
	}
	return out
}
