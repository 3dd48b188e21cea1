package carver_test

import (
	"math"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// A model carves one chunk by the specification, as the game does: it follows every
// path afresh for that chunk, and keeps no paths and no boxes around them.
type model struct {
	t        *testing.T
	registry *datapack.Registry
	chunk    geom.ChunkPos
	extent   world.Extent
	mask     map[geom.Pos]bool
	floats   map[string]value.Float
}

type object = terraintest.Object

const pi = float32(math.Pi)

func sin(angle float32) float32 { return jmath.TableSin(float64(angle)) }
func cos(angle float32) float32 { return jmath.TableCos(float64(angle)) }

func (m *model) sample(r *random.Stream, provider any) float32 {
	text := terraintest.Text(provider)
	if m.floats[text] == nil {
		m.floats[text] = terraintest.MustDecode[value.Float](m.t, m.registry, value.Floats, text)
	}
	return m.floats[text].Sample(r)
}

func (m *model) carve(seed int64, carvers []object) {
	for x := m.chunk.X - 8; x <= m.chunk.X+8; x++ {
		for z := m.chunk.Z - 8; z <= m.chunk.Z+8; z++ {
			for k, c := range carvers {
				s := seed + int64(k)
				r := random.NewLegacy(s)
				a := r.Long()
				b := r.Long()
				r = random.NewLegacy(int64(x)*a ^ int64(z)*b ^ s)
				switch {
				case r.Float() > float32(c["probability"].(float64)):
				case c["type"] == "canyon":
					m.canyon(r, c, x, z)
				default:
					for range c["count"].(int32) {
						m.cave(r, c, x, z)
					}
				}
			}
		}
	}
}

// A head is the end of a path.
type head struct {
	x, y, z               float64
	yaw, pitch, thickness float32
	yawRate, pitchRate    float32
	length                int32
}

func (m *model) start(r *random.Stream, c object, chunkX, chunkZ int32) (h head) {
	h.x = float64(chunkX*16 + r.IntN(16))
	h.y = float64(terraintest.MustDecode[value.Height](m.t, m.registry, value.Heights, terraintest.Text(c["y"])).Sample(r, m.extent))
	h.z = float64(chunkZ*16 + r.IntN(16))
	return h
}

func (h *head) radius(step int32) float64 {
	return 1.5 + float64(float32(sin(pi*float32(step)/float32(h.length))*h.thickness))
}

func (h *head) move(r *random.Stream, keep, gain, pitchKeep, yawKeep float32) {
	h.x += float64(float32(cos(h.yaw) * cos(h.pitch)))
	h.y += float64(sin(h.pitch))
	h.z += float64(float32(sin(h.yaw) * cos(h.pitch)))
	h.pitch = float32(h.pitch*keep) + float32(h.pitchRate*gain)
	h.yaw += float32(h.yawRate * gain)
	h.pitchRate = float32(h.pitchRate*pitchKeep) + float32(wobble(r)*2)
	h.yawRate = float32(h.yawRate*yawKeep) + float32(wobble(r)*4)
}

func wobble(r *random.Stream) float32 {
	first := float32(r.Float())
	second := float32(r.Float())
	return float32((first - second) * r.Float())
}

func product(r *random.Stream) float32 {
	first := r.Float()
	return float32(first * r.Float())
}

func square(x float64) float64 { return float64(x * x) }

func (m *model) strays(h head, step int32) bool {
	middle := m.chunk.Corner(0).Offset(8, 0, 8)
	return square(h.x-float64(middle.X))+square(h.z-float64(middle.Z))-square(float64(h.length-step)) > square(float64(h.thickness+2+16))
}

// A shape says whether a blob holds a cell, given where that is in a blob of radius 1.
type shape func(u, v, w float64, y int32) bool

func (m *model) blob(h head, across, up float64, holds shape) {
	corner := m.chunk.Corner(0)
	if max(math.Abs(h.x-float64(corner.X+8)), math.Abs(h.z-float64(corner.Z+8))) > 16+float64(2*across) {
		return
	}
	lowest := geom.Pos{
		X: max(jmath.Floor(h.x-across)-1, corner.X), Y: max(jmath.Floor(h.y-up), m.extent.MinY+2), Z: max(jmath.Floor(h.z-across)-1, corner.Z),
	}
	for x := lowest.X; x <= min(jmath.Floor(h.x+across), corner.X+15); x++ {
		for z := lowest.Z; z <= min(jmath.Floor(h.z+across), corner.Z+15); z++ {
			for y := lowest.Y; y <= min(jmath.Floor(h.y+up)+1, m.extent.MinY+m.extent.Height-8); y++ {
				u, v, w := (float64(x)+0.5-h.x)/across, (float64(y)-0.5-h.y)/up, (float64(z)+0.5-h.z)/across
				if square(u)+square(w) < 1 && holds(u, v, w, y) {
					m.mask[geom.Pos{X: x, Y: y, Z: z}] = true
				}
			}
		}
	}
}

// A bore is what the tunnels of one cave share.
type bore struct {
	across, up, start float64
	holds             shape
}

func (m *model) cave(r *random.Stream, c object, chunkX, chunkZ int32) {
	h := m.start(r, c, chunkX, chunkZ)
	var b bore
	b.across = float64(m.sample(r, c["horizontal_radius_multiplier"]))
	b.up = float64(m.sample(r, c["vertical_radius_multiplier"]))
	b.start = float64(m.sample(r, c["start_vertical_radius_multiplier"]))
	floor := float64(m.sample(r, c["floor_level"]))
	b.holds = func(u, v, w float64, _ int32) bool { return v > floor && square(u)+square(v)+square(w) < 1 }
	tunnels := int32(1)
	if r.IntN(4) == 0 {
		multiplier := float64(m.sample(r, c["room_vertical_radius_multiplier"]))
		radius := 1.5 + float64(1+float32(r.Float()*6))
		m.blob(head{x: h.x + 1, y: h.y, z: h.z}, radius, float64(radius*multiplier), b.holds)
		tunnels += r.IntN(4)
	}
	for range tunnels {
		h.yaw = r.Float() * (2 * pi)
		h.pitch = (r.Float() - 0.5) / 4
		h.thickness = m.sample(r, c["thickness"])
		if c["weird_thickness_bias"] == true && r.IntN(10) == 0 {
			h.thickness *= float32(product(r)*3) + 1
		}
		h.length = 112 - r.IntN(28)
		m.tunnel(random.NewLegacy(r.Long()), h, b, 0)
	}
}

func (m *model) tunnel(r *random.Stream, h head, b bore, first int32) {
	fork, keep := r.IntN(h.length/2)+h.length/4, float32(0.7)
	if r.IntN(6) == 0 {
		keep = 0.92
	}
	for i := first; i < h.length; i++ {
		h.move(r, keep, 0.1, 0.9, 0.75)
		if i == fork && h.thickness > 1 {
			b.start = 1
			for _, turn := range []float32{-pi / 2, pi / 2} {
				branch := head{x: h.x, y: h.y, z: h.z, yaw: h.yaw + turn, pitch: h.pitch / 3, length: h.length}
				seed := r.Long()
				branch.thickness = float32(r.Float()*0.5) + 0.5
				m.tunnel(random.NewLegacy(seed), branch, b, i)
			}
			return
		}
		if r.IntN(4) == 0 {
			continue
		}
		if m.strays(h, i) {
			return
		}
		m.blob(h, float64(h.radius(i)*b.across), float64(h.radius(i)*b.start*b.up), b.holds)
	}
}

func (m *model) canyon(r *random.Stream, c object, chunkX, chunkZ int32) {
	h, s := m.start(r, c, chunkX, chunkZ), c["shape"].(object)
	h.yaw = r.Float() * (2 * pi)
	h.pitch = m.sample(r, c["vertical_rotation"])
	yScale := float64(m.sample(r, s["y_scale"]))
	h.thickness = m.sample(r, s["thickness"])
	h.length = int32(112 * m.sample(r, s["distance_factor"]))
	r = random.NewLegacy(r.Long())

	var widths []float32
	var width float32
	for i := range m.extent.Height {
		if i == 0 || r.IntN(s["width_smoothness"].(int32)) == 0 {
			width = 1 + product(r)
		}
		widths = append(widths, width*width)
	}
	holds := func(u, v, w float64, y int32) bool {
		return float64((square(u)+square(w))*float64(widths[y-m.extent.MinY-1]))+square(v)/6 < 1
	}
	for i := range h.length {
		across := float64(h.radius(i) * float64(m.sample(r, s["horizontal_radius_factor"])))
		middling := 1 - float32(jmath.Abs(0.5-float32(i)/float32(h.length))*2)
		factor := s["vertical_radius_default_factor"].(float32) + float32(s["vertical_radius_center_factor"].(float32)*middling)
		up := float64(float64(factor) * (h.radius(i) * yScale) * float64(float32(r.Float()*0.25)+0.75))
		h.move(r, 0.7, 0.05, 0.8, 0.5)
		if r.IntN(4) == 0 {
			continue
		}
		if m.strays(h, i) {
			return
		}
		m.blob(h, across, up, holds)
	}
}
