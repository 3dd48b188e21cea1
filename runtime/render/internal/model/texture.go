package model

import "image/color"

// TextureSize is the width and height of a texture.
const TextureSize = 8

// A Texture is a square of colours, row by row. Alpha is not premultiplied, and
// where it is 0 there is a gap.
type Texture [TextureSize * TextureSize]color.RGBA

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Mix returns the colour that lies a percentage of the way from a to b, or past
// b, with a's alpha.
func Mix(a, b color.RGBA, percent int) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(min(max(int(a)+(int(b)-int(a))*percent/100, 0), 255)) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), a.A}
}

// Shade returns c at a percentage of its brightness.
func Shade(c color.RGBA, percent int) color.RGBA { return Mix(color.RGBA{A: c.A}, c, percent) }

// noise returns a number below limit that looks random, and depends only on its arguments.
func noise(i, salt, limit int) int {
	h := uint32(i+1)*0x9e3779b1 + uint32(salt)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return int(h>>16) % limit
}

// jitter returns a number from -most to most.
func jitter(i, salt, most int) int { return noise(i, salt, 2*most+1) - most }

// shaded returns a texture of one colour, which is brighter at each place by a percentage.
func shaded(c color.RGBA, brighter func(x, y int) int) (t Texture) {
	for i := range t {
		t[i] = Shade(c, 100+brighter(i%TextureSize, i/TextureSize))
	}
	return t
}

func grainy(c color.RGBA, strength int) Texture {
	return shaded(c, func(x, y int) int { return jitter(y*TextureSize+x, 0, strength) })
}

// furrowed has upright ridges, as bark does.
func furrowed(c color.RGBA) Texture {
	return shaded(c, func(x, y int) int { return 12 - x%2*22 + jitter(x*TextureSize+(y+x)/3, 2, 11) })
}

// layered has level bands, as planks and sediments do.
func layered(c color.RGBA) Texture {
	return shaded(c, func(x, y int) int { return 5 - y%2*11 + jitter(y*TextureSize+(x+y)/4, 3, 5) })
}

// faceted has slanting glints, as crystal does.
func faceted(c color.RGBA) Texture {
	return shaded(c, func(x, y int) int { return jitter((x+y)/2*TextureSize+(x-y+TextureSize)/3, 4, 14) })
}

func rippled(c color.RGBA) Texture {
	return shaded(c, func(x, y int) int { return 8 + jitter(y*TextureSize+(x+y)/4, 5, 8) })
}

func framed(c color.RGBA) Texture { return border.over(grainy(c, 3), Shade(c, 84)) }

func molten(c color.RGBA) Texture { return blotches.over(grainy(c, 10), Mix(c, rgb(0xffd860), 50)) }

func glazed(c color.RGBA) Texture {
	return border.over(faceted(c).faded(150), Mix(c, white, 25)).faded(190)
}

// faded returns t with no more than the given alpha.
func (t Texture) faded(alpha uint8) Texture {
	for i := range t {
		t[i].A = min(t[i].A, alpha)
	}
	return t
}

func (t Texture) transposed() (out Texture) {
	for i := range t {
		out[i] = t[i%TextureSize*TextureSize+i/TextureSize]
	}
	return out
}

// flipped returns t upside down.
func (t Texture) flipped() (out Texture) {
	for i := range t {
		out[i] = t[len(t)-1-i]
	}
	return out
}

// Mean returns the average colour of what is not a gap.
func (t *Texture) Mean() color.RGBA {
	var r, g, b, a, n int
	for _, c := range t {
		if c.A > 0 {
			r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
			n++
		}
	}
	n = max(n, 1)
	return color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), uint8(a / n)}
}
