package ore

import (
	"math"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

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
type station struct{ along, swell float64 }

func stationsOf(size int32) []station {
	stations := make([]station, size)
	for i := range stations {
		along := float32(i) / float32(size)
		stations[i] = station{float64(along), float64(jmath.TableSin(float64(math.Pi*along)) + 1)}
	}
	return stations
}

// A chain is a vein's spheres: one at each station of its axis.
type chain struct {
	axis     line
	stations []station
	radii    [maxSize]float64
	kept     uint64 // has a bit for each sphere that lies inside no other
}

// draw gives the spheres their radii.
func (c *chain) draw(rand *random.Stream) {
	radii := c.radii[:len(c.stations)]
	rand.Doubles(radii)
	for i, s := range c.stations {
		girth := radii[i] * float64(len(radii)) / 16
		radii[i] = float64((float64(s.swell*girth) + 1) / 2)
	}
	c.kept = c.outermost()
}

func (c *chain) centre(i int) point { return c.axis.at(c.stations[i].along) }

// outermost works out which spheres are kept.
//
// On a line, one lies inside another that reaches further both ways. One pass from
// each end finds by how much, and only a near tie needs the game's own rounding.
func (c *chain) outermost() (kept uint64) {
	// Lengths are integers here, whose max is much quicker than that of floats.
	const (
		unit    = 1 << 24      // to a block
		nearTie = unit / 65536 // thirty times the rounding of the largest coordinate
		nowhere = -64 * unit
	)
	length := math.Sqrt(c.axis.start.distanceSquared(c.axis.end))
	radii := c.radii[:len(c.stations)]
	var depths [maxSize]int32 // how far each lies inside an earlier one
	furthest := int32(nowhere)
	for i, s := range c.stations {
		reach := int32((radii[i] + float64(s.along*length)) * unit)
		depths[i], furthest = furthest-reach, max(furthest, reach)
	}
	furthest = nowhere
	for i := len(radii) - 1; i >= 0; i-- {
		reach := int32((radii[i] - float64(c.stations[i].along*length)) * unit)
		depth := max(depths[i], furthest-reach)
		if uint32(depth+nearTie) < 2*nearTie {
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
