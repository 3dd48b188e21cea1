package density_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/random"
	"hzsh/worldgen/resource"
)

// The model's noises, and how they are seeded. It shares only the streams and the
// simplex noise with the real evaluator; both have recorded tests of their own.

type modelNoise struct {
	layers []modelLayer
	bound  float32
}

type modelLayer struct {
	origin    [3]float64
	shuffled  [256]int
	frequency float64
	weight    float32
	smear     float64 // 0 but in old_blended_noise
}

func drawLayer(s *random.Stream, frequency float64, weight float32) modelLayer {
	l := modelLayer{frequency: frequency, weight: weight}
	for i := range l.origin {
		l.origin[i] = float64(s.Double() * 256)
	}
	for i := range l.shuffled {
		l.shuffled[i] = i
	}
	for i := range l.shuffled {
		j := i + int(s.IntN(int32(256-i)))
		l.shuffled[i], l.shuffled[j] = l.shuffled[j], l.shuffled[i]
	}
	return l
}

var modelGradients = [16][3]float32{
	{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
	{0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}, {1, 1, 0}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1},
}

func (l *modelLayer) at(p [3]float64) float32 {
	var cell [3]int
	var offset, fade [3]float32
	for i, c := range p {
		moved := c - float64(math.Floor(float64(c/(1<<25))+0.5)*(1<<25)) + l.origin[i]
		within := moved - math.Floor(moved)
		t := float32(within)
		cell[i] = int(math.Floor(moved))
		fade[i] = float32(t * t * t * (float32(t*(float32(t*6)-15)) + 10))
		if i == 1 && l.smear != 0 {
			u := within
			if 0 <= c && c < within {
				u = c
			}
			t = float32(within - float64(math.Floor(u/l.smear+float64(float32(1e-7)))*l.smear))
		}
		offset[i] = t
	}
	corner := func(i, j, k int) float32 {
		g := modelGradients[l.shuffled[(l.shuffled[(l.shuffled[(cell[0]+i)&255]+cell[1]+j)&255]+cell[2]+k)&255]&15]
		return float32(g[0]*(offset[0]-float32(i))) + float32(g[1]*(offset[1]-float32(j))) + float32(g[2]*(offset[2]-float32(k)))
	}
	face := func(k int) float32 {
		return mix(fade[1], mix(fade[0], corner(0, 0, k), corner(1, 0, k)), mix(fade[0], corner(0, 1, k), corner(1, 1, k)))
	}
	return mix(fade[2], face(0), face(1))
}

// at multiplies the scales into each layer's frequency.
func (n *modelNoise) at(x, y, z, xzScale, yScale float64) (sum float32) {
	for i := range n.layers {
		l := &n.layers[i]
		across, up := xzScale*l.frequency, yScale*l.frequency
		sum += float32(l.weight * l.at([3]float64{float64(x * across), float64(y * up), float64(z * across)}))
	}
	return sum
}

func (m *model) stream(name string) *random.Stream {
	if m.legacy {
		return random.NewLegacy(m.seed).Positional().FromHash(name)
	}
	return random.NewXoroshiro(m.seed).Positional().FromHash(name)
}

func (m *model) seedTerm(t *term) {
	switch t.kind {
	case "noise", "shift", "shift_a", "shift_b":
		id := resource.Qualify(t.text("noise"))
		if m.noises[id] == nil {
			m.noises[id] = m.normal(id)
		}
		t.noise = m.noises[id]
	case "old_blended_noise":
		m.seedBlended(t)
	case "end_outer_islands":
		s := random.NewLegacy(m.seed)
		s.Skip(17292)
		simplex := noise.NewSimplex(s)
		t.sample = func(p geom.Pos) float32 { return islandsAt(simplex, p.X/8, p.Z/8) }
	}
}

// A noiseShape is what follows from a noise's file, before any draw.
type noiseShape struct {
	lowest                int
	modifiers, amplitudes []float64
	amplitude, scale      float64
	bound                 float32
}

func shapeOf(f fields) noiseShape {
	f.fill(json.Number("1"), "octave_count", "base_amplitude")
	s := noiseShape{lowest: int(f.int("base_octave")), amplitude: f.f64("base_amplitude")}
	count, start := int(f.int("octave_count")), s.amplitude
	if f["normalize"] != false {
		start *= math.Ldexp(1, count-1) / (math.Ldexp(1, count) - 1)
	}
	var total, excess, variance float64
	var present []int
	for i := range count {
		modifier := 1.0
		if written := f.list("amplitude_modifiers"); len(written) > 0 {
			modifier = parse(written[i], 64)
		}
		a := float64(math.Ldexp(start, -i) * modifier)
		s.modifiers = append(s.modifiers, modifier)
		s.amplitudes = append(s.amplitudes, a)
		if modifier != 0 {
			present = append(present, i)
			next := total + (a - excess)
			excess = (next - total) - (a - excess)
			total = next
			variance += float64((0.2702247831245211 * a) * (0.2702247831245211 * a))
		}
	}
	if variance == 0 {
		return s
	}
	total -= excess
	s.scale = total * 0.3333333333333333 / (math.Sqrt(variance) * math.Sqrt(2))
	if f["normalize"] == "legacy" {
		old := s.amplitude * 0.5 * 0.3333333333333333 / (0.1 * (1 + 1/float64(slices.Max(present)-present[0]+1)))
		total *= old / s.scale
		s.scale = old
	}
	s.bound = float32(total * 0.3333333333333333 * 6)
	return s
}

