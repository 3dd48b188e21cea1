package ore

import (
	"math"
	"slices"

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

type sphere struct{ along, radius float64 }

// drawSpheres appends a sphere for each station.
func drawSpheres(spheres []sphere, stations []station, rand *random.Stream) []sphere {
	var storage [maxSize]float64
	rolls := storage[:len(stations)]
	rand.Doubles(rolls)
	for i, s := range stations {
		girth := rolls[i] * float64(len(stations)) / 16
		spheres = append(spheres, sphere{s.along, float64((float64(s.swell*girth) + 1) / 2)})
	}
	return spheres
}

// swallow drops each sphere that lies inside another.
//
// On a line, that is so if another reaches further both ways. One pass from each
// end finds by how much, and only a near tie needs the game's own rounding.
func (l *line) swallow(spheres []sphere) []sphere {
	// Lengths are integers here, whose max is much quicker than that of floats.
	const (
		unit    = 1 << 24      // to a block
		nearTie = unit / 65536 // thirty times the rounding of the largest coordinate
		nowhere = -64 * unit
	)
	length := math.Sqrt(l.start.distanceSquared(l.end))
	var depths [maxSize]int32 // how far each lies inside an earlier one, and then inside any
	furthest := int32(nowhere)
	for i, s := range spheres {
		reach := int32((s.radius + float64(s.along*length)) * unit)
		depths[i], furthest = furthest-reach, max(furthest, reach)
	}
	furthest = nowhere
	for i := len(spheres) - 1; i >= 0; i-- {
		reach := int32((spheres[i].radius - float64(spheres[i].along*length)) * unit)
		depths[i], furthest = max(depths[i], furthest-reach), max(furthest, reach)
		if uint32(depths[i]+nearTie) < 2*nearTie {
			return l.swallowByPairs(spheres)
		}
	}
	kept := uint32(0)
	for i, s := range spheres {
		spheres[kept] = s
		kept += uint32(depths[i]) >> 31 // no branch, as it could not be predicted
	}
	return spheres[:kept]
}

// swallowByPairs is swallow as the game does it.
func (l *line) swallowByPairs(spheres []sphere) []sphere {
	for i := range spheres {
		a := &spheres[i]
		for j := i + 1; j < len(spheres) && a.radius > 0; j++ {
			b := &spheres[j]
			switch dr := a.radius - b.radius; {
			case b.radius == 0 || dr*dr <= l.at(a.along).distanceSquared(l.at(b.along)):
			case dr > 0:
				b.radius = 0
			default:
				a.radius = 0
			}
		}
	}
	return slices.DeleteFunc(spheres, func(s sphere) bool { return s.radius == 0 })
}
