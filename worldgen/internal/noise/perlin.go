package noise

import (
	"math"

	"hzsh/worldgen/jmath"
)

// perlin samples Perlin's improved noise. The cell is found in float64, and all
// that follows is float32.
func (l *lattice) perlin(x, y, z float64) float32 {
	cellY, withinY := splitCell(wrap(y) + l.originY)
	return l.perlinAt(x, z, cellY, withinY, fade(withinY))
}

// perlinAt is perlin for a y that has been located, which blended noise does its own way.
func (l *lattice) perlinAt(x, z float64, cellY uint8, y0, fadeY float32) float32 {
	cellX, x0 := splitCell(wrap(x) + l.originX)
	cellZ, z0 := splitCell(wrap(z) + l.originZ)
	x1, y1, z1 := x0-1, y0-1, z0-1

	p := &l.permutation
	west, east := p[cellX]+cellY, p[cellX+1]+cellY
	lowWest, highWest := p[west]+cellZ, p[west+1]+cellZ
	lowEast, highEast := p[east]+cellZ, p[east+1]+cellZ

	fadeX := fade(x0)
	north := jmath.Lerp(fadeY,
		jmath.Lerp(fadeX, slope(p[lowWest], x0, y0, z0), slope(p[lowEast], x1, y0, z0)),
		jmath.Lerp(fadeX, slope(p[highWest], x0, y1, z0), slope(p[highEast], x1, y1, z0)))
	south := jmath.Lerp(fadeY,
		jmath.Lerp(fadeX, slope(p[lowWest+1], x0, y0, z1), slope(p[lowEast+1], x1, y0, z1)),
		jmath.Lerp(fadeX, slope(p[highWest+1], x0, y1, z1), slope(p[highEast+1], x1, y1, z1)))
	return jmath.Lerp(fade(z0), north, south)
}

// wrap brings a far coordinate back near zero, where it has precision to spare.
func wrap(x float64) float64 {
	const period = 1 << 25
	if x >= -period/2 && x < period/2 {
		return x
	}
	return x - float64(math.Floor(float64(x/period)+0.5)*period)
}

// splitCell returns the cell that holds x, and where x is within it. The plain
// cast is safe: a wrapped x is small, or else NaN, and then so is the sample.
func splitCell(x float64) (cell uint8, within float32) {
	floor := math.Floor(x)
	return uint8(int32(floor)), float32(x - floor)
}

// slope is the height, at an offset from a corner, of the plane that the corner's hash picks.
func slope(hash uint8, x, y, z float32) float32 {
	g := &gradients[hash&15]
	return float32(g.x*x) + float32(g.y*y) + float32(g.z*z)
}

// fade is 6t⁵ − 15t⁴ + 10t³.
func fade(t float32) float32 {
	return t * t * t * (float32(t*(float32(t*6)-15)) + 10)
}
