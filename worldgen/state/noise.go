package state

import (
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// noiseField is what the three noise providers share. It has a seed of its own,
// so its pattern is the same in every world.
type noiseField struct {
	Seed  int64        `doc:"The seed of the noise."`
	Noise noise.Params `doc:"The shape of the noise."`
	Scale float32      `doc:"Multiplies the coordinates; above 0. Less makes wider patches."`

	field *noise.Normal
}

func (f *noiseField) Prepare(d *codec.Decoder) {
	checkScale(d, "scale", f.Scale)
	f.field = seededNoise(f.Seed, f.Noise)
}

func seededNoise(seed int64, p noise.Params) *noise.Normal {
	return noise.NewNormal(random.NewWorldgen(random.NewLegacy(seed)), p)
}

func checkScale(d *codec.Decoder, key string, scale float32) {
	if scale <= 0 || scale > math.MaxFloat32 {
		d.RejectField(key, "got %v, want a number above 0", scale)
	}
}

// at scales the coordinates as doubles.
func (f *noiseField) at(p geom.Pos) float32 {
	scale := float64(f.Scale)
	return f.field.At(float64(float64(p.X)*scale), float64(float64(p.Y)*scale), float64(float64(p.Z)*scale))
}

// pick spreads a noise value of -1 to 1 over n indices.
func pick(v float32, n int) int32 {
	return jmath.Int(jmath.Clamp((1+v)/2, 0, 0.9999) * float32(n))
}

type byNoise struct {
	codec.Def
	noiseField
	States []block.State `nonempty:"true" doc:"The states, from the lowest noise to the highest."`
}

func (n *byNoise) provide(_ *world.Region, p geom.Pos) (block.State, bool) {
	return n.States[pick(n.at(p), len(n.States))], true
}

type byDualNoise struct {
	byNoise
	SlowNoise noise.Params `doc:"The shape of the slow noise, which starts from the same seed."`
	SlowScale float32      `doc:"Multiplies the coordinates of the slow noise; above 0."`
	Variety   variety      `doc:"How many of the states are in use at one place."`

	slow *noise.Normal
}

func (n *byDualNoise) Prepare(d *codec.Decoder) {
	n.byNoise.Prepare(d)
	checkScale(d, "slow_scale", n.SlowScale)
	n.slow = seededNoise(n.Seed, n.SlowNoise)
}

// slowAt, unlike at, scales the coordinates as floats.
func (n *byDualNoise) slowAt(p geom.Pos) float32 {
	x, y, z := float32(p.X)*n.SlowScale, float32(p.Y)*n.SlowScale, float32(p.Z)*n.SlowScale
	return n.slow.At(float64(x), float64(y), float64(z))
}

// provide works out only the candidate that is chosen. The game works out all
// of them, which has no other effect.
func (n *byDualNoise) provide(_ *world.Region, p geom.Pos) (block.State, bool) {
	count := jmath.Int(jmath.ClampedMap(float64(n.slowAt(p)), -1, 1, float64(n.Variety.Min), float64(n.Variety.Max+1)))
	k := pick(n.at(p), int(count))
	return n.States[pick(n.slowAt(p.Offset(54545*k, 0, 34234*k)), len(n.States))], true
}

type byThreshold struct {
	codec.Def
	noiseField
	Threshold    float32       `range:"-1..1" doc:"Below this noise, a low state is picked."`
	HighChance   float32       `range:"0..1" doc:"Elsewhere, the chance of a high state."`
	DefaultState block.State   `doc:"The state when neither applies."`
	LowStates    []block.State `nonempty:"true" doc:"Picked from evenly."`
	HighStates   []block.State `nonempty:"true" doc:"Picked from evenly."`
}

func (n *byThreshold) provide(r *world.Region, p geom.Pos) (block.State, bool) {
	switch {
	case n.at(p) < n.Threshold:
		return random.Pick(r.Rand, n.LowStates), true
	case r.Rand.Float() < n.HighChance:
		return random.Pick(r.Rand, n.HighStates), true
	}
	return n.DefaultState, true
}
