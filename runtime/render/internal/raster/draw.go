package raster

import (
	"context"
	"image"
	"image/color"

	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/survey"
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
	Jobs    int // the cores to use; 0 for all
}

// Lens returns the camera, turned.
func (s Shot) Lens() Camera { return s.Camera.Turned(s.Turn) }

func (s Shot) sun() Camera { return sun.Turned(s.Turn) }

// A Picture is a drawn grid. Its bounds are the camera's Extent, and it is
// transparent where there is no block.
type Picture struct {
	*image.RGBA
	// Seen counts the samples that show each block in each of its colours.
	Seen map[Swatch]int
}

// A Swatch is a block, and the colour that it has in some biome.
type Swatch struct {
	Block block.Block
	Color color.RGBA
}

// bandHeight is the rows of pixels that a core draws at once. No pixel depends on it.
const bandHeight = 64

// Draw draws a grid. It fails only if the context is done.
func Draw(ctx context.Context, grid *scene.Grid, models *model.Library, shot Shot) (Picture, error) {
	extent := shot.Lens().Extent(grid.Box.Size(), shot.Scale)
	sampled := image.Rectangle{extent.Min.Mul(shot.Samples), extent.Max.Mul(shot.Samples)}
	view := shot.Lens().projection(shot.Scale*Scale(shot.Samples), sampled)
	shared := &stage{shot: shot, mesh: newMesh(ctx, grid, models, shot), sun: shot.sun()}
	if shot.Shadows {
		shared.shadows = castShadows(ctx, shared.mesh, shot)
	}
	if err := context.Cause(ctx); err != nil {
		return Picture{}, err // the mesh or the shadows are unfinished
	}
	picture := Picture{image.NewRGBA(extent), map[Swatch]int{}}
	drawBand := func(_ context.Context, rows span) map[Swatch]int {
		samples := newBuffer(view, sampled.Dx(), span{rows.first * shot.Samples, rows.end * shot.Samples})
		defer samples.release()
		samples.fill(shared.mesh, !shot.Plain)
		p := painter{shared, samples, map[Swatch]int{}}
		p.paint()
		p.glaze()
		average(picture.Pix[rows.first*picture.Stride:rows.end*picture.Stride], extent.Dx(), samples.colors, shot.Samples)
		return p.seen
	}
	for seen := range survey.InOrder(ctx, shot.Jobs, spans(extent.Dy(), bandHeight), drawBand) {
		for swatch, n := range seen {
			picture.Seen[swatch] += n
		}
	}
	return picture, context.Cause(ctx)
}

// A stage is what all the bands of a picture share.
type stage struct {
	shot    Shot
	mesh    *mesh
	sun     Camera
	shadows *shadowMap // nil if there are none
}

// A painter colours one band.
type painter struct {
	*stage
	view *buffer
	seen map[Swatch]int
}

// A finish is what the samples of one face have in common.
type finish struct {
	face
	light   [4]int32 // at the corners, of 256
	sunlit  bool
	fromSun [3]point
	plain   color.RGBA
}

// paint gives each sample its colour, with premultiplied alpha.
func (p *painter) paint() {
	p.view.colors = zeroed(p.view.colors, len(p.view.samples))
	var last sample
	var f finish // of last
	covered := 0 // the samples of f that are not yet counted
	count := func() {
		if covered > 0 {
			p.seen[f.swatch()] += covered
			covered = 0
		}
	}
	for i, s := range p.view.samples {
		if s.facet == 0 {
			continue
		}
		if s.facet != last.facet || s.plane != last.plane {
			count()
			last = s
			f = p.finish(p.mesh.tintedFace(&p.mesh.planes[s.plane].opaque[s.facet-1], int(s.plane)))
		}
		covered++
		p.view.colors[i] = p.color(&f, s)
	}
	count()
}

func (p *painter) finish(of face) finish {
	f := &of
	out := finish{face: of, light: p.mesh.openness(f), sunlit: p.shadows != nil && p.sun.faces(f) && !f.of.Glows}
	light := p.daylight(f)
	for i := range out.light {
		out.light[i] = out.light[i] * light >> 8
	}
	if p.shot.Plain {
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
	case p.shot.Camera == FromAbove:
		size := p.mesh.grid.Box.Size()
		light -= 70 * (p.mesh.grid.Box.Max.Y - f.block.Y) / max(size.Y, 12)
	case p.shot.Camera != Isometric:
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
	if p.shot.Plain {
		variation *= 2
	}
	return light + variation
}

func (p *painter) color(f *finish, s sample) color.RGBA {
	c := f.plain
	if !p.shot.Plain {
		c = f.texel(s)
	}
	u, v, l := int32(s.u), int32(s.v), &f.light
	light := ((l[0]*(256-u)+l[1]*u)*(256-v) + (l[2]*(256-u)+l[3]*u)*v) >> 16
	red, blue := light, light
	if f.sunlit && p.shadows.cover(f.fromSun, s) {
		red, light, blue = light*176>>8, light*186>>8, light*208>>8 // lit by the sky alone
	}
	return color.RGBA{lit(c.R, red), lit(c.G, light), lit(c.B, blue), 255}
}

func lit(channel uint8, light int32) uint8 { return uint8(min(int32(channel)*light>>8, 255)) }

// glaze lays the nearest water or glass over the colours. Water grows thicker
// with the distance to what lies behind it, but never enough to hide that.
func (p *painter) glaze() {
	colors := p.view.colors
	p.view.glazing = zeroed(p.view.glazing, len(colors))
	for z, plane := range p.mesh.planes {
		stripe := p.view.stripe(z)
		for i := range plane.clear {
			if f := &plane.clear[i]; !stripe.misses(f) {
				p.glazeFace(p.mesh.tintedFace(f, z))
			}
		}
	}
	for i, c := range p.view.glazing {
		if c.A == 0 {
			continue
		}
		over := func(top, under uint8) uint8 { return uint8((int(top)*int(c.A) + int(under)*int(255-c.A)) / 255) }
		colors[i] = color.RGBA{over(c.R, colors[i].R), over(c.G, colors[i].G), over(c.B, colors[i].B), over(255, colors[i].A)}
	}
}

func (p *painter) glazeFace(f face) {
	if !p.view.faces(&f) {
		return
	}
	light, covered := p.daylight(&f), 0
	p.view.scan(p.view.project(p.mesh.corners(&f)), func(pixel int, s sample) {
		c := f.texel(s)
		if f.state == block.Water {
			const perBlock = model.Unit * nearUnit * tenths
			const thickest = 144
			c.A = uint8(min(int64(c.A)+(int64(s.near)-int64(p.view.samples[pixel].near))*2/perBlock, thickest))
		}
		p.view.glazing[pixel] = color.RGBA{lit(c.R, light), lit(c.G, light), lit(c.B, light), c.A}
		p.view.samples[pixel].near = s.near
		covered++
	})
	p.seen[f.swatch()] += covered
}

// average makes each pixel of some rows, which have four bytes for each, from a square of n by n samples.
func average(pixels []uint8, width int, colors []color.RGBA, n int) {
	for i := range len(pixels) / 4 {
		var r, g, b, a int
		for row := range n {
			for _, c := range colors[((i/width*n+row)*width+i%width)*n:][:n] {
				r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
			}
		}
		copy(pixels[4*i:], []uint8{uint8(r / (n * n)), uint8(g / (n * n)), uint8(b / (n * n)), uint8(a / (n * n))})
	}
}
