package density

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/random"
)

type blendedNoise struct {
	base
	XZScale              float64 `range:"0.001..1000" doc:"Multiplies x and z."`
	YScale               float64 `range:"0.001..1000" doc:"Multiplies y."`
	XZFactor             float64 `range:"0.001..1000" doc:"Divides x and z for the noise that chooses between the other two."`
	YFactor              float64 `range:"0.001..1000" doc:"Divides y for that noise."`
	SmearScaleMultiplier float64 `range:"1..8" doc:"The height of the steps in which the noise sees y."`
}

func (*blendedNoise) axes(axisSet) axisSet { return allAxes }

// bind builds it from plainer nodes: a lerp between two stacks of octaves, by a third.
func (f *blendedNoise) bind(b *Builder, _ []*node) *node {
	const (
		frequency  = 684.412
		limitTotal = 0.9999847412109375
		mainTotal  = 12.75
	)
	stream := b.root.FromHash("minecraft:terrain")
	if b.legacy {
		stream = random.NewLegacy(b.seed)
	}
	xz, y := frequency*f.XZScale, frequency*f.YScale
	smear := y * f.SmearScaleMultiplier
	low := b.smeared(noise.NewSmeared(stream, 16, limitTotal, xz, y, smear))
	high := b.smeared(noise.NewSmeared(stream, 16, limitTotal, xz, y, smear))
	main := b.smeared(noise.NewSmeared(stream, 8, mainTotal, xz/f.XZFactor, y/f.YFactor, smear/f.YFactor))
	alpha := b.monotonic(b.monotonic(main, plus(0.5)), &clamp{Min: 0, Max: 1})
	return b.add(node{sampler: &mixed{alpha, low, high}, bounds: low.bounds}, alpha, low, high)
}

type smeared struct{ noise *noise.Smeared }

func (b *Builder) smeared(stack *noise.Smeared) *node {
	b.grow(stack.Layers())
	return b.add(node{sampler: smeared{stack}, bounds: plusMinus(stack.Bound())})
}

func (s smeared) point(c *Context, p geom.Pos) float32 {
	c.meter.Spend(int64(s.noise.Layers()))
	return s.noise.At(p)
}

func (s smeared) volume(c *Context, r request, out []float32) {
	if filler := c.fillerFor(r, s.noise.Layers()); filler != nil {
		s.noise.Fill(out, filler)
	}
}
