package ore

import (
	"math"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// A fixed is a length with 24 bits after the point. Where the
// game's own rounding cannot matter, it is much quicker than a float64.
type fixed int32

const (
	fractionBits       = 24
	one          fixed = 1 << fractionBits
)

func fix(x float64) fixed { return fixed(x * float64(one)) }

type point struct{ x, y, z float64 }

func (p point) distanceSquared(o point) float64 {
	x, y, z := p.x-o.x, p.y-o.y, p.z-o.z
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// A line is what the centres of a vein's spheres lie on.
type line struct{ start, end point }

func (l *line) at(along float64) point {
	return point{jmath.Lerp(along, l.start.x, l.end.x), jmath.Lerp(along, l.start.y, l.end.y), jmath.Lerp(along, l.start.z, l.end.z)}
}

// A station is a place for a sphere, from 0 at the line's start to 1 at its end.
// Spheres swell in the middle.
type station struct {
	along, swell float64
	share        int64 // along, with 32 bits after the point, which is exact
}

// of returns the station's share of a length.
func (s *station) of(length fixed) fixed { return fixed(s.share * int64(length) >> 32) }

func stationsOf(size int32) []station {
	stations := make([]station, size)
	for i := range stations {
		along := float32(i) / float32(size)
		stations[i] = station{float64(along), float64(jmath.TableSin(float64(math.Pi*along)) + 1), int64(float64(along) * (1 << 32))}
	}
	return stations
}

// A chain is a vein's spheres: one at each station of its axis.
type chain struct {
	axis     line
	stations []station
	radii    [maxSize]float64
	rough    [maxSize]fixed // the radii again
	kept     uint64         // has a bit for each sphere that lies inside no other
}

// draw gives the spheres their radii.
func (c *chain) draw(rand *random.Stream) {
	radii := c.radii[:len(c.stations)]
	rand.Doubles(radii)
	for i, s := range c.stations {
		girth := radii[i] * float64(len(radii)) / 16
		radii[i] = float64((float64(s.swell*girth) + 1) / 2)
		c.rough[i] = fix(radii[i])
	}
	c.kept = c.outermost()
}

func (c *chain) centre(i int) point { return c.axis.at(c.stations[i].along) }

// outermost works out which spheres are kept.
//
// On a line, one lies inside another that reaches further both ways. One pass from
// each end finds by how much, and only a near tie needs the game's own rounding.
func (c *chain) outermost() (kept uint64) {
	const (
		nearTie = one / 65536 // twenty times the rounding of the largest coordinate, and of a fixed
		nowhere = -64 * one
	)
	length := fix(math.Sqrt(c.axis.start.distanceSquared(c.axis.end)))
	stations, radii := c.stations, c.rough[:len(c.stations)]
	var depths [maxSize]fixed // how far each lies inside an earlier one
	furthest := nowhere
	for i := range stations {
		reach := radii[i] + stations[i].of(length)
		depths[i], furthest = furthest-reach, max(furthest, reach)
	}
	furthest = nowhere
	for i := len(stations) - 1; i >= 0; i-- {
		reach := radii[i] - stations[i].of(length)
		depth := max(depths[i], furthest-reach)
		if uint32(depth+nearTie) < uint32(2*nearTie) {
			return c.outermostByPairs()
		}
		furthest = max(furthest, reach)
		kept = kept<<1 | uint64(uint32(depth)>>31) // no branch, as it could not be predicted
	}
	return kept
}

// outermostByPairs is outermost as the game does it.
func (c *chain) outermostByPairs() (kept uint64) {
	kept = 1<<len(c.stations) - 1
	for i := range c.stations {
		for j := i + 1; j < len(c.stations) && kept>>i&1 != 0; j++ {
			switch dr := c.radii[i] - c.radii[j]; {
			case kept>>j&1 == 0 || dr*dr <= c.centre(i).distanceSquared(c.centre(j)):
			case dr > 0:
				kept &^= 1 << j
			default:
				kept &^= 1 << i
			}
		}
	}
	return kept
}
