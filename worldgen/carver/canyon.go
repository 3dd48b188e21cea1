package carver

import (
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type canyon struct {
	start
	VerticalRotation value.Float `doc:"The slope at which it sets out, in radians."`
	Shape            canyonShape `doc:"Its length, width and height."`
}

type canyonShape struct {
	DistanceFactor              value.Float `doc:"Its length, as a share of 112 blocks."`
	Thickness                   value.Float `doc:"How much it swells toward its middle."`
	HorizontalRadiusFactor      value.Float `doc:"Scales its width, anew at each step."`
	YScale                      value.Float `doc:"Its height against its width."`
	WidthSmoothness             int32       `range:"1.." doc:"The walls change width at one level in this many."`
	VerticalRadiusDefaultFactor float32     `doc:"Scales its height everywhere."`
	VerticalRadiusCenterFactor  float32     `doc:"Added to that factor at its middle, and less toward its ends."`
}

func (c *canyon) dig(d *digger) {
	shape := &c.Shape
	origin := c.origin(d)
	w := worm{vector: origin}
	w.yaw = d.rand.Float() * (2 * pi)
	w.pitch = c.VerticalRotation.Sample(d.rand)
	yScale := float64(shape.YScale.Sample(d.rand))
	thickness := shape.Thickness.Sample(d.rand)
	length := jmath.Int(longest * shape.DistanceFactor.Sample(d.rand))
	r := random.NewLegacy(d.rand.Long())

	p := newPath(thickness)
	p.ledges = shape.ledges(r, d.extent.Height)
	d.step(len(p.ledges) / 8)
	for i := int32(0); i < length && d.step(1); i++ {
		radius := radiusAt(i, length, thickness)
		width := radius * float64(shape.HorizontalRadiusFactor.Sample(r))
		height := float64(shape.heightFactor(i, length)) * (radius * yScale) * float64(value.FloatBetween(r, 0.75, 1))
		w.advance(r, gait{keep: 0.7, gain: 0.05, pitchKeep: 0.8, yawKeep: 0.5})
		if r.IntN(4) != 0 {
			p.add(blob{w.vector, width, height, float64(length - i)})
		}
	}
	d.add(p, Canyon, origin)
}

func (s *canyonShape) ledges(r *random.Stream, height int32) []float32 {
	ledges := make([]float32, height)
	var narrowing float32
	for i := range ledges {
		if i == 0 || r.IntN(s.WidthSmoothness) == 0 {
			narrowing = bulge(r, 1)
		}
		ledges[i] = narrowing * narrowing
	}
	return ledges
}

func (s *canyonShape) heightFactor(step, length int32) float32 {
	nearMiddle := 1 - float32(jmath.Abs(0.5-float32(step)/float32(length))*2)
	return s.VerticalRadiusDefaultFactor + float32(s.VerticalRadiusCenterFactor*nearMiddle)
}
