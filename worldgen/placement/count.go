package placement

import (
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

// maxCount is the most that count allows. The noise counts have no limit, so
// beyond this their repetitions are paid for in advance.
const maxCount = 4096

// A Repeater is a modifier that gives its position a number of times.
type Repeater interface {
	Modifier
	// Repetitions returns that number, which may be negative.
	Repetitions(rand *random.Stream, p geom.Pos) int32
}

// repetitions returns how many times m gives p, once those are paid for.
func repetitions(m Repeater, c *Context, p geom.Pos) int32 {
	n := m.Repetitions(c.Rand, p)
	if n > maxCount && !c.Spend(int64(n)) {
		return 0
	}
	return n
}

func repeat(m Repeater, c *Context, p geom.Pos, emit func(geom.Pos)) {
	for range repetitions(m, c, p) {
		emit(p)
	}
}

type count struct {
	codec.Def
	Count value.Int `range:"0..4096" label:"true" doc:"How many times."`
}

func (m *count) Repetitions(rand *random.Stream, _ geom.Pos) int32  { return m.Count.Sample(rand) }
func (m *count) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { repeat(m, c, p, emit) }

func (m *count) Traits() ModifierTraits {
	n, isConstant := value.Constant(m.Count)
	return ModifierTraits{Repeats: new(value.HistogramOf(m.Count).Mean()), ByChance: true, Off: isConstant && n == 0}
}

func (*count) DropReason() string { return "the count was 0" }

// countNoise is rounded to a float before it is widened again.
func countNoise(p geom.Pos, factor float64) float64 {
	return float64(noise.BiomeInfo(float64(p.X)/factor, float64(p.Z)/factor))
}

// noiseTraits are those of a repeater that follows a noise. Its mean is taken over
// a wide area, because the noise varies slowly.
func noiseTraits(m Repeater) ModifierTraits {
	const side, spacing = 16, 997
	total := 0.0
	for x := range int32(side) {
		for z := range int32(side) {
			times := m.Repetitions(nil, geom.Pos{X: x * spacing, Z: z * spacing}) // a noise draws nothing
			total += float64(max(times, 0))
		}
	}
	return ModifierTraits{Repeats: new(total / (side * side)), ByChance: true}
}

const noiseGaveZero = "the noise made the count 0"

type noiseCount struct {
	codec.Def
	NoiseToCountRatio int32   `doc:"Multiplies the noise, which lies between -1 and 1. The product is rounded up."`
	NoiseFactor       float64 `doc:"Divides the coordinates. More makes wider patches."`
	NoiseOffset       float64 `default:"0.0" doc:"Is added to the noise first."`
}

func (m *noiseCount) Repetitions(_ *random.Stream, p geom.Pos) int32 {
	return jmath.Int(math.Ceil((countNoise(p, m.NoiseFactor) + m.NoiseOffset) * float64(m.NoiseToCountRatio)))
}

func (m *noiseCount) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { repeat(m, c, p, emit) }

func (m *noiseCount) Traits() ModifierTraits { return noiseTraits(m) }

func (*noiseCount) DropReason() string { return noiseGaveZero }

type thresholdCount struct {
	codec.Def
	NoiseLevel float64 `doc:"The threshold. The noise lies between -1 and 1."`
	BelowNoise int32   `doc:"How many times, where the noise is below it."`
	AboveNoise int32   `doc:"How many times elsewhere."`
}

func (m *thresholdCount) Repetitions(_ *random.Stream, p geom.Pos) int32 {
	if countNoise(p, 200) < m.NoiseLevel {
		return m.BelowNoise
	}
	return m.AboveNoise
}

func (m *thresholdCount) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { repeat(m, c, p, emit) }

func (m *thresholdCount) Traits() ModifierTraits { return noiseTraits(m) }

func (*thresholdCount) DropReason() string { return noiseGaveZero }