const secondFrequency = 1.0181268882175227

func (m *model) normal(id string) *modelNoise {
	shape := shapeOf(parseJSON(m.file(datapack.Noises, id)).(map[string]any))
	if i := slices.Index([]string{"minecraft:nether/temperature", "minecraft:nether/vegetation"}, id); i >= 0 {
		return shape.inTurn(random.NewLegacy(m.seed + int64(i)))
	}
	n, s := &modelNoise{bound: shape.bound}, m.stream(id)
	first := s.Positional()
	second := s.Positional()
	for i, a := range shape.amplitudes {
		if a != 0 {
			name, frequency, weight := fmt.Sprint("octave_", shape.lowest+i), math.Ldexp(1, shape.lowest+i), float32(shape.scale*a)
			n.layers = append(n.layers, drawLayer(first.FromHash(name), frequency, weight))
			n.layers = append(n.layers, drawLayer(second.FromHash(name), frequency*secondFrequency, weight))
		}
	}
	return n
}

// inTurn draws a noise of the Nether's climate.
func (shape noiseShape) inTurn(s *random.Stream) *modelNoise {
	n, count := &modelNoise{bound: shape.bound}, len(shape.modifiers)
	for _, factor := range []float64{1, secondFrequency} {
		start := len(n.layers)
		for octave := 0; octave >= shape.lowest; octave-- {
			switch i := octave - shape.lowest; {
			case i < count && shape.modifiers[i] != 0:
				share := math.Ldexp(1, count-1-i) / (math.Ldexp(1, count) - 1) * shape.modifiers[i]
				weight := float32(share) * float32(shape.scale*shape.amplitude)
				n.layers = slices.Insert(n.layers, start, drawLayer(s, math.Ldexp(1, octave)*factor, weight))
			case octave == 0:
				drawLayer(s, 0, 0)
			default:
				s.Skip(262)
			}
		}
	}
	return n
}

func (m *model) seedBlended(t *term) {
	s := m.stream("minecraft:terrain")
	if m.legacy {
		s = random.NewLegacy(m.seed)
	}
	stack := func(count int, total, smear float64) *modelNoise {
		n := &modelNoise{}
		for k := range count {
			l := drawLayer(s, math.Ldexp(1, -k), float32(math.Ldexp(total/(math.Ldexp(1, count)-1), k)))
			l.smear = math.Ldexp(smear, -k)
			n.layers = append(n.layers, l)
			n.bound += float32(l.weight * float32(l.smear+2))
		}
		return n
	}
	across, up := 684.412*t.f64("xz_scale"), 684.412*t.f64("y_scale")
	smear := up * t.f64("smear_scale_multiplier")
	low := stack(16, 0.9999847412109375, smear)
	high := stack(16, 0.9999847412109375, smear)
	main := stack(8, 12.75, smear/t.f64("y_factor"))
	t.noise = low
	t.sample = func(p geom.Pos) float32 {
		at := func(n *modelNoise, across, up float64) float32 {
			return n.at(float64(p.X)*across, float64(p.Y)*up, float64(p.Z)*across, 1, 1)
		}
		alpha := held(at(main, across/t.f64("xz_factor"), up/t.f64("y_factor"))+0.5, 0, 1)
		return exactMix(alpha, at(low, across, up), at(high, across, up))
	}
}

func islandsAt(simplex *noise.Simplex, x, z int32) float32 {
	highest := float32(-100)
	for i := int32(-12); i <= 12; i++ {
		for j := int32(-12); j <= 12; j++ {
			p, q := int64(x/2+i), int64(z/2+j)
			if p*p+q*q <= 4096 || simplex.At(float64(p), float64(q)) >= -0.9 {
				continue
			}
			sum := float32(float32(max(p, -p))*3439) + float32(float32(max(q, -q))*147)
			steepness := float32(math.Mod(float64(sum), 13)) + 9
			dx, dz := float32(x%2-2*i), float32(z%2-2*j)
			highest = max(highest, held(100-float32(via64(math.Sqrt, float32(dx*dx)+float32(dz*dz))*steepness), -100, 80))
		}
	}
	return float32((highest - 8) / 128)
}
