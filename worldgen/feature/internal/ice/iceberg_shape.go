package ice

import (
	"math"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// An ellipse is one layer of an iceberg or of its hole. With a radius of 0 it
// holds nothing; a negative radius works as its opposite.
type ellipse struct {
	x, z         int32
	major, minor int32
	sin, cos     float64
}

func drawAngle(r *random.Stream) float64 { return float64(r.Double() * 2 * math.Pi) }

func turned(angle float64) ellipse {
	sin, cos := jmath.SinCos(angle)
	return ellipse{sin: sin, cos: cos}
}

// excess is negative inside the ellipse, down to -1 at its centre.
func (e *ellipse) excess(x, z int32) float64 {
	dx, dz := float64(x-e.x), float64(z-e.z)
	along := (float64(dx*e.cos) - float64(dz*e.sin)) / float64(e.major)
	across := (float64(dx*e.sin) + float64(dz*e.cos)) / float64(e.minor)
	return float64(along*along) + float64(across*across) - 1
}

// domeRadius draws the radius of a layer above the water. A low berg is a dome,
// and a tall one a cone.
func domeRadius(r *random.Stream, y, height, width int32) int32 {
	stretch := float32(height) * (3.5 - r.Float())
	narrowing := float32(y*y) / stretch
	if height > 15+r.IntN(5) {
		if y < 3+r.IntN(6) {
			y /= 2
		}
		narrowing = float32(y) / (stretch * 0.4)
	}
	return narrowed(width, narrowing)
}

// keelRadius draws the radius of a layer under the water.
func keelRadius(r *random.Stream, down, depth, width int32) int32 {
	stretch := float32(depth) * (1 + float32(r.Float()/2))
	return narrowed(width, float32(down)/stretch)
}

func narrowed(width int32, share float32) int32 { return jmath.Ceil((1 - share) * float32(width) / 2) }
